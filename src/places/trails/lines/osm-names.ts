// Asks Overpass which hiking routes bear a name. A search of the whole world can time out, so it is the last resort.
import { SourceError, sourceFailed } from '../../../base/errors.ts';
import { oneLine, truncate } from '../../../base/text.ts';
import type { Services } from '../../../engine/feeds/feed.ts';
import { asJson } from '../../../engine/store/cache.ts';
import { type Box, boxAt, expand, type LonLat, overlaps } from '../../../geo/box.ts';
import { NEARBY_MILES } from '../../lookup.ts';
import { literal, queryRelations } from '../../services/overpass.ts';
import { OSM_POLICY } from './osm-line.ts';

export interface OsmRoute {
  id: number;
  name: string;
  box?: Box;
  /** The ids of its child relations. */
  sections: number[];
}

interface NameSearch {
  /** The box of the state that was named. Without one, the search is around `near`, the place last spoken of. */
  within?: Box;
  near?: LonLat;
  /** Whether a list holds the trail, so that no wider search is needed. */
  hasIt(found: OsmRoute[]): boolean;
  signal?: AbortSignal;
}

const TRAIL_NUMBER = /\s+\(?(?:#|no\.? ?)?\d[\d.]*[a-z]?\)?$/i;
const LIST = asJson<OsmRoute[]>();

function withoutNumber(name: string): string {
  return /\btrail\b./i.test(name) ? name.replace(TRAIL_NUMBER, '') : name;
}

/** What is left of "The Arizona National Scenic Trail #1" that every spelling shares. */
export function stemOf(name: string): string {
  return withoutNumber(name)
    .replace(/^the /i, '')
    .replace(/(?: national (?:scenic|recreation|historic))? trail$/i, '');
}

/** Routes whose names start like this one. */
export async function listTrails(services: Services, name: string, search: NameSearch): Promise<OsmRoute[]> {
  const { cache } = services;
  const { within, near, hasIt, signal } = search;
  const stem = stemOf(name);
  const key = `osm-trails:${stem.toLowerCase()}`;
  const ask = async (box?: Box): Promise<OsmRoute[]> => {
    const policy = { ...OSM_POLICY, source: 'Overpass' };
    const fetch = (): Promise<OsmRoute[]> => query(services, stem, box, signal);
    return (await cache.through(box ? `${key}:${box}` : key, policy, LIST, fetch)).value;
  };
  const area = within ?? (near && expand(boxAt(near), NEARBY_MILES));
  try {
    if (!area || (await cache.get(key, LIST))) return await ask();
    // `near` changes with each text, so the last result is reused while the trail in it is still nearby.
    const last = within ? [] : ((await cache.get(`${key}:last`, LIST))?.value ?? []);
    if (hasIt(last) && last.some(({ box }) => box && overlaps(box, area))) return last;
    const nearby = await ask(inWholeDegrees(area));
    if (!hasIt(nearby)) return await ask();
    await cache.set(`${key}:last`, LIST, nearby, OSM_POLICY.freshFor);
    return nearby;
  } catch (error) {
    throw error instanceof SourceError ? notLoaded(name, error.message) : error;
  }
}

/**
 * Rounds a box outwards, so that nearby hikers share a cached search and Overpass does not learn where one is. Overpass
 * takes no box across the date line.
 */
function inWholeDegrees([west, south, east, north]: Box): Box {
  return [Math.max(-180, Math.floor(west)), Math.floor(south), Math.min(180, Math.ceil(east)), Math.ceil(north)];
}

async function query({ http }: Services, stem: string, box?: Box, signal?: AbortSignal): Promise<OsmRoute[]> {
  const named = `["name"~"^(The )?${literal(stem)}",i]`;
  const within = box ? `(${[box[1], box[0], box[3], box[2]]})` : '';
  const routes = `(rel["route"="hiking"]${named}${within};rel["route"="foot"]${named}${within};)`;
  // A search by box misses relations that hold only sections, so parents and grandparents of the hits are added.
  const parents = `->.found;rel(br.found)->.parents;(.found;rel.parents${named};rel(br.parents)${named};)`;
  const relations = await queryRelations(http, `${routes}${box ? parents : ''};out body bb;`, signal);
  return relations.map(({ id, tags, bounds, members }) => ({
    id,
    name: withoutNumber(truncate(oneLine(String(tags?.name ?? '')), 80)),
    box: bounds && [bounds.minlon, bounds.minlat, bounds.maxlon, bounds.maxlat],
    sections: members.filter(({ type }) => type === 'relation').map(({ ref }) => ref),
  }));
}

export function notLoaded(name: string, problem = ''): SourceError {
  return sourceFailed(
    `"${truncate(name, 60)}" could not be loaded. ${problem}`,
    'Try again later, or give a nearby town or a GPX file of the trail.',
  );
}
