import type { Warning } from '../base/errors.ts';
import type { Progress } from '../base/http.ts';
import type { Status } from '../base/status.ts';
import type { Feeds } from '../engine/feeds/feeds.ts';
import type { MapFile, MapFiles } from '../engine/store/map-files.ts';
import type { Store } from '../engine/store/store.ts';
import type { View } from '../geo/view.ts';
import { encodeJpeg } from '../render/encode.ts';
import type { Renderer } from '../render/scene.ts';
import type { BaseSettings } from './base/ground.ts';
import type { Contents } from './contents.ts';
import { type Drawing, drawMap, type MapOptions } from './draw.ts';
import { writeOutput } from './output.ts';

/** What making a map needs from the app. */
export interface MapServices {
  store: Store;
  mapFiles: MapFiles;
  baseSettings: BaseSettings;
  /** The background unless a map asks for another. */
  base: string;
  progress: Progress;
  renderer(): Promise<Renderer>;
  feeds(): Promise<Feeds>;
}

export interface MapRequest extends Omit<MapOptions, 'base'> {
  /** "topo", "satellite" or "atlas". */
  style?: string;
  /** An absolute path. Without one, the map goes among the store's map files. */
  output?: string;
}

export interface Picture extends MapFile {
  mapUrl: string;
  bytes: number;
  view: View;
  title: string;
  status: Status;
  layerTypes: string[];
  faults: Warning[];
  warnings: Warning[];
}

export interface MadeMap extends Picture {
  /** Null for a map that no session keeps. */
  mapId: string | null;
  layerIds: string[];
}

export async function makePicture(services: MapServices, contents: Contents, request: MapRequest): Promise<Picture> {
  const renderer = await services.renderer();
  const done = services.progress('Drawing the map');
  const base = request.style ?? contents.layers.find((layer) => layer.base)?.base ?? services.base;
  const settings = { ...services.baseSettings, feeds: () => services.feeds() };
  const draw = (drawn: Contents, more?: Partial<MapOptions>): Promise<Drawing> =>
    drawMap(drawn, { ...request, base, ...more }, settings, renderer);
  const { output, signal } = request;
  const format = /\.(png|gif|webp)$/i.exec(output ?? '')?.[1].toLowerCase();
  async function encode(drawn: Drawing): Promise<Buffer> {
    if (format === 'gif' || format === 'webp')
      return (await import('./animation.ts')).animate(contents, drawn, format, draw);
    return format === 'png' ? drawn.canvas.encode('png') : encodeJpeg(drawn.canvas);
  }
  const [{ canvas: _, legendHeight: __, ...drawing }, image] = await draw(contents)
    .then(async (drawn) => [drawn, await encode(drawn)] as const)
    .finally(done);
  signal?.throwIfAborted();
  const { mapFiles } = services;
  if (output !== undefined) await writeOutput(output, image);
  const path = output ?? (await mapFiles.put(image));
  const { warnings, ...file } = await mapFiles.upload(path, image, signal);
  return {
    ...drawing,
    ...file,
    mapUrl: await mapFiles.urlOf(file),
    bytes: image.length,
    layerTypes: contents.layers.map(({ type }) => type),
    warnings: [...drawing.warnings, ...warnings],
  };
}
