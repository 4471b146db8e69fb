// Keeps the cache under its size, on files or in Redis.
export interface CacheEntry {
  bytes: number;
  /** How much of its lifetime has passed, from 0 to 1. */
  worn: number;
  remove(): Promise<unknown>;
}

/** On average, the cache is measured each time that this share of it has been written. */
const MEASURED_EVERY = 0.05;
/** A cache that is over its size is trimmed to this share of it. */
const TRIMMED_TO = 0.8;

/**
 * Measures the cache at random, so that many short processes need no shared count. Entries furthest through their
 * lifetime are removed first. Age alone would remove what is meant to be kept longest, and time left alone would remove
 * the last good copy of a busy feed.
 */
export async function trimCache(
  mostBytes: number,
  writtenBytes: number,
  list: () => Promise<CacheEntry[]>,
): Promise<void> {
  if (Math.random() * MEASURED_EVERY * mostBytes > writtenBytes) return;
  const entries = await list();
  let size = entries.reduce((sum, { bytes }) => sum + bytes, 0);
  if (size <= mostBytes) return;
  for (const { bytes, remove } of entries.sort((a, b) => b.worn - a.worn)) {
    if (size <= mostBytes * TRIMMED_TO) return;
    await remove();
    size -= bytes;
  }
}
