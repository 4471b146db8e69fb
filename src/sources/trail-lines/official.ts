import { sourceFailed } from '../../errors.ts';
import { backwards, chainLegs, endOf, startOf } from '../../geo/chain.ts';
import { Route } from '../../geo/route.ts';
import { DAY } from '../../time.ts';
import { PCT_NAME } from '../../trails/pct.ts';
import { withMarkers } from '../../trails/trail.ts';
import { queryArcGis } from '../clients/arcgis.ts';
import { type Answer, ask, fallingShort } from '../feeds/cached.ts';
import type { FoundTrail, Services } from '../feeds/feeds.ts';
import { fetchOsmLine } from './osm-line.ts';

export const PCTA_ROOT = 'https://services5.arcgis.com/ZldHa25efPFpMmfB/arcgis/rest/services';
const POLICY = { freshFor: 30 * DAY, keepFor: 400 * DAY };

/** PCTA publishes new markers each year, under a new name. */
export const MARKER_LAYER = 'PCT_Mile_Markers_2026';

const OSM_RELATION = 1225378;

export async function fetchPct(services: Services, signal?: AbortSignal): Promise<FoundTrail> {
  const layer = (name: string, path: string, { allowsUnplaced = false } = {}): Promise<Answer> =>
    ask(services, { name, credit: 'PCTA (CC BY 4.0)' }, { key: path, ...POLICY }, async () => {
      const url = `${PCTA_ROOT}/${path}/FeatureServer/0/query`;
      const features = await queryArcGis(services.http, {
        label: 'PCTA',
        service: 'PCTA',
        url,
        allowsUnplaced,
        signal,
      });
      if (features.count === 0) throw sourceFailed(`PCTA sent an empty layer for ${name}.`);
      return features;
    });
  const [line, markers] = await Promise.all([
    layer('PCTA centerline', 'PCTA_Centerline'),
    // Nine of the 5,320 markers of 2026 have no location.
    layer('PCTA mile markers', MARKER_LAYER, { allowsUnplaced: true }),
  ]);
  const legs = line.features.indices('LineString').flatMap((index) => line.features.parts(index).map((part) => [part]));
  if (legs.length === 0) return standIn(services, line.source.problem ?? 'PCTA sent no line.', markers, signal);
  const route = new Route(chainLegs(legs).flat());
  const trail = withMarkers(PCT_NAME, route, markers.features);
  return { trail, lacksItsMiles: trail.mileage === 'measured', sources: [line.source, markers.source] };
}

/** OpenStreetMap's line, for when PCTA's cannot be had. */
async function standIn(services: Services, why: string, markers: Answer, signal?: AbortSignal): Promise<FoundTrail> {
  const { features, source } = await fetchOsmLine(services, OSM_RELATION, signal);
  if (features.count === 0)
    throw sourceFailed(`The PCT could not be loaded. ${why}`, 'Try again later, or give a GPX file of the trail.');
  const line = features.parts(0);
  const northbound = startOf(line)[1] < endOf(line)[1] ? line : backwards(line);
  const trail = withMarkers(PCT_NAME, new Route(northbound), markers.features);
  const lacksItsMiles = trail.mileage === 'measured';
  const problem = `${why} Using OpenStreetMap's line${lacksItsMiles ? ', whose miles are measured, not official' : ''}.`;
  return { trail, lacksItsMiles, sources: [fallingShort(source, problem)] };
}
