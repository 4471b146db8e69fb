// Where a hiker is asking the way to, and where on their trail that is.

import { UserError } from '../../../base/errors.ts';
import type { SourceReport } from '../../../base/status.ts';
import { centerOf } from '../../../geo/box.ts';
import { placesAlong } from '../../../places/along-trail.ts';
import { findPlace } from '../../../places/find-place.ts';
import { besideTrail, type ChosenTrail } from '../../../places/find-trail.ts';
import type { Heading, Spot } from '../../../places/hiker.ts';
import { atPoint } from '../../../places/known-places.ts';
import type { Lookup } from '../../../places/lookup.ts';
import type { AccessKind } from '../../../places/named-place.ts';
import { FURTHEST_WALK_MILES } from '../../assess/hiker.ts';

/** The trail that someone is on. */
export interface Start {
  chosen: ChosenTrail;
  /** In measured miles, along the route. */
  mile: number;
  milesOff: number;
  /** Which way along the route each heading leads. Unset on a loop. */
  directions?: Record<Heading, 1 | -1>;
}

export interface Destination {
  spot: Spot;
  /** Unset when it is not by their trail. */
  onTrail?: { mile: number; milesOff: number };
}

/** What a search for the next road or trailhead found, one way along the trail. */
export interface NextPlace {
  direction: 1 | -1;
  searchedMiles: number;
  destination?: Destination;
  sources: SourceReport[];
}

/** How far to look each way. The PCT goes over 200 miles without a road in the Sierra. */
const SEARCH_MILES = { road: FURTHEST_WALK_MILES, trailhead: 100 };
/**
 * A place this near the trail gets a trail mile, as hikers count the miles to a town from where they leave the trail
 * for it.
 */
const TRAIL_TOWN_MILES = 15;
/** Nobody walks back further than this for a road. */
const FURTHEST_BACK_MILES = 40;
/** A road or trailhead this near is skipped: someone at a road who asks for the next one does not mean this one. */
const HERE_MILES = 0.1;

export async function namedDestination(words: string, start: Start | undefined, lookup: Lookup): Promise<Destination> {
  const { name, point, box, fire, onTrail } = await findPlace(words, besideTrail(lookup, start?.chosen));
  if (fire || (onTrail && !point))
    throw new UserError('bad-input', `${name} is not one place.`, {
      hint: fire ? 'fire_report gives the distance to a fire.' : 'Name a mile or a place on it.',
    });
  const spot = atPoint(name, point ?? centerOf(box));
  return { spot, onTrail: start?.chosen.trail.route.locateWithin(spot.point, TRAIL_TOWN_MILES) ?? undefined };
}

/**
 * The next road or trailhead each way. With a heading, only the one ahead, preceded by the one behind if that is
 * nearer.
 */
export async function nextPlaces(
  kind: AccessKind,
  { chosen, mile, directions }: Start,
  heading: Heading | undefined,
  lookup: Lookup,
): Promise<NextPlace[]> {
  const { trail } = chosen;
  const ways = heading && directions?.[heading] === -1 ? ([-1, 1] as const) : ([1, -1] as const);
  const [ahead, behind] = await Promise.all(
    ways.map(async (direction) => {
      const end = Math.max(0, Math.min(trail.route.miles, mile + direction * SEARCH_MILES[kind]));
      const { places, sources } = await placesAlong(chosen, [mile, end], kind, lookup);
      const beyond = places.filter((place) => Math.abs(place.mile - mile) > HERE_MILES);
      const next = beyond.at(direction > 0 ? 0 : -1);
      return {
        direction,
        searchedMiles: Math.abs(trail.toTrailMile(end) - trail.toTrailMile(mile)),
        destination: next && { spot: atPoint(next.name, next.point), onTrail: next },
        sources,
      };
    }),
  );
  const milesTo = ({ destination }: NextPlace): number => Math.abs((destination?.onTrail?.mile ?? Infinity) - mile);
  return heading && directions && milesTo(behind) + HERE_MILES >= Math.min(milesTo(ahead), FURTHEST_BACK_MILES)
    ? [ahead]
    : heading && directions
      ? [behind, ahead]
      : [ahead, behind];
}
