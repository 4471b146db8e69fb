import type { Command } from 'commander';
import type { ToolSet } from '../../app/tools.ts';
import { examples, onRun, type Terminal } from './command.ts';
import { toolSetOption } from './values.ts';

export function addMcp(program: Command, terminal: Terminal): void {
  const command = program
    .command('mcp')
    .description('serve the tools to an MCP client, over stdio; needs no key')
    .addOption(toolSetOption())
    .addHelpText(
      'after',
      examples(
        'claude mcp add ridgetext -- ridgetext mcp  # needs Claude Code',
        'ridgetext mcp --tools data --allow samples < /dev/null',
      ),
    );
  onRun<{ tools?: ToolSet }>(
    command,
    terminal,
    async ({ app, sessionId, signal }, _, { tools }) =>
      (await import('../mcp/server.ts')).serveMcp(app, { sessionId, tools, signal }),
    { progress: undefined },
  );
}
