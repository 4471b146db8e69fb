import type { Progress } from '../base/http.ts';
import type { Picture } from '../engine/store/map-files.ts';
import type { Workspace } from '../engine/tools/tool.ts';
import { encodeJpeg } from '../render/encode.ts';
import type { Renderer } from '../render/scene.ts';
import type { Cartographer } from './cartographer.ts';
import type { Contents } from './contents.ts';
import type { DrawingTools } from './draw.ts';
import { type Drawing, drawMap, type MapOptions } from './draw.ts';
import { writeOutput } from './output.ts';

declare module '../engine/tools/tool.ts' {
  interface Workspace {
    /** The background unless a map asks for another. */
    base: string;
    /** With a replay folder, `auto` asks no service. */
    isReplay: boolean;
    progress: Progress;
    renderer(): Promise<Renderer>;
    cartographer(): Promise<Cartographer>;
  }
}

export interface MapRequest extends Omit<MapOptions, 'base'> {
  /** "topo", "satellite" or "atlas". */
  style?: string;
  /** An absolute path. Without one, the map goes among the store's map files. */
  output?: string;
}

export async function drawingToolsOf(app: Workspace): Promise<DrawingTools> {
  const [renderer, cartographer] = await Promise.all([app.renderer(), app.cartographer()]);
  const { services, store, isReplay, base } = app;
  const settings = {
    ...services,
    now: store.now,
    isReplay,
    prefersMapbox: base.startsWith('mapbox'),
    feeds: () => app.feeds(),
  };
  return { settings, renderer, cartographer };
}

export async function makePicture(services: Workspace, contents: Contents, request: MapRequest): Promise<Picture> {
  const tools = await drawingToolsOf(services);
  const done = services.progress('Drawing the map');
  const base = request.style ?? contents.layers.find((layer) => layer.base)?.base ?? services.base;
  const draw = (drawn: Contents, more?: Partial<MapOptions>): Promise<Drawing> =>
    drawMap(drawn, { ...request, base, ...more }, tools);
  const { output, signal } = request;
  const format = /\.(png|gif|webp)$/i.exec(output ?? '')?.[1].toLowerCase();
  async function encode(drawn: Drawing): Promise<Buffer> {
    if (format === 'gif' || format === 'webp')
      return (await import('./animation.ts')).animate(
        (await tools.cartographer.framesOf?.(contents)) ?? [contents],
        drawn,
        format,
        draw,
      );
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
