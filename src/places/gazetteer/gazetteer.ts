// The towns, states and mountain ranges of the US and Canada, offline.
import { type Box, centerOf, overlaps, turnsToward } from '../../geo/box.ts';
import { milesPerDegree } from '../../geo/measure.ts';
import { closestSpellings, keyOf, type Spelling, spellingsOf } from './spelling.ts';
import {
  entryAt,
  type GazetteerEntry,
  type GazetteerRow,
  regionAt,
  statesAndRanges,
  townPoints,
  townsFiledUnder,
} from './table.ts';

export type { GazetteerEntry };

const ALIASES = new Map(
  Object.entries({
    adirondacks: 'Adirondack Mountains',
    appalachians: 'Appalachian Mountains',
    bitterroots: 'Bitterroot Range',
    cascademountains: 'Cascades',
    cascaderange: 'Cascades',
    chugach: 'Chugach Mountains',
    coastrange: 'Coast Ranges',
    highsierra: 'Sierra Nevada',
    klamaths: 'Klamath Mountains',
    la: 'Los Angeles CA',
    newfoundland: 'Newfoundland and Labrador',
    newyorkcity: 'New York NY',
    newyorkstate: 'New York',
    northcascades: 'Cascades',
    nyc: 'New York NY',
    oregoncascades: 'Cascades',
    ouachitas: 'Ouachita Mountains',
    rockies: 'Rocky Mountains',
    sf: 'San Francisco CA',
    sierra: 'Sierra Nevada',
    sierranevadamountains: 'Sierra Nevada',
    sierras: 'Sierra Nevada',
    wasatch: 'Wasatch Range',
    wasatchmountains: 'Wasatch Range',
    washingtoncascades: 'Cascades',
    washingtonstate: 'Washington',
  }),
);

/** Each is a town somewhere, but in a hiker's text it is one only with its state. */
const EVERYDAY_WORDS = new Set(
  `beach bridge camp canyon center creek day falls fire forest gap help here highway hill home junction lake lodge
  meadow mountain north park peak ridge river road south spring start summit today town trail valley west east`.split(
    /\s+/,
  ),
);
/** These name a state only in capitals. "ME" never does: "FIRES NEAR ME" is not about Maine. */
const WORDLIKE_CODES = /^(al|hi|id|in|ma|mi|mt|oh|ok|on|or|pa)$/;

/** A misspelling shorter than this must match a state or a city: many English words are one letter from a village. */
const DISTINCTIVE_LETTERS = 9;
const CITY_POPULATION = 25_000;
const CITY_LETTERS = 7;

/** What the words could name: states and ranges, then towns, largest first. A state in the words limits the search. */
export function exactMatches(words: string): GazetteerEntry[] {
  const key = keyOf(words);
  const alias = ALIASES.get(key);
  if (alias) return exactMatches(alias);
  if (key.length === 2 || /^\W*mt\W*$/i.test(words)) return stateWithCode(words);
  return firstFound(words, (spelling) => {
    const rows = rowsByKey(spelling).get(spelling.key) ?? [];
    return rows.length > 0 ? rows : rangesWithin(spelling);
  });
}

/** "Cascades WA" is the range, since some of it is in that state. */
function rangesWithin({ key, region }: Spelling): GazetteerRow[] {
  if (!region) return [];
  const [state] = statesAndRanges().filter(({ offset }) => regionAt(offset) === region);
  return statesAndRanges().filter(({ name, offset }) => {
    if (name !== ALIASES.get(key) && keyOf(name) !== key) return false;
    const { kind, box } = entryAt(offset);
    return kind === 'range' && overlaps(box, entryAt(state.offset).box);
  });
}

export function misspeltMatches(words: string): GazetteerEntry[] {
  return firstFound(words, (spelling) => {
    const { key, region } = spelling;
    const closest = closestSpellings(key, rowsFor(spelling), (row) => keysOf(row)[0]);
    return region || closest.some((row) => isLikelySlip(key, row)) ? closest : [];
  });
}

function isLikelySlip(key: string, row: GazetteerRow): boolean {
  const { kind, population } = entryAt(row.offset);
  if (kind !== 'town') return true;
  const [known] = keysOf(row);
  // "Frontiers" and "marathons" are plurals, not slips.
  if (key === `${known}s`) return false;
  return (
    key.length >= DISTINCTIVE_LETTERS ||
    (population >= CITY_POPULATION && known.length >= CITY_LETTERS && !isOneLetterChanged(key, known))
  );
}

/** The edit that most often makes another word: "pottage" for Portage. */
function isOneLetterChanged(key: string, known: string): boolean {
  return key.length === known.length && [...key].filter((letter, at) => letter !== known[at]).length === 1;
}

function firstFound(words: string, find: (spelling: Spelling) => GazetteerRow[]): GazetteerEntry[] {
  for (const spelling of spellingsOf(words)) {
    if (!spelling.region && EVERYDAY_WORDS.has(spelling.key)) continue;
    const found = find(spelling).map(({ offset }) => entryAt(offset));
    if (found.length > 0) {
      return found.sort((a, b) => Number(a.kind === 'town') - Number(b.kind === 'town') || b.population - a.population);
    }
  }
  return [];
}

function rowsFor({ key, region }: Spelling): GazetteerRow[] {
  const towns = townsFiledUnder(key.charAt(0), region);
  return region ? towns : [...statesAndRanges(), ...towns];
}

const indexes = new Map<string, Map<string, GazetteerRow[]>>();

/** Made once for each initial and state, since the grammar asks about every run of words in a text. */
function rowsByKey(spelling: Spelling): Map<string, GazetteerRow[]> {
  const shelf = `${/^[a-z0-9]/.exec(spelling.key) ?? ''} ${spelling.region ?? ''}`;
  let index = indexes.get(shelf);
  if (!index) {
    index = new Map();
    for (const row of rowsFor(spelling))
      for (const key of keysOf(row)) index.set(key, [...(index.get(key) ?? []), row]);
    indexes.set(shelf, index);
  }
  return index;
}

/** "Paradise (Mono Co.)" answers to its name with or without the county. */
function keysOf({ name }: GazetteerRow): string[] {
  return name.endsWith(')') ? [keyOf(name.slice(0, name.indexOf('('))), keyOf(name)] : [keyOf(name)];
}

function stateWithCode(words: string): GazetteerEntry[] {
  const code = words.replace(/\W/g, '');
  if (/^me$/i.test(code) || (WORDLIKE_CODES.test(code.toLowerCase()) && code !== code.toUpperCase())) return [];
  return statesAndRanges()
    .filter(({ offset }) => code && regionAt(offset) === code.toUpperCase())
    .map(({ offset }) => entryAt(offset));
}

/** `townsNear` measures on a flat earth, so it also keeps towns up to this many times as far as the last wanted. */
const FLAT_EARTH_SLACK = 1.25;

/** Every town in the box, and at least the `count` nearest to it, in no order. */
export function townsNear(box: Box, count: number): GazetteerEntry[] {
  const { offsets, lons, lats } = townPoints();
  const [west, south, east, north] = box;
  const [middle] = centerOf(box);
  const miles = new Float64Array(offsets.length);
  const [southScale, northScale] = [milesPerDegree(south), milesPerDegree(north)];
  for (let at = 0; at < miles.length; at++) {
    const lon = lons[at] + turnsToward(lons[at], middle);
    const lat = lats[at];
    const scale = lat < south ? southScale : lat > north ? northScale : milesPerDegree(lat);
    const across = Math.max(west - lon, 0, lon - east) * scale.x;
    const up = Math.max(south - lat, 0, lat - north) * scale.y;
    miles[at] = Math.sqrt(across * across + up * up);
  }
  const reach = count > 0 ? miles.toSorted()[Math.min(count, miles.length) - 1] * FLAT_EARTH_SLACK : 0;
  return offsets.filter((_, at) => miles[at] <= reach).map(entryAt);
}
