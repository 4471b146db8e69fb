// Where other lines run along a route, as a closed trail does and a road across it does not.
import { expand, type LonLat } from './box.ts';
import { vertexOf } from './features.ts';
import { milesBetween } from './measure.ts';
import type { Outline } from './proximity.ts';
import type { Route } from './route.ts';

export type Stretch = [from: number, to: number];

/** A line this near the route is on it: two agencies' lines of one trail can lie this far apart. */
const SAME_PATH_MILES = 0.04;
const STEP_MILES = 0.01;
/** Where a line leaves the route for less than this, the stretches on either side are joined. */
const BRIDGED_MILES = 0.3;
/** Shared miles below this are only a crossing: a line at 15 degrees or more stays near the route for less. */
const LONGER_THAN_A_CROSSING = 0.35;

interface SharedStretch {
  stretch: Stretch;
  /** Set for a line too short to be anything but a piece of the route, such as a bridge. */
  isWhole: boolean;
}

/**
 * The stretches of the route that the lines run along, in measured miles. The lines may be short pieces of one path.
 */
export function stretchesAlongside(route: Route, lines: Outline[]): Stretch[] {
  const found = lines.flatMap((line) => stretchesBeside(route, line));
  return joinStretches(
    found.map(({ stretch }) => stretch),
    BRIDGED_MILES,
  ).filter(([from, to]) => {
    const pieces = found.filter(({ stretch }) => stretch[0] >= from && stretch[1] <= to);
    const shared = joinStretches(
      pieces.map(({ stretch }) => stretch),
      0,
    ).reduce((sum, [start, end]) => sum + end - start, 0);
    return shared >= LONGER_THAN_A_CROSSING || pieces.some(({ isWhole }) => isWhole);
  });
}

/** In order, with those that overlap or nearly meet made one. */
export function joinStretches(stretches: Stretch[], gap: number): Stretch[] {
  const joined: Stretch[] = [];
  for (const [from, to] of stretches.toSorted((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && from - last[1] <= gap) last[1] = Math.max(last[1], to);
    else joined.push([from, to]);
  }
  return joined;
}

function stretchesBeside(route: Route, line: Outline): SharedStretch[] {
  const mileOf = (vertex: number): number => route.mileAt({ vertex, fraction: 0 });
  const inReach = route.index
    .runsIn(expand(line.box, SAME_PATH_MILES))
    .map(({ first, last }): Stretch => [mileOf(first), mileOf(last)]);
  const near: Stretch[] = [];
  for (const [from, to] of joinStretches(inReach, 0)) {
    for (let mile = from; mile < to + STEP_MILES; mile += STEP_MILES)
      if (line.nearestWithin(route.pointAt(mile), SAME_PATH_MILES)) near.push([mile, mile]);
  }
  const ends = [0, -1].map((vertex) => vertexOf(line.coords, vertex));
  return joinStretches(near, STEP_MILES * 1.5).map((reached) => {
    const stretch = trimmedToLine(route, line, reached);
    const isOnRoute = (end: LonLat): boolean =>
      reached.some((mile) => milesBetween(end, route.pointAt(mile)) <= 2 * SAME_PATH_MILES);
    // A stub at a right angle also lies near the route from end to end, but covers none of it.
    const runsAlong = stretch[1] - stretch[0] >= Math.max(STEP_MILES, 0.9 * milesBetween(ends[0], ends[1]));
    return { stretch, isWhole: runsAlong && ends.every(isOnRoute) };
  });
}

/** Trims a stretch to where the line is abreast of it, as the route comes within reach a little before that. */
function trimmedToLine(route: Route, line: Outline, [from, to]: Stretch): Stretch {
  const [start, end] = [from, to].map((mile) => {
    const { mile: abreast } = route.locate(line.nearestTo(route.pointAt(mile)));
    // On a switchback, the nearest place may be another leg.
    return Math.abs(abreast - mile) <= 2 * SAME_PATH_MILES ? abreast : mile;
  });
  return [Math.min(start, end), Math.max(start, end)];
}
