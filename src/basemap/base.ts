import { SourceError, sourceFailed, UserError, type Warning } from '../errors.ts';
import type { Services } from '../feeds/feeds.ts';
import type { View } from '../geo/view.ts';
import type { Backdrop } from '../render/scene.ts';
import { fetchMapbox, MAPBOX_CREDIT } from './mapbox.ts';
import { fetchTiles, type TileSource } from './tiles.ts';
import { tileFolder, tileServer, usgsTemplate, usgsTiles } from './xyz.ts';

export interface BaseSettings extends Services {
  mapboxToken?: string;
  /** With a replay folder, `auto` asks no service. */
  isReplay: boolean;
}

export interface Base extends Backdrop {
  credit?: string;
  warnings: Warning[];
}

const BLANK: Base = { color: '#f4f1ea', images: [], layers: [], warnings: [] };

/** The background of a view. One that fails gives way to a plain one, with a warning: the fires still matter. */
export async function loadBase(name: string, view: View, settings: BaseSettings, signal?: AbortSignal): Promise<Base> {
  try {
    return await loadNamed(name, view, settings, signal);
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    return { ...BLANK, warnings: [{ code: 'base-fallback', message: `${error.message} The map has no base.` }] };
  }
}

async function loadNamed(name: string, view: View, settings: BaseSettings, signal?: AbortSignal): Promise<Base> {
  const { http, mapboxToken: token, isReplay } = settings;
  if (name === 'none' || (name === 'auto' && (isReplay || !http.canReach(usgsTemplate('topo'), 'USGS')))) return BLANK;
  if (/^mapbox(:|$)/.test(name)) {
    const style = name.slice('mapbox:'.length) || 'outdoors-v12';
    return { ...BLANK, images: await fetchMapbox(http, view, { style, token, signal }), credit: MAPBOX_CREDIT };
  }
  const source = await tileSource(name, settings);
  const { images, missing } = await fetchTiles(source, view, signal);
  if (images.length === 0) throw sourceFailed(`${source.label} has no tiles for this view.`);
  const warnings =
    missing > 0 ? [{ code: 'base-fallback', message: `${source.label} lacks ${missing} of this view's tiles.` }] : [];
  return { ...BLANK, images, credit: source.credit, warnings };
}

async function tileSource(name: string, services: Services): Promise<TileSource> {
  if (name === 'auto' || name === 'topo') return usgsTiles(services, 'topo');
  if (!/^https?:\/\//.test(name)) return tileFolder(name);
  if (/\{z\}/.test(name) && /\{x\}/.test(name) && /\{-?y\}/.test(name) && URL.canParse(name.replace(/[{}]/g, '')))
    return tileServer(services, name);
  throw new UserError('bad-base', 'A tile URL needs {z}, {x} and {y}.', {
    hint: 'For example: https://example.com/tiles/{z}/{x}/{y}.png',
  });
}
