import { concatFeatures } from '../../geo/builder.ts';
import { countriesIn } from '../../places/countries.ts';
import { mayBeNearPct } from '../../trails/pct.ts';
import { fetchHotspots } from '../heat/firms.ts';
import { fetchSmoke } from '../hms.ts';
import { fetchPct } from '../trail-lines/official.ts';
import { fetchOsmTrail } from '../trail-lines/osm-search.ts';
import { fetchAlerts } from '../weather/nws-alerts.ts';
import { fetchForecast } from '../weather/nws-forecast.ts';
import { countriesOf, withBorders } from '../wildfires/coverage.ts';
import { fetchCwfis } from '../wildfires/cwfis.ts';
import { fetchIncidentList, fetchWfigs, mergeFires } from '../wildfires/wfigs.ts';
import type { Feeds, Reading, Search, Services } from './feeds.ts';

export function liveFeeds(services: Services): Feeds {
  return {
    fires: (search) => liveFires(services, search),
    fireList: (signal) => fetchIncidentList(services, signal),
    hotspots: (search, hours) => fetchHotspots(services, search, hours),
    smoke: (search) => fetchSmoke(services, search),
    alerts: (search) => fetchAlerts(services, search),
    forecast: (point, signal) => fetchForecast(services, point, signal),
    trail: (name, choose, signal) =>
      name === 'pct' ? fetchPct(services, signal) : fetchOsmTrail(services, name, choose, signal),
    trailsNear: async (point) => (mayBeNearPct(point) ? ['pct'] : []),
  };
}

/** Fires ignore borders, so each country that the search touches is asked, wherever the place itself is. */
async function liveFires(services: Services, search: Search): Promise<Reading> {
  const touched = countriesIn(search.box);
  const home = countriesOf(search.place);
  const [us, canada] = await Promise.all([
    touched.US || home.includes('US') ? fetchWfigs(services, search) : undefined,
    touched.CA || home.includes('CA') ? fetchCwfis(services, search) : undefined,
  ]);
  const fires = [us && mergeFires(us.perimeters.features, us.incidents.features), canada?.features];
  const sources = [us?.perimeters.source, us?.incidents.source, canada?.source];
  const reading = {
    features: concatFeatures(fires.filter((features) => features !== undefined)),
    sources: sources.filter((source) => source !== undefined),
    searched: us || canada ? search.box : undefined,
    warnings: [],
  };
  return withBorders(reading, search);
}
