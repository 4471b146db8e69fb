// Names that are known offline, and which of several namesakes a hiker means.
import { Ambiguous, UserError } from '../base/errors.ts';
import type { SourceReport } from '../base/status.ts';
import { quoted } from '../base/text.ts';
import type { PlaceRef } from '../engine/store/layer.ts';
import { boxAt, type LonLat, overlaps } from '../geo/box.ts';
import { milesBetween } from '../geo/measure.ts';
import { exactMatches, type GazetteerEntry, misspeltMatches } from './gazetteer/gazetteer.ts';
import { landmarkMisspelt, landmarkNamed, landmarkShortened } from './gazetteer/landmarks.ts';
import { parksAndPeaksMisspelt, parksAndPeaksNamed } from './gazetteer/parks-and-peaks.ts';
import { spellingsOf } from './gazetteer/spelling.ts';
import { chooseNamesake, type Lookup, NEARBY_MILES } from './lookup.ts';
import { FEATURE_WORD } from './named-place.ts';
import { splitState } from './states.ts';
import type { Landmark } from './trails/known-trail.ts';
import { LANDMARKS } from './trails/list.ts';

/** A town this near a landmark is a trail town. It is wide because landmarks are up to 130 trail miles apart. */
const TRAIL_TOWN_MILES = 45;
/** A city this large, and this many times the size of any namesake, is what its name means. */
const CITY_POPULATION = 50_000;
const CITY_DOMINANCE = 8;
/** Someone this near a town means that town by its name, however small it is. */
export const BESIDE_MILES = 15;
/** A smaller town is a hamlet, whose name alone is weak evidence that it is meant. */
export const KNOWN_POPULATION = 2000;
/** A hiker who names one of these means the landform, not a small town of that name far away. */
const LANDFORM =
  /\b(mount|mt|mountains?|mtn|peak|butte|ridge|pass|gap|lakes?|lk|creek|river|falls|canyon|valley|meadows?|forest)\b/i;
/** A town this large is meant by its name, even if a lake or a peak shares that name. */
export const SMALL_TOWN_POPULATION = 10_000;

/** Whether a bare word is surely a place. Many everyday words are also the names of hamlets. */
export function isWellKnown(words: string): boolean {
  const isKnown = (entry: GazetteerEntry): boolean => entry.population >= KNOWN_POPULATION || isTrailTown(entry);
  return (
    !!landmarkNamed(words) ||
    parksAndPeaksNamed(words).length > 0 ||
    (words.length > 3 && exactMatches(words).some(isKnown))
  );
}

export function findKnown(words: string, lookup: Lookup): PlaceRef | undefined {
  return findKnownExactly(words, lookup) ?? findKnownMisspelt(words, lookup);
}

export function findKnownExactly(words: string, lookup: Lookup): PlaceRef | undefined {
  const landmark = landmarkNamed(words);
  if (landmark) return atLandmark(landmark);
  const entries = exactMatches(words);
  const wild = parksAndPeaksNamed(words);
  // "Mount Shasta, CA" is the town, and so is "Rainier" to someone beside it.
  const isTown = entries.some(
    (entry) => namesStateOf(words, entry) || (!LANDFORM.test(words) && isBeside(entry, lookup)),
  );
  if (wild.length > 0 && !isTown) return chooseNamesake(words, wild, lookup);
  const shortened = landmarkShortened(words);
  if (!shortened) return chooseEntry(words, entries, lookup);

  const pass = atLandmark(shortened);
  if (spellingsOf(words).some(({ region }) => region)) return chooseEntry(words, entries, lookup) ?? pass;
  if (entries.length === 0) return isInAreaOfInterest(shortened.point, lookup) ? pass : undefined;
  // "Snoqualmie" is both a pass and the town below it, and "Stevens" also a village in Pennsylvania.
  return chooseNamesake(words, [pass, ...likeliestFirst(entries, lookup).map(atEntry)], lookup);
}

function findKnownMisspelt(words: string, lookup: Lookup): PlaceRef | undefined {
  const landmark = landmarkMisspelt(words);
  if (landmark) return atLandmark(landmark);
  // An exact match that was rejected as unlikely must not be retried as a misspelling of another name.
  if (exactMatches(words).length > 0) return undefined;
  const wild = parksAndPeaksMisspelt(words);
  return wild.length > 0 ? chooseNamesake(words, wild, lookup) : chooseEntry(words, misspeltMatches(words), lookup);
}

export function namesLandform(words: string): boolean {
  return splitState(words)
    .name.replace(/trail head/i, 'trailhead')
    .split(/[\s.]+/)
    .some((word) => FEATURE_WORD.test(word));
}

/** Every offline place with exactly this name. */
export function knownNamesakes(words: string): PlaceRef[] {
  const landmark = landmarkNamed(words);
  if (landmark) return [atLandmark(landmark)];
  return [...parksAndPeaksNamed(words), ...exactMatches(words).map(atEntry)];
}

/** The error names any town that matched, but was rejected as unlikely. */
export function notFound(words: string, { feeds }: Lookup, unasked: SourceReport[]): UserError {
  const towns = [exactMatches(words), misspeltMatches(words)].find((entries) => entries.length > 0) ?? [];
  if (towns.length > 1)
    return new Ambiguous(
      words,
      towns.slice(0, 3).map(({ name }) => name),
    );
  const except = towns[0] ? `, except the town of ${towns[0].name}` : '';
  const gap = unasked.length > 0 && namesLandform(words) ? ' Lakes, peaks and trailheads could not be looked up.' : '';
  return new UserError('place-not-found', `I do not know a place called ${quoted(words)}${except}.${gap}`, {
    hint: `${towns[0] ? 'Add its state if you mean that. Or give' : 'Try a town and its state,'} coordinates such as 47.43,-121.41, a PCT section, or a PCT mile.`,
    operatorHint: feeds.geocode ? undefined : "RIDGETEXT_GEOCODER=nominatim adds OpenStreetMap's names.",
  });
}

function chooseEntry(words: string, entries: GazetteerEntry[], lookup: Lookup): PlaceRef | undefined {
  if (entries.length === 0) return undefined;
  // Even beside the hamlet of Washington, CA, "Washington" is the state.
  if (entries[0].kind !== 'town') return atEntry(entries[0]);
  const indicated = entries.filter(({ point }) => isInAreaOfInterest(point, lookup));
  const isLandform = LANDFORM.test(words);
  const isMeant = (town: GazetteerEntry): boolean =>
    town.population >= (isLandform ? SMALL_TOWN_POPULATION : KNOWN_POPULATION) ||
    isTrailTown(town) ||
    namesStateOf(words, town);
  // Someone whose position we know does not mean a hamlet three states away, either.
  if ((isLandform || lookup.memory.position) && indicated.length === 0 && !entries.some(isMeant)) return undefined;
  const towns = likeliestFirst(indicated.length > 0 ? indicated : entries, lookup);
  return atEntry(obviousTown(towns) ?? chooseNamesake(words, towns, lookup));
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
function isInAreaOfInterest(point: LonLat, { feeds: { covers }, memory: { near } }: Lookup): boolean {
  return Boolean((covers && overlaps(covers, boxAt(point))) || (near && milesBetween(near, point) < NEARBY_MILES));
}

function isBeside({ point }: GazetteerEntry, { memory: { near } }: Lookup): boolean {
  return !!near && milesBetween(near, point) < BESIDE_MILES;
}

function namesStateOf(words: string, { name }: GazetteerEntry): boolean {
  return spellingsOf(words).some(({ region }) => region && name.endsWith(`, ${region}`));
}

function isTrailTown({ point }: GazetteerEntry): boolean {
  return LANDMARKS.some((landmark) => milesBetween(landmark.point, point) < TRAIL_TOWN_MILES);
}

/** Those near the conversation, then those near the trail, then the largest. */
function likeliestFirst(towns: GazetteerEntry[], lookup: Lookup): GazetteerEntry[] {
  return towns
    .map((town) => ({ town, rank: 2 * Number(isInAreaOfInterest(town.point, lookup)) + Number(isTrailTown(town)) }))
    .sort((a, b) => b.rank - a.rank || b.town.population - a.town.population)
    .map(({ town }) => town);
}

function atLandmark({ name, point }: Landmark): PlaceRef {
  return atPoint(name, point);
}

function atEntry({ name, kind, point, box }: GazetteerEntry): PlaceRef {
  return kind === 'town' ? atPoint(name, point) : { name, box };
}

export function atPoint(name: string, point: LonLat): PlaceRef & { point: LonLat } {
  return { name, point, box: boxAt(point) };
}
