// The files that go with a .shp: the same name, in any letter case, with another extension.
import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { LIMITS } from '../base/limits.ts';
import { NO_TAPE } from '../base/tape.ts';
import type { Entries } from './archive.ts';
import { type FileAccess, reachablePath, readInput } from './input.ts';
import { tooLarge } from './refusals.ts';

const EXTENSIONS = ['dbf', 'prj', 'cpg'];

/** A Shapefile's parts by name, given the .shp's own bytes. Undefined if the path is not that of a .shp. */
export async function withSidecars(shp: Buffer, path: string, access: FileAccess): Promise<Entries | undefined> {
  const stem = /^(.+)\.shp$/i.exec(basename(path))?.[1];
  if (!stem) return undefined;
  const names = await (access.tape ?? NO_TAPE)(`sidecars ${path}`, () => namesBeside(path, stem, access));
  const entries: Entries = new Map([[basename(path), shp]]);
  let size = shp.length;
  for (const name of names) {
    const { bytes } = await readInput(join(dirname(path), name), access);
    size += bytes.length;
    if (size > LIMITS.fileBytes) throw tooLarge(basename(path), 'fileBytes');
    entries.set(name, bytes);
  }
  return entries;
}

async function namesBeside(path: string, stem: string, access: FileAccess): Promise<string[]> {
  // A folder that cannot be listed counts as having no sidecars. The Shapefile reader warns of a missing .dbf.
  const all = await readdir(await reachablePath(`${dirname(path)}/`, access)).catch((): string[] => []);
  return EXTENSIONS.flatMap((extension) => {
    const matches = all.filter((name) => name.toLowerCase() === `${stem}.${extension}`.toLowerCase());
    // Trail.shp and trail.shp may share a folder.
    return matches.find((name) => name.startsWith(stem)) ?? matches.slice(0, 1);
  });
}
