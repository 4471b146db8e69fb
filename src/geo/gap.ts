// Quick lower bounds on distances, which rule out most shapes before any is measured.
import type { Box, LonLat } from './box.ts';
import { milesPerDegree } from './measure.ts';

type Scale = ReturnType<typeof milesPerDegree>;

/** No degree of latitude is shorter. */
const LEAST_MILES_PER_DEGREE = 68.7;

/** No two points of the boxes are closer than this. */
export function gapMiles(a: Box, b: Box): number {
  return gapAt(leastScale(a, b), a, b);
}

/** Whether a point may be within some miles of a box. Most are ruled out by latitude, which needs no cosine. */
export function mayReach(point: LonLat, box: Box, miles: number): boolean {
  if (Math.max(box[1] - point[1], point[1] - box[3]) * LEAST_MILES_PER_DEGREE > miles) return false;
  return gapMiles([...point, ...point], box) <= miles;
}

/** The scale at the boxes' latitude nearest a pole, where degrees of longitude are shortest. */
export function leastScale(a: Box, b: Box): Scale {
  return milesPerDegree(Math.min(89, Math.max(Math.abs(a[1]), Math.abs(a[3]), Math.abs(b[1]), Math.abs(b[3]))));
}

export function gapAt(scale: Scale, a: Box, b: Box): number {
  return lowerBoundMiles(scale, Math.max(0, a[0] - b[2], b[0] - a[2]), Math.max(0, a[1] - b[3], b[1] - a[3]));
}

export function gapTo(scale: Scale, point: LonLat, box: Box): number {
  const lon = point[0];
  const lat = point[1];
  return lowerBoundMiles(scale, Math.max(0, lon - box[2], box[0] - lon), Math.max(0, lat - box[3], box[1] - lat));
}

/** A degree of latitude is at most 1% shorter anywhere else than where the scale was taken. */
function lowerBoundMiles({ x, y }: Scale, east: number, north: number): number {
  return Math.sqrt((east * x) ** 2 + (north * y * 0.99) ** 2);
}
