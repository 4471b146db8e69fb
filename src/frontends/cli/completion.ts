import { Argument, type Command } from 'commander';
import { ignoreNamed } from '../../base/errors.ts';
import { examples, type Terminal, unprotect } from './command.ts';
import type { Shell } from './completion/scripts.ts';
import { addQueueKinds } from './queue.ts';

const shellArgument = (): Argument => new Argument('<shell>').choices(['bash', 'zsh', 'fish']);

export function addCompletion(program: Command, terminal: Terminal): void {
  const { output } = terminal;
  program
    .command('completion')
    .description('print the script that makes Tab work in bash, zsh or fish')
    .addArgument(shellArgument())
    .addHelpText(
      'after',
      examples(
        'eval "$(ridgetext completion bash)"  # needs bash; put it in ~/.bashrc',
        'eval "$(ridgetext completion zsh)"  # needs zsh; put it in ~/.zshrc',
        'ridgetext completion fish > ridgetext.fish  # for ~/.config/fish/completions',
      ),
    )
    .action(async (shell: Shell) => {
      const script = (await import('./completion/scripts.ts')).SCRIPTS[shell];
      output.result({ shell, script }, () => script);
    });

  async function programFor(words: string[]): Promise<Command> {
    // Not given the words: Tab must not run a module that `--source` names on a half-typed line.
    if (words.includes('queue')) await addQueueKinds(program, terminal, []).catch(ignoreNamed);
    return program;
  }

  // Users' saved completion scripts call this, so its arguments and output must stay compatible.
  program
    .command('__complete', { hidden: true })
    .addArgument(shellArgument())
    .argument('[word...]')
    .addHelpText('after', examples('ridgetext __complete zsh -- ridgetext layers sh'))
    .action(async (shell: Shell, words: string[]) => {
      const lines = await (await import('./completion/answer.ts')).answerFor(programFor, shell, words.map(unprotect));
      output.line(lines.join('\n'));
    });
}
