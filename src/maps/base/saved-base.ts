// The USGS topo tiles that a snapshot keeps, so that it can be redrawn on them with no network.
import { ignoreNamed, SourceError, type Warning } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Services } from '../../engine/feeds/feed.ts';
import { type Box, boxAt, type LonLat } from '../../geo/box.ts';
import { type View, worldY } from '../../geo/view.ts';
import type { Tiles } from './ground.ts';
import { fetchEach, fetchTiles, levelFor, type TileId } from './tiles.ts';
import { SAVED_BASE, tileFolder, USGS_CREDIT, usgsTiles } from './xyz.ts';

/** Tiles saved beyond each edge: half a map's width, so that a map centred anywhere in the saved area has no gaps. */
const MARGIN_TILES = 3;
const LEVELS = { first: 4, last: 15, mostInOne: 330 };
/** Topo that is enlarged more than this many levels is a blur. */
const MOST_LEVELS_ENLARGED = 2;

/** The tiles to save: the whole box at levels where that is few enough, and deeper only those around `subject`. */
export function tilesToKeep(box: Box, subject: LonLat[]): TileId[] {
  const kept: TileId[] = [];
  for (let z = LEVELS.first; z <= LEVELS.last; z++) {
    const whole = rangeOf(box, z);
    const size = (whole[2] - whole[0] + 1) * (whole[3] - whole[1] + 1);
    // Where the box is narrower than one tile, the level is further out than any map of the box would be.
    if ((box[2] - box[0]) * 2 ** z < 360 && z < LEVELS.last) continue;
    const ranges = size <= LEVELS.mostInOne ? [whole] : subject.map((point) => rangeOf(boxAt(point), z));
    const tiles = tilesOver(ranges, z);
    if (kept.length + tiles.length > LIMITS.tilesInSnapshot) break;
    kept.push(...tiles);
  }
  return kept;
}

/** The first column and row, and the last, of the tiles over a box and its margin. */
function rangeOf([west, south, east, north]: Box, z: number): number[] {
  const [left, right] = [west, east].map((lon) => Math.floor((lon / 360 + 0.5) * 2 ** z));
  const [top, bottom] = [north, south].map((lat) => Math.floor(worldY(lat) * 2 ** z));
  return [
    left - MARGIN_TILES,
    Math.max(0, top - MARGIN_TILES),
    right + MARGIN_TILES,
    Math.min(2 ** z - 1, bottom + MARGIN_TILES),
  ];
}

function tilesOver(ranges: number[][], z: number): TileId[] {
  const tiles = new Map<string, TileId>();
  for (const [left, top, right, bottom] of ranges) {
    for (let y = top; y <= bottom; y++) {
      for (let column = left; column <= right; column++) {
        const x = (column + 2 ** z) % 2 ** z;
        tiles.set(`${x}/${y}`, { z, x, y });
      }
    }
  }
  return [...tiles.values()];
}

/** Fetches tiles, keyed by their paths in the snapshot. A failure is only a warning, as the layers matter more. */
export async function fetchBaseFiles(
  tiles: TileId[],
  services: Services,
  signal?: AbortSignal,
): Promise<{ files: Map<string, Buffer>; warnings: Warning[] }> {
  const without = (why: string): { files: Map<string, Buffer>; warnings: Warning[] } => ({
    files: new Map(),
    warnings: [
      { code: 'base-fallback', message: `${why} The folder has no base map, and draws on the built-in atlas.` },
    ],
  });
  try {
    const fetched = await fetchEach(usgsTiles(services, 'topo'), tiles, signal);
    if (fetched.length === 0) return without('USGS has no map of that area.');
    // A level may mix JPEG and PNG, so the names have no ending.
    return {
      files: new Map(fetched.map(({ z, x, y, bytes }) => [`${SAVED_BASE}/${z}/${x}/${y}`, bytes])),
      warnings: [],
    };
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    return without(error.message);
  }
}

/**
 * A view's saved tiles, from the sharpest level that covers it all, or else the level that covers most. Undefined if no
 * level has any.
 */
export async function savedTiles(folder: string, view: View): Promise<Tiles | undefined> {
  const source = await tileFolder(folder).catch(ignoreNamed);
  if (!source) return undefined;
  const ideal = levelFor(view, { ...source, minZoom: 0, maxZoom: 16 });
  const found: Tiles[] = [];
  const coarsest = Math.max(source.minZoom, ideal - MOST_LEVELS_ENLARGED);
  for (let level = Math.min(ideal, source.maxZoom); level >= coarsest && found.at(-1)?.missing !== 0; level--) {
    const tiles = await fetchTiles(source, view, undefined, level);
    found.push({ ...tiles, label: 'The snapshot', credit: USGS_CREDIT, isBlurred: false });
  }
  const shareOf = ({ images, missing }: Tiles): number => images.length / (images.length + missing);
  return found.filter(shareOf).sort((a, b) => shareOf(b) - shareOf(a))[0];
}
