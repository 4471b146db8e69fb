// Which rings of one shape overlap. A hole that only grazes its shell does not.

import { expand } from './box.ts';
import { boxOf, lengthOf, type Span } from './features.ts';
import { METERS_PER_MILE } from './measure.ts';
import { ringsContain, signedArea, stretchesBetween } from './rings.ts';
import { Route } from './route.ts';
import type { Run } from './segment-index.ts';
import { toRuns } from './segment-index.ts';
import { touchingRings } from './touching.ts';

/** Edges this close only graze: feeds are simplified to 11 m, and two rings may each have moved that far. */
const GRAZING_MILES = 25 / METERS_PER_MILE;
/**
 * An inner ring that follows the outer one's edge this far, and for a quarter of its length, is an earlier outline and
 * not a hole.
 */
const SHARED_EDGE_MILES = 0.25;
const MOST_SAMPLES = 20_000;

/** Pairs of indices into `spans`. Undefined when there are too many to work out. */
export function overlappingRings(coords: Float64Array, spans: Span[]): [number, number][] | undefined {
  const ringAt = (at: number): Float64Array => coords.subarray(spans[at].start * 2, spans[at].end * 2);
  const areas: number[] = [];
  const areaAt = (at: number): number => (areas[at] ??= Math.abs(signedArea(ringAt(at))));
  const runs: Run[][] = [];
  const runsOf = (at: number): Run[] => (runs[at] ??= toRuns(coords, [spans[at]]));
  return touchingRings(coords, spans, runsOf)?.filter((pair) => {
    const [small, large] = pair.toSorted((a, b) => areaAt(a) - areaAt(b));
    const { inside, outside, sharedMiles } = sidesOf(new Route([ringAt(small)]), coords, runsOf(large));
    if (inside) return outside || sharedMiles > Math.max(SHARED_EDGE_MILES, lengthOf(ringAt(small)) / 4);
    return !outside && areaAt(small) > areaAt(large) * 0.8 && haveSimilarBoxes(ringAt(small), ringAt(large));
  });
}

/** Whether a ring goes well inside another and well outside it, and how far it follows its edge. */
function sidesOf(
  ring: Route,
  coords: Float64Array,
  other: Run[],
): { inside: boolean; outside: boolean; sharedMiles: number } {
  const step = Math.max(GRAZING_MILES, ring.miles / MOST_SAMPLES);
  const [, south, , north] = expand(ring.box, step);
  const stretches = stretchesBetween(coords, other, south, north);
  const { index } = new Route(stretches);
  const sides = { inside: false, outside: false, sharedMiles: 0 };
  // The ring can change sides only near the other's edge, so one test after each approach is enough.
  let isSideKnown = false;
  for (let mile = 0; mile < ring.miles && !(sides.inside && sides.outside); mile += step) {
    const point = ring.pointAt(mile);
    const isNear = !!index.nearestWithin(point, step);
    if (isNear) sides.sharedMiles += step;
    else if (!isSideKnown) sides[ringsContain(stretches, point) ? 'inside' : 'outside'] = true;
    isSideKnown = !isNear;
  }
  return sides;
}

function haveSimilarBoxes(a: Float64Array, b: Float64Array): boolean {
  const [box, other] = [boxOf(a), boxOf(b)];
  return box.every((edge, side) => Math.abs(edge - other[side]) <= (box[2 + (side % 2)] - box[side % 2]) / 4);
}
