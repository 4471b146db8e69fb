// One cheap request to each service, past the cache, whose reply must be what a search would need.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { App } from '../../app.ts';
import { checkedImage } from '../../maps/base/tiles.ts';
import { usgsTemplate } from '../../maps/base/xyz.ts';
import { AFDC_URL, probeAfdc } from '../../sources/clients/afdc.ts';
import { NOMINATIM_URL, searchNominatim } from '../../sources/clients/nominatim.ts';
import { overpassRequest, queryRelations } from '../../sources/clients/overpass.ts';
import type { Feed, Probe, Services } from '../../sources/feeds/feed.ts';
import { sourcesOf } from '../../sources/list.ts';
import { OFFICIAL_TRAIL_PROBES } from '../../sources/trail-lines/official.ts';
import { describeOrigin, hasFailed, problemsOf } from '../../status.ts';
import { plural } from '../../text.ts';
import type { Invocation } from '../command.ts';
import type { Check, Verdict } from './check.ts';

interface OptionalProbe extends Probe {
  /** Why it would not be used, if it would not. */
  whyOff?(app: App): string | undefined;
}

const A_WEEK_IN_HOURS = 168;
const ANY_TRAIL = 'rel(1225378);out ids;';
const replayed = ({ config }: App): string | undefined => config.data && 'the replay folder stands in';

/** The services that are behind no source's record. */
const OTHER_PROBES: OptionalProbe[] = [
  ...OFFICIAL_TRAIL_PROBES,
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

export function sourceChecks(app: App): Check[] {
  const probes = feedsOf(app).map(({ probe, isLiveUnlessSaved }) => ({
    ...probe,
    ...(isLiveUnlessSaved && { whyOff: () => undefined }),
  }));
  return [{ name: 'Replay folder', run: checkReplay }, ...[...probes, ...OTHER_PROBES].map(toCheck)];
}

function feedsOf(app: App): Feed<unknown>[] {
  return [...new Set(sourcesOf(app).flatMap(({ feeds }) => feeds))];
}

function toCheck({ name, service, url, ask, key, whyNot, whyOff = replayed }: OptionalProbe): Check {
  return {
    name,
    hint:
      service &&
      `Check your connection${key ? `, ${key}` : ''} and any RIDGETEXT_URL_${service}, then try again in a few minutes.`,
    async run({ app, signal }) {
      const isReachable = url ? app.services.http.canReach(url, service) : !app.config.offline;
      const reason = whyNot ?? whyOff(app) ?? (isReachable ? undefined : 'offline');
      if (reason) return { status: 'skipped', detail: reason };
      const start = performance.now();
      await ask(app.services, signal);
      return { status: 'ok', detail: `answered in ${Math.round(performance.now() - start)} ms` };
    },
  };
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
  const folder = app.config.data;
  if (!folder) return undefined;
  const feeds = await app.feeds();
  const { origin, covers } = feeds;
  if (!origin || !covers) return undefined;
  const search = { place: covers, box: covers, hours: A_WEEK_IN_HOURS, signal };
  const saved = feedsOf(app).filter(
    ({ isLiveUnlessSaved, file }) => !isLiveUnlessSaved || existsSync(join(folder, file)),
  );
  // Only whether each file reads, and not how far it reaches.
  const [fires, ...others] = await Promise.all([
    feeds.fireList(),
    ...saved.map((feed) => feeds.fetch({ ...feed, limitsOf: undefined }, search)),
  ]);
  const sources = [fires, ...others].flatMap((each) => each.sources);
  const hint = 'Replace the file, or save a new folder with `ridgetext snapshot`.';
  if (sources.some(hasFailed)) return { status: 'failed', detail: problemsOf(sources), hint };
  if (fires.sources.every(({ status }) => status === 'not-checked'))
    return { status: 'failed', detail: 'It has no perimeters.geojson.', hint };
  return { status: 'ok', detail: `${describeOrigin(origin)}, ${plural(fires.features.count, 'fire')}` };
}
