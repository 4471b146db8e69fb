// What looking up a place depends on, and how one of several namesakes is chosen.

import { Ambiguous } from '../base/errors.ts';
import type { SourceReport } from '../base/status.ts';
import type { Tape } from '../base/tape.ts';
import type { Memory } from '../engine/store/session.ts';
import type { Conversation } from '../engine/tools/tool.ts';
import { type Box, centerOf, type LonLat, overlaps } from '../geo/box.ts';
import type { Features } from '../geo/features.ts';
import { milesBetween } from '../geo/measure.ts';
import type { Route } from '../geo/route.ts';
import type { FoundPlaces, PlaceQuery } from './named-place.ts';
import type { Trail } from './trails/trail.ts';

/** What the live services, or a replay folder, know by name. */
export interface Directory {
  /** The area that a replay folder covers. Unset for live services. */
  covers?: Box;
  /** Every fire that has a name, wherever it is. */
  fireList(signal?: AbortSignal): Promise<{ features: Features; sources: SourceReport[] }>;
  /** Loads a trail by its key, such as "pct", or else by its full name, which is first looked for around `near`. */
  trail(name: string, choose: Choose, signal?: AbortSignal, near?: LonLat): Promise<FoundTrail>;
  /** The keys of the known trails that may pass by a point, found without loading them. */
  trailsNear(point: LonLat): Promise<string[]>;
  /** Lakes, peaks, passes, creeks, trailheads and road crossings. */
  places(query: PlaceQuery, signal?: AbortSignal): Promise<FoundPlaces>;
  /** Set only when the user has turned a geocoder on. */
  geocode?(words: string, signal?: AbortSignal): Promise<Geocoded[]>;
}

declare module '../engine/feeds/feeds.ts' {
  interface Feeds extends Directory {}
}

declare module '../engine/feeds/feed.ts' {
  interface Services {
    /** The user's own mile-marker layers, by trail key. */
    markerLayers: Record<string, { service: string; layer?: number }>;
  }
}

declare module '../engine/tools/tool.ts' {
  interface Conversation {
    /** The only point that is called "you". */
    you?: LonLat;
    /** Only the hiker may narrow a report: finding nothing in a small circle would read as an all-clear. */
    leastRadiusMiles?: number;
  }
}

export interface FoundTrail {
  trail: Trail;
  sources: SourceReport[];
  /** A name that finds only this trail. Set when several trails have the name that was asked for. */
  key?: string;
  /** Set when the trail has official miles, but they could not be loaded. */
  lacksItsMiles?: boolean;
}

/** Picks one of several namesakes, or throws `Ambiguous` so that the user is asked. */
export type Choose = <T extends { name: string; box: Box }>(namesakes: T[]) => T;

export interface Geocoded {
  name: string;
  box: Box;
  point?: LonLat;
  credit: string;
}

/** What turning a name into a place may draw on. */
export interface Lookup {
  feeds: Directory;
  memory: Memory;
  /** A trail named together with the place. Of two namesakes, the one beside this trail is meant. */
  along?: Route;
  /** Fires from the user's files or queued layers. A fire's name is looked for in them first. */
  givenFires?: Features[];
  conversation?: Conversation;
  signal?: AbortSignal;
}

/** Prefixes of the keys under which look-ups are recorded in a turn's log. */
export const LOOK_UP_KEYS = { trail: 'trail ', places: 'places ', geocode: 'place ' };

/** Wraps a directory so that a turn records each look-up, and a replay plays it back. */
export function tapeLookUps(directory: Directory, tape: Tape): Directory {
  const { geocode } = directory;
  return {
    covers: directory.covers,
    fireList: (signal) => tape('fire list', () => directory.fireList(signal)),
    trail: (name, ...rest) => tape(LOOK_UP_KEYS.trail + name, () => directory.trail(name, ...rest)),
    trailsNear: (point) => tape(`trails near ${point}`, () => directory.trailsNear(point)),
    places: (query, signal) => tape(LOOK_UP_KEYS.places + JSON.stringify(query), () => directory.places(query, signal)),
    geocode: geocode && ((words, signal) => tape(LOOK_UP_KEYS.geocode + words, () => geocode(words, signal))),
  };
}

/** A namesake is meant when it is this close to the last place spoken of, and no other is. */
export const NEARBY_MILES = 150;

/** A namesake is also meant when it alone is this close to the trail named with it. */
const TRAILSIDE_MILES = 25;

/** Picks among namesakes when the data or the conversation points to one, and otherwise asks. */
export function chooseNamesake<T extends { name: string; box: Box }>(
  words: string,
  candidates: T[],
  { feeds: { covers }, memory: { near }, along }: Lookup,
): T {
  const covered = candidates.filter(({ box }) => covers && overlaps(covers, box));
  const nearby = candidates.filter(({ box }) => near && milesBetween(near, centerOf(box)) < NEARBY_MILES);
  const trailside = candidates.filter(({ box }) => along?.locateWithin(centerOf(box), TRAILSIDE_MILES));
  const single = [candidates, trailside, covered, nearby].find((choice) => choice.length === 1);
  if (single) return single[0];
  throw new Ambiguous(
    words,
    (nearby.length > 0 ? nearby : candidates).slice(0, 3).map(({ name }) => name),
  );
}
