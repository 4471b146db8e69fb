// Where a hiker is along a trail, which way they walk, and how much of it is their way ahead.

import { DAY } from '../../base/time.ts';
import type { Stretch } from '../../geo/alongside.ts';
import type { LonLat } from '../../geo/box.ts';
import type { Bound, Heading } from '../../places/hiker.ts';
import type { Trail } from '../../places/trails/trail.ts';
import type { MeasuredTrail } from './measured-trail.ts';

/** Someone on a trail. Its miles are measured along the route. */
export interface Hiker {
  mile: number;
  heading?: Heading;
  /** Whether they walk towards higher miles or lower. Unset without a heading, and on a loop. */
  direction?: 1 | -1;
  /** Where they may be by now. It grows from `mile` as the position ages. */
  mayBeOn: Stretch;
  /** `mayBeOn`, plus a few days' walk: ahead or, with no direction, both ways. */
  way: Stretch;
  /** What is searched: the way and a little behind it, or a short trail whole. */
  stretch: Stretch;
}

interface Walker {
  point: LonLat;
  bound?: Bound;
  /** Set only for an old position: its age, or null if that is unknown. */
  age?: number | null;
  walksTo?: LonLat[];
}

/** Someone further from a trail than this is not walking it. */
export const ON_TRAIL_MILES = 5;
/** A trail up to this long is searched whole, wherever the hiker is on it. */
export const SHORT_TRAIL_MILES = 150;
/** The way to a place is checked for at most this many miles. */
export const FURTHEST_WALK_MILES = 250;
/** How far a hiker is assumed to have walked for each day since their last position. */
export const MILES_A_DAY = 25;
/** How much of a long trail is checked ahead of a hiker, and behind. */
export const LOOKAHEAD_MILES = 100;
const LOOKBACK_MILES = 10;
/** How much is checked each way when no heading is known. */
const MILES_EITHER_WAY = 50;
/** The age assumed for a position that has no date. */
const UNKNOWN_AGE = 4 * DAY;

export function hikerOn(measured: MeasuredTrail, { point, bound, age, walksTo = [] }: Walker): Hiker | undefined {
  const { trail } = measured;
  const located = trail?.route.locateWithin(point, ON_TRAIL_MILES);
  if (!trail || !located) return undefined;
  const { mile } = located;
  const heading = bound === 'either' ? undefined : bound;
  const direction = heading && directionOf(heading, trail, measured.milesRise);
  const length = trail.route.miles;
  /** The stretch from `behind` trail miles back to `ahead` miles on. With no direction, `ahead` applies both ways. */
  const reaching = (ahead: number, behind: number): Stretch => {
    const [below, above] = direction ? (direction > 0 ? [behind, ahead] : [ahead, behind]) : [ahead, ahead];
    const [from, to] = [-below, above].map((miles) =>
      miles === 0 ? mile : trail.toMeasured(trail.toTrailMile(mile) + miles),
    );
    return [Math.max(0, from), Math.min(length, to)];
  };
  const walked = age === undefined ? 0 : ((age ?? UNKNOWN_AGE) / DAY) * MILES_A_DAY;
  const isShort = length <= SHORT_TRAIL_MILES;
  const ahead = isShort
    ? 2 * SHORT_TRAIL_MILES
    : walked + (direction || bound === 'either' ? LOOKAHEAD_MILES : MILES_EITHER_WAY);
  const ends = walksTo.map((end) =>
    Math.max(mile - FURTHEST_WALK_MILES, Math.min(mile + FURTHEST_WALK_MILES, trail.route.locate(end).mile)),
  );
  const withEnds = ([from, to]: Stretch): Stretch => [Math.min(from, ...ends), Math.max(to, ...ends)];
  return {
    mile,
    heading,
    direction,
    mayBeOn: reaching(walked, 0),
    way: withEnds(reaching(ahead, 0)),
    stretch: isShort ? [0, length] : withEnds(reaching(ahead, LOOKBACK_MILES)),
  };
}

/** Which way along the route a heading leads. "North" is towards the trail's northern end, however the path bends. */
export function directionOf(
  heading: Heading,
  { route, mileage, isLoop }: Trail,
  milesRise?: Heading,
): 1 | -1 | undefined {
  // A section may run any way, but official miles count towards one end of the whole trail.
  if (mileage === 'official') return heading === (milesRise ?? 'north') ? 1 : -1;
  if (isLoop) return undefined;
  const [start, end] = [route.pointAt(0), route.pointAt(route.miles)];
  return (heading === 'north') === end[1] >= start[1] ? 1 : -1;
}

/** Trail miles to the first of some stretches that lies ahead: 0 within one, and negative when all are behind. */
export function milesAhead(trail: Trail, { mile, direction }: Hiker, stretches: Stretch[]): number | null {
  if (!direction) return null;
  const here = trail.toTrailMile(mile);
  const distances = stretches.map((stretch) => {
    const [near, far] = stretch.map((end) => (trail.toTrailMile(end) - here) * direction).sort((a, b) => a - b);
    return far < 0 ? far : Math.max(0, near);
  });
  const ahead = distances.filter((miles) => miles >= 0);
  return ahead.length > 0 ? Math.min(...ahead) : Math.max(...distances);
}
