import type { Asked, Deadline } from '../../base/deadline.ts';
import { SourceError } from '../../base/errors.ts';
import type { Clock } from '../../base/time.ts';
import type { Features } from '../../geo/features.ts';
import type { Backend } from './backend.ts';
import { cacheKey } from './keys.ts';
import { pack, packFeatures, unpack, unpackFeatures } from './payload.ts';
import { SharedFetches } from './shared-fetch.ts';

export interface CachePolicy {
  /** A copy younger than this is used without asking. */
  freshFor: number;
  /** An older one is kept this long, to stand in when its source fails. */
  keepFor: number;
  isVital?: Asked['isVital'];
}

export interface Cached<T> {
  value: T;
  fetchedAt: number;
  /** Set when the source failed and this is its last good copy. */
  failure?: SourceError;
}

export interface Codec<T> {
  encode(value: T): Buffer;
  decode(bytes: Buffer): T;
}

export const BYTES: Codec<Buffer> = { encode: (bytes) => bytes, decode: (bytes) => bytes };

export function asJson<T>(): Codec<T> {
  return { encode: (value) => Buffer.from(JSON.stringify(value)), decode: (bytes) => JSON.parse(bytes.toString()) };
}

export function withFeatures<T extends { features: Features }>(): Codec<T> {
  return { encode: packFeatures, decode: (bytes) => unpackFeatures<T>(bytes, 'A cached copy') };
}

/** Copies of what services sent. A cache that cannot be read or written costs a fetch, never an answer. */
export class Cache {
  readonly #backend: Backend;
  readonly #now: Clock;
  #fetches: SharedFetches;
  #deadline?: Deadline;

  constructor(backend: Backend, now: Clock) {
    this.#backend = backend;
    this.#now = now;
    this.#fetches = new SharedFetches(backend.records, now);
  }

  /** The same cache, for one turn. */
  within(deadline: Deadline): Cache {
    const cache = new Cache(this.#backend, this.#now);
    cache.#fetches = this.#fetches;
    cache.#deadline = deadline;
    return cache;
  }

  /** Applies the turn's deadline to slow work that is not cached. */
  inTime<T>(asked: Asked, work: () => Promise<T>): Promise<T> {
    return this.#deadline ? this.#deadline.wait(asked, work) : work();
  }

  close(): Promise<void> {
    return this.#fetches.close();
  }

  /**
   * Gives a fresh copy, or else fetches one, or else gives the stale copy with the failure. A failure is never cached.
   * With no `source`, the fetch is part of some other work, and has no deadline of its own.
   */
  async through<T>(
    key: string,
    policy: CachePolicy & Partial<Asked>,
    codec: Codec<T>,
    fetch: () => Promise<T>,
  ): Promise<Cached<T>> {
    const copy = await this.get(key, codec);
    if (copy && this.isFresh(copy, policy)) return copy;
    const shared = (): Promise<Cached<T>> =>
      this.#fetches.join<Cached<T>>(key, {
        find: () =>
          this.get(key, codec).then((latest) => (latest && this.isFresh(latest, policy) ? latest : undefined)),
        run: async () => {
          const fetchedAt = this.#now();
          const value = await fetch();
          await this.set(key, codec, value, policy.keepFor, fetchedAt);
          return { value, fetchedAt };
        },
      });
    const { source, isVital } = policy;
    try {
      return await (source ? this.inTime({ source, isVital }, shared) : shared());
    } catch (error) {
      if (copy && error instanceof SourceError) return { ...copy, failure: error };
      throw error;
    }
  }

  isFresh({ fetchedAt }: Cached<unknown>, { freshFor }: CachePolicy): boolean {
    const age = this.#now() - fetchedAt;
    return age >= 0 && age < freshFor;
  }

  async get<T>(key: string, codec: Codec<T>): Promise<Cached<T> | undefined> {
    try {
      const bytes = await this.#backend.blobs.get(cacheKey(key));
      if (!bytes) return undefined;
      const { header, sections } = unpack<{ fetchedAt: number }>(bytes, 'A cached copy');
      return { value: codec.decode(sections[0]), fetchedAt: header.fetchedAt };
    } catch {
      return undefined;
    }
  }

  async set<T>(key: string, codec: Codec<T>, value: T, keepFor: number, fetchedAt = this.#now()): Promise<void> {
    const bytes = pack({ fetchedAt }, [codec.encode(value)]);
    await this.#backend.blobs.set(cacheKey(key), bytes, keepFor).catch(() => undefined);
    await this.#backend.sweep().catch(() => undefined);
    await this.#backend.trimCache(bytes.length).catch(() => undefined);
  }
}
