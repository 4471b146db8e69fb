import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Keyv } from 'keyv';
import { ifPresent, writeWhole } from '../files.ts';
import { type Clock, HOUR } from '../time.ts';
import type { Backend } from './backend.ts';
import { FileBlobs } from './file-blobs.ts';
import { FileRecords } from './file-records.ts';

export function openFileBackend(home: string, now: Clock): Backend {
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
    async sweep() {
      if (!(await isSweepDue(home, now))) return;
      await adapter.sweep();
      await records.sweep();
    },
    close: async () => undefined,
  };
}

/** True at most once an hour for each folder, across processes. */
export async function isSweepDue(folder: string, now: Clock): Promise<boolean> {
  const marker = join(folder, 'last-sweep');
  if (Math.abs(now() - Number(await ifPresent(readFile(marker, 'utf8')))) < HOUR) return false;
  await writeWhole(marker, String(now()));
  return true;
}
