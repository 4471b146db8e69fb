import { sourceFailed } from '../errors.ts';
import { chainLegs } from '../geo/chain.ts';
import { Route } from '../geo/route.ts';
import { PCT_NAME } from '../places/pct.ts';
import { withMarkers } from '../places/trail.ts';
import { DAY } from '../time.ts';
import { queryArcGis } from './arcgis.ts';
import type { FoundTrail, Services } from './feeds.ts';
import { type Answer, ask } from './source.ts';

const ROOT = 'https://services5.arcgis.com/ZldHa25efPFpMmfB/arcgis/rest/services';
const POLICY = { freshFor: 30 * DAY, keepFor: 400 * DAY };

/** PCTA publishes new markers each year, under a new name. */
const MARKER_LAYER = 'PCT_Mile_Markers_2026';

export async function fetchPct(services: Services, signal?: AbortSignal): Promise<FoundTrail> {
  const layer = (name: string, path: string): Promise<Answer> =>
    ask(services, { name, credit: 'PCTA (CC BY 4.0)' }, { key: path, ...POLICY }, async () => {
      const url = `${ROOT}/${path}/FeatureServer/0/query`;
      const features = await queryArcGis(services.http, { label: 'PCTA', service: 'PCTA', url, signal });
      if (features.count === 0) throw sourceFailed(`PCTA sent an empty layer for ${name}.`);
      return features;
    });
  const [line, markers] = await Promise.all([
    layer('PCTA centerline', 'PCTA_Centerline'),
    layer('PCTA mile markers', MARKER_LAYER),
  ]);
  const legs = line.features.indices('LineString').flatMap((index) => line.features.parts(index).map((part) => [part]));
  if (legs.length === 0) {
    throw sourceFailed(
      `The PCT could not be loaded. ${line.source.problem ?? 'PCTA sent no line.'}`,
      'Try again later, or give a GPX file of the trail.',
    );
  }
  const route = new Route(chainLegs(legs).flat());
  return { trail: withMarkers(PCT_NAME, route, markers.features), sources: [line.source, markers.source] };
}
