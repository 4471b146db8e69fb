import { CommanderError } from 'commander';
import { errnoOf, toNamedError, UserError } from '../errors.ts';
import { protectNegativeNumbers } from './command.ts';
import { Output } from './output.ts';
import { createProgram } from './program.ts';

const INTERRUPTED = 130;

export async function main(argv: string[]): Promise<void> {
  const args = argv.slice(2);
  const output = new Output(args.includes('--json'));
  // A reader such as `head` may leave early. That is its choice, not our failure.
  process.stdout.on('error', (error) =>
    process.exit(errnoOf(error) === 'EPIPE' ? process.exitCode : output.failWithoutStdout(toNamedError(error))),
  );
  process.stderr.on('error', () => undefined);
  const interrupt = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => interrupt.abort());

  const program = createProgram({ output, signal: interrupt.signal });
  try {
    await program.parseAsync(protectNegativeNumbers(args), { from: 'user' });
  } catch (error) {
    if (interrupt.signal.aborted) {
      output.fail(
        new UserError('interrupted', 'Interrupted.', { hint: 'Nothing was lost. Run it again when you are ready.' }),
      );
      process.exit(INTERRUPTED);
    }
    if (error instanceof CommanderError && error.exitCode === 0) return;
    const failure =
      error instanceof CommanderError
        ? usageError(
            error,
            args,
            program.commands.map((command) => command.name()),
          )
        : toNamedError(error);
    output.fail(failure);
    process.exitCode = failure.exitCode;
  }
}

function usageError({ code, message }: CommanderError, args: string[], commands: string[]): UserError {
  const command = args.find((arg) => commands.includes(arg));
  const cause =
    code === 'commander.help'
      ? 'A command is needed.'
      : message.replace(/^error: (.)/, (_, first) => first.toUpperCase());
  return new UserError('bad-usage', cause.replace('\n', ' '), {
    hint: `Run \`ridgetext ${command ? `${command} ` : ''}--help\` for examples.`,
  });
}
