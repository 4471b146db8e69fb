import { mkdir, open, readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { errnoOf } from './errors.ts';

export function temporaryNameBeside(path: string): string {
  const unique = `${process.pid}-${Math.random().toString(36).slice(2)}`;
  return join(dirname(path), `.${basename(path).slice(0, 80)}.${unique}.tmp`);
}

/** What a thread of this process left of `path`, when it was stopped in the middle of writing it. */
export async function removeTemporariesOf(path: string): Promise<void> {
  const start = basename(temporaryNameBeside(path)).replace(/\w*\.tmp$/, '');
  for (const name of await readdir(dirname(path)))
    if (name.startsWith(start) && isTemporary(name)) await rm(join(dirname(path), name), { force: true });
}

export function isTemporary(name: string): boolean {
  return name.endsWith('.tmp');
}

/** Writes a new file and syncs it. A failure leaves no file. */
export async function writeSynced(path: string, ...chunks: (Uint8Array | string)[]): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const file = await open(path, 'wx');
  try {
    for (const chunk of chunks) await file.writeFile(chunk);
    await file.datasync();
  } catch (error) {
    await rm(path, { force: true });
    throw Object.assign(error as Error, { path });
  } finally {
    await file.close();
  }
}

/** Readers see the old file or the whole new one, never a part. */
export async function writeWhole(path: string, ...chunks: (Uint8Array | string)[]): Promise<void> {
  const temporary = temporaryNameBeside(path);
  try {
    await writeSynced(temporary, ...chunks);
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    throw Object.assign(error as Error, { path });
  }
}

/** Resolves to undefined when the file is not there. */
export async function ifPresent<T>(operation: Promise<T>): Promise<T | undefined> {
  try {
    return await operation;
  } catch (error) {
    if (errnoOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}
