// The command line without the cost of starting Node, lent this process's folder, environment and streams.
import { Readable } from 'node:stream';
import { format } from 'node:util';
import { vi } from 'vitest';
import { runCommand } from '../../src/frontends/cli/main.ts';
import { Output } from '../../src/frontends/cli/output.ts';
import { afterTest } from './cleanup.ts';

let giveBack = null;

export const isRunning = () => giveBack !== null;

/** In place, so that native code and os.homedir() see it too. */
function replaceEnv(env) {
  for (const name of Object.keys(process.env)) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value;
}

function lendProcess({ cwd, env }, output, printed) {
  const own = { cwd: process.cwd(), env: { ...process.env }, exitCode: process.exitCode };
  const capture = (stream) =>
    vi.spyOn(process[stream], 'write').mockImplementation((text) => {
      printed[stream] += text;
      return true;
    });
  process.chdir(cwd);
  replaceEnv(env);
  process.exitCode = 0;
  const spies = [
    capture('stdout'),
    capture('stderr'),
    vi.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from([])),
    vi.spyOn(console, 'log').mockImplementation((...parts) => process.stdout.write(`${format(...parts)}\n`)),
    vi.spyOn(console, 'error').mockImplementation((...parts) => process.stderr.write(`${format(...parts)}\n`)),
    vi.spyOn(console, 'warn').mockImplementation((...parts) => output.note(format(...parts))),
  ];
  return () => {
    for (const spy of spies) spy.mockRestore();
    process.chdir(own.cwd);
    replaceEnv(own.env);
    process.exitCode = own.exitCode;
  };
}

/** Resolves as a real process's `done` does. */
export async function runInProcess(box, args) {
  const printed = { stdout: '', stderr: '' };
  const output = new Output(args.includes('--json'));
  const interrupt = new AbortController();
  const restore = lendProcess(box, output, printed);
  giveBack = restore;
  const end = () => {
    if (giveBack !== restore) return;
    giveBack = null;
    restore();
  };
  // A command that outlives its test must not keep the process from the next.
  afterTest(() => {
    if (giveBack === restore) interrupt.abort();
    end();
  });
  try {
    await runCommand({ output, signal: interrupt.signal }, args);
    return { ...printed, code: process.exitCode, signal: null, json: () => JSON.parse(printed.stdout) };
  } finally {
    end();
  }
}
