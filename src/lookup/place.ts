import { UserError, type Warning } from '../errors.ts';
import { splitState } from '../feeds/namesakes.ts';
import { boxAt, type LonLat, overlaps } from '../geo/box.ts';
import { milesBetween } from '../geo/measure.ts';
import { type Coordinates, describePoint, findCoordinates } from '../places/coordinates.ts';
import { exactMatches, type GazetteerEntry, misspeltMatches } from '../places/gazetteer.ts';
import { landmarkMisspelt, landmarkNamed, landmarkShortened } from '../places/gazetteer-landmarks.ts';
import { readingsOf } from '../places/gazetteer-names.ts';
import { LANDMARKS, type Landmark } from '../places/pct.ts';
import { parseTrailRequest } from '../places/trail-name.ts';
import { wildPlacesMisspelt, wildPlacesNamed } from '../places/wild-places.ts';
import type { Subject } from '../store/layer.ts';
import { findFire, namesFire } from './fire.ts';
import { Ambiguous, type Lookup, NEARBY_MILES, quoted, settle } from './lookup.ts';
import { type ChosenTrail, findTrail } from './trail.ts';

export interface Place extends Subject {
  /** Set when the place is a trail, or a mile on one. */
  onTrail?: ChosenTrail;
  /** Set when it is not quite what was written. */
  warning?: Warning;
}

/** Landmarks are up to 130 trail miles apart, so this takes in the towns where hikers resupply. */
const TRAIL_TOWN_MILES = 45;
/** A city this large, and this many times the size of any namesake, is what its name means. */
const CITY_POPULATION = 50_000;
const CITY_DOMINANCE = 8;
const BESIDE_MILES = 15;
const SAME_SPOT_MILES = 2;
const KNOWN_POPULATION = 2000;
/** A hiker who names one of these means the landform, not a small town of that name far away. */
const LANDFORM =
  /\b(mount|mt|mountains?|mtn|peak|butte|ridge|pass|gap|lakes?|lk|creek|river|falls|canyon|valley|meadows?|forest)\b/i;
const SMALL_TOWN_POPULATION = 10_000;

/** A name, coordinates, a trail or section, or a trail mile. */
export async function findPlace(words: string, lookup: Lookup): Promise<Place> {
  const coordinates = findCoordinates(words);
  if (coordinates) return asReaderIfNear(atCoordinates(words, coordinates), lookup);
  if (parseTrailRequest(words).isCertain) return asReaderIfNear(alongTrail(await findTrail(words, lookup)), lookup);

  // "Angel Fire" is a town.
  const known =
    spelledRight(words, lookup) ?? (namesFire(words) ? await findFire(words, lookup) : misspelt(words, lookup));
  if (known) return known;
  // Only now, because "Indian Trail, NC" is a town.
  if (/\S\s+(trail|loop)$/i.test(splitState(words).name)) return alongTrail(await findTrail(words, lookup));

  const { feeds, signal } = lookup;
  const geocoded = (await feeds.geocode?.(words, signal)) ?? [];
  if (geocoded.length > 0) return settle(words, geocoded, lookup);
  const towns = [exactMatches(words), misspeltMatches(words)].find((entries) => entries.length > 0) ?? [];
  if (towns.length > 1)
    throw new Ambiguous(
      words,
      towns.slice(0, 3).map(({ name }) => name),
    );
  const except = towns[0] ? `, except the town of ${towns[0].name}` : '';
  throw new UserError('place-not-found', `I do not know a place called ${quoted(words)}${except}.`, {
    hint: `${towns[0] ? 'Add its state if you mean that. Or give' : 'Try a town and its state,'} coordinates such as 47.43,-121.41, a PCT section, or a PCT mile.${feeds.geocode ? '' : ' RIDGETEXT_GEOCODER=nominatim adds lakes and peaks.'}`,
  });
}

/** Coordinates or a mile are where the reader stands, unless we know that they stand elsewhere. */
function asReaderIfNear(place: Place, { memory: { position } }: Lookup): Place {
  const isElsewhere = position && place.point && milesBetween(position.point, place.point) > SAME_SPOT_MILES;
  return isElsewhere ? { ...place, isReader: false } : place;
}

/** Whether a bare word is surely a place. Many everyday words are also the names of hamlets. */
export function isWellKnown(words: string): boolean {
  const isKnown = (entry: GazetteerEntry): boolean => entry.population >= KNOWN_POPULATION || isTrailTown(entry);
  return (
    !!landmarkNamed(words) ||
    wildPlacesNamed(words).length > 0 ||
    (words.length > 3 && exactMatches(words).some(isKnown))
  );
}

function spelledRight(words: string, lookup: Lookup): Place | undefined {
  const landmark = landmarkNamed(words);
  if (landmark) return atLandmark(landmark);
  const entries = exactMatches(words);
  const wild = wildPlacesNamed(words);
  // "Mount Shasta, CA" is the town, and so is "Rainier" to someone beside it.
  const isTown = entries.some(
    (entry) => namesStateOf(words, entry) || (!LANDFORM.test(words) && isBeside(entry, lookup)),
  );
  if (wild.length > 0 && !isTown) return settle(words, wild, lookup);
  const shortened = landmarkShortened(words);
  if (!shortened) return chooseEntry(words, entries, lookup);

  const pass = atLandmark(shortened);
  if (readingsOf(words).some(({ region }) => region)) return chooseEntry(words, entries, lookup) ?? pass;
  if (entries.length === 0) return isIndicated(shortened.point, lookup) ? pass : undefined;
  // "Snoqualmie" is both a pass and the town below it, and "Stevens" also a village in Pennsylvania.
  return settle(words, [pass, ...likeliestFirst(entries, lookup).map(atEntry)], lookup);
}

function misspelt(words: string, lookup: Lookup): Place | undefined {
  const landmark = landmarkMisspelt(words);
  if (landmark) return atLandmark(landmark);
  // A name that was spelled right, but doubted, is no slip for another.
  if (exactMatches(words).length > 0) return undefined;
  const wild = wildPlacesMisspelt(words);
  return wild.length > 0 ? settle(words, wild, lookup) : chooseEntry(words, misspeltMatches(words), lookup);
}

function chooseEntry(words: string, entries: GazetteerEntry[], lookup: Lookup): Place | undefined {
  if (entries.length === 0) return undefined;
  // Even beside the hamlet of Washington, CA, "Washington" is the state.
  if (entries[0].kind !== 'town') return atEntry(entries[0]);
  const indicated = entries.filter(({ point }) => isIndicated(point, lookup));
  // Nor does someone whose position we know mean a hamlet three states away.
  const isLandform = LANDFORM.test(words);
  const isMeant = (town: GazetteerEntry): boolean =>
    town.population >= (isLandform ? SMALL_TOWN_POPULATION : KNOWN_POPULATION) ||
    isTrailTown(town) ||
    namesStateOf(words, town);
  if ((isLandform || lookup.memory.position) && indicated.length === 0 && !entries.some(isMeant)) return undefined;
  const towns = likeliestFirst(indicated.length > 0 ? indicated : entries, lookup);
  return atEntry(obviousTown(towns) ?? settle(words, towns, lookup));
}

function obviousTown(towns: GazetteerEntry[]): GazetteerEntry | undefined {
  // Within one state only the largest namesake has no county in its name, and that name must find it.
  const plain = towns.filter(({ name }) => !name.includes('('));
  if (plain.length === 1 && towns.every(({ name }) => name.endsWith(plain[0].name.slice(-4)))) return plain[0];

  // A namesake beside the trail sorts first, so no distant city is chosen over it.
  const [first, ...others] = towns;
  const isDwarfed = (town: GazetteerEntry): boolean => town.population * CITY_DOMINANCE <= first.population;
  return first.population >= CITY_POPULATION && others.every(isDwarfed) ? first : undefined;
}

/** Whether the data in use, or the conversation, is about somewhere near the point. */
function isIndicated(point: LonLat, { feeds: { covers }, memory: { near } }: Lookup): boolean {
  return Boolean((covers && overlaps(covers, boxAt(point))) || (near && milesBetween(near, point) < NEARBY_MILES));
}

function isBeside({ point }: GazetteerEntry, { memory: { near } }: Lookup): boolean {
  return !!near && milesBetween(near, point) < BESIDE_MILES;
}

function namesStateOf(words: string, { name }: GazetteerEntry): boolean {
  return readingsOf(words).some(({ region }) => region && name.endsWith(`, ${region}`));
}

function isTrailTown({ point }: GazetteerEntry): boolean {
  return LANDMARKS.some((landmark) => milesBetween(landmark.point, point) < TRAIL_TOWN_MILES);
}

/** Those near the conversation, then those near the trail, then the largest. */
function likeliestFirst(towns: GazetteerEntry[], lookup: Lookup): GazetteerEntry[] {
  return towns
    .map((town) => ({ town, rank: 2 * Number(isIndicated(town.point, lookup)) + Number(isTrailTown(town)) }))
    .sort((a, b) => b.rank - a.rank || b.town.population - a.town.population)
    .map(({ town }) => town);
}

function atCoordinates(words: string, { point, assumed }: Coordinates): Place {
  const name = describePoint(point);
  const warning = assumed && { code: 'position-assumed', message: `Read ${quoted(words)} as ${name}.` };
  return { ...atPoint(name, point), isReader: true, warning };
}

function atLandmark({ name, point }: Landmark): Place {
  return atPoint(name, point);
}

function atEntry({ name, kind, point, box }: GazetteerEntry): Place {
  return kind === 'town' ? atPoint(name, point) : { name, box };
}

export function alongTrail(onTrail: ChosenTrail): Place {
  const { trail, spot } = onTrail;
  return spot
    ? { ...atPoint(spot.name, spot.point), isReader: true, onTrail }
    : { name: trail.name, box: trail.route.box, onTrail };
}

function atPoint(name: string, point: LonLat): Place {
  return { name, point, box: boxAt(point) };
}

/** The part of a place that is stored with a layer. */
export function subjectOf({ onTrail: _, warning: __, ...subject }: Place): Subject {
  return subject;
}
