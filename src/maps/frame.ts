import type { Layer } from '../engine/store/layer.ts';
import type { Box } from '../geo/box.ts';
import { centerOf, expand, unionOf } from '../geo/box.ts';
import { milesBetween } from '../geo/measure.ts';
import type { Frame } from './cartographer.ts';

export const MILES_AROUND_A_POINT = 2;
const WORLD: Box = [-180, -60, 180, 75];

export function frameOf(layers: Layer[]): Frame {
  return around(boundsOf(layers) ?? WORLD);
}

export function boundsOf(layers: Layer[]): Box | undefined {
  return unionOf(layers.map(({ features }) => features.bounds()).filter((box) => box !== undefined));
}

export function around(box: Box): Frame {
  return { box: spanMiles(box) === 0 ? expand(box, MILES_AROUND_A_POINT) : box, focus: centerOf(box) };
}

export function spanMiles([west, south, east, north]: Box): number {
  const middle = (south + north) / 2;
  return Math.max(
    milesBetween([west, middle], [Math.min(east, west + 180), middle]),
    milesBetween([west, south], [west, north]),
  );
}
