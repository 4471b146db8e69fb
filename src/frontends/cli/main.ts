import { format } from 'node:util';
import { CommanderError } from 'commander';
import { errnoOf, toNamedError, toOutputError, UserError } from '../../base/errors.ts';
import { protectNegativeNumbers, type Terminal } from './command.ts';
import { Output } from './output.ts';
import { createProgram } from './program.ts';
import { withSourceLines } from './trace.ts';

const SIGNAL_EXIT_CODES = { SIGINT: 130, SIGTERM: 143 };

/** How long interrupted work has to stop by itself. The store is safe to leave at any moment. */
const GRACE_MS = 2000;

export async function main(argv: string[]): Promise<void> {
  const args = argv.slice(2);
  const output = new Output(args.includes('--json'));
  guardStreams(output);
  // A bug in a callback reaches no catch of ours, and Node prints it.
  process.on('uncaughtExceptionMonitor', (error) => {
    if (error instanceof Error && error.stack) error.stack = withSourceLines(error.stack);
  });
  const interrupt = new AbortController();
  let stop: (() => never) | undefined;
  for (const [signal, exitCode] of Object.entries(SIGNAL_EXIT_CODES)) {
    process.once(signal, () => {
      stop = () => exitInterrupted(output, exitCode);
      interrupt.abort();
      // Not everything hears the signal: a read of stdin would wait for ever.
      setTimeout(stop, GRACE_MS).unref();
    });
  }
  await runCommand({ output, signal: interrupt.signal, hearsSignals: true }, args, () => stop?.());
}

/** Runs one command line. A failure is printed and sets the exit code, unless `beforeFailing` exits first. */
export async function runCommand(terminal: Terminal, args: string[], beforeFailing?: () => void): Promise<void> {
  let commands: string[] = [];
  try {
    const program = await createProgram(terminal, args);
    commands = program.commands.map((command) => command.name());
    await program.parseAsync(protectNegativeNumbers(args), { from: 'user' });
  } catch (error) {
    beforeFailing?.();
    if (error instanceof CommanderError && error.exitCode === 0) return;
    const failure = error instanceof CommanderError ? usageError(error, args, commands) : toNamedError(error);
    terminal.output.fail(failure);
    process.exitCode = failure.exitCode;
  }
}

function guardStreams(output: Output): void {
  process.stdout.on('error', (error) => {
    if (errnoOf(error) !== 'EPIPE' && output.isLog) return;
    if (errnoOf(error) !== 'EPIPE') process.exit(output.failWithoutStdout(toOutputError(error, 'the output')));
    // A reader such as `head` may leave early. That is its choice, so the exit code stays that of the work.
    output.warn([{ code: 'output-closed', message: 'The output was closed before all of it was read.' }]);
    process.exit();
  });
  process.stderr.on('error', () => undefined);
  // Libraries quote what they could not use, such as a feature's name that a style took for a colour.
  console.warn = (...parts: unknown[]) => output.note(format(...parts));
}

function exitInterrupted(output: Output, exitCode: number): never {
  output.fail(
    new UserError('interrupted', 'Interrupted.', { hint: 'Nothing was lost. Run it again when you are ready.' }),
  );
  process.exit(exitCode);
}

function usageError({ code, message }: CommanderError, args: string[], commands: string[]): UserError {
  const command = args.find((arg) => commands.includes(arg));
  const cause =
    code === 'commander.help'
      ? 'A command is needed.'
      : message.replace(/^error: (.)/, (_, first) => first.toUpperCase());
  return new UserError('bad-usage', cause.replace('\n', ' ').replace("' -", "'-"), {
    hint: `Run \`ridgetext ${command ? `${command} ` : ''}--help\` for examples.`,
  });
}
