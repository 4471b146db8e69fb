// Loads a trail by its name, and cuts it to the section or miles that were named.

import { SourceError, sourceFailed, UserError, type Warning } from '../base/errors.ts';
import { problemsOf } from '../base/status.ts';
import { round } from '../base/text.ts';
import type { LonLat } from '../geo/box.ts';
import type { FoundTrail } from './lookup.ts';
import { chooseNamesake, type Lookup } from './lookup.ts';
import type { KnownTrail } from './trails/known-trail.ts';
import { knownTrail } from './trails/list.ts';
import { parseTrailRequest } from './trails/names/request.ts';
import { type NamedStretch, stretchesOf } from './trails/stretches.ts';
import type { Trail } from './trails/trail.ts';

export interface ChosenTrail extends FoundTrail {
  /** A name that finds the whole trail again. */
  key: string;
  /** As in "PCT mi 2410". */
  shortName: string;
  /** Set when the words named one mile: where it is, and what to call it. */
  spot?: { point: LonLat; name: string; mile: number };
  /** Set when only part of what was named is in the data. */
  warnings?: Warning[];
}

/** A section is only partly loaded if the line passes further than this from one of its ends. */
const LANDMARK_REACH_MILES = 2;
/** A mile this far past either end of the line still counts as on it. */
const MILE_SLACK = 0.5;
/** A state's sections end up to 30 miles past its border. */
const SECTION_SLACK_MILES = 30;

/** A trail, one of its sections or a range of miles. */
export async function findNamedTrail(words: string, lookup: Lookup): Promise<ChosenTrail> {
  const request = parseTrailRequest(words);
  // "AT MILE 5" names the AT in a script. In a conversation it may be copied from a text typed all in capitals.
  const name = request.trail ?? (lookup.conversation ? undefined : request.doubtfulTrail) ?? lookup.memory.trail;
  if (!name)
    throw new UserError('trail-needed', 'Which trail is that on?', {
      hint: 'Name it, as in "PCT mile 412" or "AT mile 412".',
    });
  const known = knownTrail(name);
  const stretches = known ? stretchesOf(known, request) : [];
  const stretch = stretches.length > 0 && !request.miles ? chooseNamesake(words, stretches, lookup) : undefined;
  const found = await lookup.feeds.trail(
    name,
    (namesakes) => chooseNamesake(name, namesakes, lookup),
    lookup.signal,
    lookup.memory.near,
  );
  const { trail: whole, sources, key = name } = found;
  const shortName = key.length <= 3 ? key.toUpperCase() : whole.name;
  const named = { key, shortName, sources, lacksItsMiles: found.lacksItsMiles };

  if (stretch) return { ...named, ...cutBetween(whole, stretch) };
  if (!request.miles) return { ...named, trail: whole };
  checkHasItsMiles(found);
  const [from, to = from] = request.miles.toSorted((a, b) => a - b);
  checkMiles(whole, from, to);
  checkMilesAreIn(stretches, whole, [from, to], known);
  if (to === from) {
    const spot = { point: whole.route.pointAt(whole.toMeasured(from)), name: `${shortName} mi ${from}`, mile: from };
    return { ...named, trail: whole, spot };
  }
  const first = from < whole.firstMile - MILE_SLACK ? Math.round(whole.firstMile) : from;
  const last = to > whole.lastMile + MILE_SLACK ? Math.round(whole.lastMile) : to;
  const trail = whole.cutByMiles(shortName, [first, last], [whole.toMeasured(from), whole.toMeasured(to)], first);
  const isCut = first !== from || last !== to;
  return { ...named, trail, warnings: isCut ? [onlyPartOf(`${shortName} mi ${from}-${to}`, trail)] : [] };
}

function onlyPartOf(asked: string, { firstMile, lastMile }: Trail): Warning {
  const miles = `${round(firstMile, 0)} to ${round(lastMile, 0)}`;
  return { code: 'coverage-edge', message: `Of ${asked}, the trail data holds only miles ${miles}.` };
}

function cutBetween(whole: Trail, { name, start, end }: NamedStretch): Pick<ChosenTrail, 'trail' | 'warnings'> {
  const ends = [start, end].map(({ point }) => whole.route.locate(point));
  const [from, to] = ends.map(({ mile }) => mile).sort((a, b) => a - b);
  if (to - from < LANDMARK_REACH_MILES) throw notLoaded(name, whole);
  const fallsShort = ends.some(
    ({ milesOff }, at) => milesOff > ([start, end][at].milesPastLine ?? LANDMARK_REACH_MILES),
  );
  const trail = whole.cut(fallsShort ? `Part of ${name}` : name, from, to);
  return { trail, warnings: fallsShort ? [onlyPartOf(name, trail)] : [] };
}

/** Guidebooks count from the start of a section, so "Section J mile 40" is not mile 40 of the trail. */
function checkMilesAreIn(
  stretches: NamedStretch[],
  whole: Trail,
  [from, to]: [number, number],
  known?: KnownTrail,
): void {
  const holds = ({ start, end }: NamedStretch): boolean => {
    const ends = [start, end].map(({ point }) => whole.toTrailMile(whole.route.locate(point).mile));
    return to >= Math.min(...ends) - SECTION_SLACK_MILES && from <= Math.max(...ends) + SECTION_SLACK_MILES;
  };
  if (stretches.length === 0 || stretches.some(holds)) return;
  const { name, start, end } = stretches[stretches.length - 1];
  throw new UserError('mile-out-of-range', `Mile ${from} is not in ${name}.`, {
    hint: `Counted from ${known?.count?.from ?? 'its start'}, it runs from mile ${start.mile} to ${end.mile}.`,
  });
}

/** Measured miles can be many miles from the official ones, and the fires would be those of another place. */
export function checkHasItsMiles({ lacksItsMiles, sources }: FoundTrail): void {
  if (lacksItsMiles)
    throw sourceFailed(
      `Official miles could not be loaded. ${problemsOf(sources)}`,
      'Give coordinates, a pass or a section.',
    );
}

export function checkMiles(trail: Trail, from: number, to: number): void {
  if (
    to >= trail.firstMile - MILE_SLACK &&
    from <= trail.lastMile + MILE_SLACK &&
    (from === to || (to > trail.firstMile && from < trail.lastMile))
  )
    return;
  throw new UserError('mile-out-of-range', `Mile ${from} is not on the line loaded for the ${trail.name}.`, {
    hint: `It runs from mile ${round(trail.firstMile, 0)} to ${round(trail.lastMile, 0)} (${trail.mileage} miles).`,
  });
}

function notLoaded(name: string, whole: Trail): SourceError {
  return new SourceError('no-coverage', `${name} is not in the trail data.`, {
    hint: `It holds only miles ${round(whole.firstMile, 0)} to ${round(whole.lastMile, 0)}.`,
  });
}

/** For looking up a place that was named together with a trail. */
export function besideTrail<T extends Lookup>(lookup: T, named?: ChosenTrail): T {
  return named ? { ...lookup, along: named.trail.route, memory: { ...lookup.memory, trail: named.key } } : lookup;
}
