import type { BaseSettings } from '../basemap/base.ts';
import type { Warning } from '../errors.ts';
import type { View } from '../geo/view.ts';
import type { Progress } from '../http.ts';
import type { Status } from '../status.ts';
import type { Store } from '../store/store.ts';
import type { Contents } from './contents.ts';
import { drawMap, type MapOptions } from './draw.ts';
import { type MapFile, type Shelf, writeMap } from './output.ts';

/** What making a map needs from the app. */
export interface Studio {
  store: Store;
  shelf: Shelf;
  baseSettings: BaseSettings;
  /** The background unless a map asks for another. */
  base: string;
  progress: Progress;
}

export interface MapRequest extends Omit<MapOptions, 'base'> {
  /** "topo", "satellite" or "atlas". */
  style?: string;
  /** An absolute path. Without one, the map goes on the shelf. */
  output?: string;
}

export interface Picture extends MapFile {
  view: View;
  title: string;
  status: Status;
  warnings: Warning[];
}

export interface MadeMap extends Picture {
  /** Null for a map that no session keeps. */
  mapId: string | null;
  layerIds: string[];
}

export async function makePicture(studio: Studio, contents: Contents, request: MapRequest): Promise<Picture> {
  const done = studio.progress('Drawing the map');
  const base = request.style ?? contents.layers.find((layer) => layer.base)?.base ?? studio.base;
  const { canvas, ...drawing } = await drawMap(contents, { ...request, base }, studio.baseSettings).finally(done);
  request.signal?.throwIfAborted();
  return { ...drawing, ...(await writeMap(canvas, studio.shelf, request)) };
}
