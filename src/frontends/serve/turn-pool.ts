// Turns measure and draw for seconds on end, so they run in threads, and this one stays free for an emergency.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { BroadcastChannel, MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import pLimit from 'p-limit';
import type { Piscina } from 'piscina';
import { threadStart } from '../../app/threads.ts';
import { requireUnbundled } from '../../base/package.ts';
import { SECOND } from '../../base/time.ts';
import type { Service } from './settings.ts';
import type { TurnResult, TurnSetup, TurnTask, WatchEvent, WatchResult, WatchTask } from './turn-thread.ts';

/** How long threads have to stop by themselves. One that is measuring hears nothing. */
const STOP_WITHIN = SECOND;

const CRASHED = { failure: 'thread-crashed' };

export class TurnPool {
  readonly #service: Service;
  /** Each with the name of the channel that stops its threads. */
  readonly #pools = new Map<Piscina, string>();
  readonly #oneAtATime = pLimit(1);
  #shared?: Piscina;
  #closing?: Promise<unknown>;

  constructor(service: Service, signal: AbortSignal) {
    this.#service = service;
    signal.addEventListener('abort', () => this.close());
  }

  /** A crash takes all of a thread's turns with it. Each is tried again alone, so that only the one to blame fails. */
  async run(task: TurnTask): Promise<TurnResult> {
    if (this.#closing) return CRASHED;
    this.#shared ??= this.#open(this.#service.threads);
    const result = await this.#runIn(this.#shared, task);
    if (result || this.#closing) return result ?? CRASHED;
    this.#service.log('thread-crashed', { sender: this.#service.aliasOf(task.sender) });
    return this.#oneAtATime(() => this.#runAlone(task));
  }

  /** One sender's, or everyone's. The round waits for the answer to each alert. */
  async checkWatches(
    sender: string | undefined,
    onEvent: (event: WatchEvent, answer: (isQueued: boolean) => void) => void,
  ): Promise<WatchResult> {
    if (this.#closing) return CRASHED;
    this.#shared ??= this.#open(this.#service.threads);
    const { port1: ours, port2: port } = new MessageChannel();
    ours.on('message', (event) => onEvent(event, (isQueued) => ours.postMessage(isQueued)));
    const result = await this.#runIn<WatchResult>(this.#shared, { port, sender }, ours);
    // An event that was posted just before the result may not have been heard yet.
    for (let last = receiveMessageOnPort(ours); last; last = receiveMessageOnPort(ours))
      ours.emit('message', last.message);
    ours.close();
    return result ?? CRASHED;
  }

  close(): Promise<unknown> {
    this.#closing ??= Promise.all([...this.#pools.keys()].map((pool) => this.#stop(pool)));
    return this.#closing;
  }

  async #runAlone(task: TurnTask): Promise<TurnResult> {
    if (this.#closing) return CRASHED;
    const pool = this.#open(1);
    const result = await this.#runIn(pool, task);
    await this.#stop(pool);
    return result ?? CRASHED;
  }

  /** Undefined if its thread died, or was ended for running past every deadline that a turn has. */
  async #runIn<Result extends object = TurnResult>(
    pool: Piscina,
    task: TurnTask | WatchTask,
    progress?: MessagePort,
  ): Promise<Result | undefined> {
    const { turnTimeoutMs, renderTimeoutMs } = this.#service.app.config;
    const overdue = setTimeout(() => this.#stop(pool), 2 * turnTimeoutMs + renderTimeoutMs);
    progress?.on('message', () => overdue.refresh());
    const transferList = 'port' in task ? [task.port] : [];
    const result: Result | undefined = await pool.run(task, { transferList }).catch(() => undefined);
    clearTimeout(overdue);
    const wasCutShort = result && 'failure' in result && !this.#pools.has(pool);
    return wasCutShort ? undefined : result;
  }

  #open(maxThreads: number): Piscina {
    const { app, appOptions: options, turnsAtOnce, log } = this.#service;
    const stopChannel = randomUUID();
    // It starts its threads from a file of its own, so it cannot be bundled.
    const { Piscina: Pool } = requireUnbundled('piscina') as { Piscina: typeof Piscina };
    const { filename, workerData } = threadStart<TurnSetup>('turn-thread', app.config, { options, stopChannel });
    const pool = new Pool({
      filename,
      workerData,
      minThreads: 0,
      maxThreads,
      idleTimeout: Infinity,
      concurrentTasksPerWorker: turnsAtOnce,
      // Otherwise a thread with no turn sleeps, and hears neither its sockets nor the call to stop.
      atomics: 'disabled',
      // Piscina would fill one thread before starting the next. Null has it start one.
      loadBalancer(_, threads) {
        const [idlest] = threads.toSorted((a, b) => a.currentUsage - b.currentUsage);
        return idlest && (idlest.currentUsage === 0 || threads.length >= maxThreads) ? idlest : null;
      },
    });
    // From a thread that had no turn to fail.
    pool.on('error', () => log('thread-crashed'));
    this.#pools.set(pool, stopChannel);
    return pool;
  }

  async #stop(pool: Piscina): Promise<void> {
    const stopChannel = this.#pools.get(pool);
    if (!stopChannel) return;
    this.#pools.delete(pool);
    if (this.#shared === pool) this.#shared = undefined;
    const channel = new BroadcastChannel(stopChannel);
    channel.postMessage('stop');
    const deadline = performance.now() + STOP_WITHIN;
    while (pool.threads.length > 0 && performance.now() < deadline) await sleep(10);
    channel.close();
    await pool.destroy();
  }
}
