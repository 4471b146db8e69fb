// Shaded relief, pale enough for areas and lines to stand out on it.
import { sharp } from '../../render/native.ts';
import type { PlacedImage } from '../../render/scene.ts';
import type { Heights } from './heights.ts';

const SHADOW = [168, 177, 168];
const LEVEL = [237, 239, 226];
const SUNLIT = [253, 252, 244];
const SHADES = 128;

/** Lit from the north-west, by convention. The image is transparent where there are no heights. */
export async function shadedRelief(
  { values, columns, rows, step }: Heights,
  metersPerPixel: number,
): Promise<PlacedImage> {
  const palette = new Uint32Array(paletteOf().buffer);
  const pixels = new Uint32Array(columns * rows);
  // From far off, slopes are averaged away, and need exaggerating to be seen.
  const gain = Math.max(1, (metersPerPixel / 40) ** 0.45) / (2 * step * metersPerPixel);
  let isWhole = true;
  for (let row = 0; row < rows; row++) {
    const [above, below] = [row > 0 ? columns : 0, row < rows - 1 ? columns : 0];
    for (let column = 0, at = row * columns; column < columns; column++, at++) {
      const east = (values[column < columns - 1 ? at + 1 : at] - values[column > 0 ? at - 1 : at]) * gain;
      const south = (values[at + below] - values[at - above]) * gain;
      const facing = (east + south) / Math.sqrt(2 + 2 * (east * east + south * south));
      if (Number.isNaN(facing)) isWhole = false;
      else pixels[at] = palette[SHADES + Math.round(facing * SHADES)];
    }
  }
  const image = sharp()(new Uint8Array(pixels.buffer), { raw: { width: columns, height: rows, channels: 4 } });
  const bytes = await (isWhole
    ? image.jpeg({ quality: 95, optimiseCoding: false })
    : image.png({ compressionLevel: 0 })
  ).toBuffer();
  return { bytes, left: -step / 2, top: -step / 2, width: columns * step, height: rows * step };
}

function paletteOf(): Uint8ClampedArray {
  const colors = Array.from({ length: SHADES * 2 + 1 }, (_, at) => {
    const [extreme, share] = [at < SHADES ? SHADOW : SUNLIT, Math.min(1, (1.3 * Math.abs(at - SHADES)) / SHADES)];
    return [...LEVEL.map((level, channel) => level + (extreme[channel] - level) * share), 255];
  });
  return Uint8ClampedArray.from(colors.flat());
}
