// Which rings of one shape overlap. A hole that only grazes its shell does not.
import { boxOf, lengthOf, type Span } from './features.ts';
import { METERS_PER_MILE } from './measure.ts';
import { ringsContain, signedArea } from './rings.ts';
import { Route } from './route.ts';
import { type Run, SegmentIndex } from './segment-index.ts';

/** Feeds are simplified to 11 m, and two rings may each have moved that far. */
const GRAZING_MILES = 25 / METERS_PER_MILE;
/** No hole runs along its shell for this far, and for a quarter of its own length. An earlier outline does. */
const SHARED_EDGE_MILES = 0.25;
const MOST_SAMPLES = 20_000;
/** Real fires have a few hundred at most. Comparing every pair of a heap of rings would take hours. */
const MOST_PAIRS = 5000;

/** Pairs of indices into `spans`. Undefined when there are too many to work out. */
export function overlappingRings(coords: Float64Array, spans: Span[]): [number, number][] | undefined {
  const routes: Route[] = [];
  const ringAt = (at: number): Float64Array => coords.subarray(spans[at].start * 2, spans[at].end * 2);
  const routeAt = (at: number): Route => (routes[at] ??= new Route([ringAt(at)]));
  const areas: number[] = [];
  const areaAt = (at: number): number => (areas[at] ??= Math.abs(signedArea(ringAt(at))));
  return touchingRings(coords, spans)?.filter((pair) => {
    const [small, large] = pair.toSorted((a, b) => areaAt(a) - areaAt(b));
    const { inside, outside, sharedMiles } = sidesOf(routeAt(small), routeAt(large));
    if (inside) return outside || sharedMiles > Math.max(SHARED_EDGE_MILES, lengthOf(ringAt(small)) / 4);
    return !outside && areaAt(small) > areaAt(large) * 0.8 && haveOneBox(ringAt(small), ringAt(large));
  });
}

/** Every shape is put through this, and nearly all have no such pair. */
function touchingRings(coords: Float64Array, spans: Span[]): [number, number][] | undefined {
  const index = new SegmentIndex(coords, spans);
  const ringOf = new Map<Run, number>();
  let ring = 0;
  for (const run of index.runs) {
    while (run.first >= spans[ring].end) ring++;
    ringOf.set(run, ring);
  }
  // The longest ring is found by the others, and need not look for them.
  const longest = spans.reduce((a, b) => (b.end - b.start > a.end - a.start ? b : a));
  const pairs = new Map<number, [number, number]>();
  for (const [run, own] of ringOf) {
    if (spans[own] === longest) continue;
    for (const near of index.runsIn(run.box)) {
      const other = ringOf.get(near) as number;
      const key = own * spans.length + other;
      if ((other < own || spans[other] === longest) && !pairs.has(key) && runsTouch(coords, run, near))
        pairs.set(key, [other, own]);
    }
    if (pairs.size > MOST_PAIRS) return undefined;
  }
  return [...pairs.values()];
}

function runsTouch(coords: Float64Array, one: Run, other: Run): boolean {
  const [west, south, east, north] = one.box;
  for (let c = other.first * 2; c < other.last * 2; c += 2) {
    if (isBeyond(coords[c], coords[c + 2], west, east) || isBeyond(coords[c + 1], coords[c + 3], south, north))
      continue;
    for (let a = one.first * 2; a < one.last * 2; a += 2) {
      if (straddles(coords, a, c) && straddles(coords, c, a)) return true;
    }
  }
  return false;
}

function isBeyond(a: number, b: number, low: number, high: number): boolean {
  return (a < low && b < low) || (a > high && b > high);
}

/** Whether the segment at one offset reaches the line through the segment at another. */
function straddles(coords: Float64Array, segment: number, line: number): boolean {
  const x = coords[line];
  const y = coords[line + 1];
  const dx = coords[line + 2] - x;
  const dy = coords[line + 3] - y;
  const first = dx * (coords[segment + 1] - y) - dy * (coords[segment] - x);
  return first * (dx * (coords[segment + 3] - y) - dy * (coords[segment + 2] - x)) <= 0;
}

/** Whether a ring goes well inside another and well outside it, and how far it follows its edge. */
function sidesOf(ring: Route, other: Route): { inside: boolean; outside: boolean; sharedMiles: number } {
  const step = Math.max(GRAZING_MILES, ring.miles / MOST_SAMPLES);
  const sides = { inside: false, outside: false, sharedMiles: 0 };
  // It can change sides only where it comes near.
  let isSideKnown = false;
  for (let mile = 0; mile < ring.miles && !(sides.inside && sides.outside); mile += step) {
    const point = ring.pointAt(mile);
    const isNear = !!other.index.nearestWithin(point, step);
    if (isNear) sides.sharedMiles += step;
    else if (!isSideKnown) sides[ringsContain([other.line.geometry.coords], point) ? 'inside' : 'outside'] = true;
    isSideKnown = !isNear;
  }
  return sides;
}

function haveOneBox(a: Float64Array, b: Float64Array): boolean {
  const [box, other] = [boxOf(a), boxOf(b)];
  return box.every((edge, side) => Math.abs(edge - other[side]) <= (box[2 + (side % 2)] - box[side % 2]) / 4);
}
