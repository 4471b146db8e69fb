import type { Command } from 'commander';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { toolSetOption } from './values.ts';

export function addPrompt(program: Command, terminal: Terminal): void {
  const command = program
    .command('prompt')
    .description('print the system prompt, to read it or to start one for --prompt')
    .addOption(toolSetOption())
    .addHelpText('after', examples('ridgetext prompt > prompt.txt', 'ridgetext prompt --tools data'));
  onRun(command, terminal, printPrompt);
}

async function printPrompt({ app, output }: Invocation, _: string[], { tools }: { tools?: string }): Promise<void> {
  const prompt = app.config.prompt ?? (await app.assistant(tools)).prompt;
  output.result({ prompt }, () => prompt);
}
