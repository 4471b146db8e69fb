// A trail's line and mile markers from its agency, with OpenStreetMap's line as the fallback.
import { ignoreNamed, sourceFailed } from '../../../base/errors.ts';
import { DAY } from '../../../base/time.ts';
import { ask, fallingShort, type ServiceAnswer } from '../../../engine/feeds/cached.ts';
import type { Services } from '../../../engine/feeds/feed.ts';
import { withFeatures } from '../../../engine/store/cache.ts';
import { backwards, endOf, startOf } from '../../../geo/chain.ts';
import type { Features } from '../../../geo/features.ts';
import { milesBetween } from '../../../geo/measure.ts';
import type { Milepost } from '../../../geo/route.ts';
import { Route } from '../../../geo/route.ts';
import type { Choose, FoundTrail } from '../../lookup.ts';
import { assemble } from '../assemble.ts';
import { courseOf, initialsOf, type KnownTrail, type OfficialLine } from '../known-trail.ts';
import { markersOf } from '../official-layers.ts';
import { Trail, withMarkers } from '../trail.ts';
import { layerName, markerLayerOf, queryLine, queryMarkers } from './official-queries.ts';
import { fetchOsmLine } from './osm-line.ts';
import { fetchOsmTrail } from './osm-search.ts';

const POLICY = { freshFor: 30 * DAY, keepFor: 400 * DAY };

export async function fetchOfficialTrail(
  services: Services,
  known: KnownTrail,
  official: OfficialLine,
  signal?: AbortSignal,
): Promise<FoundTrail> {
  const { agency, credit } = official;
  const markerLayer = markerLayerOf(services, known.key, official);
  const request = { http: services.http, agency, signal };
  const layer = (name: string, key: string, fetch: () => Promise<Features>): Promise<ServiceAnswer> =>
    ask(services, { name: `${agency} ${name}`, credit }, { key, ...POLICY }, fetch);
  const [line, markers] = await Promise.all([
    layer('centerline', layerName(official.line), () => queryLine(request, official.line)),
    layer('mile markers', layerName(markerLayer), () => queryMarkers(request, markerLayer, known.count?.miles)),
  ]);
  // A partial line or marker list gives no official miles: a mile in the gap would land at its edge, however far off.
  const withMiles = (trail: Trail, ...used: ServiceAnswer[]): Pick<FoundTrail, 'trail' | 'lacksItsMiles'> => ({
    trail,
    lacksItsMiles: trail.mileage === 'measured' || used.some(({ source }) => source.status === 'partial'),
  });
  if (line.features.indices('LineString').length > 0) {
    const trail = await assembleCached(services, known, { line, markers, markersName: layerName(markerLayer) });
    return { ...withMiles(trail, line, markers), sources: [line.source, markers.source] };
  }

  const why = line.source.problem ?? `${agency} sent no line.`;
  const standIn = await fetchStandIn(services, known, signal).catch(ignoreNamed);
  if (!standIn || standIn.features.count === 0)
    throw sourceFailed(
      `The ${initialsOf(known)} could not be loaded. ${why}`,
      'Try again later, or give a GPX file of the trail.',
    );
  const mapped = standIn.features.parts(0);
  const heading = startOf(mapped)[1] < endOf(mapped)[1] ? 'north' : 'south';
  const route = new Route(heading === (known.count?.towards ?? heading) ? mapped : backwards(mapped));
  const found = withMiles(withMarkers(known.name, route, markersOf(markers.features, markerLayer)), markers);
  const problem = `${why} Using OpenStreetMap's line${found.lacksItsMiles ? ', whose miles are measured, not official' : ''}.`;
  return { ...found, sources: [fallingShort(standIn.source, problem)] };
}

async function fetchStandIn(services: Services, known: KnownTrail, signal?: AbortSignal): Promise<ServiceAnswer> {
  const relation = known.official?.osmRelation;
  if (relation) return fetchOsmLine(services, relation, signal);
  const { trail, sources } = await fetchOsmTrail(services, known.key, {
    choose: farthestReaching,
    near: courseOf(known)[0]?.point,
    signal,
  });
  return { features: trail.route.line, source: sources[0] };
}

/** A long trail's namesakes are its own pieces, or local paths. */
const farthestReaching: Choose = (namesakes) => {
  const reach = ([west, south, east, north]: number[]): number => milesBetween([west, south], [east, north]);
  return namesakes.toSorted((a, b) => reach(b.box) - reach(a.box))[0];
};

/** Tying 5,000 markers to a line is slow, and every text needs it, so the result is cached beside them. */
async function assembleCached(
  { cache }: Services,
  known: KnownTrail,
  { line, markers, markersName }: { line: ServiceAnswer; markers: ServiceAnswer; markersName: string },
): Promise<Trail> {
  const codec = withFeatures<{ features: Features; mileposts: Milepost[]; from: string }>();
  const versions = [line, markers].map(({ source, features }) => [source.status, source.asOf, features.count]);
  const [key, from] = [`trail:${known.key}`, String([markersName, versions])];
  const { value: kept } = (await cache.get(key, codec)) ?? {};
  if (kept?.from === from) return new Trail(known.name, Route.along(kept.features), kept.mileposts);
  const trail = assemble(known, line.features, markersOf(markers.features, known.official?.markers));
  await cache.set(key, codec, { features: trail.route.line, mileposts: trail.mileposts, from }, POLICY.freshFor);
  return trail;
}
