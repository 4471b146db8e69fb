// Cuts a trail at its nearest points to two places.
import { Ambiguous, NamedError, UserError, type Warning } from '../base/errors.ts';
import { quoted, round } from '../base/text.ts';
import type { PlaceRef } from '../engine/store/layer.ts';
import { describePoint, findCoordinates } from './coordinates/coordinates.ts';
import { findByName } from './find-named.ts';
import { landmarkShortened } from './gazetteer/landmarks.ts';
import { atPoint, knownNamesakes, namesLandform } from './known-places.ts';
import type { Lookup } from './lookup.ts';
import { besideTrail, type ChosenTrail, checkHasItsMiles, checkMiles } from './named-trail.ts';
import type { Between } from './trails/names/between.ts';
import { findTrailMile } from './trails/names/mile.ts';
import type { Trail } from './trails/trail.ts';

interface End {
  name: string;
  /** Measured along the line, not an official mile. */
  mile: number;
  warnings: Warning[];
}

/** An end further than this from the trail is refused: its nearest point says little of where hikers get on. */
const REACH_MILES = 15;
/** An end further than this from the trail gets a warning that it was moved. */
const TRAILSIDE_MILES = 2;
/** Ends closer than this count as one point, and are refused. */
const SHORTEST_MILES = 0.1;
const HINT = 'Name a pass, town or trailhead by the trail, or give a trail mile or coordinates.';

export async function cutBetweenPlaces(whole: ChosenTrail, between: Between, lookup: Lookup): Promise<ChosenTrail> {
  // Where the hiker is plays no part, so that a watch finds the same stretch each time.
  const beside = besideTrail({ ...lookup, memory: {} }, whole);
  const endOf = (ends: string[], at: number): Promise<End> =>
    findEnd(ends[at], whole, beside).catch((error) => {
      if (!(error instanceof Ambiguous)) throw error;
      const offers = (error.candidates ?? []).map((name) => `${between.trail} ${ends.with(at, name).join(' to ')}`);
      throw new Ambiguous(between.words, offers);
    });
  const errors: NamedError[] = [];
  for (const ends of between.readings) {
    try {
      return cutAt(whole, [await endOf(ends, 0), await endOf(ends, 1)]);
    } catch (error) {
      if (!(error instanceof NamedError)) throw error;
      errors.push(error);
    }
  }
  throw errors.find(({ code }) => code !== 'place-not-found') ?? errors[0];
}

function cutAt({ trail: whole, key, shortName, sources }: ChosenTrail, ends: End[]): ChosenTrail {
  const [from, to] = ends.toSorted((a, b) => a.mile - b.mile);
  if (to.mile - from.mile < SHORTEST_MILES)
    throw new UserError('place-not-found', `${from.name} and ${to.name} are at the same point of the ${whole.name}.`, {
      hint: 'Name two places further apart, or ask about one of them.',
    });
  const warnings = [...from.warnings, ...to.warnings];
  // A stretch cannot run through mile 0, and the long way round alone could miss a fire on the way that is meant.
  if (whole.isLoop && to.mile - from.mile > whole.route.miles / 2) {
    const message = `The ${whole.name} is a loop, so both ways between ${from.name} and ${to.name} were taken.`;
    return { key, shortName, sources, trail: whole, warnings: [...warnings, { code: 'position-assumed', message }] };
  }
  const trail = whole.cut(`${shortName} ${from.name} to ${to.name}`, from.mile, to.mile, whole.toTrailMile(from.mile));
  return { key, shortName, sources, trail, warnings };
}

async function findEnd(words: string, whole: ChosenTrail, lookup: Lookup): Promise<End> {
  const { trail } = whole;
  const [mile] = findTrailMile(/^[\d.,]+$/.test(words) ? `mile ${words}` : words)?.miles ?? [];
  if (mile !== undefined) {
    checkHasItsMiles(whole);
    checkMiles(trail, mile, mile);
    return { name: `mi ${mile}`, mile: trail.toMeasured(mile), warnings: [] };
  }
  const { name, point, warning } = await findEndPlace(words.replace(/^the /i, ''), trail, lookup);
  if (!point) throw new UserError('place-not-found', `${name} is an area, not a point on the trail.`, { hint: HINT });
  const nearest = trail.route.locate(point);
  const off = `${name} is ${round(nearest.milesOff, 0)} mi from the line loaded for the ${trail.name}`;
  if (nearest.milesOff > REACH_MILES)
    throw new UserError('place-not-found', `${off}.`, {
      hint: `${HINT} It runs from mile ${round(trail.firstMile, 0)} to ${round(trail.lastMile, 0)}.`,
    });
  const message = `${off}. Took ${quoted(words)} for its nearest point, mile ${round(trail.toTrailMile(nearest.mile), 1)}.`;
  const moved = nearest.milesOff > TRAILSIDE_MILES ? { code: 'position-assumed', message } : undefined;
  return { name, mile: nearest.mile, warnings: [warning, moved].flatMap((each) => each ?? []) };
}

/** Beside the trail, "Stevens" is the pass, and a hamlet beats the city of its name. */
async function findEndPlace(
  words: string,
  { route }: Trail,
  lookup: Lookup,
): Promise<PlaceRef & { warning?: Warning }> {
  const typed = findCoordinates(words)?.point;
  if (typed) return atPoint(describePoint(typed), typed);
  const pass = landmarkShortened(words);
  if (pass && route.locateWithin(pass.point, REACH_MILES)) return atPoint(pass.name, pass.point);
  const isInReach = ({ point }: PlaceRef): boolean => !!point && !!route.locateWithin(point, REACH_MILES);
  const towns = knownNamesakes(words).filter(isInReach);
  if (towns.length === 1 && !namesLandform(words)) return towns[0];
  const found = await findByName(words, lookup).catch((error) => {
    const isFar = (name: string): boolean => knownNamesakes(name).length > 0 && !knownNamesakes(name).some(isInReach);
    if (!(error instanceof Ambiguous && error.candidates?.every(isFar))) throw error;
    throw new UserError('place-not-found', `I know no place called ${quoted(words)} by the trail.`, { hint: HINT });
  });
  return towns.length === 1 && !isInReach(found) ? towns[0] : found;
}
