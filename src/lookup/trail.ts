import { SourceError, sourceFailed, UserError } from '../errors.ts';
import type { FoundTrail } from '../feeds/feeds.ts';
import { type Box, boxAt, type LonLat, union } from '../geo/box.ts';
import { type Landmark, PCT_STATES, SECTIONS, type Section, sectionName } from '../places/pct.ts';
import type { Trail } from '../places/trail.ts';
import { parseTrailRequest, type TrailRequest } from '../places/trail-name.ts';
import { problemsOf } from '../status.ts';
import { round } from '../text.ts';
import { type Lookup, settle } from './lookup.ts';

export interface ChosenTrail extends FoundTrail {
  /** A name that finds the whole trail again. */
  key: string;
  /** Set when the words named one mile: where it is, and what to call it. */
  spot?: { point: LonLat; name: string; mile: number };
}

/** A line that passes no nearer than this to a section's end does not reach it. */
const LANDMARK_REACH_MILES = 2;

/** A trail, a section of the PCT or a range of miles. */
export async function findTrail(words: string, lookup: Lookup): Promise<ChosenTrail> {
  const request = parseTrailRequest(words);
  const name = request.trail ?? lookup.memory.trail;
  if (!name) throw new UserError('trail-needed', 'Which trail is that on?', { hint: 'Name it, as in "PCT mile 412".' });
  const stretch = name === 'pct' && !request.miles ? pctStretch(words, request, lookup) : undefined;
  const found = await lookup.feeds.trail(name, (namesakes) => settle(name, namesakes, lookup), lookup.signal);
  const { trail: whole, sources, key = name } = found;
  const shortName = key.length <= 3 ? key.toUpperCase() : whole.name;

  if (stretch) return { key, sources, trail: cutBetween(whole, stretch) };
  if (!request.miles) return { key, sources, trail: whole };
  // Measured miles can be many miles from the official ones, and the fires would be those of another place.
  if (found.lacksItsMiles)
    throw sourceFailed(
      `Official miles could not be loaded. ${problemsOf(sources)}`,
      'Give coordinates, a pass or a section.',
    );
  const [from, to] = request.miles.toSorted((a, b) => a - b);
  checkMiles(whole, from, to ?? from);
  if (to === undefined || to === from) {
    const spot = { point: whole.route.pointAt(whole.toMeasured(from)), name: `${shortName} mi ${from}`, mile: from };
    return { key, sources, trail: whole, spot };
  }
  return {
    key,
    sources,
    trail: whole.cut(`${shortName} mi ${from}-${to}`, whole.toMeasured(from), whole.toMeasured(to), from),
  };
}

interface Stretch {
  name: string;
  start: Landmark;
  end: Landmark;
}

function pctStretch(words: string, { state, letter }: TrailRequest, lookup: Lookup): Stretch | undefined {
  const inState = SECTIONS.filter((section) => !state || section.state === state);
  if (!letter)
    return state && { name: `PCT ${PCT_STATES[state]}`, start: inState[0].start, end: inState[inState.length - 1].end };
  const describe = (section: Section): Stretch & { box: Box } => ({
    ...section,
    name: sectionName(section),
    box: union(boxAt(section.start.point), boxAt(section.end.point)),
  });
  const candidates = inState.filter((section) => section.letter === letter).map(describe);
  if (candidates.length > 0) return settle(words, candidates, lookup);
  throw new UserError(
    'trail-not-found',
    `The PCT has no Section ${letter}${state ? ` in ${PCT_STATES[state]}` : ''}.`,
    {
      hint: 'California has sections A to R, Oregon B to G, and Washington H to L.',
    },
  );
}

function cutBetween(whole: Trail, { name, start, end }: Stretch): Trail {
  const ends = [start, end].map(({ point }) => whole.route.locate(point));
  const [from, to] = ends.map(({ mile }) => mile).sort((a, b) => a - b);
  if (to - from < LANDMARK_REACH_MILES) throw notLoaded(name, whole);
  // The centerline stops at the border, short of Manning Park.
  const fallsShort = ends.some(
    ({ milesOff }, at) => milesOff > LANDMARK_REACH_MILES * (at === 1 && end.name === 'Manning Park' ? 4 : 1),
  );
  return whole.cut(fallsShort ? `Part of ${name}` : name, from, to);
}

function checkMiles(trail: Trail, from: number, to: number): void {
  if (
    to >= trail.firstMile - 0.5 &&
    from <= trail.lastMile + 0.5 &&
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
