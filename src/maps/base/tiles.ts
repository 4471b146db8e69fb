import pLimit from 'p-limit';
import { SourceError, sourceFailed } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { Projection, type View } from '../../geo/view.ts';
import { sharp } from '../../render/native.ts';
import type { PlacedImage } from '../../render/scene.ts';

export interface TileId {
  z: number;
  x: number;
  y: number;
}

export interface TileSource {
  label: string;
  credit?: string;
  tileSize: number;
  minZoom: number;
  maxZoom: number;
  /** Undefined where the source has no tile. */
  get(tile: TileId, signal?: AbortSignal): Promise<Buffer | undefined>;
}

export type PlacedTile = TileId & Omit<PlacedImage, 'bytes'>;

const PARALLEL_FETCHES = 8;
/** How many shallower levels are tried when the wanted one has no tiles. */
const LEVELS_TRIED = 4;

/** The tiles of one level that a view shows. Columns wrap at the date line. */
export function tilesInView(view: View, z: number): PlacedTile[] {
  const { worldSize, left, top } = new Projection(view);
  const across = 2 ** z;
  const size = worldSize / across;
  const [firstColumn, firstRow] = [Math.floor(left / size), Math.max(0, Math.floor(top / size))];
  const [endColumn, endRow] = [
    Math.ceil((left + view.width) / size),
    Math.min(across, Math.ceil((top + view.height) / size)),
  ];
  // Negated so that NaN, from a level too deep to count, is refused too.
  if (!((endColumn - firstColumn) * (endRow - firstRow) <= LIMITS.tilesInMap)) {
    throw sourceFailed(
      `This view would take more than ${LIMITS.tilesInMap} tiles.`,
      'Zoom in, or use a smaller --size.',
    );
  }
  const tiles: PlacedTile[] = [];
  for (let y = firstRow; y < endRow; y++) {
    for (let column = firstColumn; column < endColumn; column++) {
      const x = ((column % across) + across) % across;
      tiles.push({ z, x, y, left: column * size - left, top: y * size - top, width: size, height: size });
    }
  }
  return tiles;
}

/** The level whose pixels are nearest in size to the view's. A 256-pixel tile is one level deeper than Mapbox's zoom. */
export function levelFor({ zoom }: View, { tileSize, minZoom, maxZoom }: Omit<TileSource, 'get' | 'label'>): number {
  return Math.max(minZoom, Math.min(maxZoom, Math.round(zoom + Math.log2(512 / tileSize))));
}

/** How many times the view stretches the source's deepest tiles. */
export function enlargement({ tileSize, maxZoom }: TileSource, { zoom }: View): number {
  return (512 / tileSize) * 2 ** (zoom - maxZoom);
}

/** Fetches a view's tiles side by side. `missing` counts those the source lacks; a failure of the source throws. */
export async function fetchTiles(
  source: TileSource,
  view: View,
  signal?: AbortSignal,
  level = levelFor(view, source),
): Promise<{ images: (PlacedImage & TileId)[]; missing: number }> {
  const tiles = tilesInView(view, level);
  const images = await fetchEach(source, tiles, signal);
  return { images, missing: tiles.length - images.length };
}

/** A server does not say how deep it goes. Where it has no tile of the view's level, a shallower one is enlarged. */
export async function fetchDeepest(
  source: TileSource,
  view: View,
  signal?: AbortSignal,
): Promise<Awaited<ReturnType<typeof fetchTiles>> & { level: number }> {
  const wanted = levelFor(view, source);
  for (let level = wanted; ; level--) {
    const fetched = await fetchTiles(source, view, signal, level);
    if (fetched.images.length > 0 || level <= Math.max(source.minZoom, wanted - LEVELS_TRIED))
      return { ...fetched, level };
  }
}

/** Fetches tiles side by side, and leaves out those that the source lacks. One failure cancels the rest. */
export async function fetchEach<Tile extends TileId>(
  source: TileSource,
  tiles: Tile[],
  signal?: AbortSignal,
): Promise<(Tile & { bytes: Buffer })[]> {
  const failed = new AbortController();
  const stop = signal ? AbortSignal.any([signal, failed.signal]) : failed.signal;
  const fetched = await pLimit(PARALLEL_FETCHES)
    .map(tiles, (tile) => {
      stop.throwIfAborted();
      return source.get(tile, stop);
    })
    .finally(() => failed.abort());
  return tiles.flatMap((tile, at) => (fetched[at] ? [{ ...tile, bytes: fetched[at] }] : []));
}

/** Servers send error pages as HTTP 200, and files get cut short: only what decodes is a tile. */
export async function checkedImage(bytes: Buffer, label: string): Promise<Buffer> {
  try {
    const image = sharp()(bytes, { limitInputPixels: LIMITS.imageSide ** 2 });
    if (!/^(jpeg|png|webp)$/.test((await image.metadata()).format)) throw new Error('not a map format');
    await image.raw().toBuffer();
    return bytes;
  } catch (cause) {
    throw new SourceError('source-unavailable', `${label} sent something that is not an image.`, {
      operatorHint: 'Choose another --base.',
      cause,
    });
  }
}
