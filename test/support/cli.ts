import { vi } from 'vitest';
import { toNamedError } from '../../src/base/errors.ts';
import { Output } from '../../src/frontends/cli/output.ts';
import { createProgram } from '../../src/frontends/cli/program.ts';

/** Runs a command with --json in this process, which is far quicker than starting one. Paths must be absolute. */
export async function runHere(box, args, signal = new AbortController().signal) {
  const ended = { code: 0 };
  const output = Object.assign(new Output(true), {
    json: (json) => Object.assign(ended, { json }),
    warn: () => undefined,
    finish: ({ status }) => Object.assign(ended, { code: status === 'ok' ? 0 : 3 }),
  });
  const env = vi.spyOn(process, 'env', 'get').mockReturnValue(box.env);
  try {
    const program = await createProgram({ output, signal }, args);
    await program.parseAsync(args, { from: 'user' });
    return ended;
  } catch (thrown) {
    const error = toNamedError(thrown);
    return { code: error.exitCode, error: error.toJSON() };
  } finally {
    env.mockRestore();
  }
}
