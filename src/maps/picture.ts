// Draws a map, encodes it in the format asked for, and writes or uploads the file.
import type { Progress } from '../base/http.ts';
import { stopIfInterrupted } from '../base/interruption.ts';
import type { MapFormat, Picture } from '../engine/store/map-files.ts';
import type { Workspace } from '../engine/tools/tool.ts';
import { encodeJpeg } from '../render/encode.ts';
import type { Context } from '../render/native.ts';
import type { Renderer } from '../render/scene.ts';
import type { Cartographer } from './cartographer.ts';
import type { Contents } from './contents.ts';
import type { ComposedMap, DrawingTools } from './draw.ts';
import { composeMap, type Drawing, drawMap, type MapOptions } from './draw.ts';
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
  /** An absolute path, or "-" for stdout. Without one, the map goes among the store's map files. */
  output?: string;
  /** JPEG unless given. */
  format?: MapFormat;
  worldFile?: boolean;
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
  const { output, signal } = request;
  const tools = await drawingToolsOf(services);
  const done = services.progress('Drawing the map');
  const base = request.style ?? contents.layers.find((layer) => layer.base)?.base ?? services.base;
  const [{ view, title, status, faults, warnings: drawn }, image] = await encodeMap(
    contents,
    { ...request, base },
    tools,
  ).finally(done);
  await stopIfInterrupted(signal);
  const { mapFiles } = services;
  if (output !== undefined && output !== '-') await writeOutput(output, image);
  const worldFiles =
    output && request.worldFile
      ? await (await import('./world-file.ts')).writeWorldFiles(output, request.format ?? 'jpg', view)
      : undefined;
  const path = output ?? (await mapFiles.put(image));
  const { warnings, ...file } = await mapFiles.upload(path, image, request.format, signal);
  return {
    view,
    title,
    status,
    faults,
    ...file,
    mapUrl: await mapFiles.urlOf(file),
    bytes: image.length,
    image: output === '-' ? image : undefined,
    worldFiles,
    layerTypes: contents.layers.map(({ type }) => type),
    warnings: [...drawn, ...warnings],
  };
}

async function encodeMap(
  contents: Contents,
  options: MapOptions & { format?: MapFormat },
  tools: DrawingTools,
): Promise<[ComposedMap, Buffer]> {
  const { format = 'jpg' } = options;
  if (format === 'json') {
    const map = await composeMap(contents, { ...options, base: 'none' }, tools);
    return [map, (await import('./style-document/write.ts')).writeStyleDocument(map, contents)];
  }
  if (format === 'svg' || format === 'pdf') {
    const [{ drawPdf, drawSvg }, { CANVAS_RENDERER: renderer, paintScene }] = await Promise.all([
      import('../render/vector.ts'),
      import('../render/canvas/render.ts'),
    ]);
    const map = await composeMap(contents, options, { ...tools, renderer });
    const paint = (context: Context): Promise<void> =>
      paintScene(context, map.scene).then(() => map.paintOver(context));
    return [map, await (format === 'svg' ? drawSvg : drawPdf)(map.view, map.title, paint)];
  }
  const map = await drawMap(contents, options, tools);
  if (format === 'jpg' || format === 'png')
    return [map, await (format === 'jpg' ? encodeJpeg(map.canvas) : map.canvas.encode('png'))];
  const draw = (state: Contents, more: Partial<MapOptions>): Promise<Drawing> =>
    drawMap(state, { ...options, ...more }, tools);
  return [
    map,
    await (await import('./animation.ts')).animate(await tools.cartographer.framesOf?.(contents), map, format, draw),
  ];
}
