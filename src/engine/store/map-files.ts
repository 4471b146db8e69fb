import { randomBytes } from 'node:crypto';
import { readFile, rm, stat, utimes } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { SourceError, type Warning } from '../../base/errors.ts';
import { ifPresent, PRIVATE, writeWhole } from '../../base/files.ts';
import type { Status } from '../../base/status.ts';
import type { Clock } from '../../base/time.ts';
import type { View } from '../../geo/view.ts';
import type { Blobs } from './backend.ts';
import type { Bucket } from './bucket.ts';
import { isSweepDue } from './file-backend.ts';
import { sweepEach } from './file-blobs.ts';

/** Where a finished map is. */
export interface MapFile {
  path: string;
  /** Its name in the bucket, if it was uploaded. A signed link grants access, and so is never stored. */
  uploadedAs?: string;
}

export interface MapFileSettings {
  folder: string;
  lifetime: number;
  now: Clock;
  /** Set when machines share the store: each must be able to read the others' maps. */
  shared?: Blobs;
  bucket?: Bucket;
}

export const MAP_TYPES = {
  jpg: 'image/jpeg',
  png: 'image/png',
  webp: 'image/webp',
  gif: 'image/gif',
  svg: 'image/svg+xml',
  pdf: 'application/pdf',
  json: 'application/json',
};

export type MapFormat = keyof typeof MAP_TYPES;

const NAME = /^[0-9a-f]{32}\.jpg$/;

/** Finished maps, under names that nobody can guess. They last as long as the conversations they belong to. */
export class MapFiles {
  readonly #settings: MapFileSettings;

  constructor(settings: MapFileSettings) {
    this.#settings = settings;
  }

  withoutUploads(): MapFiles {
    return new MapFiles({ ...this.#settings, bucket: undefined });
  }

  /** Writes the JPEG, and gives its path. */
  async put(image: Buffer): Promise<string> {
    const { folder, lifetime, now, shared } = this.#settings;
    const name = newName('jpg');
    const path = join(folder, name);
    await this.sweep();
    await writeWhole(path, image, PRIVATE);
    await utimes(path, new Date(now()), new Date(now()));
    await shared?.set(mapKey(name), image, lifetime);
    return path;
  }

  /** A failed upload is only a warning: the map is still on this machine. */
  async upload(
    path: string,
    image: Buffer,
    format: MapFormat = 'jpg',
    signal?: AbortSignal,
  ): Promise<MapFile & { warnings: Warning[] }> {
    const { bucket } = this.#settings;
    if (!bucket) return { path, warnings: [] };
    const uploadedAs = NAME.test(basename(path)) ? basename(path) : newName(format);
    try {
      await bucket.put(uploadedAs, image, MAP_TYPES[format], signal);
      return { path, uploadedAs, warnings: [] };
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      return {
        path,
        warnings: [{ code: 'upload-failed', message: `${error.message} The map is only on this machine.` }],
      };
    }
  }

  async urlOf({ path, uploadedAs }: MapFile): Promise<string> {
    const { bucket } = this.#settings;
    return bucket && uploadedAs ? bucket.signedUrl(uploadedAs) : pathToFileURL(path).href;
  }

  /** A saved map's image, wherever it was written. */
  async read({ path }: MapFile): Promise<Buffer | undefined> {
    return (await ifPresent(readFile(path))) ?? this.find(basename(path));
  }

  /** Safe for a name from an untrusted request: it finds only a map that has not expired. */
  async find(name: string): Promise<Buffer | undefined> {
    const { folder, shared } = this.#settings;
    if (!NAME.test(name)) return undefined;
    const path = join(folder, name);
    const isHere = (await ifPresent(this.#hasExpired(path))) === false;
    return isHere ? ifPresent(readFile(path)) : shared?.get(mapKey(name));
  }

  /** Removes the map that a `mapKey` names. An image written to the user's own path is theirs, and stays. */
  async remove(key: string): Promise<void> {
    const { folder, shared, bucket } = this.#settings;
    const name = key.slice(mapKey('').length);
    if (!NAME.test(name)) return;
    await Promise.all([rm(join(folder, name), { force: true }), shared?.delete(key), bucket?.remove(name)]);
  }

  /** Removes expired maps, at most once an hour. Never throws. */
  async sweep(): Promise<void> {
    const { folder, now, bucket } = this.#settings;
    const removeIfOld = async (path: string): Promise<void> => {
      if (!NAME.test(basename(path)) || !(await this.#hasExpired(path))) return;
      await rm(path);
      // Not awaited: someone's map must not wait on a slow bucket.
      bucket?.remove(basename(path)).catch(() => undefined);
    };
    if (await isSweepDue(folder, now).catch(() => false)) await sweepEach(folder, removeIfOld).catch(() => undefined);
  }

  async #hasExpired(path: string): Promise<boolean> {
    const { now, lifetime } = this.#settings;
    return now() - (await stat(path)).mtimeMs > lifetime;
  }
}

export function mapKey(path: string): string {
  return `map:${basename(path)}`;
}

function newName(extension: string): string {
  return `${randomBytes(16).toString('hex')}.${extension}`;
}

export interface Picture extends MapFile {
  mapUrl: string;
  bytes: number;
  view: View;
  title: string;
  status: Status;
  layerTypes: string[];
  /** The image itself, when it was not written to a file, as for stdout. */
  image?: Uint8Array;
  worldFiles?: string[];
  /** The problems that are printed on the map. */
  faults: Warning[];
  warnings: Warning[];
}

export interface MadeMap extends Picture {
  /** Null for a map that no session keeps. */
  mapId: string | null;
  layerIds: string[];
}
