import { SourceError, UserError, type Warning } from '../../errors.ts';
import type { View } from '../../geo/view.ts';
import type { Services } from '../../sources/feeds/feed.ts';
import { oneLine } from '../../text.ts';
import { tileSource } from './base.ts';
import { fetchTiles, type TileSource } from './tiles.ts';

/** The public Terrarium set ends here. */
const DEEPEST_LEVEL = 15;

/** Heights as Terrarium tiles, by URL or folder. Without them the fires still matter, so the map is drawn flat. */
export async function loadTerrain(
  name: string,
  view: View,
  services: Services,
  signal?: AbortSignal,
): Promise<{ terrain?: TileSource; warnings: Warning[] }> {
  const source = await tileSource(name, services).catch((error) => {
    if (!(error instanceof UserError)) throw error;
    throw new UserError('bad-terrain', `${oneLine(name.replace(/\?.*/, ''))} is not a set of terrain tiles.`, {
      hint: 'Give Terrarium tiles: a {z}/{x}/{y} folder, or a URL with {z}, {x} and {y} in it.',
    });
  });
  const terrain: TileSource = {
    ...source,
    maxZoom: Math.min(DEEPEST_LEVEL, source.maxZoom),
    get: (tile) =>
      source.get(tile, signal).catch((error) => (error instanceof SourceError ? undefined : Promise.reject(error))),
  };
  const flat = (why: string): { warnings: Warning[] } => ({
    warnings: [{ code: 'terrain-unavailable', message: `${why} The ground is drawn flat.` }],
  });
  try {
    const { images } = await fetchTiles({ ...terrain, get: source.get }, view, signal);
    return images.length > 0 ? { terrain, warnings: [] } : flat(`${source.label} has no heights for this view.`);
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    return flat(error.message);
  }
}
