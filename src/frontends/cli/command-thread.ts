// The thread of in-thread.ts. It prints nothing itself.
import { format } from 'node:util';
import { parentPort } from 'node:worker_threads';
import { openApp } from '../../app/app.ts';
import type { AppOptions } from '../../app/config.ts';
import { type Failure, toFailure } from '../../base/errors.ts';
import { type Request, WORKFLOWS, type Workflow } from './workflows.ts';

export interface CommandSetup {
  options: AppOptions;
  name: Workflow;
  sessionId: string;
  request: Request;
}

export type ThreadMessage =
  | { type: 'begun'; id: number; label: string }
  | { type: 'done'; id: number }
  | { type: 'warning'; text: string }
  | { type: 'ended'; result?: unknown; failure?: Failure };

const post = (message: ThreadMessage): void => parentPort?.postMessage(message);

let nextId = 0;

function progress(label: string): () => void {
  const id = nextId++;
  post({ type: 'begun', id, label });
  return () => post({ type: 'done', id });
}

export async function run({ options, name, sessionId, request }: CommandSetup): Promise<void> {
  const interrupt = new AbortController();
  parentPort?.once('message', () => interrupt.abort());
  console.warn = (...parts: unknown[]) => post({ type: 'warning', text: format(...parts) });
  try {
    const app = await openApp({ ...options, progress });
    const result = await WORKFLOWS[name](app, sessionId, request, interrupt.signal).finally(() => app.close());
    post({ type: 'ended', result });
  } catch (error) {
    post({ type: 'ended', failure: toFailure(error) });
  }
  // This ends only the thread.
  process.exit();
}
