// Which files are the days of one walk.

import type { Layer } from '../../engine/store/layer.ts';
import type { LonLat } from '../../geo/box.ts';
import { chainLegs, MEETING_MILES } from '../../geo/chain.ts';
import type { Features } from '../../geo/features.ts';
import { mainLine } from '../../geo/main-line.ts';
import { milesBetween } from '../../geo/measure.ts';
import { Route } from '../../geo/route.ts';

/** Files whose ends are this close are consecutive days: a GPS watch is often started some way out of camp. */
const SAME_CAMP_MILES = 0.5;
/** A line this close to a route follows it. */
const SAME_TRAIL_MILES = 0.25;

interface Day {
  layer: Layer;
  /** All of its lines. */
  route: Route;
  /** The two ends of its main line. */
  ends: LonLat[];
}

/** Groups files that meet, directly or through others, into walks, in the order of each walk's first file. */
export function walksIn(files: Layer[]): Layer[][] {
  if (files.length < 2) return files.map((file) => [file]);
  const left = new Set(files.flatMap(toDay));
  const walks: Layer[][] = [];
  for (const first of left) {
    const walk = new Set([first]);
    for (const day of walk) {
      left.delete(day);
      for (const other of left) if (reaches(day, other) || reaches(other, day)) walk.add(other);
    }
    walks.push(inWalkingOrder([...walk].sort((a, b) => files.indexOf(a.layer) - files.indexOf(b.layer))));
  }
  return walks;
}

function toDay(layer: Layer): Day[] {
  const { features } = layer;
  const main = mainLine(features)?.route;
  if (!main) return [];
  const route = new Route(features.indices('LineString').flatMap((index) => features.parts(index)));
  return [{ layer, route, ends: [main.pointAt(0), main.pointAt(main.miles)] }];
}

function reaches({ ends, route }: Day, other: Day): boolean {
  const meets = (end: LonLat): boolean =>
    other.ends.some((each) => milesBetween(end, each) <= SAME_CAMP_MILES) ||
    !!other.route.locateWithin(end, MEETING_MILES);
  return ends.some(meets) || liesAlong(route.line, other.route);
}

/** Days that nearly meet are not chained later, so their order is settled here. */
function inWalkingOrder(days: Day[]): Layer[] {
  const stubs = days.map(({ ends }): Float64Array => Float64Array.from(ends.flat()));
  const chains = chainLegs(
    stubs.map((stub) => [stub]),
    SAME_CAMP_MILES,
  );
  const order = chains.flat().map((stub) => stubs.indexOf(stub));
  return (chains.length > 1 || order.includes(-1) ? days : order.map((at) => days[at])).map(({ layer }) => layer);
}

/** Whether a line follows a route, judged by its two ends and its middle. */
export function liesAlong(features: Features, route: Route): boolean {
  const count = features.geometry.coords.length / 2;
  return [0, count >> 1, count - 1].every((at) => route.locateWithin(features.vertex(at), SAME_TRAIL_MILES));
}
