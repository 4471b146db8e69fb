import type { Property } from '../evaluate.ts';
import { type Context, skia } from '../native.ts';
import type { Job } from './painter.ts';

/** A small picture centred on a point. */
export interface Mark {
  /** How far from the centre it paints. */
  reach: number;
  draw(context: Context, x: number, y: number): void;
}

/** Past this many marks, copying pixels beats drawing each one by about eight to one. */
const STAMP_FROM = 1000;
const LARGEST_STAMP_REACH = 64;

/** Features that look alike share one mark. */
export function markCache(properties: Property<unknown>[], make: (index: number) => Mark): (index: number) => Mark {
  const varying = properties.filter((property) => !property.isConstant);
  const marks = new Map<string, Mark>();
  return (index) => {
    let key = '';
    for (const property of varying) key += `${property(index)}|`;
    let mark = marks.get(key);
    if (!mark) {
      mark = make(index);
      marks.set(key, mark);
    }
    return mark;
  };
}

export function drawMarks(
  { context, indices }: Job,
  markOf: (index: number) => Mark,
  eachPoint: (index: number, visit: (x: number, y: number) => void) => void,
): void {
  const marks = indices.map(markOf);
  const kinds = new Set(marks);
  const isWorthStamping =
    marks.length >= STAMP_FROM &&
    kinds.size * 4 < marks.length &&
    [...kinds].every(({ reach }) => reach <= LARGEST_STAMP_REACH);
  if (!isWorthStamping) {
    for (const [at, index] of indices.entries()) eachPoint(index, (x, y) => marks[at].draw(context, x, y));
    return;
  }
  const stamps = new Map([...kinds].map((mark) => [mark, cutStamp(mark)]));
  const image = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  const sheet = {
    pixels: new Uint32Array(image.data.buffer, image.data.byteOffset, image.data.length / 4),
    width: image.width,
    height: image.height,
  };
  let stamp: Stamp;
  const pressAt = (x: number, y: number): void => press(sheet, stamp, Math.round(x), Math.round(y));
  for (let at = 0; at < indices.length; at++) {
    stamp = stamps.get(marks[at]) as Stamp;
    eachPoint(indices[at], pressAt);
  }
  context.putImageData(image, 0, 0);
}

/** The painted pixels of a mark: where each lies from the centre, and its RGBA. */
interface Stamp {
  across: Int16Array;
  down: Int16Array;
  colors: Uint32Array;
}

function cutStamp(mark: Mark): Stamp {
  const half = Math.ceil(mark.reach) + 1;
  const context = skia()
    .createCanvas(half * 2, half * 2)
    .getContext('2d');
  mark.draw(context, half, half);
  const pixels = new Uint32Array(context.getImageData(0, 0, half * 2, half * 2).data.slice().buffer);
  const painted = [...pixels.keys()].filter((at) => pixels[at] >>> 24 > 0);
  return {
    across: Int16Array.from(painted, (at) => (at % (half * 2)) - half),
    down: Int16Array.from(painted, (at) => Math.floor(at / (half * 2)) - half),
    colors: Uint32Array.from(painted, (at) => pixels[at]),
  };
}

/** Blends onto an opaque sheet: red and blue in one multiplication, green in another. */
function press(
  { pixels, width, height }: { pixels: Uint32Array; width: number; height: number },
  { across, down, colors }: Stamp,
  x: number,
  y: number,
): void {
  for (let at = 0; at < colors.length; at++) {
    const column = x + across[at];
    const row = y + down[at];
    if (column < 0 || column >= width || row < 0 || row >= height) continue;
    const over = colors[at];
    const under = pixels[row * width + column];
    const alpha = (over >>> 24) + (over >>> 31);
    const redBlue = (Math.imul(over & 0xff00ff, alpha) + Math.imul(under & 0xff00ff, 256 - alpha)) >>> 8;
    const green = ((over & 0xff00) * alpha + (under & 0xff00) * (256 - alpha)) >>> 8;
    pixels[row * width + column] = 0xff000000 | (redBlue & 0xff00ff) | (green & 0xff00);
  }
}
