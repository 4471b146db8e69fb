// Tile sources addressed by {z}/{x}/{y}: servers, the USGS among them, and folders.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { errnoOf, sourceFailed, UserError } from '../../base/errors.ts';
import { ifPresent } from '../../base/files.ts';
import { oneLine } from '../../base/text.ts';
import { DAY } from '../../base/time.ts';
import type { Services } from '../../engine/feeds/feed.ts';
import { BYTES } from '../../engine/store/cache.ts';
import { sharp } from '../../render/native.ts';
import { checkedImage, type TileId, type TileSource } from './tiles.ts';

const POLICY = { freshFor: 7 * DAY, keepFor: 14 * DAY };
const DEEPEST_LEVEL = 30;
const USGS_ROOT = 'https://basemap.nationalmap.gov/arcgis/rest/services';
export const USGS_CREDIT = 'USGS The National Map';
export const PUBLIC_TERRAIN = 'https://s3.amazonaws.com/elevation-tiles-prod/terrarium/{z}/{x}/{y}.png';
/** The folder of a snapshot that holds its base tiles. */
export const SAVED_BASE = 'base';

function fill(template: string, tile: TileId): string {
  return template
    .replace(/\{([zxy])\}/g, (_, axis: keyof TileId) => String(tile[axis]))
    .replace('{-y}', String(2 ** tile.z - 1 - tile.y))
    .replace('{s}', 'a')
    .replace('{r}', '');
}

export function tileServer(
  { http, cache }: Services,
  template: string,
  options: Partial<TileSource> & { service?: string } = {},
): TileSource {
  const { label = `The tile server ${new URL(fill(template, { z: 0, x: 0, y: 0 })).host}`, service } = options;
  // Once the server has failed, stale copies are used without a request: a hung server would cost a timeout a tile.
  let hasFailed = false;
  return {
    tileSize: /@2x|\b512\b/.test(template) ? 512 : 256,
    minZoom: 0,
    maxZoom: 19,
    ...options,
    label,
    async get(tile, signal) {
      const url = fill(template, tile);
      const copy = await cache.get(url, BYTES);
      if (copy && (hasFailed || cache.isFresh(copy, POLICY))) return copy.value;
      try {
        const { status, body } = await http.request({ label, service, url, accept: [404], retries: 1, signal });
        if (status === 404 || status === 204) return undefined;
        await cache.set(url, BYTES, await checkedImage(body, label), POLICY.keepFor);
        return body;
      } catch (error) {
        hasFailed = true;
        if (copy && !signal?.aborted) return copy.value;
        throw error;
      }
    },
  };
}

export function usgsTemplate(kind: 'topo' | 'satellite'): string {
  // USGS puts y before x.
  return `${USGS_ROOT}/${kind === 'topo' ? 'USGSTopo' : 'USGSImageryOnly'}/MapServer/tile/{z}/{y}/{x}`;
}

export function usgsTiles(services: Services, kind: 'topo' | 'satellite'): TileSource {
  // The service's metadata lists 24 levels, but level 17 is already a 404.
  return tileServer(services, usgsTemplate(kind), {
    label: 'USGS',
    service: 'USGS',
    credit: USGS_CREDIT,
    maxZoom: 16,
  });
}

/** A folder of {z}/{x}/{y} images. `path` is the folder, or a template for its files. */
export async function tileFolder(path: string): Promise<TileSource> {
  const folder = path.replace(/[/\\]?\{z\}.*$/, '');
  const numbered = async (parent: string): Promise<string[]> =>
    (await readdir(parent).catch(() => [])).filter((name) => /^\d+(\.\w+)?$/.test(name));
  const levels = (await numbered(folder)).map(Number).filter((z) => Number.isInteger(z) && z <= DEEPEST_LEVEL);
  const level = join(folder, String(levels[0]));
  const column = join(level, (await numbered(level))[0] ?? '');
  const [example] = await numbered(column);
  const header =
    example &&
    (await sharp()(join(column, example))
      .metadata()
      .catch(() => undefined));
  if (!header) {
    throw new UserError('bad-base', `${oneLine(path)} is not a base map.`, {
      hint: 'Use auto, topo, satellite, terrain, atlas, mapbox[:STYLE], none, an XYZ URL, a {z}/{x}/{y} folder or a .pmtiles file.',
    });
  }
  const template = path.includes('{z}') ? path : join(folder, '{z}', '{x}', example.replace(/^\d+/, '{y}'));
  const label = 'The tile folder';
  return {
    label,
    tileSize: header.width,
    minZoom: Math.min(...levels),
    maxZoom: Math.max(...levels),
    async get(tile) {
      const bytes = await ifPresent(readFile(fill(template, tile))).catch((error) =>
        Promise.reject(sourceFailed(`${label} has a tile that cannot be read (${errnoOf(error)}).`)),
      );
      return bytes && checkedImage(bytes, label);
    },
  };
}
