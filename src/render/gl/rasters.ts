// A backdrop's pictures, of whatever size, cut into the tiles that GL asks for.
import type { RasterSourceSpecification } from '@maplibre/maplibre-gl-style-spec';
import type { Projection } from '../../geo/view.ts';
import { skia } from '../native.ts';
import type { PlacedImage } from '../scene.ts';
import { ORIGIN, type ServedFiles } from './browser.ts';

const TILE_PIXELS = 512;

/** Saying that tiles are smaller than they are makes GL choose a level that it never has to enlarge. */
const CLAIMED_PIXELS = 360;

export function rasterSource(
  images: PlacedImage[],
  ground: Projection,
  path: string,
  site: ServedFiles,
): RasterSourceSpecification {
  const { worldSize } = ground;
  const decoded: ReturnType<ReturnType<typeof skia>['loadImage']>[] = [];
  site.set(path, async (z, x, y) => {
    const scale = (TILE_PIXELS * 2 ** z) / worldSize;
    const canvas = skia().createCanvas(TILE_PIXELS, TILE_PIXELS);
    const context = canvas.getContext('2d');
    for (const [at, { bytes, left, top, width, height }] of images.entries()) {
      // A view across the date line shows the next copy of the world.
      for (const shift of [-worldSize, 0, worldSize]) {
        const [x1, x2] = [left, left + width].map(
          (edge) => Math.round((edge + ground.left + shift) * scale) - x * TILE_PIXELS,
        );
        const [y1, y2] = [top, top + height].map((edge) => Math.round((edge + ground.top) * scale) - y * TILE_PIXELS);
        if (x2 <= 0 || y2 <= 0 || x1 >= TILE_PIXELS || y1 >= TILE_PIXELS) continue;
        decoded[at] ??= skia().loadImage(bytes);
        context.drawImage(await decoded[at], x1, y1, x2 - x1, y2 - y1);
      }
    }
    return canvas.encode('png');
  });
  const maxzoom = Math.min(22, Math.ceil(ground.view.zoom));
  return { type: 'raster', tiles: [`${ORIGIN}${path}/{z}/{x}/{y}`], tileSize: CLAIMED_PIXELS, maxzoom };
}
