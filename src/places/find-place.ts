// The way in: turns any words for a place into a point, an area or a trail.

import { NamedError, type Warning } from '../base/errors.ts';
import { quoted } from '../base/text.ts';
import type { PlaceRef } from '../engine/store/layer.ts';
import { milesBetween } from '../geo/measure.ts';
import { type Coordinates, describePoint, findCoordinates } from './coordinates/coordinates.ts';
import { findFire, namesFire } from './find-fire.ts';
import { findByName } from './find-named.ts';
import { type ChosenTrail, findTrail } from './find-trail.ts';
import { hikerAt, isSameSpot } from './hiker.ts';
import { atPoint, findKnown, findKnownExactly, namesLandform } from './known-places.ts';
import type { Lookup } from './lookup.ts';
import { splitState } from './states.ts';
import { parseBetween } from './trails/names/between.ts';
import { parseTrailRequest } from './trails/names/request.ts';

export interface Place extends PlaceRef {
  /** Set when the place is a trail, or a mile on one. */
  onTrail?: ChosenTrail;
  /** Set when the place found is not exactly what was written. */
  warning?: Warning;
  isCoordinates?: boolean;
}

/** A point further than this from the remembered position is not taken to be the hiker. */
const SAME_AREA_MILES = 2;

/** A name, coordinates, a trail or section, or a trail mile. */
export async function findPlace(words: string, lookup: Lookup): Promise<Place> {
  const { position } = lookup.memory;
  const place = await locate(words, lookup).catch((error) => {
    // The hiker's own place is remembered, so an outage of trails or names cannot lose it.
    if (error instanceof NamedError && position?.name === words) return hikerAt(position.point, position.name);
    throw error;
  });
  return markHiker(place, lookup);
}

async function locate(words: string, lookup: Lookup): Promise<Place> {
  // "PCT from A to B" is tried first, because A or B may be coordinates.
  if (parseBetween(words)?.isCertain) return alongTrail(await findTrail(words, lookup));
  const coordinates = findCoordinates(words);
  if (coordinates) return atCoordinates(words, coordinates);
  if (parseTrailRequest(words).isCertain) return alongTrail(await findTrail(words, lookup));

  // "Angel Fire" is a town.
  if (namesFire(words)) return findKnownExactly(words, lookup) ?? findFire(words, lookup);
  const isTrail = /\S\s+(trail|loop)$/i.test(splitState(words).name);
  const mayBeListed = !isTrail && (namesLandform(words) || !!lookup.feeds.covers);
  const known = mayBeListed ? undefined : findKnown(words, lookup);
  // Towns are tried before trails, because "Indian Trail, NC" is a town.
  return known ?? (isTrail ? alongTrail(await findTrail(words, lookup)) : findByName(words, lookup));
}

/** In a script, coordinates or a mile are where the hiker stands, unless the session puts them elsewhere. */
export function markHiker<T extends PlaceRef>(
  place: T,
  { memory: { position }, conversation }: Omit<Lookup, 'feeds'>,
): T {
  const { point, isHiker } = place;
  if (!point) return place;
  if (conversation) return { ...place, isHiker: isSameSpot(point, conversation.you) };
  return isHiker && position && milesBetween(position.point, point) > SAME_AREA_MILES
    ? { ...place, isHiker: false }
    : place;
}

function atCoordinates(words: string, { point, assumed }: Coordinates): Place {
  const name = describePoint(point);
  const warning = assumed && { code: 'position-assumed', message: `Read ${quoted(words)} as ${name}.` };
  return { ...atPoint(name, point), isHiker: true, isCoordinates: true, warning };
}

export function alongTrail(onTrail: ChosenTrail): Place {
  const { trail, spot } = onTrail;
  return spot
    ? { ...atPoint(spot.name, spot.point), isHiker: true, onTrail }
    : { name: trail.name, box: trail.route.box, onTrail };
}

/** The part of a place that is stored with a layer. */
export function refOf({ onTrail: _, warning: __, isCoordinates: ___, ...subject }: Place): PlaceRef {
  return subject;
}
