// Turns curves into short straight segments. An arc is circular in the file's own coordinates, before unprojection.
import type { Collector } from './collector.ts';

export type PlanePoint = [x: number, y: number];

const TURN = 2 * Math.PI;
/** Arcs are straightened in steps of 2 degrees, which stray from a circle by under a 6,000th of its radius. */
const ARC_STEP = TURN / 180;
const BEZIER_STEPS = 32;
/** An arc that bends by less than this sine is read as straight, as floating point cannot find its centre. */
const STRAIGHT_SINE = 1e-8;

/** Carries a line on from its last vertex, along the circle that passes through `via`. */
export function extendThrough(line: number[], via: PlanePoint, end: PlanePoint, into: Collector): void {
  const [x, y] = line.slice(-2);
  const [ax, ay, bx, by] = [via[0] - x, via[1] - y, end[0] - x, end[1] - y];
  const cross = ax * by - ay * bx;
  const [a2, b2] = [ax * ax + ay * ay, bx * bx + by * by];
  // A whole circle is given by two opposite points.
  if (b2 === 0) extendAround(line, { center: [x + ax / 2, y + ay / 2], end, isClockwise: false }, into);
  else if (Math.abs(cross) > STRAIGHT_SINE * Math.sqrt(a2 * b2)) {
    const center: PlanePoint = [x + (by * a2 - ay * b2) / (2 * cross), y + (ax * b2 - bx * a2) / (2 * cross)];
    extendAround(line, { center, end, isClockwise: cross < 0 }, into);
  } else {
    into.extend(line, ...via);
    into.extend(line, ...end);
  }
}

export function extendAround(
  line: number[],
  { center: [cx, cy], end, isClockwise }: { center: PlanePoint; end: PlanePoint; isClockwise: boolean },
  into: Collector,
): void {
  const [x, y] = line.slice(-2);
  const radius = Math.hypot(x - cx, y - cy);
  const from = Math.atan2(y - cy, x - cx);
  const sign = isClockwise ? -1 : 1;
  const sweep = (sign * (Math.atan2(end[1] - cy, end[0] - cx) - from) + TURN) % TURN || TURN;
  // A centre that is not a number must still leave a vertex for the collector to refuse.
  const steps = Math.max(2, Math.ceil(sweep / ARC_STEP));
  for (let step = 1; step < steps; step++) {
    const angle = from + (sign * sweep * step) / steps;
    into.extend(line, cx + radius * Math.cos(angle), cy + radius * Math.sin(angle));
  }
  into.extend(line, ...end);
}

export function extendBezier(line: number[], [first, second, end]: PlanePoint[], into: Collector): void {
  const start = line.slice(-2);
  for (let step = 1; step <= BEZIER_STEPS; step++) {
    const t = step / BEZIER_STEPS;
    const u = 1 - t;
    const along = (axis: number): number =>
      u ** 3 * start[axis] + 3 * u * t * (u * first[axis] + t * second[axis]) + t ** 3 * end[axis];
    into.extend(line, along(0), along(1));
  }
}
