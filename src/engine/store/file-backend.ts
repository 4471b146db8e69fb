import { readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Keyv } from 'keyv';
import { errnoOf } from '../../base/errors.ts';
import { makePrivate, PRIVATE } from '../../base/files.ts';
import { type Clock, HOUR } from '../../base/time.ts';
import type { Backend, Tidy } from './backend.ts';
import { trimCache } from './cache-size.ts';
import { FileBlobs } from './file-blobs.ts';
import { FileRecords } from './file-records.ts';

export function openFileBackend(
  home: string,
  now: Clock,
  { cacheBytes, tidy }: { cacheBytes: number; tidy?: Tidy },
): Backend {
  const adapter = new FileBlobs(join(home, 'blobs'), now);
  const records = new FileRecords(join(home, 'sessions'), now);
  // Without throwOnErrors, Keyv reports a failed read as a miss.
  const blobs = new Keyv<Buffer>({
    store: adapter,
    serialize: undefined,
    deserialize: undefined,
    useKeyPrefix: false,
    throwOnErrors: true,
  });
  blobs.on('error', () => undefined);
  return {
    blobs,
    records,
    extend: (key, ttl) => adapter.extend(key, ttl),
    ownedKeys: (sessionId) => adapter.ownedKeys(sessionId),
    timeLeft: (key) => adapter.timeLeft(key),
    trimCache: (written, most = cacheBytes) => trimCache(most, written, () => adapter.cacheEntries()),
    async sweep() {
      if (!(await isSweepDue(home, now))) return;
      await adapter.sweep();
      await records.sweep(tidy);
      await new FileRecords(join(home, 'mailboxes'), now).sweep();
    },
    close: async () => undefined,
  };
}

const FOLDERS = ['sessions', 'mailboxes', 'blobs', 'maps'];

/**
 * Makes the store owner-only, as earlier releases left its permissions to the umask. A store that is read-only, or
 * another user's, stays as it is.
 */
export async function makeStorePrivate(home: string): Promise<void> {
  const names = await readdir(home).catch(() => []);
  // The home may be a folder that the user keeps other things in.
  const isAllOurs = names.length > 0 && names.every((name) => FOLDERS.includes(name) || name.startsWith('last-sweep'));
  const folders = names.filter((name) => FOLDERS.includes(name)).map((name) => join(home, name));
  await Promise.allSettled((isAllOurs ? [home] : folders).map(makePrivate));
}

/** True for one caller an hour in each folder, across processes. The marker is empty, so it fits on a full disk. */
export async function isSweepDue(folder: string, now: Clock): Promise<boolean> {
  const marker = `last-sweep-${Math.floor(now() / HOUR)}`;
  try {
    await writeFile(join(folder, marker), '', { flag: 'wx', mode: PRIVATE.file });
  } catch (error) {
    if (errnoOf(error) === 'EEXIST') return false;
    throw error;
  }
  for (const name of await readdir(folder)) {
    if (name.startsWith('last-sweep') && name !== marker) await rm(join(folder, name), { force: true });
  }
  return true;
}
