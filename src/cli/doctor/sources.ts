// One cheap request to each service, past the cache, whose reply must be what a search would need.
import type { App } from '../../app.ts';
import { sourceFailed } from '../../errors.ts';
import { isObject } from '../../formats/geojson.ts';
import type { HttpRequest } from '../../http.ts';
import { checkedImage } from '../../maps/base/tiles.ts';
import { usgsTemplate } from '../../maps/base/xyz.ts';
import { AFDC_URL, probeAfdc } from '../../sources/clients/afdc.ts';
import { probeArcGis } from '../../sources/clients/arcgis.ts';
import { NOMINATIM_URL, searchNominatim } from '../../sources/clients/nominatim.ts';
import { overpassRequest, queryRelations } from '../../sources/clients/overpass.ts';
import type { Services } from '../../sources/feeds/feeds.ts';
import { FIRMS_ROOT, probeFirms } from '../../sources/heat/firms.ts';
import { HMS_URL } from '../../sources/hms.ts';
import { MARKER_LAYER, PCTA_ROOT } from '../../sources/trail-lines/official.ts';
import { nwsRequest } from '../../sources/weather/nws.ts';
import { cwfisRequest } from '../../sources/wildfires/cwfis.ts';
import { WFIGS_ROOT } from '../../sources/wildfires/wfigs.ts';
import { describeOrigin, hasFailed, problemsOf } from '../../status.ts';
import { plural } from '../../text.ts';
import type { Invocation } from '../command.ts';
import type { Check, Verdict } from './check.ts';

interface Probe {
  name: string;
  service: string;
  url: string;
  ask(services: Services, signal: AbortSignal): Promise<unknown>;
  /** Why it would not be used, if it would not. */
  whyOff?(app: App): string | undefined;
  /** The setting that holds its key. */
  key?: string;
}

const A_WEEK_IN_HOURS = 168;
const ANY_TRAIL = 'rel(1225378);out ids;';
const replayed = ({ config }: App): string | undefined => config.data && 'the replay folder stands in';

const PROBES: Probe[] = [
  arcGis('NIFC perimeters', 'WFIGS', `${WFIGS_ROOT}/WFIGS_Interagency_Perimeters_Current/FeatureServer/0/query`),
  arcGis('NIFC incidents', 'WFIGS', `${WFIGS_ROOT}/WFIGS_Incident_Locations_Current/FeatureServer/0/query`),
  geoJson('CWFIS perimeters', cwfisRequest({ maxFeatures: '1' })),
  { name: 'FIRMS heat', service: 'FIRMS', url: FIRMS_ROOT, ask: probeFirms, key: 'FIRMS_MAP_KEY' },
  arcGis('NOAA smoke', 'HMS', HMS_URL),
  geoJson('NWS weather', nwsRequest('/alerts/active', { point: '47.43,-121.41' })),
  arcGis('PCTA trail', 'PCTA', `${PCTA_ROOT}/${MARKER_LAYER}/FeatureServer/0/query`),
  {
    name: 'Overpass trails',
    service: 'OVERPASS',
    url: overpassRequest(ANY_TRAIL).url,
    ask: ({ http }, signal) => queryRelations(http, ANY_TRAIL, signal),
  },
  {
    name: 'Nominatim places',
    service: 'NOMINATIM',
    url: NOMINATIM_URL,
    ask: (services, signal) => searchNominatim(services, 'Mount Rainier', signal),
    whyOff: ({ config }) => (config.geocoder ? undefined : 'off; RIDGETEXT_GEOCODER=nominatim turns it on'),
  },
  {
    name: 'AFDC stations',
    service: 'AFDC',
    url: AFDC_URL,
    ask: probeAfdc,
    // A probe would spend one of the shared key's few calls.
    whyOff: ({ config }) => (config.keys.afdc ? undefined : 'no AFDC_API_KEY'),
    key: 'AFDC_API_KEY',
  },
  image('USGS base map', 'USGS', usgsTemplate('topo').replace(/\{[zxy]\}/g, '0')),
  {
    ...image('Mapbox base map', 'MAPBOX', 'https://api.mapbox.com/styles/v1/mapbox/outdoors-v12/static/0,0,0/1x1'),
    whyOff: ({ config }) => (config.keys.mapbox ? undefined : 'no MAPBOX_TOKEN'),
    key: 'MAPBOX_TOKEN',
  },
];

export const SOURCE_CHECKS: Check[] = [{ name: 'Replay folder', run: checkReplay }, ...PROBES.map(toCheck)];

function toCheck({ name, service, url, ask, key, whyOff = replayed }: Probe): Check {
  return {
    name,
    hint: `Check your connection${key ? `, ${key}` : ''} and any RIDGETEXT_URL_${service}, then try again in a few minutes.`,
    async run({ app, signal }) {
      const reason = whyOff(app) ?? (app.services.http.canReach(url, service) ? undefined : 'offline');
      if (reason) return { status: 'skipped', detail: reason };
      const start = performance.now();
      await ask(app.services, signal);
      return { status: 'ok', detail: `answered in ${Math.round(performance.now() - start)} ms` };
    },
  };
}

function arcGis(name: string, service: string, url: string): Probe {
  const label = name.split(' ')[0];
  return { name, service, url, ask: ({ http }, signal) => probeArcGis(http, { label, service, url, signal }) };
}

function geoJson(name: string, request: HttpRequest): Probe {
  const { label, service = label, url } = request;
  async function ask({ http }: Services, signal: AbortSignal): Promise<void> {
    const body = await http.json({ ...request, retries: 0, signal });
    if (!isObject(body) || !Array.isArray(body.features)) throw sourceFailed(`${label} sent no list of features.`);
  }
  return { name, service, url, ask };
}

function image(name: string, service: string, url: string): Probe {
  const label = name.split(' ')[0];
  async function ask({ http, keys }: Services, signal: AbortSignal): Promise<void> {
    const query = service === 'MAPBOX' ? { access_token: keys.mapbox ?? '' } : undefined;
    await checkedImage((await http.request({ label, service, url, query, retries: 0, signal })).body, label);
  }
  return { name, service, url, ask };
}

async function checkReplay({ app, signal }: Invocation): Promise<Verdict | undefined> {
  if (!app.config.data) return undefined;
  const feeds = await app.feeds();
  const { origin, covers } = feeds;
  if (!origin || !covers) return undefined;
  const search = { place: covers, box: covers, signal };
  const readings = await Promise.all([
    feeds.fires(search),
    feeds.hotspots(search, A_WEEK_IN_HOURS),
    feeds.smoke(search),
    feeds.alerts(search),
  ]);
  const [fires] = readings;
  const sources = readings.flatMap((reading) => reading.sources);
  const hint = 'Replace the file, or save a new folder with `ridgetext snapshot`.';
  if (sources.some(hasFailed)) return { status: 'failed', detail: problemsOf(sources), hint };
  if (fires.sources.every(({ status }) => status === 'not-checked'))
    return { status: 'failed', detail: 'It has no perimeters.geojson.', hint };
  return { status: 'ok', detail: `${describeOrigin(origin)}, ${plural(fires.features.count, 'fire')}` };
}
