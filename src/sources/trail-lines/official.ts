// A trail's line and mile markers from its keepers, with OpenStreetMap's line standing in.
import { sourceFailed } from '../../errors.ts';
import { backwards, chainLegs, endOf, startOf } from '../../geo/chain.ts';
import { Route } from '../../geo/route.ts';
import type { FoundTrail } from '../../places/lookup.ts';
import { DAY } from '../../time.ts';
import { initialsOf, type KnownTrail, type OfficialLine } from '../../trails/known-trail.ts';
import { TRAILS } from '../../trails/list.ts';
import { withMarkers } from '../../trails/trail.ts';
import { arcGisProbe, queryArcGis } from '../clients/arcgis.ts';
import { type Answer, ask, fallingShort } from '../feeds/cached.ts';
import type { Probe, Services } from '../feeds/feed.ts';
import { fetchOsmLine } from './osm-line.ts';

const POLICY = { freshFor: 30 * DAY, keepFor: 400 * DAY };

export const OFFICIAL_TRAIL_PROBES: Probe[] = TRAILS.flatMap(({ official }) =>
  official ? arcGisProbe(`${official.agency} trail`, official.agency, urlOf(official, official.markers)) : [],
);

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
  const layer = (name: string, path: string, { allowsUnplaced = false } = {}): Promise<Answer> =>
    ask(services, { name, credit }, { key: path, ...POLICY }, async () => {
      const query = { label: agency, service: agency, url: urlOf(official, path), allowsUnplaced, signal };
      const features = await queryArcGis(services.http, query);
      if (features.count === 0) throw sourceFailed(`${agency} sent an empty layer for ${name}.`);
      return features;
    });
  const [line, markers] = await Promise.all([
    layer(`${agency} centerline`, official.line),
    // A few markers have no location: nine of PCTA's 5,320 in 2026.
    layer(`${agency} mile markers`, official.markers, { allowsUnplaced: true }),
  ]);
  const legs = line.features.indices('LineString').flatMap((index) => line.features.parts(index).map((part) => [part]));
  const withMiles = (route: Route): Pick<FoundTrail, 'trail' | 'lacksItsMiles'> => {
    const trail = withMarkers(known.name, route, markers.features);
    return { trail, lacksItsMiles: trail.mileage === 'measured' };
  };
  if (legs.length > 0)
    return { ...withMiles(new Route(chainLegs(legs).flat())), sources: [line.source, markers.source] };

  const why = line.source.problem ?? `${agency} sent no line.`;
  const { features, source } = await fetchOsmLine(services, official.osmRelation, signal);
  if (features.count === 0)
    throw sourceFailed(
      `The ${initialsOf(known)} could not be loaded. ${why}`,
      'Try again later, or give a GPX file of the trail.',
    );
  const mapped = features.parts(0);
  const heading = startOf(mapped)[1] < endOf(mapped)[1] ? 'north' : 'south';
  const found = withMiles(new Route(heading === (known.count?.towards ?? heading) ? mapped : backwards(mapped)));
  const problem = `${why} Using OpenStreetMap's line${found.lacksItsMiles ? ', whose miles are measured, not official' : ''}.`;
  return { ...found, sources: [fallingShort(source, problem)] };
}
