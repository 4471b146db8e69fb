import { SourceError, UserError, type Warning } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import type { Services } from '../../engine/feeds/feed.ts';
import { coverOf } from '../../geo/camera.ts';
import type { View } from '../../geo/view.ts';
import type { Terrain } from '../../render/scene.ts';
import { heightLookup, heightsOf } from './heights.ts';
import { tileSource } from './tile-source.ts';
import { fetchTiles, levelFor, type TileSource } from './tiles.ts';
import { PUBLIC_TERRAIN, tileServer } from './xyz.ts';

/** The public Terrarium tiles go no deeper. */
const DEEPEST_LEVEL = 15;
const PUBLIC_CREDIT = 'Terrain Tiles (USGS, NRCan under the Open Government Licence - Canada, INEGI and others)';
/** The spacing of the heights used to place labels, which need them only roughly. */
const STEP_PIXELS = 4;

/** Terrarium tiles: the user's, or else the public ones. */
export async function heightSource(name: string | undefined, services: Services): Promise<TileSource> {
  if (name === undefined) {
    const about = { label: 'The terrain service', service: 'TERRAIN', credit: PUBLIC_CREDIT, maxZoom: DEEPEST_LEVEL };
    return tileServer(services, PUBLIC_TERRAIN, about);
  }
  const source = await tileSource(name, services).catch((error) => {
    if (!(error instanceof UserError)) throw error;
    throw new UserError('bad-terrain', `${oneLine(name.replace(/\?.*/, ''))} is not a set of terrain tiles.`, {
      hint: 'Give Terrarium tiles: a {z}/{x}/{y} folder, a .pmtiles file, or a URL with {z}, {x} and {y} in it.',
    });
  });
  return { ...source, maxZoom: Math.min(DEEPEST_LEVEL, source.maxZoom) };
}

/** Loads the heights for GL's 3D terrain. If they are unavailable, the map is drawn flat, with a warning. */
export async function loadTerrain(
  name: string,
  view: View,
  services: Services,
  signal?: AbortSignal,
): Promise<{ terrain?: Terrain; warnings: Warning[] }> {
  const source = await heightSource(name, services);
  const get: Terrain['get'] = (tile) =>
    source.get(tile, signal).catch((error) => (error instanceof SourceError ? undefined : Promise.reject(error)));
  const flat = (why: string): { warnings: Warning[] } => ({
    warnings: [{ code: 'terrain-unavailable', message: `${why} The ground is drawn flat.` }],
  });
  try {
    const cover = coverOf(view);
    const level = levelFor({ ...cover, zoom: cover.zoom - Math.log2(STEP_PIXELS) }, source);
    const { images } = await fetchTiles(source, cover, signal, level);
    if (images.length === 0) return flat(`${source.label} has no heights for this view.`);
    const heightAt = heightLookup(await heightsOf(images, cover, STEP_PIXELS), cover);
    return { terrain: { ...source, get, heightAt }, warnings: [] };
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    return flat(error.message);
  }
}
