// The height of the ground under a view, from Terrarium tiles.
import type { HeightAt } from '../../geo/camera.ts';
import { Projection, type View } from '../../geo/view.ts';
import { sharp } from '../../render/native.ts';
import type { PlacedImage } from '../../render/scene.ts';

/** Heights in metres, `step` pixels apart from the view's top left corner. NaN where there is no tile. */
export interface Heights {
  values: Float32Array;
  columns: number;
  rows: number;
  step: number;
}

/** Lower heights are raised to this, which flattens the sea floor. It is below any dry land in North America. */
const LOWEST_METERS = -90;

export async function heightsOf(tiles: PlacedImage[], view: View, step: number): Promise<Heights> {
  const decoded = await Promise.all(
    tiles.map(({ bytes }) => sharp()(bytes).toColourspace('srgb').raw().toBuffer({ resolveWithObject: true })),
  );
  // Heights are decoded before resampling. Blending the colours would be wrong, as green wraps round at each step of
  // red.
  const side = decoded[0].info.width;
  const pixel = tiles[0].width / side;
  const [left, top] = (['left', 'top'] as const).map((edge) => Math.min(...tiles.map((tile) => tile[edge])));
  const corners = tiles.map((tile) => [Math.round((tile.left - left) / pixel), Math.round((tile.top - top) / pixel)]);
  const [width, height] = [0, 1].map((axis) => Math.max(...corners.map((corner) => corner[axis])) + side);
  const mosaic = new Float32Array(width * height).fill(Number.NaN);
  for (const [at, { data, info }] of decoded.entries()) {
    if (info.width === side && info.height === side)
      decode(data, info.channels, side, mosaic.subarray(corners[at][1] * width + corners[at][0]), width);
  }
  const [columns, rows] = [view.width, view.height].map((pixels) => Math.ceil(pixels / step) + 1);
  const across = resampled(mosaic, width, columns, (column) => (column * step - left) / pixel);
  return { values: resampled(across, height, rows, (row) => (row * step - top) / pixel), columns, rows, step };
}

function decode(pixels: Buffer, channels: number, side: number, into: Float32Array, stride: number): void {
  for (let row = 0, byte = 0; row < side; row++) {
    for (let at = row * stride; at < row * stride + side; at++, byte += channels)
      into[at] = Math.max(LOWEST_METERS, pixels[byte] * 256 + pixels[byte + 1] + pixels[byte + 2] / 256 - 32_768);
  }
}

/**
 * Resamples each row by a cubic B-spline, which leaves no corners in a contour however far it enlarges. The result is
 * turned on its side, so doing it twice does both directions.
 */
function resampled(grid: Float32Array, width: number, count: number, positionOf: (at: number) => number): Float32Array {
  const height = grid.length / width;
  const turned = new Float32Array(count * height).fill(Number.NaN);
  for (let at = 0; at < count; at++) {
    const position = positionOf(at) - 0.5;
    if (position < -1.5 || position > width + 0.5) continue;
    const t = position - Math.floor(position);
    const [a, b, c, d] = [-1, 0, 1, 2].map((tap) => Math.max(0, Math.min(width - 1, Math.floor(position) + tap)));
    const [wa, wb, wd] = [(1 - t) ** 3 / 6, (3 * t ** 3 - 6 * t ** 2 + 4) / 6, t ** 3 / 6];
    const wc = 1 - wa - wb - wd;
    for (let row = 0, start = 0; row < height; row++, start += width)
      turned[at * height + row] =
        grid[start + a] * wa + grid[start + b] * wb + grid[start + c] * wc + grid[start + d] * wd;
  }
  return turned;
}

/** Ground with no height is taken to be at sea level, as GL draws it. */
export function heightLookup({ values, columns, rows, step }: Heights, view: View): HeightAt {
  const projection = new Projection(view);
  const within = (pixels: number, count: number): number => Math.max(0, Math.min(count - 1, Math.round(pixels / step)));
  return ([lon, lat]) => values[within(projection.y(lat), rows) * columns + within(projection.x(lon), columns)] || 0;
}
