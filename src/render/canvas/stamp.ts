// Draws point symbols. When many look alike, each look is drawn once, as a stamp, and its pixels are copied.
import type { Property } from '../evaluate.ts';
import { type Context, hasPixels, skia } from '../native.ts';
import type { PaintJob } from './painter.ts';

/** A small picture centred on a point. */
export interface PointSymbol {
  /** How far from the centre it paints. */
  reach: number;
  draw(context: Context, x: number, y: number): void;
}

/** From this many marks up, each look is drawn once and its pixels are copied, which is about eight times as fast. */
const STAMP_FROM = 300;
const LARGEST_STAMP_REACH = 64;

/** Features that look alike share one mark. */
export function markCache(
  properties: Property<unknown>[],
  make: (index: number) => PointSymbol,
): (index: number) => PointSymbol {
  const varying = properties.filter((property) => !property.isConstant);
  const marks = new Map<string, PointSymbol>();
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
  { context, indices }: PaintJob,
  markOf: (index: number) => PointSymbol,
  eachPoint: (index: number, visit: (x: number, y: number) => void) => void,
): void {
  const marks = indices.map(markOf);
  const kinds = new Set(marks);
  const isWorthStamping =
    hasPixels(context) &&
    marks.length >= STAMP_FROM &&
    kinds.size * 4 < marks.length &&
    [...kinds].every(({ reach }) => reach <= LARGEST_STAMP_REACH);
  if (!isWorthStamping) {
    for (const [at, index] of indices.entries()) eachPoint(index, (x, y) => marks[at].draw(context, x, y));
    return;
  }
  const stamps = new Map([...kinds].map((mark) => [mark, cutStamp(mark, context.canvas.width)]));
  const image = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  const sheet = {
    pixels: new Int32Array(image.data.buffer, image.data.byteOffset, image.data.length / 4),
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

/** The painted pixels of a mark, solid ones first. */
interface Stamp {
  reach: number;
  across: Int16Array;
  /** Each pixel's offset from the centre, as an index into the target image. */
  offsets: Int32Array;
  colors: Int32Array;
  solidCount: number;
}

function cutStamp(mark: PointSymbol, sheetWidth: number): Stamp {
  const reach = Math.ceil(mark.reach) + 1;
  const side = reach * 2;
  const context = skia().createCanvas(side, side).getContext('2d');
  mark.draw(context, reach, reach);
  const pixels = new Int32Array(context.getImageData(0, 0, side, side).data.slice().buffer);
  const alphaAt = (at: number): number => pixels[at] >>> 24;
  const painted = [...pixels.keys()].filter(alphaAt).sort((a, b) => alphaAt(b) - alphaAt(a));
  return {
    reach,
    across: Int16Array.from(painted, (at) => (at % side) - reach),
    offsets: Int32Array.from(painted, (at) => (Math.floor(at / side) - reach) * sheetWidth + (at % side) - reach),
    colors: Int32Array.from(painted, (at) => pixels[at]),
    solidCount: painted.filter((at) => alphaAt(at) === 255).length,
  };
}

/** Copies a stamp onto the image, centred on x and y. The image must be opaque. */
function press(
  { pixels, width, height }: { pixels: Int32Array; width: number; height: number },
  { reach, across, offsets, colors, solidCount }: Stamp,
  x: number,
  y: number,
): void {
  const center = y * width + x;
  const isWhole = x >= reach && y >= reach && x < width - reach && y < height - reach;
  let at = 0;
  if (isWhole) for (; at < solidCount; at++) pixels[center + offsets[at]] = colors[at];
  for (; at < colors.length; at++) {
    const target = center + offsets[at];
    if (isWhole || (x + across[at] >= 0 && x + across[at] < width && target >= 0 && target < pixels.length))
      pixels[target] = blend(colors[at], pixels[target]);
  }
}

/** Alpha-blends two packed pixels: red and blue in one multiplication, green in another. */
function blend(over: number, under: number): number {
  const alpha = (over >>> 24) + (over >>> 31);
  const redBlue = (Math.imul(over & 0xff00ff, alpha) + Math.imul(under & 0xff00ff, 256 - alpha)) >>> 8;
  const green = ((over & 0xff00) * alpha + (under & 0xff00) * (256 - alpha)) >>> 8;
  return 0xff000000 | (redBlue & 0xff00ff) | (green & 0xff00);
}
