import type { Clock } from '../../../base/time.ts';
import type { Backend } from '../../../engine/store/backend.ts';
import { Cache, type Cached } from '../../../engine/store/cache.ts';

/** A copy would hide a service that is down today. */
export class NoCache extends Cache {
  readonly #now: Clock;

  constructor(backend: Backend, now: Clock) {
    super(backend, now);
    this.#now = now;
  }

  /** Nor does it wait on another process's fetch. */
  override async through<T>(
    _key: string,
    _policy: unknown,
    _codec: unknown,
    fetch: () => Promise<T>,
  ): Promise<Cached<T>> {
    return { fetchedAt: this.#now(), value: await fetch() };
  }

  override async get(): Promise<undefined> {
    return undefined;
  }

  override async set(): Promise<void> {}
}
