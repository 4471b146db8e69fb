import { randomBytes } from 'node:crypto';
import { realpath, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { toOutputError, UserError } from '../errors.ts';
import { ifPresent, writeWhole } from '../files.ts';
import { encodeJpeg } from '../render/encode.ts';
import type { Canvas } from '../render/native.ts';
import { isSweepDue } from '../store/file-backend.ts';
import { sweepEach } from '../store/file-blobs.ts';
import { oneLine } from '../text.ts';
import type { Clock } from '../time.ts';

export interface MapFile {
  path: string;
  mapUrl: string;
  bytes: number;
}

/** The folder of finished maps. They are kept as long as the conversations they belong to. */
export interface Shelf {
  folder: string;
  lifetime: number;
  now: Clock;
}

/** Writes the image whole or not at all: to the path given, or else onto the shelf under a name nobody can guess. */
export async function writeMap(
  canvas: Canvas,
  shelf: Shelf,
  { output, signal }: { output?: string; signal?: AbortSignal },
): Promise<MapFile> {
  const image = output?.toLowerCase().endsWith('.png') ? await canvas.encode('png') : await encodeJpeg(canvas);
  signal?.throwIfAborted();
  const path = output ?? join(shelf.folder, `${randomBytes(16).toString('hex')}.jpg`);
  if (output === undefined) await shelve(path, image, shelf);
  else await writeOutput(output, image).catch((error) => Promise.reject(toOutputError(error, output)));
  return { path, mapUrl: pathToFileURL(path).href, bytes: image.length };
}

async function writeOutput(path: string, image: Buffer): Promise<void> {
  const existing = await ifPresent(stat(path));
  if (existing?.isDirectory()) {
    throw new UserError('bad-usage', `${oneLine(path)} is a folder.`, {
      hint: 'Give -o a file name, such as map.jpg.',
    });
  }
  // Renaming would replace a device or a link, not write to it.
  if (existing && !existing.isFile()) await writeFile(path, image);
  else await writeWhole(existing ? await realpath(path) : path, image);
}

async function shelve(path: string, image: Buffer, shelf: Shelf): Promise<void> {
  await sweep(shelf).catch(() => undefined);
  await writeWhole(path, image);
  await utimes(path, new Date(shelf.now()), new Date(shelf.now()));
}

async function sweep({ folder, lifetime, now }: Shelf): Promise<void> {
  if (!(await isSweepDue(folder, now))) return;
  await sweepEach(folder, async (path) => {
    if (/[0-9a-f]{32}\.jpg/.test(basename(path)) && now() - (await stat(path)).mtimeMs > lifetime) await rm(path);
  });
}
