import { once } from 'node:events';
// The MCP server. It uses the SDK's low-level class, as the high-level one validates inputs and words errors itself.
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  ListResourcesRequestSchema,
  ListToolsRequestSchema,
  McpError,
  ReadResourceRequestSchema,
  type Resource,
} from '@modelcontextprotocol/sdk/types.js';
import type { App } from '../../app/app.ts';
import type { ToolSet } from '../../app/tools.ts';
import { toolsOf } from '../../app/tools.ts';
import { packageVersion } from '../../base/package.ts';
import type { Words } from '../../engine/facts/words.ts';
import { isWarning } from '../../engine/sms/parts.ts';
import { MAP_TYPES } from '../../engine/store/map-files.ts';
import type { SavedMap } from '../../engine/store/session.ts';
import { Dispatcher, type Outcome } from '../../engine/tools/dispatch.ts';
import type { Tool } from '../../engine/tools/tool.ts';
import { definitionOf } from '../../engine/tools/tool.ts';
import { withSeriesJoined } from '../../wildfire/assess/fact-traits.ts';

const INSTRUCTIONS =
  'Tools keep data in a store and return an id and a few facts. Layers stack in the order of the calls, and generate_map draws them. Each fact has a text: quote it, and never retype its figures. Pass on every sentence in mustTell.';
const NO_ALL_CLEAR =
  'Never say that a route is safe, clear or open, whatever a result holds: an empty one is not an all-clear. Never report a failed or old source as "no fires".';

/** Resolves when the client leaves. Nothing else may write to stdout meanwhile. */
export async function serveMcp(
  workspace: App,
  { sessionId, tools: set, signal }: { sessionId: string; tools?: ToolSet; signal: AbortSignal },
): Promise<void> {
  const tools = toolsOf(workspace, set);
  const dispatcher = new Dispatcher(workspace, { sessionId, tools });
  const { store, mapFiles, ownAssistant } = workspace;
  const words = await workspace.words();
  const savedMaps = async (): Promise<(SavedMap & { mapUrl: string })[]> =>
    Promise.all((await store.read(sessionId)).maps.map(async (map) => ({ ...map, mapUrl: await mapFiles.urlOf(map) })));
  const server = new Server(
    { name: ownAssistant?.name ?? 'ridgetext', version: packageVersion() },
    {
      capabilities: { tools: {}, resources: {} },
      instructions: `${INSTRUCTIONS} ${ownAssistant?.wordsFor({}).help ?? NO_ALL_CLEAR}`,
    },
  );

  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map((tool) => {
      const { input_schema, ...described } = definitionOf(tool);
      return { ...described, inputSchema: input_schema, annotations: annotationsOf(tool) };
    }),
  }));
  // Nothing is awaited before the call, so calls reach the dispatcher in the order that they arrived.
  server.setRequestHandler(CallToolRequestSchema, ({ params }, request) =>
    dispatcher
      .call({ name: params.name, input: params.arguments }, request.signal)
      .then((outcome) => toResult(outcome, words)),
  );
  server.setRequestHandler(ListResourcesRequestSchema, async () => ({
    resources: (await savedMaps()).map(toResource),
  }));
  server.setRequestHandler(ReadResourceRequestSchema, async ({ params: { uri } }) => {
    const map = (await savedMaps()).find(({ mapUrl }) => unsigned(mapUrl) === unsigned(uri));
    const image = map && (await mapFiles.read(map));
    if (!image) throw new McpError(ErrorCode.InvalidParams, 'That is not one of the saved maps.');
    return { contents: [{ uri, mimeType: typeOf(uri), blob: image.toString('base64') }] };
  });

  await server.connect(new StdioServerTransport());
  await once(process.stdin, 'end', { signal });
  // A client that pipes its requests in and closes still gets their answers.
  await new Promise(setImmediate);
  await dispatcher.settled();
}

function unsigned(url: string): string {
  return url.split('?')[0];
}

/** A script may have written one of the session's maps in any format. */
function typeOf(url: string): string {
  return (
    Object.entries(MAP_TYPES).find(([ending]) => unsigned(url).toLowerCase().endsWith(`.${ending}`))?.[1] ??
    MAP_TYPES.jpg
  );
}

function toResource({ mapId, mapUrl, title }: { mapId: string | null; mapUrl: string; title: string }): Resource {
  return { uri: mapUrl, name: mapId ?? 'map', title, mimeType: typeOf(mapUrl) };
}

function toResult({ result, image, details: { map, error, facts } }: Outcome, words: Words): CallToolResult {
  const needed = withSeriesJoined(facts.filter((fact) => isWarning(fact) || fact.role === 'scope'));
  const mustTell = needed.length > 0 ? needed.map((fact) => fact.sentence(words)) : undefined;
  const content: CallToolResult['content'] = [{ type: 'text', text: JSON.stringify({ ...result, mustTell }) }];
  if (map) content.push({ type: 'resource_link', ...toResource(map) });
  if (image) content.push({ type: 'image', mimeType: 'image/jpeg', data: image.toString('base64') });
  return { content, ...(error && { isError: true }) };
}

// A client takes a tool with no annotations for one that destroys data, and asks before every call.

function annotationsOf(tool: Tool): ToolAnnotations {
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
