// From an OpenStreetMap route relation to the line that a hiker walks.
import { sourceFailed } from '../../../base/errors.ts';
import type { Http } from '../../../base/http.ts';
import { DAY } from '../../../base/time.ts';
import { ask, type ServiceAnswer } from '../../../engine/feeds/cached.ts';
import type { Services } from '../../../engine/feeds/feed.ts';
import type { LonLat } from '../../../geo/box.ts';
import { FeaturesBuilder } from '../../../geo/builder.ts';
import { backwards, chainLegs, endOf, type Leg, startOf } from '../../../geo/chain.ts';
import { METERS_PER_MILE, milesBetween } from '../../../geo/measure.ts';
import { type Member, OSM_CREDIT, queryRelations, type Relation } from '../../services/overpass.ts';

export const OSM_POLICY = { freshFor: 28 * DAY, keepFor: 400 * DAY };

const SIDE_ROLES = /^(alternat|excursion|approach|connection|link|spur|shortcut|variant|detour)/i;
const DEEPEST_NESTING = 5;

/** Ways that share a node meet exactly. Joining those first keeps a switchback from being cut short. */
const SAME_NODE_MILES = 1 / METERS_PER_MILE;

/** One feature, whose parts are the relation's main ways in walking order. */
export function fetchOsmLine(services: Services, id: number, signal?: AbortSignal): Promise<ServiceAnswer> {
  const source = { name: 'OpenStreetMap trail', credit: OSM_CREDIT };
  return ask(services, source, { key: `osm-line:${id}`, ...OSM_POLICY }, async () => {
    const ways = waysOf(id, await withDescendants(services.http, id, signal));
    if (ways.length === 0) throw sourceFailed('OpenStreetMap has no line for that trail.');
    const chains = chainLegs(chainLegs(ways.map(facingOnwards), SAME_NODE_MILES));
    return new FeaturesBuilder().add('LineString', chains.flat()).build();
  });
}

function mainMembers({ members }: Relation): Member[] {
  return members.filter(({ role }) => !SIDE_ROLES.test(role ?? ''));
}

/** A long trail is a relation of sections, which may hold sections in turn. Each level is one request. */
async function withDescendants(http: Http, id: number, signal?: AbortSignal): Promise<Map<number, Relation>> {
  const relations = new Map<number, Relation>();
  let wanted = [id];
  for (let depth = 0; wanted.length > 0; depth++) {
    const level = await queryRelations(http, `rel(id:${wanted.join()});out geom;`, signal);
    for (const relation of level) relations.set(relation.id, relation);
    // A trail with a section missing would hide the fires along that section.
    if (depth > DEEPEST_NESTING || wanted.some((each) => !relations.has(each)))
      throw sourceFailed('Overpass sent only part of the trail.');
    wanted = level
      .flatMap(mainMembers)
      .filter(({ type, ref }) => type === 'relation' && Number.isSafeInteger(ref) && !relations.has(ref))
      .map(({ ref }) => ref);
  }
  return relations;
}

/** In member order, and each only once. */
function waysOf(id: number, relations: Map<number, Relation>, seen = new Set([`relation ${id}`])): Leg[] {
  const relation = relations.get(id);
  return (relation ? mainMembers(relation) : []).flatMap((member) => {
    const key = `${member.type} ${member.ref}`;
    if (seen.has(key)) return [];
    seen.add(key);
    if (member.type === 'relation') return waysOf(member.ref, relations, seen);
    return member.type === 'way' ? [[lineOf(member)]] : [];
  });
}

function lineOf({ geometry }: Member): Float64Array {
  const nodes = Array.isArray(geometry) ? geometry : [];
  const line = Float64Array.from(nodes.flatMap((node) => [node?.lon ?? Number.NaN, node?.lat ?? Number.NaN]));
  if (line.length === 0 || !line.every(Number.isFinite)) throw sourceFailed('Overpass sent only part of the trail.');
  return line;
}

/** A way points whichever way it was drawn. The order of the members says which way the trail runs. */
function facingOnwards(way: Leg, at: number, ways: Leg[]): Leg {
  const isLast = at === ways.length - 1;
  const neighbour = ways[isLast ? at - 1 : at + 1];
  if (!neighbour) return way;
  const gap = (point: LonLat): number =>
    Math.min(milesBetween(point, startOf(neighbour)), milesBetween(point, endOf(neighbour)));
  const [near, far] = isLast ? [startOf(way), endOf(way)] : [endOf(way), startOf(way)];
  return gap(near) > gap(far) ? backwards(way) : way;
}
