// Limits how long one turn waits for its sources. Someone is waiting, so the turn answers with what has arrived.
import { type SourceError, sourceFailed } from './errors.ts';
import { SECOND } from './time.ts';

export interface Asked {
  /** The source's name in error messages. */
  source: string;
  /** Set for a vital source, which may use all of the time. */
  isVital?: boolean;
  /** How long the source is still waited for once the time is up. */
  graceMs?: number;
}

/** The share of the time that other sources may use. The rest is kept for vital ones, which may be asked last. */
const USUAL_SHARE = 0.8;

const GRACE_MS = SECOND;

/** The clock runs only while a source is being waited for, so a slow model takes no time from the sources. */
export class Deadline {
  readonly #allowedMs: number;
  readonly #failures = new Map<string, SourceError>();
  #spentMs = 0;
  #waiting = 0;
  #since = 0;

  constructor(allowedMs: number) {
    this.#allowedMs = allowedMs;
  }

  /** Throws a SourceError if the source has already failed, or is late. Late work is not stopped: it may yet fill the cache. */
  async wait<T>({ source, isVital, graceMs = GRACE_MS }: Asked, work: () => Promise<T>): Promise<T> {
    const earlier = this.#failures.get(source);
    if (earlier) throw earlier;
    if (this.#waiting++ === 0) this.#since = performance.now();
    const leftMs = this.#allowedMs * (isVital ? 1 : USUAL_SHARE) - this.#spentMs - (performance.now() - this.#since);
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_, reject) => {
      const giveUp = (): void => reject(sourceFailed(`${source} did not answer in time.`));
      timer = setTimeout(giveUp, Math.max(leftMs, Math.min(graceMs, this.#allowedMs)));
    });
    try {
      return await Promise.race([work(), late]);
    } catch (error) {
      // Only outright failures are remembered. A partial answer holds one place's data, and cannot answer for another.
      if ((error as SourceError).code === 'source-unavailable') this.#failures.set(source, error as SourceError);
      throw error;
    } finally {
      clearTimeout(timer);
      if (--this.#waiting === 0) this.#spentMs += performance.now() - this.#since;
    }
  }
}

/** Resolves to undefined if the work takes longer than `ms`. The work is not stopped. */
export function waitAtMost<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), ms);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
