import { Ambiguous, ignoreNamed, NamedError } from '../base/errors.ts';
import type { SourceReport } from '../base/status.ts';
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

/**
 * Why no trail may have been found under a point: one that could pass there cannot be loaded. It is a failure if it is
 * the hiker's own. They may be miles from any other, so that is only not checked.
 */
export async function faultOfTrailUnder(point: LonLat, lookup: Lookup): Promise<SourceReport | undefined> {
  const own = lookup.memory.position?.trail ?? lookup.memory.trail;
  for (const name of await trailsThatMayPass(point, lookup)) {
    try {
      await findTrail(name, lookup);
    } catch (error) {
      if (!(error instanceof NamedError)) throw error;
      const status = name === own ? 'unavailable' : 'not-checked';
      return { name: 'Trail', status, asOf: null, problem: error.message };
    }
  }
  return undefined;
}

/** The trail that a point is on, when the text names none. One that cannot be loaded is passed over. */
export async function trailUnder(
  point: LonLat,
  lookup: Lookup,
  namedTrailMiles = ON_NAMED_TRAIL_MILES,
): Promise<ChosenTrail | undefined> {
  for (const name of await trailsThatMayPass(point, lookup)) {
    const chosen = await findTrail(name, lookup).catch(ignoreNamed);
    const reach = namedTrails(lookup).includes(name) ? namedTrailMiles : ON_UNNAMED_TRAIL_MILES;
    if (chosen?.trail.route.locateWithin(point, reach)) return chosen;
  }
  return undefined;
}

async function trailsThatMayPass(point: LonLat, lookup: Lookup): Promise<Set<string>> {
  return new Set([...namedTrails(lookup), ...(await lookup.feeds.trailsNear(point))]);
}

function namedTrails({ memory: { position, trail } }: Lookup): string[] {
  return [position?.trail, trail].filter((name) => name !== undefined);
}
