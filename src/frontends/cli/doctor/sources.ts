// Sends each service the kind of request that a turn would, bypassing the cache.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { App } from '../../../app/app.ts';
import { availableSources } from '../../../app/tools.ts';
import { sourceFailed } from '../../../base/errors.ts';
import { LIMITS } from '../../../base/limits.ts';
import { describeOrigin, hasFailed, problemsOf } from '../../../base/status.ts';
import { plural } from '../../../base/text.ts';
import type { Clock } from '../../../base/time.ts';
import { AFDC_URL, probeAfdc } from '../../../data/tools/afdc.ts';
import type { Feed, Probe } from '../../../engine/feeds/feed.ts';
import { PROBED_POINT, requireWhole } from '../../../engine/feeds/probe.ts';
import type { Backend } from '../../../engine/store/backend.ts';
import { Cache, type Cached } from '../../../engine/store/cache.ts';
import type { View } from '../../../geo/view.ts';
import { loadBase } from '../../../maps/base/base.ts';
import { PUBLIC_TERRAIN, usgsTemplate } from '../../../maps/base/xyz.ts';
import { NOMINATIM_URL, searchNominatim } from '../../../places/services/nominatim.ts';
import { overpassRequest } from '../../../places/services/overpass.ts';
import { PLACE_PROBES } from '../../../places/services/probes.ts';
import type { KnownTrail, OfficialLine } from '../../../places/trails/known-trail.ts';
import { fetchOfficialTrail } from '../../../places/trails/lines/official.ts';
import { fetchOsmLine } from '../../../places/trails/lines/osm-line.ts';
import { TRAILS } from '../../../places/trails/list.ts';
import type { Invocation } from '../command.ts';
import type { CheckResult, DoctorCheck } from './check.ts';
import { MODEL_CHECKS } from './models.ts';

interface OptionalProbe extends Probe {
  /** Why the service is not in use, if it is not. The check is then skipped. */
  whyOff?(app: App): string | undefined;
}

/** The PCT's Washington Section J, in OpenStreetMap. */
const SHORT_TRAIL = 1296807;
const VIEW: View = { center: PROBED_POINT, zoom: 10, width: 128, height: 128 };
const replayed = ({ config }: App): string | undefined => config.data && 'the replay folder stands in';

/** The services that no source lists among its feeds. */
const OTHER_PROBES: OptionalProbe[] = [
  ...TRAILS.flatMap((known) => (known.official ? trailProbe(known, known.official) : [])),
  {
    name: 'Overpass trails',
    service: 'OVERPASS',
    url: overpassRequest('').url,
    ask: async (services, signal) => requireWhole([(await fetchOsmLine(services, SHORT_TRAIL, signal)).source]),
  },
  ...PLACE_PROBES,
  {
    name: 'Nominatim places',
    service: 'NOMINATIM',
    url: NOMINATIM_URL,
    async ask(services, signal) {
      const hits = await searchNominatim(services, 'Mount Rainier', signal);
      if (hits.length === 0) throw sourceFailed('Nominatim does not know Mount Rainier.');
    },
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
];

export function sourceChecks(app: App): DoctorCheck[] {
  const probes = feedsOf(app).flatMap(({ probe, isLiveUnlessSaved }) =>
    [probe].flat().map((each) => ({ ...each, ...(isLiveUnlessSaved && { whyOff: () => undefined }) })),
  );
  const services = [...probes, ...OTHER_PROBES, ...baseProbes(app.config.base)].map(toCheck);
  return [...MODEL_CHECKS, { name: 'Replay folder', run: checkReplay }, ...services];
}

function feedsOf(app: App): Feed<unknown>[] {
  return [...new Set(availableSources(app).flatMap(({ feeds }) => feeds))];
}

function toCheck({ name, service, url, ask, key, whyNot, whyOff = replayed }: OptionalProbe): DoctorCheck {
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
      await ask({ ...app.services, cache: new NoCache(app.store.backend, app.services.now) }, signal);
      return { status: 'ok', detail: `answered in ${Math.round(performance.now() - start)} ms` };
    },
  };
}

function trailProbe(known: KnownTrail, official: OfficialLine): Probe {
  const { agency, line } = official;
  return {
    name: `${agency} trail`,
    service: agency,
    url: line.root,
    async ask(services, signal) {
      const { sources, lacksItsMiles } = await fetchOfficialTrail(services, known, official, signal);
      requireWhole(sources);
      if (lacksItsMiles) throw sourceFailed(`${agency}'s mile markers could not be placed on its line.`);
    },
  };
}

function baseProbes(chosen: string): OptionalProbe[] {
  return [
    { name: 'USGS base map', service: 'USGS', url: usgsTemplate('topo'), ask: probeOfBases('topo', 'satellite') },
    { name: 'Terrain base map', service: 'TERRAIN', url: PUBLIC_TERRAIN, ask: probeOfBases('terrain') },
    {
      name: 'Mapbox base map',
      service: 'MAPBOX',
      url: 'https://api.mapbox.com',
      ask: probeOfBases(chosen.startsWith('mapbox:') ? chosen : 'mapbox'),
      whyOff: ({ config }) => (config.keys.mapbox ? undefined : 'no MAPBOX_TOKEN'),
      key: 'MAPBOX_TOKEN',
    },
  ];
}

function probeOfBases(...bases: string[]): Probe['ask'] {
  return async (services, signal) => {
    for (const base of bases) {
      const { warnings } = await loadBase(base, VIEW, { ...services, isReplay: false, prefersMapbox: false }, signal);
      if (warnings.length > 0) throw sourceFailed(warnings[0].message);
    }
  };
}

async function checkReplay({ app, signal }: Invocation): Promise<CheckResult | undefined> {
  const folder = app.config.data;
  if (!folder) return undefined;
  const feeds = await app.feeds();
  const { origin, covers } = feeds;
  if (!origin || !covers) return undefined;
  const search = { place: covers, box: covers, hours: LIMITS.hoursBack, signal };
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

/** A cached answer would hide a service that is down today. */
class NoCache extends Cache {
  readonly #now: Clock;

  constructor(backend: Backend, now: Clock) {
    super(backend, now);
    this.#now = now;
  }

  /** Always fetches, and never waits on another process's fetch. */
  override async through<T>(
    _key: string,
    _policy: unknown,
    _codec: unknown,
    fetch: () => Promise<T>,
  ): Promise<Cached<T>> {
    return { fetchedAt: this.#now(), value: await fetch() };
  }

  override async get(): Promise<undefined> {
    return undefined;
  }

  override async set(): Promise<void> {}
}
