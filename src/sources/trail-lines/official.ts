// A trail's line and mile markers from its keepers, with OpenStreetMap's line standing in.
import { ignoreNamed, sourceFailed } from '../../errors.ts';
import { backwards, chainLegs, endOf, startOf } from '../../geo/chain.ts';
import type { Features } from '../../geo/features.ts';
import { Route } from '../../geo/route.ts';
import type { FoundTrail } from '../../places/lookup.ts';
import { withFeatures } from '../../store/cache.ts';
import { DAY } from '../../time.ts';
import { initialsOf, type KnownTrail, type OfficialLine } from '../../trails/known-trail.ts';
import { type Milepost, markersOf, Trail, withMarkers } from '../../trails/trail.ts';
import { type ArcGisQuery, listServices, queryArcGis } from '../clients/arcgis.ts';
import { type Answer, ask, fallingShort } from '../feeds/cached.ts';
import type { Services } from '../feeds/feed.ts';
import { fetchOsmLine } from './osm-line.ts';

const POLICY = { freshFor: 30 * DAY, keepFor: 400 * DAY };

const YEARS_TRIED = 2;
const NEARLY_ALL = 0.98;

function urlOf({ root }: OfficialLine, layer: string): string {
  return `${root}/${layer}/FeatureServer/0/query`;
}

export async function fetchOfficialTrail(
  services: Services,
  known: KnownTrail,
  official: OfficialLine,
  signal?: AbortSignal,
): Promise<FoundTrail> {
  const { agency, credit } = official;
  const layer = (name: string, key: string, fetch: () => Promise<Features>): Promise<Answer> =>
    ask(services, { name: `${agency} ${name}`, credit }, { key, ...POLICY }, fetch);
  const [line, markers] = await Promise.all([
    layer('centerline', official.line, () => queryLayer(services, official, official.line, { signal })),
    layer('mile markers', official.markers, () => newestMarkers(services, official, known.count?.miles, signal)),
  ]);
  const withMiles = (trail: Trail): Pick<FoundTrail, 'trail' | 'lacksItsMiles'> => ({
    trail,
    lacksItsMiles: trail.mileage === 'measured',
  });
  if (line.features.indices('LineString').length > 0)
    return { ...withMiles(await joined(services, known, line, markers)), sources: [line.source, markers.source] };

  const why = line.source.problem ?? `${agency} sent no line.`;
  const { features, source } = await fetchOsmLine(services, official.osmRelation, signal);
  if (features.count === 0)
    throw sourceFailed(
      `The ${initialsOf(known)} could not be loaded. ${why}`,
      'Try again later, or give a GPX file of the trail.',
    );
  const mapped = features.parts(0);
  const heading = startOf(mapped)[1] < endOf(mapped)[1] ? 'north' : 'south';
  const found = withMiles(
    withMarkers(
      known.name,
      new Route(heading === (known.count?.towards ?? heading) ? mapped : backwards(mapped)),
      markersOf(markers.features),
    ),
  );
  const problem = `${why} Using OpenStreetMap's line${found.lacksItsMiles ? ', whose miles are measured, not official' : ''}.`;
  return { ...found, sources: [fallingShort(source, problem)] };
}

async function queryLayer(
  { http }: Services,
  official: OfficialLine,
  layer: string,
  options: Pick<ArcGisQuery, 'allowsUnplaced' | 'fields' | 'signal'>,
): Promise<Features> {
  const { agency } = official;
  const features = await queryArcGis(http, { label: agency, service: agency, url: urlOf(official, layer), ...options });
  if (features.count === 0) throw sourceFailed(`${agency} sent an empty layer for ${layer}.`);
  return features;
}

/** The newest year's, if they are listed and reach the trail's end: a new layer may be published before it is filled. */
async function newestMarkers(
  services: Services,
  official: OfficialLine,
  length = 0,
  signal?: AbortSignal,
): Promise<Features> {
  const { agency, root, markers, yearlyMarkers } = official;
  const yearOf = (name: string): number => Number(yearlyMarkers?.exec(name)?.[1] ?? 0);
  const listed =
    yearlyMarkers &&
    (await listServices(services.http, { label: agency, service: agency, url: root, signal }).catch(ignoreNamed));
  const newer = (listed ?? []).filter((name) => yearOf(name) > yearOf(markers)).sort((a, b) => yearOf(b) - yearOf(a));
  // A few markers have no location: nine of PCTA's 5,320 in 2026.
  const query = (name: string): Promise<Features> =>
    queryLayer(services, official, name, { fields: 'Mile', allowsUnplaced: true, signal });
  for (const name of newer.slice(0, YEARS_TRIED)) {
    const features = await query(name).catch(ignoreNamed);
    const miles = features ? markersOf(features).map(([, , mile]) => mile) : [];
    if (features && miles.length > 0 && Math.max(...miles) - Math.min(...miles) >= length * NEARLY_ALL) return features;
  }
  return query(markers);
}

/** Tying 5,000 markers to a line is slow, and every text needs it, so the result is cached beside them. */
async function joined({ cache }: Services, { key, name }: KnownTrail, line: Answer, markers: Answer): Promise<Trail> {
  const codec = withFeatures<{ features: Features; mileposts: Milepost[]; from: string }>();
  const from = String([line, markers].map(({ source, features }) => [source.status, source.asOf, features.count]));
  const { value: kept } = (await cache.get(`trail:${key}`, codec)) ?? {};
  if (kept?.from === from) return new Trail(name, new Route(kept.features.parts(0)), kept.mileposts);
  const legs = line.features.indices('LineString').flatMap((index) => line.features.parts(index).map((part) => [part]));
  const trail = withMarkers(name, new Route(chainLegs(legs).flat()), markersOf(markers.features));
  await cache.set(
    `trail:${key}`,
    codec,
    { features: trail.route.line, mileposts: trail.mileposts, from },
    POLICY.freshFor,
  );
  return trail;
}
