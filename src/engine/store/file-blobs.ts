import { EventEmitter } from 'node:events';
import { type FileHandle, link, open, readdir, readFile, rename, rm, rmdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { KeyvStoreAdapter, StoredData } from 'keyv';
import { ifPresent, isTemporary, PRIVATE, temporaryNameBeside, writeWhole } from '../../base/files.ts';
import { type Clock, HOUR, MINUTE } from '../../base/time.ts';
import type { CacheEntry } from './cache-size.ts';
import { cacheKey, digestOf, folderOf, OWNED_KEY } from './keys.ts';

/** Each file starts with its expiry as a float64, where it can be changed without touching the rest. */
const EXPIRY_BYTES = 8;
export const CACHE_FOLDER = 'cache';

/**
 * An expiry is not rewritten to gain less than this, so a blob in steady use is not synced to disk each time. Lifetimes
 * have more slack than this.
 */
const SHORTEST_EXTENSION = MINUTE;

/** Removes a temporary file that is over an hour old, as its writer must have died. */
export async function removeIfAbandoned(path: string): Promise<void> {
  const stats = await ifPresent(stat(path));
  if (stats && Date.now() - stats.mtimeMs > HOUR) await rm(path, { force: true });
}

/** Tidies each entry of a folder. One that fails, such as a stray .DS_Store, must not stop the rest being tidied. */
export async function sweepEach(folder: string, tidy: (path: string) => Promise<void>): Promise<void> {
  for (const name of (await ifPresent(readdir(folder))) ?? []) await tidy(join(folder, name)).catch(() => undefined);
}

/** A Keyv adapter with one file for each key, safe to share between processes. Bytes stay bytes. */
export class FileBlobs extends EventEmitter implements KeyvStoreAdapter {
  readonly opts = {};
  namespace?: string;
  readonly #folder: string;
  readonly #now: Clock;

  constructor(folder: string, now: Clock) {
    super();
    this.#folder = folder;
    this.#now = now;
  }

  async get<Value>(key: string): Promise<StoredData<Value> | undefined> {
    const bytes = await ifPresent(readFile(this.#path(key)));
    if (!bytes || bytes.length < EXPIRY_BYTES || bytes.readDoubleLE() <= this.#now()) return undefined;
    // Keyv is given no expiry: it would judge by the system's clock, and know nothing of `extend`.
    return { value: bytes.subarray(EXPIRY_BYTES) as Value };
  }

  async set(key: string, { value }: { value: Buffer }, ttl = Infinity): Promise<void> {
    await writeWhole(this.#path(key), [encodeExpiry(this.#now() + ttl), value], PRIVATE);
  }

  async delete(key: string): Promise<boolean> {
    return !!(await ifPresent(rm(this.#path(key)).then(() => true)));
  }

  async clear(): Promise<void> {
    await rm(this.#folder, { recursive: true, force: true });
  }

  async extend(key: string, ttl: number): Promise<boolean> {
    const now = this.#now();
    const isThere = await withExpiry(this.#path(key), 'r+', async (expiry, file) => {
      // A sweep may be about to remove a blob this near its expiry, so have the caller write it again.
      if (expiry <= now + Math.min(SHORTEST_EXTENSION, ttl / 100)) return false;
      if (now + ttl - expiry > Math.min(SHORTEST_EXTENSION, ttl / 100)) {
        await file.write(encodeExpiry(now + ttl), 0, EXPIRY_BYTES, 0);
        await file.datasync();
      }
      return true;
    });
    return !!isThere;
  }

  async timeLeft(key: string): Promise<number> {
    return Math.max(0, (await withExpiry(this.#path(key), 'r', async (expiry) => expiry - this.#now())) ?? 0);
  }

  async cacheEntries(): Promise<CacheEntry[]> {
    const entries: CacheEntry[] = [];
    await sweepEach(join(this.#folder, CACHE_FOLDER), async (path) => {
      if (isTemporary(path)) return;
      await withExpiry(path, 'r', async (expiry, file) => {
        const { size, mtimeMs } = await file.stat();
        const age = Math.max(1, Date.now() - mtimeMs);
        entries.push({
          bytes: size,
          worn: age / (age + Math.max(0, expiry - this.#now())),
          remove: () => rm(path, { force: true }),
        });
      });
    });
    return entries;
  }

  async ownedKeys(sessionId?: string): Promise<string[]> {
    const namesIn = async (folder = ''): Promise<string[]> =>
      (await ifPresent(readdir(join(this.#folder, folder)))) ?? [];
    const keys: string[] = [];
    for (const folder of sessionId === undefined ? (await namesIn()).filter(isOwnedFolder) : [folderOf(sessionId)])
      for (const name of await namesIn(folder)) keys.push(`${folder}/${name}`);
    return keys.filter((key) => OWNED_KEY.test(key));
  }

  async sweep(): Promise<void> {
    const tidy = async (path: string): Promise<void> => {
      if (basename(path) === CACHE_FOLDER) await sweepEach(path, tidy);
      else if (isOwnedFolder(basename(path))) await sweepEach(path, tidy).then(() => rmdir(path));
      else if (isTemporary(path)) await removeIfAbandoned(path);
      else await this.#removeIfExpired(path);
    };
    await sweepEach(this.#folder, tidy);
  }

  /**
   * Another process may rewrite a shared blob at any moment. So the file is moved aside and checked again, and put back
   * if it turns out to be a new copy.
   */
  async #removeIfExpired(path: string): Promise<void> {
    const hasExpired = (file: string): Promise<unknown> =>
      withExpiry(file, 'r', async (expiry) => expiry <= this.#now());
    if (!(await hasExpired(path))) return;
    const aside = temporaryNameBeside(path);
    await rename(path, aside);
    try {
      if (!(await hasExpired(aside))) await link(aside, path);
    } finally {
      await rm(aside, { force: true });
    }
  }

  /** Keys outside a session's folder may hold users' text, so they are hashed and never used as paths. */
  #path(key: string): string {
    if (key.startsWith(cacheKey(''))) return join(this.#folder, CACHE_FOLDER, digestOf(key));
    return join(this.#folder, OWNED_KEY.test(key) ? key : digestOf(key));
  }
}

function isOwnedFolder(name: string): boolean {
  return name.startsWith('own-');
}

function encodeExpiry(time: number): Buffer {
  const bytes = Buffer.alloc(EXPIRY_BYTES);
  bytes.writeDoubleLE(time);
  return bytes;
}

async function withExpiry<T>(
  path: string,
  mode: string,
  use: (expiry: number, file: FileHandle) => Promise<T>,
): Promise<T | undefined> {
  const file = await ifPresent(open(path, mode));
  if (!file) return undefined;
  try {
    const { buffer } = await file.read(Buffer.alloc(EXPIRY_BYTES), 0, EXPIRY_BYTES, 0);
    return await use(buffer.readDoubleLE(), file);
  } finally {
    await file.close();
  }
}
