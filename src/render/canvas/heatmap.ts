import type { Color } from '@maplibre/maplibre-gl-style-spec';
import type { Styled } from '../evaluate.ts';
import { skia } from '../native.ts';
import type { PaintJob } from './painter.ts';

/** GL's kernel: a Gaussian with this peak, whose radius is three standard deviations. */
const KERNEL_PEAK = 1 / Math.sqrt(2 * Math.PI);
const CELLS_IN_RADIUS = 9;

/** A kernel density estimate: weights are binned on a grid, blurred by a Gaussian, and coloured by density. */
export function paintHeatmap({ context, style, projected, indices }: PaintJob): void {
  const { width, height } = projected.projection.view;
  const radius = Math.max(1, style.get('heatmap-radius')(0));
  const cell = Math.max(1, Math.floor(radius / CELLS_IN_RADIUS));
  const border = Math.ceil(radius / cell);
  const [columns, rows] = [width, height].map((side) => Math.ceil(side / cell) + border * 2);

  const weights = new Float32Array(columns * rows);
  const weightOf = style.get('heatmap-weight');
  for (const index of indices) {
    const weight = weightOf(index);
    projected.eachVertex(index, (x, y) =>
      share(weights, columns, x / cell + border - 0.5, y / cell + border - 0.5, weight),
    );
  }
  const kernel = Float32Array.from({ length: border * 2 + 1 }, (_, at) =>
    Math.exp(-4.5 * (((at - border) * cell) / radius) ** 2),
  );
  const density = blur(blur(weights, kernel, 1), kernel, columns);

  const sheet = skia().createCanvas(columns, rows);
  const image = sheet.getContext('2d').createImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer, image.data.byteOffset, columns * rows);
  // An SVG ignores an image's own opacity, so it goes into the colours.
  const opacity = style.get('heatmap-opacity')(0);
  const ramp = new Uint32Array(rampOf(style).map((channel, at) => (at % 4 === 3 ? channel * opacity : channel)).buffer);
  const toStep = KERNEL_PEAK * style.get('heatmap-intensity')(0) * 255;
  for (let at = 0; at < pixels.length; at++)
    pixels[at] = ramp[Math.max(0, Math.min(255, Math.round(density[at] * toStep)))];
  sheet.getContext('2d').putImageData(image, 0, 0);
  context.drawImage(sheet, -border * cell, -border * cell, columns * cell, rows * cell);
}

/** 256 RGBA colours, from no density to full. */
export function rampOf(style: Styled): Uint8ClampedArray {
  const color = style.expression('heatmap-color');
  return Uint8ClampedArray.from(
    Array.from(
      { length: 256 },
      (_, step) => (color.evaluate({ zoom: style.zoom, heatmapDensity: step / 255 }) as Color).rgb,
    ).flat(),
    (channel) => channel * 255,
  );
}

/** Shares a weight among the four nearest cells, so that binning does not move it. */
function share(grid: Float32Array, columns: number, x: number, y: number, weight: number): void {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const at = row * columns + column;
  if (column < 0 || column + 1 >= columns || row < 0 || at + columns + 1 >= grid.length) return;
  const [right, below] = [x - column, y - row];
  grid[at] += weight * (1 - right) * (1 - below);
  grid[at + 1] += weight * right * (1 - below);
  grid[at + columns] += weight * (1 - right) * below;
  grid[at + columns + 1] += weight * right * below;
}

/** One direction of a separable blur. What spills past a row's end lands in the next row's border, out of sight. */
function blur(grid: Float32Array, kernel: Float32Array, stride: number): Float32Array {
  const blurred = new Float32Array(grid.length);
  const half = kernel.length >> 1;
  for (let at = 0; at < grid.length; at++) {
    if (grid[at] === 0) continue;
    for (let tap = 0; tap < kernel.length; tap++) {
      const to = at + (tap - half) * stride;
      if (to >= 0 && to < grid.length) blurred[to] += grid[at] * kernel[tap];
    }
  }
  return blurred;
}
