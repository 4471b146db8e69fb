// This runs in the browser. It is sent as text, so it may use nothing from outside itself but types.
import type * as MapLibre from 'maplibre-gl';
import type { View } from '../../geo/view.ts';
import type { Rect } from '../scene.ts';
import type { Sprite } from './sprites.ts';

export interface DrawRequest {
  /** As JSON, which crosses to the page faster than an object does. */
  style: string;
  view: View;
  sprites: Sprite[];
  keepOut: Rect[];
}

interface PageGlobals {
  maplibre: typeof MapLibre;
  /** The map is reused between drawings, which keeps its compiled shaders. */
  kept?: MapLibre.Map;
  document: { getElementById(id: string): { style: Record<string, string> } };
}

/** Gives a PNG, as a data URL. */
export async function drawInPage({ style, view, sprites, keepOut }: DrawRequest): Promise<string> {
  const page = globalThis as unknown as PageGlobals;
  const { width, height, center, zoom, pitch = 0, bearing = 0 } = view;
  Object.assign(page.document.getElementById('map').style, { width: `${width}px`, height: `${height}px` });
  page.kept ??= new page.maplibre.Map({
    container: 'map',
    interactive: false,
    attributionControl: false,
    trackResize: false,
    fadeDuration: 0,
    // MapLibre would move a view that shows more than the world.
    transformConstrain: (wanted, level) => ({ center: wanted, zoom: level }),
    canvasContextAttributes: { preserveDrawingBuffer: true },
  });
  const map = page.kept;

  // Without a listener for errors, a failure would only mean that the event never comes.
  const until = (event: 'style.load' | 'idle'): Promise<void> =>
    new Promise((resolve, reject) => {
      const errors = map.on('error', ({ error }) => reject(new Error(error.message)));
      map.once(event, () => {
        errors.unsubscribe();
        resolve();
      });
    });

  if (map.terrain) map.setTerrain(null);
  map.resize().jumpTo({ center, zoom, pitch, bearing, elevation: 0 });
  const loaded = until('style.load');
  map.setStyle(JSON.parse(style), { diff: false });
  await loaded;
  for (const name of map.listImages()) map.removeImage(name);
  for (const { name, side, pixels, stretches } of sprites) {
    const data = Uint8Array.from(atob(pixels), (byte) => byte.charCodeAt(0));
    const middle: [number, number][] = [[side * 0.4, side * 0.6]];
    map.addImage(
      name,
      { width: side, height: side, data },
      { pixelRatio: 2, ...(stretches && { stretchX: middle, stretchY: middle, content: [0, 0, side, side] }) },
    );
  }

  // Invisible icons keep GL's labels away from the title, the legend and the image's edges.
  if (keepOut.length > 0) {
    if (map.terrain) await until('idle');
    const STEP = 32;
    const edges = [-STEP, width].map((left) => ({ left, right: left + STEP, top: 0, bottom: height }));
    const spread = (from: number, to: number): number[] =>
      Array.from(
        { length: Math.ceil((to - from) / STEP) },
        (_, at) => Math.min(from + at * STEP, to - STEP) + STEP / 2,
      );
    const coordinates = [...keepOut, ...edges].flatMap(({ left, top, right, bottom }) =>
      spread(left, right).flatMap((x) => spread(top, bottom).map((y) => map.unproject([x, y]).toArray())),
    );
    map.addImage('blank', { width: STEP, height: STEP, data: new Uint8Array(STEP * STEP * 4) });
    map.addLayer({
      id: 'keep-out',
      type: 'symbol',
      source: { type: 'geojson', data: { type: 'MultiPoint', coordinates } },
      layout: { 'icon-image': 'blank', 'icon-allow-overlap': true, 'icon-padding': 0 },
    });
  }
  await until('idle');
  return (map.getCanvas() as unknown as { toDataURL(): string }).toDataURL();
}
