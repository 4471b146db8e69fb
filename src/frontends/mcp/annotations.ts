// A client takes a tool with no annotations for one that destroys data, and asks before every call.
import type { ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import type { Tool } from '../../engine/tools/tool.ts';

export function annotationsOf(tool: Tool): ToolAnnotations {
  // Whatever a retrieval finds is added to the session.
  const effect = 'run' in tool ? tool.effect : 'adds';
  return {
    title: tool.name[0].toUpperCase() + tool.name.slice(1).replaceAll('_', ' '),
    readOnlyHint: effect === 'reads',
    destructiveHint: effect === 'overwrites',
    idempotentHint: effect !== 'adds',
    openWorldHint: !tool.isLocal,
  };
}
