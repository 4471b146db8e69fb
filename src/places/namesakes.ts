// Which of several places of one name is meant, and which part of a long one.
import { ignoreNamed } from '../base/errors.ts';
import { type Box, boxAt, type LonLat, overlaps } from '../geo/box.ts';
import { milesBetween } from '../geo/measure.ts';
import type { Route } from '../geo/route.ts';
import { type Lookup, NEARBY_MILES } from './lookup.ts';
import { findNamedTrail } from './named-trail.ts';

/** What is known of where the question is about. */
export interface Whereabouts {
  hiker?: LonLat;
  route?: Route;
  covers?: Box;
  /** The last place spoken of. */
  near?: LonLat;
}

interface Located {
  points: LonLat[];
}

/** A place this near the hiker is preferred to its namesakes: it is a day or two's walk. */
const CLOSE_MILES = 25;
/** A place this near the trail is preferred to its namesakes. */
const TRAILSIDE_MILES = 3;
/** A namesake this many times as far as the closest is not meant. */
const CLEARLY_FURTHER = 3;

/** Loads the trail last spoken of, if no trail was named with the place. */
export async function whereaboutsOf(lookup: Lookup): Promise<Whereabouts> {
  const { along, memory, feeds } = lookup;
  const spokenOf = !along && memory.trail ? await findNamedTrail(memory.trail, lookup).catch(ignoreNamed) : undefined;
  const hiker = memory.position?.point;
  // Someone who names a trail that they are nowhere near is not asking about where they are.
  const isElsewhere = along && hiker && !along.locateWithin(hiker, CLOSE_MILES);
  return {
    hiker: isElsewhere ? undefined : hiker,
    route: along ?? spokenOf?.trail.route,
    covers: feeds.covers,
    near: memory.near,
  };
}

/** The namesakes that could be meant, nearest first. Each clue narrows the list, unless it would leave none. */
export function likeliest<T extends Located>(namesakes: T[], { hiker, route, covers, near }: Whereabouts): T[] {
  const clues: ((left: T[]) => T[])[] = [
    (left) => around(hiker, left),
    (left) => left.filter(({ points }) => points.some((point) => route?.locateWithin(point, TRAILSIDE_MILES))),
    (left) => left.filter(({ points }) => points.some((point) => covers && overlaps(covers, boxAt(point)))),
    (left) => around(hiker ?? near, left),
  ];
  const left = clues.reduce((left, clue) => [clue(left)].find(({ length }) => length > 0) ?? left, namesakes);
  const from = hiker ?? near;
  return from ? left.toSorted((a, b) => milesFrom(from, a) - milesFrom(from, b)) : left;
}

function around<T extends Located>(from: LonLat | undefined, namesakes: T[]): T[] {
  if (!from) return [];
  const closest = Math.min(...namesakes.map((each) => milesFrom(from, each)));
  const reach = closest <= CLOSE_MILES ? closest * CLEARLY_FURTHER : NEARBY_MILES;
  return namesakes.filter((each) => milesFrom(from, each) <= reach);
}

export function milesFrom(from: LonLat, { points }: Located): number {
  return points.reduce((least, point) => Math.min(least, milesBetween(from, point)), Infinity);
}

/** Whether a place is so near the hiker or the trail that it is meant, even if a failed service hid a namesake. */
export function isCloseEnough(place: Located, { hiker, route, covers, near }: Whereabouts): boolean {
  const isTrailside = place.points.some((point) => route?.locateWithin(point, TRAILSIDE_MILES));
  if (hiker) return milesFrom(hiker, place) <= (isTrailside ? NEARBY_MILES : CLOSE_MILES);
  return isTrailside || !!covers || (near ? milesFrom(near, place) <= CLOSE_MILES : !route);
}

/** Which of a creek's points is meant: the nearest to the hiker, or else to the trail. Undefined if neither is near. */
export function pointMeant({ points }: Located, { hiker, route }: Whereabouts): LonLat | undefined {
  if (points.length === 1) return points[0];
  const closest = (miles: (point: LonLat) => number | undefined, reach: number): LonLat | undefined =>
    points
      .map((point) => ({ point, miles: miles(point) ?? Infinity }))
      .filter((each) => each.miles <= reach)
      .sort((a, b) => a.miles - b.miles)[0]?.point;
  return (
    closest((point) => hiker && milesBetween(hiker, point), CLOSE_MILES) ??
    closest((point) => route?.locateWithin(point, TRAILSIDE_MILES)?.milesOff, TRAILSIDE_MILES)
  );
}
