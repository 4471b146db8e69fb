import { SourceError, sourceFailed, UserError, type Warning } from '../../errors.ts';
import type { Size, View } from '../../geo/view.ts';
import type { Logo } from '../../render/furniture/logo.ts';
import type { Backdrop, PlacedImage } from '../../render/scene.ts';
import type { Services } from '../../sources/feeds/feed.ts';
import { SECOND } from '../../time.ts';
import { fetchMapbox, LOGO_CORNER, MAPBOX_CREDIT } from './mapbox.ts';
import { enlargement, fetchTiles, type TileSource } from './tiles.ts';
import { tileFolder, tileServer, usgsTemplate, usgsTiles } from './xyz.ts';

export interface BaseSettings extends Services {
  /** With a replay folder, `auto` asks no service. */
  isReplay: boolean;
  /** Whether the user chose Mapbox, and so its imagery too. */
  prefersMapbox: boolean;
}

export interface Base extends Backdrop {
  credit?: string;
  logo?: Logo;
  /** Printed on the image. */
  notice?: string;
  warnings: Warning[];
}

interface Tiles extends Pick<TileSource, 'label' | 'credit'> {
  images: PlacedImage[];
  missing: number;
  isBlurred: boolean;
}

type AtlasKind = 'map' | 'imagery';

/** Tiles stretched further than this show no landform. */
const SHAPELESS_ENLARGEMENT = 16;
/** The base is fetched last, when a turn's time may be up. */
const LEAST_WAIT = 3 * SECOND;
const BLANK: Base = { color: '#f4f1ea', images: [], layers: [], warnings: [] };
const MAPBOX_BASE = /^mapbox(:|$)/;
const NOT_CURRENT = 'Imagery is not current: it shows no fire or smoke.';

/** What a map on this base will say of it, which is known before it is loaded. */
export function usualNotice(name: string): string | undefined {
  return /^(satellite$|mapbox:satellite)/.test(name) ? NOT_CURRENT : undefined;
}

export function usualLogo(name: string): Size | undefined {
  return MAPBOX_BASE.test(name) ? LOGO_CORNER : undefined;
}

/** The background of a view. One that fails gives way to the atlas, with a notice: the fires still matter. */
export async function loadBase(name: string, view: View, settings: BaseSettings, signal?: AbortSignal): Promise<Base> {
  const isImagery = !!usualNotice(name);
  try {
    const base = await loadNamed(await resolve(name, view, settings), view, settings, signal);
    return isImagery ? { ...base, notice: NOT_CURRENT } : base;
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    return {
      ...(await atlas(view, isImagery ? 'imagery' : 'map')),
      notice: `Base map unavailable; showing the built-in atlas.${isImagery ? ` ${NOT_CURRENT}` : ''}`,
      warnings: [{ code: 'base-fallback', message: `${error.message} Showing the built-in atlas instead.` }],
    };
  }
}

/** What `auto`, `topo` and `satellite` mean here and now. */
async function resolve(name: string, view: View, settings: BaseSettings): Promise<string> {
  if (!/^(auto|topo|satellite)$/.test(name)) return name;
  if (name === 'auto' && settings.isReplay) return 'atlas';
  return settings.tape(`base ${name}`, () => chooseService(name, view, settings));
}

async function chooseService(
  name: string,
  { center }: View,
  { http, keys, prefersMapbox }: BaseSettings,
): Promise<string> {
  if (name === 'auto' && !http.canReach(usgsTemplate('topo'), 'USGS')) return 'atlas';
  const isInUsgs = (await import('../../places/countries.ts')).countryAt(center) === 'US';
  if (name === 'satellite' && keys.mapbox && (prefersMapbox || !isInUsgs)) return 'mapbox:satellite-v9';
  if (isInUsgs) return name === 'auto' ? 'topo' : name;
  if (name === 'auto') return 'atlas';
  throw sourceFailed('USGS covers only the United States.');
}

async function loadNamed(name: string, view: View, settings: BaseSettings, signal?: AbortSignal): Promise<Base> {
  const inTime = <T>(source: string, work: () => Promise<T>): Promise<T> =>
    settings.cache.inTime({ source, graceMs: LEAST_WAIT }, work);
  if (name === 'none') return BLANK;
  if (name === 'atlas') return atlas(view, 'map');
  // Not taped, as its terms forbid keeping its images.
  if (MAPBOX_BASE.test(name)) {
    const options = { style: name.slice('mapbox:'.length) || 'outdoors-v12', token: settings.keys.mapbox, signal };
    const fetched = await inTime('Mapbox', () => fetchMapbox(settings.http, view, options));
    return { ...BLANK, ...fetched, credit: MAPBOX_CREDIT };
  }
  const tiles = await settings.tape(`tiles ${name} ${JSON.stringify(view)}`, async () => {
    const source = await tileSource(name, settings);
    const { label, credit } = source;
    const isBlurred = enlargement(source, view) > SHAPELESS_ENLARGEMENT;
    return { ...(await inTime(label, () => fetchTiles(source, view, signal))), label, credit, isBlurred };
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
  const message = `${label} lacks ${missing} of this view's tiles; the built-in atlas fills in.`;
  return {
    ...beneath,
    patches: images,
    credit: [credit, beneath.credit].filter(Boolean).join('; '),
    notice: 'The built-in atlas fills in for missing tiles.',
    warnings: [...warnings, { code: 'base-fallback', message }],
  };
}

async function atlas(view: View, kind: AtlasKind): Promise<Base> {
  return { ...(await (await import('./atlas.ts')).loadAtlas(view, kind)), warnings: [] };
}

export async function tileSource(name: string, services: Services): Promise<TileSource> {
  if (name === 'topo' || name === 'satellite') return usgsTiles(services, name);
  if (!/^https?:\/\//.test(name))
    return /\.pmtiles$/i.test(name) ? (await import('./pmtiles.ts')).pmtilesFile(name) : tileFolder(name);
  const isTemplate = [/\{z\}/, /\{x\}/, /\{-?y\}/].every((slot) => slot.test(name));
  if (isTemplate && URL.canParse(name.replace(/[{}]/g, ''))) return tileServer(services, name);
  throw new UserError('bad-base', 'A tile URL needs {z}, {x} and {y}.', {
    hint: 'For example: https://example.com/tiles/{z}/{x}/{y}.png',
  });
}
