import { UserError } from '../errors.ts';
import { type Box, boxAt, type LonLat } from '../geo/box.ts';
import { describePoint, findCoordinates } from '../places/coordinates.ts';
import { LANDMARKS } from '../places/pct.ts';
import { parseTrailRequest } from '../places/trail-name.ts';
import type { Subject } from '../store/layer.ts';
import { simplify } from '../text.ts';
import { type Lookup, quoted } from './lookup.ts';
import { type ChosenTrail, findTrail } from './trail.ts';

export interface Place extends Subject {
  /** Set when the place is a trail, or a mile on one. */
  onTrail?: ChosenTrail;
}

const CASCADES: Box = [-122.9, 40.2, -120, 49.2];

/** A name, coordinates, a trail or section, or a trail mile. */
export async function findPlace(words: string, lookup: Lookup): Promise<Place> {
  const coordinates = findCoordinates(words);
  if (coordinates) return { ...atPoint(describePoint(coordinates.point), coordinates.point), isReader: true };
  if (parseTrailRequest(words).isCertain) return alongTrail(await findTrail(words, lookup));

  const name = simplify(words).replace(/^the /, '');
  if (/^cascade(s| range)$/.test(name)) return { name: 'Cascades', box: CASCADES };
  const landmark = LANDMARKS.find((candidate) => simplify(candidate.name) === name);
  if (landmark) return atPoint(landmark.name, landmark.point);
  throw new UserError('place-not-found', `I do not know a place called ${quoted(words)}.`, {
    hint: 'Try coordinates such as 47.43,-121.41, a PCT section, or a PCT mile.',
  });
}

export function alongTrail(onTrail: ChosenTrail): Place {
  const { trail, spot } = onTrail;
  return spot
    ? { ...atPoint(spot.name, spot.point), isReader: true, onTrail }
    : { name: trail.name, box: trail.route.box, onTrail };
}

export function atPoint(name: string, point: LonLat): Place {
  return { name, point, box: boxAt(point) };
}

/** The part of a place that is stored with a layer. */
export function subjectOf({ name, box, point, isReader }: Place): Subject {
  return { name, box, point, isReader };
}
