// How what is seen of a fire or order compares with what was told of it.
import type { Figures } from '../assess/placement.ts';
import { joinStretches, type Stretch } from '../geo/alongside.ts';
import type { Known } from '../store/watch.ts';

/** Closer by a quarter of the distance, and by no less than outlines wobble. */
const CLOSER = { share: 0.25, leastMiles: 0.25 };
/** The miles to a fire that the hiker has left behind. If it comes into range again, it is told as a new one. */
export const OUT_OF_RANGE = 1e6;

/** What a fire and an order have in common. */
export function nearnessOf(seen: Figures, isOnWay: boolean, hasSpot: boolean): Known {
  const { distanceMiles, trailDistanceMiles, milesAhead, crossings, crossesSideTrack, inside, from } = seen;
  return {
    miles: distanceMiles,
    wayMiles: hasSpot && (milesAhead ?? 0) >= 0 ? trailDistanceMiles : null,
    crossings: isOnWay ? crossings : [],
    crossesSideTrack,
    inside,
    reaches: inside && from ? [from] : [],
  };
}

export function least(a: number | null = null, b: number | null = null): number | null {
  return a === null || b === null ? (a ?? b) : Math.min(a, b);
}

/** The worst of both, with the rest of the later. So an outline that shrinks and grows back is no news. */
export function worseOf(earlier: Known, later: Known): Known {
  return {
    ...later,
    oddSince: earlier.oddSince,
    standing: earlier.standing && worseOf(earlier.standing, later),
    miles: least(earlier.miles, later.miles),
    wayMiles: least(earlier.wayMiles, later.wayMiles),
    circleMiles: least(earlier.circleMiles, later.circleMiles),
    crossings: joinStretches([...earlier.crossings, ...later.crossings], 0),
    crossesSideTrack: earlier.crossesSideTrack || later.crossesSideTrack,
    inside: earlier.inside || later.inside,
    reaches: [...new Set([...(earlier.reaches ?? []), ...(later.reaches ?? [])])],
  };
}

/** Of what was told, only what is still so. */
export function stillSo(known: Known, seen?: Known): Known {
  const further = (told: number | null = null, now: number | null = null): number | null =>
    told === null || now === null ? now : Math.max(told, now);
  const stillCrossed = ([from, to]: Stretch): Stretch[] =>
    (seen?.crossings ?? [])
      .map(([first, last]): Stretch => [Math.max(from, first), Math.min(to, last)])
      .filter(([first, last]) => first <= last);
  return {
    ...known,
    miles: seen ? further(known.miles, seen.miles) : OUT_OF_RANGE,
    wayMiles: further(known.wayMiles, seen?.wayMiles),
    circleMiles: further(known.circleMiles, seen?.circleMiles),
    crossings: known.crossings.flatMap(stillCrossed),
    crossesSideTrack: known.crossesSideTrack && !!seen?.crossesSideTrack,
    inside: known.inside && !!seen?.inside,
    reaches: known.reaches?.filter((each) => seen?.reaches?.includes(each)),
  };
}

/** Whether it takes in any place or way that the other does not. Trail miles count only past the slack. */
export function coversMore(one: Known, other: Known | undefined, slackMiles: number): boolean {
  const isCovered = ([from, to]: Stretch): boolean =>
    !!other?.crossings.some(([first, last]) => from >= first - slackMiles && to <= last + slackMiles);
  return (
    (one.inside && !other?.inside) ||
    (one.crossesSideTrack && !other?.crossesSideTrack) ||
    !one.crossings.every(isCovered) ||
    !!one.reaches?.some((each) => !other?.reaches?.includes(each))
  );
}

/** To the place or to the way ahead. */
export function milesCloser(now: Known, known?: Known): number {
  return Math.max(closerBy(known?.miles, now.miles), closerBy(known?.wayMiles, now.wayMiles));
}

/** Zero unless it is enough to matter. */
export function closerBy(told: number | null = null, now: number | null = null): number {
  if (told === null || now === null) return 0;
  return told - now >= Math.max(CLOSER.leastMiles, told * CLOSER.share) ? told - now : 0;
}
