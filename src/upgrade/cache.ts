// Most of the cache can be fetched again, but not the earlier copies of the fires, which say what has changed.

import { link, mkdir, open, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { errnoOf } from '../base/errors.ts';
import { isTemporary, PRIVATE } from '../base/files.ts';
import { CACHE_FOLDER, sweepEach } from '../engine/store/file-blobs.ts';
import { cacheKey } from '../engine/store/keys.ts';
import type { Store } from '../engine/store/store.ts';
import { THE_HIKER } from '../wildfire/assess/news.ts';

/** What format 1 called the hiker, in keys. */
export const THE_READER = 'the reader';

/** How a cache entry's file begins, after its expiry and its prelude. */
const CACHE_HEADER = Buffer.from('{"header":{"fetchedAt":');
const HEADER_AT = 24;

/** Release 1.0 kept the cache among the other blobs, under the same names. */
export async function moveCache(home: string): Promise<void> {
  const cache = join(home, 'blobs', CACHE_FOLDER);
  await sweepEach(join(home, 'blobs'), async (path) => {
    if (isTemporary(path) || !(await isCacheEntry(path))) return;
    await mkdir(cache, { recursive: true, mode: PRIVATE.folder });
    // Unlike a rename, a link never replaces a newer entry.
    await link(path, join(cache, basename(path))).catch(
      (error) => errnoOf(error) === 'EEXIST' || Promise.reject(error),
    );
    await rm(path, { force: true });
  });
}

async function isCacheEntry(path: string): Promise<boolean> {
  const file = await open(path);
  try {
    const { buffer } = await file.read({ buffer: Buffer.alloc(CACHE_HEADER.length), position: HEADER_AT });
    return buffer.equals(CACHE_HEADER);
  } finally {
    await file.close();
  }
}

/**
 * Moves a session's earlier copies of the fires to today's keys. It covers only the live feeds, the sample and
 * `folder`: on Redis, looking for others would scan every key.
 */
export async function renameEarlierCopies(store: Store, name: string, folder?: string): Promise<void> {
  const { backend } = store;
  const [oldEnd, newEnd] = [THE_READER, THE_HIKER].map((about) => JSON.stringify([name, about]));
  for (const data of new Set([undefined, 'SAMPLE', folder]))
    for (const slot of ['latest', 'previous']) {
      const [from, to] = [oldEnd, newEnd].map((end) => cacheKey(`fires:${slot}:${data}:${end}`));
      const bytes = await backend.blobs.get(from);
      const ttl = bytes ? await backend.timeLeft(from) : 0;
      if (!bytes || ttl === 0) continue;
      await store.claim(name, to);
      if (!(await backend.timeLeft(to))) await backend.blobs.set(to, bytes, ttl);
      await backend.blobs.delete(from);
    }
}
