import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { Compression, PMTiles, type RangeResponse, SharedPromiseCache, TileType } from 'pmtiles';
import { errnoOf, UserError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { oneLine, truncate } from '../../base/text.ts';
import { sharp } from '../../render/native.ts';
import { checkedImage, type TileId, type TileSource } from './tiles.ts';

const LABEL = 'The PMTiles file';
const LONGEST_CREDIT = 400;
const DEEPEST_DIRECTORY = 3;
const VERSION_BYTE = 7;
const ENTITIES: Record<string, string> = { amp: '&', apos: "'", copy: '©', gt: '>', lt: '<', nbsp: ' ', quot: '"' };

/** Opens the file for each read, so there is nothing to close. */
export function openArchive(path: string): PMTiles {
  const source = { getKey: () => path, getBytes: async (at: number, length: number) => readRange(path, at, length) };
  return new PMTiles(source, new SharedPromiseCache(undefined, undefined, decompress), decompress);
}

export async function readTile(archive: PMTiles, { z, x, y }: TileId): Promise<Buffer | undefined> {
  const tile = await archive.getZxy(z, x, y);
  return tile && Buffer.from(tile.data);
}

function readRange(path: string, offset: number, length: number): RangeResponse {
  const file = openSync(path, 'r');
  try {
    const bytes = new Uint8Array(Math.max(0, Math.min(length, fstatSync(file).size - offset)));
    readSync(file, bytes, 0, bytes.length, offset);
    // Early writers stored the version as the character "3", which the library reads as version 51.
    if (offset === 0 && bytes[VERSION_BYTE] === '3'.charCodeAt(0)) bytes[VERSION_BYTE] = 3;
    return { data: bytes.buffer };
  } finally {
    closeSync(file);
  }
}

/** Replaces the library's decompression, which goes through web streams that are slow to start. */
async function decompress(data: ArrayBuffer, compression: Compression): Promise<ArrayBuffer> {
  if (compression === Compression.None || compression === Compression.Unknown) return data;
  const inflate = compression === Compression.Brotli ? brotliDecompressSync : gunzipSync;
  return new Uint8Array(inflate(data, { maxOutputLength: LIMITS.serviceReplyBytes })).buffer;
}

/** A user's archive of raster tiles. */
export async function pmtilesFile(path: string): Promise<TileSource> {
  const refuse = (cause: unknown): never => {
    throw cause instanceof UserError ? cause : unreadable(path, cause);
  };
  const archive = openArchive(path);
  return {
    ...(await describe(archive, path).catch(refuse)),
    label: LABEL,
    get: (tile) =>
      readTile(archive, tile)
        .then((bytes) => bytes && checkedImage(bytes, LABEL))
        .catch(refuse),
  };
}

async function describe(archive: PMTiles, path: string): Promise<Omit<TileSource, 'get' | 'label'>> {
  const { tileType, minZoom, maxZoom } = await archive.getHeader();
  if (![TileType.Png, TileType.Jpeg, TileType.Webp, TileType.Unknown].includes(tileType)) {
    throw new UserError('bad-base', `${oneLine(path)} holds ${tileType === TileType.Avif ? 'AVIF' : 'vector'} tiles.`, {
      operatorHint: 'Use a PMTiles file of PNG, JPEG or WebP tiles, or --base atlas.',
    });
  }
  const { width: tileSize } = await sharp()(await firstTile(archive)).metadata();
  const { attribution } = ((await archive.getMetadata()) ?? {}) as { attribution?: unknown };
  const credit = typeof attribution === 'string' ? truncate(plainText(attribution), LONGEST_CREDIT) : '';
  return { tileSize, minZoom, maxZoom, credit: credit || undefined };
}

/** The first tile in the archive's directories. The header's centre and bounds need not hold a tile. */
async function firstTile(archive: PMTiles): Promise<Buffer> {
  const header = await archive.getHeader();
  let [offset, length] = [header.rootDirectoryOffset, header.rootDirectoryLength];
  for (let depth = 0; depth <= DEEPEST_DIRECTORY; depth++) {
    const [entry] = await archive.cache.getDirectory(archive.source, offset, length, header);
    if (entry.runLength > 0) {
      const { data } = await archive.source.getBytes(header.tileDataOffset + entry.offset, entry.length);
      return Buffer.from(await decompress(data, header.tileCompression));
    }
    [offset, length] = [header.leafDirectoryOffset + entry.offset, entry.length];
  }
  throw new Error('The directories lead to no tile.');
}

function plainText(html: string): string {
  const decode = (entity: string, name: string): string => {
    const code = Number(name.replace('#', '0'));
    return code <= 0x10ffff ? String.fromCodePoint(code) : Object.hasOwn(ENTITIES, name) ? ENTITIES[name] : entity;
  };
  const text = html.replace(/<br\s*\/?>/gi, ' ').replace(/<[^<>]*>/g, '');
  return oneLine(text.replace(/&(#?\w+);/g, decode));
}

function unreadable(path: string, cause: unknown): UserError {
  const [problem, hint] = /^E(NOENT|NOTDIR|ISDIR|ACCES)$/.test(errnoOf(cause) ?? '')
    ? ['is not a file that can be opened', 'Check the path and its permissions, or use --base atlas.']
    : ['is damaged, or is not a PMTiles file', 'Download it again, or use --base atlas.'];
  return new UserError('bad-base', `${oneLine(path)} ${problem}.`, { hint, cause });
}
