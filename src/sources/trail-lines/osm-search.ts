// Finding a hiking trail in OpenStreetMap by its name.
import { SourceError, sourceFailed, UserError } from '../../errors.ts';
import type { Box } from '../../geo/box.ts';
import { Route } from '../../geo/route.ts';
import { countriesIn } from '../../places/countries.ts';
import type { Choose, FoundTrail } from '../../places/lookup.ts';
import { asOffered, reachesState, splitState, withArea } from '../../places/states.ts';
import { asJson } from '../../store/cache.ts';
import { listOf, oneLine, simplify, truncate } from '../../text.ts';
import { knownTrail } from '../../trails/list.ts';
import { Trail } from '../../trails/trail.ts';
import { literal, queryRelations } from '../clients/overpass.ts';
import type { Services } from '../feeds/feed.ts';
import { fetchOsmLine, OSM_POLICY } from './osm-line.ts';

interface Listed {
  id: number;
  name: string;
  box?: Box;
  /** The ids of the relations that it holds. */
  sections: number[];
}

type Located = Listed & { box: Box };

const TRAIL_NUMBER = /\s+\(?(?:#|no\.? ?)?\d[\d.]*[a-z]?\)?$/i;

export async function fetchOsmTrail(
  services: Services,
  key: string,
  choose: Choose,
  signal?: AbortSignal,
): Promise<FoundTrail> {
  const words = knownTrail(key)?.name ?? oneLine(key);
  const { name, state } = splitState(words);
  const listed = await listTrails(services, name, signal);
  // In "Tour of Oregon" the state is part of the name.
  const whole = called(words, listed);
  const located = await locate(services, whole.length > 0 ? whole : called(name, listed), signal);
  const namesakes = preferCovered(located).filter(({ box }) => whole.length > 0 || !state || reachesState(box, state));
  if (namesakes.length === 0) throw notFound(words, listed);

  const isAlone = namesakes.length === 1;
  const offered = namesakes.map((each) => ({ ...each, name: isAlone ? each.name : withArea(each.name, each.box) }));
  const chosen = choose(asOffered(words, offered));
  const { features, source } = await fetchOsmLine(services, chosen.id, signal);
  if (features.count === 0) throw notLoaded(chosen.name, source.problem);
  return {
    trail: new Trail(chosen.name, new Route(features.parts(0))),
    sources: [source],
    ...(!isAlone && { key: chosen.name }),
  };
}

function withoutNumber(name: string): string {
  return /\btrail\b./i.test(name) ? name.replace(TRAIL_NUMBER, '') : name;
}

/** What is left of "The Arizona National Scenic Trail #1" that every spelling shares. */
function stemOf(name: string): string {
  return withoutNumber(name)
    .replace(/^the /i, '')
    .replace(/(?: national (?:scenic|recreation|historic))? trail$/i, '');
}

/** Routes whose names start like this one. There is no box, because a box never finds a relation of sections. */
async function listTrails({ http, cache }: Services, name: string, signal?: AbortSignal): Promise<Listed[]> {
  const stem = stemOf(name);
  const named = `["name"~"^(The )?${literal(stem)}",i]`;
  const statements = `(rel["route"="hiking"]${named};rel["route"="foot"]${named};);out body bb;`;
  const search = async (): Promise<Listed[]> =>
    (await queryRelations(http, statements, signal)).map(({ id, tags, bounds, members }) => ({
      id,
      name: withoutNumber(truncate(oneLine(String(tags?.name ?? '')), 80)),
      box: bounds && [bounds.minlon, bounds.minlat, bounds.maxlon, bounds.maxlat],
      sections: members.filter(({ type }) => type === 'relation').map(({ ref }) => ref),
    }));
  try {
    return (await cache.through(`osm-trails:${stem.toLowerCase()}`, OSM_POLICY, asJson<Listed[]>(), search)).value;
  } catch (error) {
    throw error instanceof SourceError ? notLoaded(name, error.message) : error;
  }
}

/** Sections often bear the name of their trail, and are no namesakes of it. */
function called(name: string, listed: Listed[]): Listed[] {
  const same = listed.filter((each) => simplify(stemOf(each.name)) === simplify(stemOf(name)));
  const outermost = same.filter(({ id }) => !same.some((other) => other.id !== id && other.sections.includes(id)));
  return outermost.length > 0 ? outermost : same.slice(0, 1);
}

/** Only its line says where a relation of sections lies. Overpass allows few requests at once, so these take turns. */
async function locate(services: Services, trails: Listed[], signal?: AbortSignal): Promise<Located[]> {
  const located: Located[] = [];
  for (const trail of trails) {
    const line = trail.box && trail.sections.length === 0 ? undefined : await fetchOsmLine(services, trail.id, signal);
    const box = line ? line.features.bounds() : trail.box;
    if (!box) throw notLoaded(trail.name, line?.source.problem);
    located.push({ ...trail, box });
  }
  return located;
}

/** A namesake on another continent is meant only when there is none where we know of fires. */
function preferCovered(trails: Located[]): Located[] {
  const covered = trails.filter(({ box }) => {
    const { US, CA } = countriesIn(box);
    return US || CA;
  });
  return covered.length > 0 ? covered : trails;
}

function notFound(words: string, listed: Listed[]): UserError {
  const similar = [...new Set(listed.map(({ name }) => `"${name}"`))].slice(0, 3);
  return new UserError('trail-not-found', `OpenStreetMap has no hiking route called "${truncate(words, 60)}".`, {
    hint: `${similar.length > 0 ? `It has ${listOf(similar, 'and')}. ` : ''}Check the name, or give a nearby town or a GPX file.`,
  });
}

function notLoaded(name: string, problem = ''): SourceError {
  return sourceFailed(
    `"${truncate(name, 60)}" could not be loaded. ${problem}`,
    'Try again later, or give a nearby town or a GPX file of the trail.',
  );
}
