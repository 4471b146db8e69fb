// Finding a hiking trail in OpenStreetMap by its name.
import { UserError } from '../../../base/errors.ts';
import { listOf, oneLine, simplify, truncate } from '../../../base/text.ts';
import type { Services } from '../../../engine/feeds/feed.ts';
import type { Box, LonLat } from '../../../geo/box.ts';
import { Route } from '../../../geo/route.ts';
import { countriesIn } from '../../countries.ts';
import type { Choose, FoundTrail } from '../../lookup.ts';
import { inNamedArea, reachesState, splitState, withArea } from '../../states.ts';
import { knownTrail } from '../list.ts';
import { Trail } from '../trail.ts';
import { fetchOsmLine } from './osm-line.ts';
import { listTrails, notLoaded, type OsmRoute, stemOf } from './osm-names.ts';

type LocatedOsmRoute = OsmRoute & { box: Box };

export async function fetchOsmTrail(
  services: Services,
  key: string,
  { choose, near, signal }: { choose: Choose; near?: LonLat; signal?: AbortSignal },
): Promise<FoundTrail> {
  const words = knownTrail(key)?.name ?? oneLine(key);
  const { name, state } = splitState(words);
  const hasIt = (found: OsmRoute[]): boolean => routesNamed(words, found).length + routesNamed(name, found).length > 0;
  const listed = await listTrails(services, name, { within: state?.box, near, hasIt, signal });
  // In "Tour of Oregon" the state is part of the name.
  const whole = routesNamed(words, listed);
  const located = await locate(services, whole.length > 0 ? whole : routesNamed(name, listed), signal);
  const namesakes = preferCovered(located).filter(({ box }) => whole.length > 0 || !state || reachesState(box, state));
  if (namesakes.length === 0) throw notFound(words, listed);

  const isAlone = namesakes.length === 1;
  const offered = namesakes.map((each) => ({ ...each, name: isAlone ? each.name : withArea(each.name, each.box) }));
  const chosen = choose(inNamedArea(words, offered));
  const { features, source } = await fetchOsmLine(services, chosen.id, signal);
  if (features.count === 0) throw notLoaded(chosen.name, source.problem);
  return {
    trail: new Trail(chosen.name, Route.along(features)),
    sources: [source],
    ...(!isAlone && { key: chosen.name }),
  };
}

/** The routes with this name, without their own sections, which often have the same name. */
function routesNamed(name: string, listed: OsmRoute[]): OsmRoute[] {
  const same = listed.filter((each) => simplify(stemOf(each.name)) === simplify(stemOf(name)));
  const outermost = same.filter(({ id }) => !same.some((other) => other.id !== id && other.sections.includes(id)));
  return outermost.length > 0 ? outermost : same.slice(0, 1);
}

/**
 * Gives each route a box. One made of sections needs its line fetched: one at a time, as Overpass allows few at once.
 */
async function locate(services: Services, trails: OsmRoute[], signal?: AbortSignal): Promise<LocatedOsmRoute[]> {
  const located: LocatedOsmRoute[] = [];
  for (const trail of trails) {
    const line = trail.box && trail.sections.length === 0 ? undefined : await fetchOsmLine(services, trail.id, signal);
    const box = line ? line.features.bounds() : trail.box;
    if (!box) throw notLoaded(trail.name, line?.source.problem);
    located.push({ ...trail, box });
  }
  return located;
}

/** A namesake on another continent is meant only when there is none where we know of fires. */
function preferCovered(trails: LocatedOsmRoute[]): LocatedOsmRoute[] {
  const covered = trails.filter(({ box }) => {
    const { US, CA } = countriesIn(box);
    return US || CA;
  });
  return covered.length > 0 ? covered : trails;
}

function notFound(words: string, listed: OsmRoute[]): UserError {
  const similar = [...new Set(listed.map(({ name }) => `"${name}"`))].slice(0, 3);
  return new UserError('trail-not-found', `OpenStreetMap has no hiking route called "${truncate(words, 60)}".`, {
    hint: `${similar.length > 0 ? `It has ${listOf(similar, 'and')}. ` : ''}Check the name, or give a nearby town or a GPX file.`,
  });
}
