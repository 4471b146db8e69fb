// The inside of a thread of pool.ts. It runs tasks, several at once, on an app of its own, and prints nothing.
import { format } from 'node:util';
import { type MessagePort, parentPort } from 'node:worker_threads';
import { type App, openApp } from '../../app/app.ts';
import type { AppSettings } from '../../app/config.ts';
import { type SerializedError, serializeError } from '../../base/errors.ts';
import { TASKS, type Task } from './tasks.ts';

/** A reply has the id of what it replies to. */
export type ToThread =
  | { type: 'call'; id: number; task: Task; input: unknown }
  | { type: 'answer'; id: number; answer: unknown }
  | { type: 'stop' };

export type FromThread =
  | { type: 'result'; id: number; result: unknown }
  | { type: 'failure'; id: number; failure: SerializedError }
  | { type: 'event'; id: number; callId: number; event: unknown }
  | { type: 'waiting'; id: number; label: string }
  | { type: 'waited'; id: number }
  | { type: 'warning'; text: string };

const port = parentPort as MessagePort;
const post = (message: FromThread): void => port.postMessage(message);
const stopping = new AbortController();
const running = new Set<Promise<unknown>>();
const unanswered = new Map<number, (answer?: unknown) => void>();
let opening: Promise<App> | undefined;
let nextId = 0;

export function listen(options: AppSettings): void {
  console.warn = (...parts: unknown[]) => post({ type: 'warning', text: format(...parts) });
  port.on('message', (message: ToThread) => {
    if (message.type === 'stop') return stop();
    const { id } = message;
    if (message.type === 'answer') return unanswered.get(id)?.(message.answer);
    opening ??= openApp({ ...options, progress }).catch((error) => {
      opening = undefined;
      throw error;
    });
    const context = { signal: stopping.signal, emit: (event: unknown) => emit(id, event) };
    const call: Promise<unknown> = opening
      .then<unknown>((app) => TASKS[message.task]({ ...context, app }, message.input as never))
      .then((result) => post({ type: 'result', id, result }))
      .catch((error) => post({ type: 'failure', id, failure: serializeError(error) }))
      .finally(() => running.delete(call));
    running.add(call);
  });
}

function emit(callId: number, event: unknown): Promise<unknown> {
  const id = nextId++;
  post({ type: 'event', id, callId, event });
  return new Promise((resolve) => unanswered.set(id, resolve)).finally(() => unanswered.delete(id));
}

function progress(label: string): () => void {
  const id = nextId++;
  post({ type: 'waiting', id, label });
  return () => post({ type: 'waited', id });
}

/** Closes the app before exiting: terminating the thread would leave the gl renderer's browser running. */
async function stop(): Promise<void> {
  stopping.abort();
  for (const answer of unanswered.values()) answer();
  await Promise.all(running);
  await opening?.then((app) => app.close()).catch(() => undefined);
  // This ends only the thread.
  process.exit();
}
