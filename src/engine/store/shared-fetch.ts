// Whoever wants the same thing at the same time waits for one fetch of it, in this process or another.
import { setTimeout as sleep } from 'node:timers/promises';
import { NamedError } from '../../base/errors.ts';
import { HOUR, SECOND } from '../../base/time.ts';
import type { Records } from './backend.ts';

/** A process that dies while fetching holds the others up for this long, in real time whatever RIDGETEXT_NOW says. */
const LEASE_MS = 4 * SECOND;
const POLL_MS = 100;

export interface Fetch<T> {
  run(): Promise<T>;
  /** Looks for the result that another process's successful fetch has stored. */
  find(): Promise<T | undefined>;
}

export class SharedFetches {
  readonly #records: Records;
  readonly #now: () => number;
  readonly #underWay = new Map<string, Promise<unknown>>();
  #isClosed = false;

  constructor(records: Records, now: () => number) {
    this.#records = records;
    this.#now = now;
  }

  async join<T>(key: string, fetch: Fetch<T>): Promise<T> {
    const theirs = this.#underWay.get(key) as Promise<T> | undefined;
    // An error that is not a NamedError means that the first caller was cancelled, so we fetch for ourselves.
    if (theirs)
      return theirs.catch((error) =>
        error instanceof NamedError || this.#isClosed ? Promise.reject(error) : this.join(key, fetch),
      );
    const ours = this.#underLease(`fetching:${key}`, fetch).finally(() => this.#underWay.delete(key));
    this.#underWay.set(key, ours);
    return ours;
  }

  /** Resolves when every lease has been given back. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.race([Promise.allSettled(this.#underWay.values()), sleep(POLL_MS, undefined, { ref: false })]);
  }

  /**
   * A lease only avoids duplicate work. If it cannot be written, or its holder failed, each process fetches for itself.
   */
  async #underLease<T>(key: string, { run, find }: Fetch<T>): Promise<T> {
    const isTaken = await this.#take(key, { unlessHeld: true }).catch(() => undefined);
    if (isTaken === false) {
      while (!this.#isClosed && (await this.#isHeld(key))) await sleep(POLL_MS);
      if (this.#isClosed) throw new Error('The app was closed.');
    }
    if (!isTaken) return (await find()) ?? run();
    let renewed: Promise<unknown> = Promise.resolve();
    const renewing = setInterval(() => {
      renewed = this.#take(key, { unlessHeld: false }).catch(() => undefined);
    }, LEASE_MS / 4).unref();
    try {
      return (await find()) ?? (await run());
    } finally {
      clearInterval(renewing);
      await renewed.then(() => this.#records.delete(key)).catch(() => undefined);
    }
  }

  async #take(key: string, { unlessHeld }: { unlessHeld: boolean }): Promise<boolean> {
    const { version, text } = await this.#records.read(key);
    if (unlessHeld && isLeaseLive(text)) return false;
    return this.#records.swap(key, version, String(Date.now() + LEASE_MS), Math.round(this.#now() + HOUR));
  }

  async #isHeld(key: string): Promise<boolean> {
    return isLeaseLive((await this.#records.read(key).catch(() => undefined))?.text);
  }
}

/** Whether a lease is still in force. One that ends far ahead was written before the clock was set back. */
function isLeaseLive(endsAt?: string): boolean {
  const left = Number(endsAt) - Date.now();
  return left > 0 && left < 2 * LEASE_MS;
}
