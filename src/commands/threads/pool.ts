// Measuring and drawing never yield. They run in these threads when the main one has to listen, or cores are idle.
import { Worker } from 'node:worker_threads';
import type { App } from '../../app/app.ts';
import type { AppSettings } from '../../app/config.ts';
import { deserializeError, messageOf, SystemError } from '../../base/errors.ts';
import { packagePath, requireUnbundled } from '../../base/package.ts';
import type { EventOf, InputOf, ResultOf, Task } from './tasks.ts';
import type { FromThread, ToThread } from './thread.ts';

/** A call's thread crashed, or was stopped, before the call had a result. */
export class ThreadEnded extends SystemError {
  constructor(cause: unknown = 'A thread ended with no result.') {
    super('internal', messageOf(cause), { hint: 'This is a bug. Please report it.', cause });
  }
}

/** How long a thread has to stop before it is terminated. A busy thread cannot receive the stop message. */
const GRACE_MS = 1000;

interface PoolOptions {
  /** The most threads. One starts when a call finds the others busy, and then stays. */
  size: number;
  readsStdin?: boolean;
  /** Called when a thread crashes with no call in progress to report it. */
  onIdleCrash?(): void;
}

interface TaskOptions<Event> {
  /** Its result is sent back to the task as the event's answer. It must not throw. */
  onEvent?(event: Event): unknown;
  /** The thread is stopped if the call goes this long with no event or result. */
  timeoutMs?: number;
}

interface Thread {
  worker: Worker;
  calls: Map<number, { resolve(result: unknown): void; reject(error: Error): void; hear(event: unknown): unknown }>;
  exited: Promise<unknown>;
  isStopping?: boolean;
}

export class ThreadPool {
  readonly #app: App;
  readonly #settings: AppSettings;
  readonly #options: PoolOptions;
  readonly #threads = new Set<Thread>();
  #nextId = 0;
  #isClosed = false;

  /** Each thread opens an app like `app`, from `settings`. */
  constructor(app: App, settings: AppSettings, options: PoolOptions) {
    this.#app = app;
    this.#settings = settings;
    this.#options = options;
  }

  /** How many calls the next one would share its thread with. */
  get load(): number {
    const loads = this.#working.map(({ calls }) => calls.size);
    return loads.length < this.#options.size ? 0 : Math.min(...loads);
  }

  async call<Name extends Task>(
    task: Name,
    input: InputOf<Name>,
    { onEvent, timeoutMs }: TaskOptions<EventOf<Name>> = {},
  ): Promise<ResultOf<Name>> {
    if (this.#isClosed) throw new ThreadEnded();
    const { load } = this;
    const thread = this.#working.find(({ calls }) => calls.size === load) ?? this.#start();
    const id = this.#nextId++;
    post(thread, { type: 'call', id, task, input });
    const overdue = timeoutMs ? setTimeout(() => stop(thread, GRACE_MS), timeoutMs) : undefined;
    function hear(event: unknown): unknown {
      overdue?.refresh();
      return onEvent?.(event as EventOf<Name>);
    }
    try {
      return (await new Promise((resolve, reject) =>
        thread.calls.set(id, { resolve, reject, hear }),
      )) as ResultOf<Name>;
    } finally {
      clearTimeout(overdue);
      thread.calls.delete(id);
    }
  }

  /** Cancels every call, and waits for the threads to end. */
  async close(graceMs = GRACE_MS): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#threads].map((thread) => stop(thread, graceMs)));
  }

  get #working(): Thread[] {
    return [...this.#threads].filter(({ isStopping }) => !isStopping);
  }

  #start(): Thread {
    const { sourceFiles, assistantFile, env, cwd } = this.#app.config;
    const workerData = {
      folders: requireUnbundled('./bin/load.js').folders,
      // A user's module imports the library, and has to share its classes with the thread.
      needsModules: sourceFiles.length > 0 || !!assistantFile,
      options: { ...this.#settings, env, cwd },
    };
    const worker = new Worker(packagePath('bin/thread.js'), { workerData, stdin: this.#options.readsStdin });
    if (worker.stdin) process.stdin.pipe(worker.stdin);
    const thread: Thread = { worker, calls: new Map(), exited: new Promise((resolve) => worker.on('exit', resolve)) };
    const shown = new Map<number, () => void>();
    let crash: unknown;

    worker.on('message', async (message: FromThread) => {
      switch (message.type) {
        case 'result':
          return thread.calls.get(message.id)?.resolve(message.result);
        case 'failure':
          // A stopping thread fails because it was stopped, so the call is rejected on exit instead.
          return thread.isStopping || thread.calls.get(message.id)?.reject(deserializeError(message.failure));
        case 'event': {
          const answer = await thread.calls.get(message.callId)?.hear(message.event);
          return post(thread, { type: 'answer', id: message.id, answer });
        }
        case 'waiting':
          return shown.set(message.id, this.#app.progress(message.label));
        case 'waited':
          shown.get(message.id)?.();
          return shown.delete(message.id);
        case 'warning':
          return console.warn(message.text);
      }
    });
    worker.on('error', (error) => (crash = error));
    worker.on('exit', () => {
      this.#threads.delete(thread);
      if (worker.stdin) process.stdin.destroy();
      for (const hide of shown.values()) hide();
      for (const { reject } of thread.calls.values()) reject(new ThreadEnded(crash));
      if (thread.calls.size === 0 && !thread.isStopping) this.#options.onIdleCrash?.();
    });
    this.#threads.add(thread);
    return thread;
  }
}

function stop(thread: Thread, graceMs: number): Promise<unknown> {
  if (!thread.isStopping) post(thread, { type: 'stop' });
  thread.isStopping = true;
  setTimeout(() => thread.worker.terminate(), graceMs).unref();
  return thread.exited;
}

function post({ worker }: Thread, message: ToThread): void {
  worker.postMessage(message);
}
