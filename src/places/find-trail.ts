import { Ambiguous, ignoreNamed, NamedError } from '../base/errors.ts';
import { hasFailed, type SourceReport } from '../base/status.ts';
import type { LonLat } from '../geo/box.ts';
import { cutBetweenPlaces } from './between-places.ts';
import type { Lookup } from './lookup.ts';
import { type ChosenTrail, findNamedTrail } from './named-trail.ts';
import { parseBetween } from './trails/names/between.ts';

export { besideTrail, type ChosenTrail } from './named-trail.ts';

/** How near a point must be to count as on a trail that the hiker has named, and on one that they have not. */
const ON_NAMED_TRAIL_MILES = 5;
const ON_UNNAMED_TRAIL_MILES = 1.5;

/** A trail, one of its sections, a range of its miles or the stretch between two places. */
export async function findTrail(words: string, lookup: Lookup): Promise<ChosenTrail> {
  const between = parseBetween(words);
  const asOneName = (): Promise<ChosenTrail> => findNamedTrail(words, lookup);
  if (!between) return asOneName();
  try {
    return await cutBetweenPlaces(await findNamedTrail(between.trail, lookup), between, lookup);
  } catch (error) {
    if (!(error instanceof NamedError)) throw error;
    // The words may be a trail's own name, as in "Trail from Sea to Sky".
    const named = await asOneName().catch((other) =>
      other instanceof Ambiguous ? Promise.reject(other) : ignoreNamed(other),
    );
    if (named) return named;
    throw error;
  }
}

/** Why the hiker's own trail cannot be loaded, if it cannot. `trailUnder` passes over such a trail in silence. */
export async function faultOfOwnTrail(lookup: Lookup): Promise<SourceReport | undefined> {
  const name = lookup.memory.position?.trail ?? lookup.memory.trail;
  try {
    if (name) await findTrail(name, lookup);
    return undefined;
  } catch (error) {
    if (!(error instanceof NamedError)) throw error;
    return { name: 'Trail', status: 'unavailable', asOf: null, problem: error.message };
  }
}

/** The trail that a point is on, when the text names none. One never named is skipped if it did not load whole. */
export async function trailUnder(
  point: LonLat,
  lookup: Lookup,
  namedTrailMiles = ON_NAMED_TRAIL_MILES,
): Promise<ChosenTrail | undefined> {
  const { position, trail: spokenOf } = lookup.memory;
  const named = [position?.trail, spokenOf].filter((name) => name !== undefined);
  for (const name of new Set([...named, ...(await lookup.feeds.trailsNear(point))])) {
    const chosen = await findTrail(name, lookup).catch(ignoreNamed);
    const isNamed = named.includes(name);
    const reach = isNamed ? namedTrailMiles : ON_UNNAMED_TRAIL_MILES;
    if (chosen?.trail.route.locateWithin(point, reach) && (isNamed || !chosen.sources.some(hasFailed))) return chosen;
  }
  return undefined;
}
