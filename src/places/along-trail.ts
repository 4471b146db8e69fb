// The road crossings and trailheads of a stretch of trail.

import type { SourceReport } from '../base/status.ts';
import { expand, type LonLat } from '../geo/box.ts';
import { Route } from '../geo/route.ts';
import type { ChosenTrail } from './find-trail.ts';
import { keyOf } from './gazetteer/spelling.ts';
import type { Lookup } from './lookup.ts';
import { type AccessKind, fullNameOf } from './named-place.ts';
import { knownTrail } from './trails/list.ts';

export interface TrailsidePlace {
  /** A road with no name is "road", "paved road" or "unpaved road". */
  name: string;
  point: LonLat;
  /** Measured along the line, not an official mile. */
  mile: number;
  milesOff: number;
}

/** How far from the trail a place may be. A crossing further off belongs to a side trail, or to an old route. */
const REACH_MILES = { road: 0.25, trailhead: 1 };
/** Places of one name that are closer than this are listed once. */
const SAME_PLACE_MILES = 0.25;

/** In mile order. `stretch` is in measured miles. An empty list means "none" only if every source is "ok". */
export async function placesAlong(
  { trail, key }: ChosenTrail,
  stretch: [from: number, to: number],
  kind: AccessKind,
  { feeds, signal }: Lookup,
): Promise<{ places: TrailsidePlace[]; sources: SourceReport[] }> {
  const { route } = trail;
  const [from, to] = stretch.toSorted((a, b) => a - b);
  const parts = route.between(from, to);
  const box = expand(new Route(parts.length > 0 ? parts : [route.pointAt(from)]).box, REACH_MILES[kind]);
  const { places, sources } = await feeds.places({ box, kind, trail: knownTrail(key)?.key }, signal);
  const located = places
    .flatMap((place) => {
      const name = kind === 'road' ? place.name : fullNameOf(place);
      return place.points.flatMap((point) => {
        const on = route.locateWithin(point, REACH_MILES[kind]);
        return on && on.mile >= from && on.mile <= to ? { name, point, mile: on.mile, milesOff: on.milesOff } : [];
      });
    })
    .sort((a, b) => a.mile - b.mile);
  // Two agencies list the same trailhead, and a road is listed where the trail joins it and where it leaves.
  const isRepeat = ({ name, mile }: TrailsidePlace, at: number): boolean =>
    located.slice(0, at).some((other) => mile - other.mile < SAME_PLACE_MILES && keyOf(other.name) === keyOf(name));
  return { places: located.filter((place, at) => !isRepeat(place, at)), sources };
}
