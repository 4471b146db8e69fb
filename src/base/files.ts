import { chmod, mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { errnoOf } from './errors.ts';

export function temporaryNameBeside(path: string): string {
  const unique = `${process.pid}-${Math.random().toString(36).slice(2)}`;
  return join(dirname(path), `.${basename(path).slice(0, 80)}.${unique}.tmp`);
}

/** Removes the temporary files that a thread of this process left when it was stopped while writing `path`. */
export async function removeTemporariesOf(path: string): Promise<void> {
  const start = basename(temporaryNameBeside(path)).replace(/\w*\.tmp$/, '');
  for (const name of await readdir(dirname(path)))
    if (name.startsWith(start) && isTemporary(name)) await rm(join(dirname(path), name), { force: true });
}

export function isTemporary(name: string): boolean {
  return name.endsWith('.tmp');
}

type Chunk = Uint8Array | string;

/** The modes of new files and folders, before the umask. */
const USUAL = { file: 0o666, folder: 0o777 };
export const PRIVATE = { file: 0o600, folder: 0o700 };

/** Writes a new file and syncs it. A failure leaves no file. */
export async function writeSynced(path: string, content: Chunk | Chunk[], modes = USUAL): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: modes.folder });
  const file = await open(path, 'wx', modes.file);
  try {
    for (const chunk of [content].flat()) await file.writeFile(chunk);
    await file.datasync();
  } catch (error) {
    await rm(path, { force: true });
    throw Object.assign(error as Error, { path });
  } finally {
    await file.close();
  }
}

/** Readers see the old file or the whole new one, never a part. */
export async function writeWhole(path: string, content: Chunk | Chunk[], modes = USUAL): Promise<void> {
  const temporary = temporaryNameBeside(path);
  try {
    await writeSynced(temporary, content, modes);
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    throw Object.assign(error as Error, { path });
  }
}

/** Makes a folder and its contents owner-only. The folder's mode changes last, so an interrupted run is repeated. */
export async function makePrivate(folder: string): Promise<void> {
  if (((await stat(folder)).mode & ~PRIVATE.folder & 0o777) === 0) return;
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) await ifPresent(makePrivate(path));
    else if (entry.isFile()) await ifPresent(chmod(path, PRIVATE.file));
  }
  await chmod(folder, PRIVATE.folder);
}

/** Expands a leading "~". A shell would, but an MCP client or a service's unit file does not. */
export function withHomeExpanded(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, homedir);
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
