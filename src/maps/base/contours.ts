// Contour lines in feet, as far apart as the slopes in view allow, with heights written along some.
import contour from 'maplibre-contour';
import { groupDigits } from '../../base/text.ts';
import type { StyleLayer } from '../../engine/store/layer.ts';
import { FeaturesBuilder } from '../../geo/builder.ts';
import { type Pixel, Projection, type View } from '../../geo/view.ts';
import type { SceneLayer } from '../../render/scene.ts';
import type { Heights } from './heights.ts';

const FEET_PER_METER = 3.28084;
const INTERVALS = [
  { feet: 20, heavy: 100 },
  { feet: 40, heavy: 200 },
  { feet: 100, heavy: 500 },
  { feet: 200, heavy: 1000 },
  { feet: 500, heavy: 2000 },
  { feet: 1000, heavy: 2000 },
  { feet: 2000, heavy: 4000 },
];
/** Distances in cells of the height grid: between lines on a fairly steep slope, half a label, and between labels. */
const STEPS = { betweenLines: 3, halfLabel: 9, betweenLabels: 85 };
/** Lines are traced through every second height, which is as smooth and four times as quick. */
const STRIDE = 2;
/** The tracer rounds coordinates to whole numbers, so it is given this many units to a pixel. */
const UNITS_PER_PIXEL = 8;
const INK = '#8d7b5c';

const STYLE: StyleLayer[] = [
  {
    id: 'contour',
    type: 'line',
    paint: { 'line-color': INK, 'line-width': 1, 'line-opacity': ['case', ['get', 'isHeavy'], 0.7, 0.3] },
  },
  {
    id: 'contour-height',
    type: 'symbol',
    filter: ['==', ['geometry-type'], 'Point'],
    layout: { 'text-field': ['get', 'name'], 'text-size': 17, 'text-padding': 8 },
    paint: { 'text-color': '#73613f', 'text-halo-color': '#f1f1e6', 'text-halo-width': 2.5 },
  },
];

export function contoursOf(heights: Heights, view: View): { layer: SceneLayer; intervalFeet: number } {
  const { values, columns, rows, step } = heights;
  const { feet, heavy } = intervalFor(heights);
  const [width, height] = [columns, rows].map((count) => Math.ceil(count / STRIDE));
  const grid = new contour.HeightTile(
    width,
    height,
    (x: number, y: number) => values[(y * columns + x) * STRIDE] * FEET_PER_METER,
  );
  const levels: Record<number, number[][]> = contour.generateIsolines(
    feet,
    grid,
    (width - 1) * STRIDE * step * UNITS_PER_PIXEL,
    0,
  );
  const projection = new Projection(view);
  const [[west], degreesPerPixel] = [projection.unproject([0, 0]), 360 / projection.worldSize];
  const latitudes: number[] = Array(Math.ceil(rows * step * UNITS_PER_PIXEL));
  const builder = new FeaturesBuilder();
  const labelled: Pixel[] = [];
  const heavyFirst = Object.keys(levels)
    .map(Number)
    .filter((level) => level > 0)
    .sort((a, b) => Math.sign(a % heavy) - Math.sign(b % heavy));
  for (const level of heavyFirst) {
    const isHeavy = level % heavy === 0;
    for (const line of levels[level].filter(({ length }) => length > 12)) {
      const degrees = new Float64Array(line.length);
      for (let at = 0; at < line.length; at += 2) {
        degrees[at] = west + (line[at] / UNITS_PER_PIXEL) * degreesPerPixel;
        latitudes[line[at + 1]] ??= projection.unproject([0, line[at + 1] / UNITS_PER_PIXEL])[1];
        degrees[at + 1] = latitudes[line[at + 1]];
      }
      builder.add('LineString', [degrees], { isHeavy });
      for (const at of horizontalSpots(line, step)) {
        if (labelled.some(([x, y]) => Math.hypot(x - at[0], y - at[1]) < STEPS.betweenLabels * step)) continue;
        labelled.push(at);
        builder.addPoint(projection.unproject(at), { name: `${groupDigits(level)} ft` });
      }
    }
  }
  return { layer: { features: builder.build(), style: STYLE }, intervalFeet: feet };
}

function intervalFor({ values }: Heights): (typeof INTERVALS)[number] {
  const rises: number[] = [];
  for (let at = 0; at < values.length - 1; at += 37) rises.push(Math.abs(values[at + 1] - values[at]));
  const known = rises.filter((rise) => rise >= 0).sort((a, b) => a - b);
  const steep = (known[Math.floor(known.length * 0.8)] ?? 0) * FEET_PER_METER;
  return INTERVALS.find(({ feet }) => feet >= steep * STEPS.betweenLines) ?? INTERVALS[INTERVALS.length - 1];
}

/** The points where a contour runs horizontally for the length of a label, so that a label there lies along it. */
function horizontalSpots(line: number[], step: number): Pixel[] {
  const reach = 2 * (Math.ceil(STEPS.halfLabel / STRIDE) + 2);
  const unit = step * UNITS_PER_PIXEL;
  const spots: Pixel[] = [];
  for (let at = reach; at < line.length - reach; at += 4) {
    let isLevel = Math.abs(line[at - reach] - line[at + reach]) >= 2 * STEPS.halfLabel * unit;
    for (let other = at - reach; isLevel && other <= at + reach; other += 2)
      isLevel = Math.abs(line[other + 1] - line[at + 1]) < 3 * unit;
    if (isLevel) spots.push([line[at] / UNITS_PER_PIXEL, line[at + 1] / UNITS_PER_PIXEL]);
  }
  return spots;
}
