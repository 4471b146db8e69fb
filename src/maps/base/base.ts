// Chooses and loads the base map that goes under the layers.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SourceError, sourceFailed, type Warning } from '../../base/errors.ts';
import { SECOND } from '../../base/time.ts';
import type { Size, View } from '../../geo/view.ts';
import { type Base, type BaseSettings, missingTileNotices, type Tiles } from './ground.ts';
import { fetchMapbox, LOGO_CORNER, MAPBOX_CREDIT } from './mapbox.ts';
import { tileSource } from './tile-source.ts';
import { enlargement, fetchDeepest } from './tiles.ts';
import { PUBLIC_TERRAIN, SAVED_BASE, usgsTemplate } from './xyz.ts';

type AtlasKind = 'map' | 'imagery';

/** Tiles enlarged more than this show no landforms, and the map warns that its base is a blur. */
const MOST_ENLARGED = 16;
/** The base is fetched last, when the turn's deadline may have passed, so it always gets at least this long. */
const LEAST_WAIT = 3 * SECOND;
const BLANK: Base = { color: '#f4f1ea', images: [], layers: [], warnings: [] };
const MAPBOX_BASE = /^mapbox(:|$)/;

export function isImagery(name: string): boolean {
  return /^(satellite$|mapbox:satellite)/.test(name);
}

export function logoSizeFor(name: string): Size | undefined {
  return MAPBOX_BASE.test(name) ? LOGO_CORNER : undefined;
}

/** Loads a view's base map. A failed base is replaced by a plainer one, with a notice, so the layers still show. */
export async function loadBase(name: string, view: View, settings: BaseSettings, signal?: AbortSignal): Promise<Base> {
  const notice = isImagery(name) ? settings.imageryNotice : undefined;
  let chosen = name;
  try {
    chosen = await resolve(name, view, settings);
    const base = await loadNamed(chosen, view, settings, signal);
    return notice ? { ...base, notice } : base;
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    const isTerrainNext = chosen === 'topo' && isWorthTerrain(view);
    const terrain = isTerrainNext
      ? await loadNamed('terrain', view, settings, signal).catch(ignoreSourceError)
      : undefined;
    const instead = terrain ? 'terrain' : 'the built-in atlas';
    return {
      ...(terrain ?? (await atlas(view, isImagery(name) ? 'imagery' : 'map'))),
      notice: `Base map unavailable; showing ${instead}.${notice ? ` ${notice}` : ''}`,
      warnings: [{ code: 'base-fallback', message: `${error.message} Showing ${instead} instead.` }],
    };
  }
}

function ignoreSourceError(error: unknown): undefined {
  if (!(error instanceof SourceError)) throw error;
}

/** Further out, the atlas has relief as sharp, and needs no network. */
function isWorthTerrain({ zoom }: View): boolean {
  return zoom >= 7;
}

/** Turns `auto`, `topo` or `satellite` into the base to load, given the view, the keys and any replay folder. */
async function resolve(name: string, view: View, settings: BaseSettings): Promise<string> {
  if (!/^(auto|topo|satellite)$/.test(name)) return name;
  if (name !== 'satellite' && settings.isReplay) {
    const { folder } = (await settings.feeds?.()) ?? {};
    if (folder && existsSync(join(folder, SAVED_BASE))) return 'saved';
    if (name === 'auto') return 'atlas';
  }
  return settings.tape(`base ${name}`, () => chooseService(name, view, settings));
}

async function chooseService(name: string, view: View, { http, keys, prefersMapbox }: BaseSettings): Promise<string> {
  const withoutUsgs = isWorthTerrain(view) && http.canReach(PUBLIC_TERRAIN, 'TERRAIN') ? 'terrain' : 'atlas';
  if (name === 'auto' && !http.canReach(usgsTemplate('topo'), 'USGS')) return withoutUsgs;
  const isInUsgs = (await import('../../places/countries.ts')).countryAt(view.center) === 'US';
  if (name === 'satellite' && keys.mapbox && (prefersMapbox || !isInUsgs)) return 'mapbox:satellite-v9';
  if (isInUsgs) return name === 'auto' ? 'topo' : name;
  if (name === 'auto') return withoutUsgs;
  throw sourceFailed('USGS covers only the United States.');
}

async function loadNamed(name: string, view: View, settings: BaseSettings, signal?: AbortSignal): Promise<Base> {
  const inTime = <T>(source: string, work: () => Promise<T>): Promise<T> =>
    settings.cache.inTime({ source, graceMs: LEAST_WAIT }, work);
  if (name === 'none') return BLANK;
  if (name === 'atlas') return atlas(view, 'map');
  if (name === 'terrain') {
    const { terrainBase } = await import('./terrain-base.ts');
    return terrainBase(view, settings, { inTime, signal });
  }
  if (name === 'saved') {
    const { folder = '' } = (await settings.feeds?.()) ?? {};
    const tiles = await (await import('./saved-base.ts')).savedTiles(join(folder, SAVED_BASE), view);
    return tiles ? baseOfTiles(tiles, view, 'map') : atlas(view, 'map');
  }
  // Not recorded for replay, as Mapbox's terms forbid keeping its images.
  if (MAPBOX_BASE.test(name)) {
    const options = { style: name.slice('mapbox:'.length) || 'outdoors-v12', token: settings.keys.mapbox, signal };
    const fetched = await inTime('Mapbox', () => fetchMapbox(settings.http, view, options));
    return { ...BLANK, ...fetched, credit: MAPBOX_CREDIT };
  }
  const tiles = await settings.tape(`tiles ${name} ${JSON.stringify(view)}`, async () => {
    const source = await tileSource(name, settings);
    const { label, credit } = source;
    const { level, ...fetched } = await inTime(label, () => fetchDeepest(source, view, signal));
    return {
      ...fetched,
      label,
      credit,
      isBlurred: enlargement({ ...source, maxZoom: level }, view) > MOST_ENLARGED,
    };
  });
  return baseOfTiles(tiles, view, name === 'satellite' ? 'imagery' : 'map');
}

async function baseOfTiles(
  { images, missing, label, credit, isBlurred }: Tiles,
  view: View,
  kind: AtlasKind,
): Promise<Base> {
  if (images.length === 0) throw sourceFailed(`${label} has no tiles for this view.`);
  const warnings: Warning[] = [];
  if (isBlurred) {
    const message = `${label} has no detail this close, so the base is a blur. Zoom out, or choose another --base.`;
    warnings.push({ code: 'base-blurred', message });
  }
  if (missing === 0) return { ...BLANK, images, credit, warnings };
  const beneath = await atlas(view, kind);
  const gaps = missingTileNotices({ label, missing });
  return {
    ...beneath,
    patches: images,
    needsGrid: false,
    credit: [credit, beneath.credit].filter(Boolean).join('; '),
    notice: gaps.notice,
    warnings: [...warnings, ...gaps.warnings],
  };
}

async function atlas(view: View, kind: AtlasKind): Promise<Base> {
  return { ...(await (await import('./atlas.ts')).loadAtlas(view, kind)), warnings: [] };
}
