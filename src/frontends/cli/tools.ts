import type { Command } from 'commander';
import type { ToolSet } from '../../app/tools.ts';
import { UserError } from '../../base/errors.ts';
import { wrap } from '../../base/text.ts';
import { definitionOf } from '../../engine/tools/tool.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { toolSetOption } from './values.ts';

export function addTools(program: Command, terminal: Terminal): void {
  const tools = program
    .command('tools')
    .description("list the model's tools, or call one")
    .addOption(toolSetOption())
    .addHelpText(
      'after',
      examples(
        'ridgetext tools --json',
        `ridgetext tools call retrieve_trail_layer '{"trailName":"PCT"}' --sample`,
        'ridgetext tools call generate_map --sample',
      ),
    );
  onRun(tools, terminal, listTools);
  onRun(
    tools.command('call <tool> [json]').description('run a tool, and print exactly what the model would see'),
    terminal,
    callTool,
  );
}

async function listTools({ app, output }: Invocation, _: string[], options: { tools?: ToolSet }): Promise<void> {
  const { toolsOf } = await import('../../app/tools.ts');
  const definitions = toolsOf(app, options.tools).map(definitionOf);
  output.result(definitions, () =>
    definitions
      .map(({ name, description, input_schema: { properties = {}, required = [] } }) => {
        const inputs = Object.keys(properties as object).map((input) =>
          (required as string[]).includes(input) ? input : `${input}?`,
        );
        return `${output.paint.bold(name)}(${inputs.join(', ')})\n${wrap(description, 78, '  ')}\n`;
      })
      .join('\n')
      .trimEnd(),
  );
}

async function callTool({ app, sessionId, output, signal }: Invocation, [name, json = '{}']: string[]): Promise<void> {
  const [{ Dispatcher, toContent }, { toolsOf }] = await Promise.all([
    import('../../engine/tools/dispatch.ts'),
    import('../../app/tools.ts'),
  ]);
  const input = parseInput(json);
  const outcome = await new Dispatcher(app, {
    sessionId,
    tools: toolsOf(app, 'all'),
    userText: JSON.stringify(input),
  }).call({ name, input }, signal);
  signal.throwIfAborted();
  const { result, image, details } = outcome;
  output.json(image ? { ...result, content: toContent(outcome) } : result);
  if (details.error) process.exitCode = output.failWithoutStdout(details.error);
  else output.finish(details);
}

function parseInput(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new UserError('bad-input', "The tool's input is not JSON.", {
      hint: `Quote it for the shell, as in '{"location":"Cascades"}'.`,
    });
  }
}
