// The patterns that `fill-pattern` can name. Both renderers repeat the same tiles.
import { round } from '../base/text.ts';
import { type Canvas, type Context, skia } from './native.ts';

const SIDE = 14;
const BLUE = 'rgba(10, 74, 158, 0.62)';

const TILES: Record<string, (context: Context) => void> = {
  // The stripes fall to the right, to tell them from the hatching of unsearched land, which rises.
  'blue-stripes'(context) {
    for (const shift of [-SIDE, 0, SIDE]) {
      context.moveTo(shift - SIDE, -SIDE);
      context.lineTo(shift + 2 * SIDE, 2 * SIDE);
    }
    Object.assign(context, { strokeStyle: BLUE, lineWidth: 2.5 }).stroke();
  },
  'blue-dots'(context) {
    context.arc(SIDE / 2, SIDE / 2, 1.8, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: BLUE }).fill();
  },
  'black-grid'(context) {
    context.rect(0, SIDE / 2, SIDE, 1);
    context.rect(SIDE / 2, 0, 1, SIDE);
    Object.assign(context, { fillStyle: 'rgba(20, 20, 20, 0.5)' }).fill();
  },
};

export const PATTERN_NAMES = Object.keys(TILES);

/** A plain colour with as much ink as the pattern. */
export function tintOf(name: string): string {
  const pixels = patternTile(name).data();
  const sums = [0, 1, 2, 3].map((channel) =>
    pixels.reduce((sum, value, at) => (at % 4 === channel ? sum + value : sum), 0),
  );
  // The pixels are premultiplied.
  const color = sums.slice(0, 3).map((sum) => Math.round((sum / sums[3]) * 255));
  return `rgba(${color},${round(sums[3] / 255 / SIDE ** 2, 3)})`;
}

export function patternTile(name: string, scale = 1): Canvas {
  const canvas = skia().createCanvas(SIDE * scale, SIDE * scale);
  const context = canvas.getContext('2d');
  context.scale(scale, scale);
  context.beginPath();
  TILES[name](context);
  return canvas;
}
