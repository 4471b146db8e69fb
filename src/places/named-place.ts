// A lake, peak, pass, creek, trailhead or road crossing, as a service or a replay folder lists it.

import type { SourceReport } from '../base/status.ts';
import { type Box, boxAt, type LonLat, overlaps } from '../geo/box.ts';
import { keyOf } from './gazetteer/spelling.ts';

export interface NamedPlace {
  name: string;
  /** In lower case. Only "road" and "trailhead" mean anything to the code. */
  kind?: string;
  /** A creek or a ridge may have several. */
  points: LonLat[];
  /** Set for a creek of which only the mouth is known. */
  isMouth?: boolean;
  /** A postal code. */
  state?: string;
  /** For a road: the key of the trail that it crosses. */
  trail?: string;
  credit?: string;
}

export type AccessKind = 'road' | 'trailhead';

/** Everything that answers to one of some names, or else what lies in a box. `trail` is a known trail's key. */
export type PlaceQuery = { names: string[] } | { box: Box; kind?: AccessKind; trail?: string };

/** A search never throws because a service failed: `sources` says how each one did. */
export interface FoundPlaces {
  places: NamedPlace[];
  sources: SourceReport[];
}

/** Words that mark a name as a natural feature, a trailhead or a road, and not a town. */
export const FEATURE_WORD =
  /^(mount|mt|mountain|mtn|peak|pk|butte|knob|dome|ridge|summit|pass|gap|saddle|notch|lakes?|lk|pond|tarn|reservoir|springs?|creek|ck|brook|river|falls|canyon|gulch|basin|valley|meadows?|glacier|trailhead|th|road|rd|highway|hwy)$/i;

export const TRAILHEAD_ENDING = /\s*\b(trail ?head|th)$/i;

/** Adds "Trailhead", "crossing" or "mouth", so that one point is not mistaken for a whole creek or road. */
export function fullNameOf({ name, kind, isMouth }: NamedPlace): string {
  if (isMouth) return `${name} mouth`;
  if (kind === 'trailhead' && !/trail ?head/i.test(name)) return `${name.replace(TRAILHEAD_ENDING, '')} Trailhead`;
  return kind === 'road' && !/crossing$/i.test(name) ? `${name} crossing` : name;
}

export function matching(places: NamedPlace[], query: PlaceQuery): NamedPlace[] {
  if ('names' in query) {
    const keys = query.names.map(keyOf);
    return places.filter((place) => [place.name, fullNameOf(place)].some((name) => keys.includes(keyOf(name))));
  }
  return places.filter(
    (place) => isOfKind(place, query) && place.points.some((point) => overlaps(query.box, boxAt(point))),
  );
}

/** One trail's road crossings are not all of another's, even where the two share a path. */
export function isOfKind(place: NamedPlace, { kind, trail }: { kind?: AccessKind; trail?: string }): boolean {
  return !kind || (place.kind === kind && (!place.trail || place.trail === trail));
}
