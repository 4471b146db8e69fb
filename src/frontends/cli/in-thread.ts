// Runs one workflow in command-thread.ts, and ends that thread when Ctrl-C goes unheard there.
import { once } from 'node:events';
import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { threadStart } from '../../app/threads.ts';
import { type Failure, fromFailure } from '../../base/errors.ts';
import { removeTemporariesOf } from '../../base/files.ts';
import type { Invocation } from './command.ts';
import type { CommandSetup, ThreadMessage } from './command-thread.ts';
import type { Request, Workflow } from './workflows.ts';

/** How long it has to stop by itself. Closing a browser takes longer. */
const GRACE_MS = { canvas: 50, gl: 1000 };

export async function runInThread(
  { app, sessionId, settings: options, output, signal }: Invocation,
  name: Workflow,
  request: Request,
): Promise<unknown> {
  signal.throwIfAborted();
  const setup = { options, name, sessionId, request };
  const { filename, workerData } = threadStart<CommandSetup>('command-thread', app.config, setup);
  const stdin = [request.files, request.perimeters, request.markers, request.closures].flat().includes('-');
  const thread = new Worker(filename, { workerData, stdin });
  if (thread.stdin) process.stdin.pipe(thread.stdin);

  const shown = new Map<number, () => void>();
  let ending: { result?: unknown; failure?: Failure } | undefined;
  thread.on('message', (message: ThreadMessage) => {
    if (message.type === 'begun') shown.set(message.id, app.progress(message.label));
    else if (message.type === 'warning') output.note(message.text);
    else if (message.type === 'ended') ending = message;
    else {
      shown.get(message.id)?.();
      shown.delete(message.id);
    }
  });
  const interrupt = (): void => {
    thread.postMessage('stop');
    setTimeout(() => thread.terminate(), GRACE_MS[app.config.renderer]).unref();
  };
  signal.addEventListener('abort', interrupt);
  try {
    await once(thread, 'exit');
  } finally {
    signal.removeEventListener('abort', interrupt);
    for (const done of shown.values()) done();
    if (thread.stdin) process.stdin.destroy();
  }

  if (ending?.failure) throw fromFailure(ending.failure);
  if (ending) return ending.result;
  if (request.output) {
    const path = resolve(app.config.cwd, request.output);
    await removeTemporariesOf(await realpath(path).catch(() => path)).catch(() => undefined);
  }
  signal.throwIfAborted();
  throw new Error(`The ${name} ended with no result.`);
}
