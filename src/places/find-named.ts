// Finds a lake, peak, pass, creek, trailhead or road crossing by its name.
import { Ambiguous, SourceError, type Warning } from '../base/errors.ts';
import { hasAnswered, hasFailed, problemsOf, type SourceReport } from '../base/status.ts';
import { quoted } from '../base/text.ts';
import type { PlaceRef } from '../engine/store/layer.ts';
import { boxAt, centerOf, type LonLat, union } from '../geo/box.ts';
import { keyOf } from './gazetteer/spelling.ts';
import { pointLocation } from './hiker.ts';
import { findKnown, knownNamesakes, namesLandform, notFound } from './known-places.ts';
import { chooseNamesake, type Lookup, NEARBY_MILES } from './lookup.ts';
import { fullNameOf, type NamedPlace } from './named-place.ts';
import { isCloseEnough, likeliest, milesFrom, pointMeant, type Whereabouts, whereaboutsOf } from './namesakes.ts';
import { guessOffline } from './offline-guess.ts';
import { inNamedArea, namesArea, reachesState, splitState, withArea } from './states.ts';

/** `known` is set for a place from the offline gazetteer, which keeps the name that it has there. */
type Namesake = NamedPlace & { known?: PlaceRef };

/** A service's place this near a gazetteer entry is the same place: entries are good only to a few miles. */
const SAME_AS_KNOWN_MILES = 3;
/** Listed places closer than this are duplicates. */
const SAME_PLACE_MILES = 0.5;
const LONGEST_NAME = 80;
/** How many namesakes the hiker is asked to choose from. */
const OFFERED = 3;

/** A place service failed, so the name may belong to a place that could not be looked up. */
export class PlacesUnavailable extends SourceError {
  constructor(words: string, sources: SourceReport[], known?: PlaceRef) {
    const orKnown = known ? ` If you mean ${known.name}, write it with its state.` : '';
    super('source-unavailable', `I could not look up ${quoted(words)}. ${problemsOf(sources)}`, {
      hint: `Give coordinates, a trail mile or a town.${orKnown}`,
    });
  }
}

/**
 * Finds a name in the place services, the gazetteer or the geocoder. Many lakes share a name with a distant hamlet, so
 * an outage must not make the hamlet the answer.
 */
export async function findByName(words: string, lookup: Lookup): Promise<PlaceRef & { warning?: Warning }> {
  const guess = guessOffline(words, lookup);
  if (guess?.isSure) return guess.place;
  const { place, sources } = await findInServices(words, lookup, guess?.isUsual ? guess.place : undefined);
  const isLandform = namesLandform(words);
  const isOutage = isLandform && sources.some(hasFailed);
  const found = place ?? (isOutage && !splitState(words).state ? undefined : findKnown(words, lookup));
  const unasked = sources.filter((source) => !hasAnswered(source) || source.status === 'partial');
  if (found) {
    const message = `Took ${quoted(words)} for ${found.name}, but not every place of that name could be looked up.`;
    return isLandform && unasked.length > 0 ? { ...found, warning: { code: 'not-checked', message } } : found;
  }

  const geocoded = (await lookup.feeds.geocode?.(words, lookup.signal)) ?? [];
  if (geocoded.length > 0) return chooseNamesake(words, geocoded, lookup);
  throw isOutage ? new PlacesUnavailable(words, sources, guess?.place) : notFound(words, lookup, unasked);
}

/** Gives no place if the gazetteer should decide. `usual` is its guess, kept unless the whereabouts rule it out. */
async function findInServices(
  words: string,
  lookup: Lookup,
  usual?: PlaceRef,
): Promise<{ place?: PlaceRef; sources: SourceReport[] }> {
  const { listed, sources } = await lookUp(words, lookup);
  const known = knownNamesakes(words).map((known) => ({
    name: known.name,
    points: [known.point ?? centerOf(known.box)],
    known,
  }));
  const others = distinct(listed).filter((place) =>
    known.every(({ points }) => milesFrom(points[0], place) > SAME_AS_KNOWN_MILES),
  );
  if (others.length === 0) return { sources };

  const all: Namesake[] = [...known, ...others];
  const isPlain = all.length === 1 && all[0].points.length === 1 && !sources.some(hasFailed);
  const whereabouts = isPlain ? {} : await whereaboutsOf(lookup);
  const refOf = (place: Namesake): PlaceRef => place.known ?? toPlaceRef(place, all, whereabouts);
  const allowed = namesArea(words)
    ? inNamedArea(
        words,
        all.map((place) => ({ place, ...refOf(place) })),
      ).map(({ place }) => place)
    : all;
  const left = likeliest(allowed, whereabouts);
  if (usual && left.some(({ known }) => known?.name === usual.name)) return { sources };
  if (left.length > 1) throw new Ambiguous(words, choiceNames(left.slice(0, OFFERED).map(refOf)));
  return sources.some(hasFailed) && !isCloseEnough(left[0], whereabouts)
    ? { sources }
    : { place: refOf(left[0]), sources };
}

/** A trailing state name limits the search, unless it is part of the name: "Lake Virginia" is in California. */
async function lookUp(
  words: string,
  { feeds, memory, signal }: Lookup,
): Promise<{ listed: NamedPlace[]; sources: SourceReport[] }> {
  const { name, state } = splitState(words);
  const mayBeOneName = !!state && !/,|\b\w\w\W*$/.test(words);
  const names = [...(mayBeOneName ? [words] : []), ...(mayBeOneName && !name.includes(' ') ? [] : [name])];
  if (name.length > LONGEST_NAME || /^((un)?paved )?road$/i.test(name)) return { listed: [], sources: [] };
  const { places, sources } = await feeds.places({ names }, signal);
  const isInState = (place: NamedPlace): boolean =>
    !state ||
    keyOf(place.name) === keyOf(words) ||
    (place.state ? place.state === state.code : reachesState(boxAt(place.points[0]), state));
  // Almost any word names some rock, so a name with no landform word or state counts only nearby.
  const isLikely = (place: NamedPlace): boolean =>
    namesLandform(words) || !!state || !!feeds.covers || !memory.near || milesFrom(memory.near, place) < NEARBY_MILES;
  const listed = places.filter((place) => isInState(place) && isLikely(place));
  // "Deception Creek" means the trailhead only if no creek has that name.
  const exact = listed.filter((place) => place.kind !== 'trailhead' && place.kind !== 'road');
  return { listed: exact.length > 0 ? exact : listed, sources };
}

/** Two agencies list one trailhead, and two states one peak. */
function distinct(places: NamedPlace[]): NamedPlace[] {
  return places.filter(
    (place, at) => !places.slice(0, at).some((other) => milesFrom(place.points[0], other) < SAME_PLACE_MILES),
  );
}

/**
 * Names the place so that looking the name up finds it again. A creek with no one point meant becomes an area, so that
 * a fire along any part of it is found.
 */
function toPlaceRef(place: NamedPlace, namesakes: Namesake[], whereabouts: Whereabouts): PlaceRef {
  const { points, state, credit } = place;
  const point = pointMeant(place, whereabouts);
  const box = (point ? [point] : points).map(boxAt).reduce(union);
  const hasNamesake = namesakes.some((other) => other !== place && (!state || !other.state || other.state === state));
  const needsArea = hasNamesake || (!!point && points.length > 1);
  const name = fullNameOf(place);
  return {
    name: needsArea
      ? withArea(name, box, state ? { name: state } : undefined)
      : [name, state].filter(Boolean).join(', '),
    box,
    ...(point && { point }),
    ...(credit && { credit }),
  };
}

/** The names for the hiker to choose from. Two namesakes near one town can be told apart only by coordinates. */
function choiceNames(places: PlaceRef[]): string[] {
  const at = ({ point, box }: PlaceRef): LonLat => point ?? centerOf(box);
  return places.map((place) =>
    places.some((other) => other !== place && other.name === place.name)
      ? `${splitState(place.name).name} at ${pointLocation(at(place))}`
      : place.name,
  );
}
