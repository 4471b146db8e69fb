import { sourceFailed } from '../../errors.ts';
import { isObject } from '../../formats/geojson.ts';
import { type Box, splitAtDateLine } from '../../geo/box.ts';
import { filterFeatures } from '../../geo/builder.ts';
import type { Features, Properties } from '../../geo/features.ts';
import type { Http, HttpRequest } from '../../http.ts';
import { countriesIn } from '../../places/countries.ts';
import { round } from '../../text.ts';
import { DAY, MINUTE, toIso } from '../../time.ts';
import { geoJsonProbe, readPages } from '../clients/pages.ts';
import { askOfArea, snapOutwards, within } from '../feeds/cached.ts';
import type { Fetched, Search, Services, SourceName } from '../feeds/feed.ts';
import { GEOJSON_FILE } from '../feeds/geojson-file.ts';
import { onlyFor } from './coverage.ts';
import { asFires, type Fire, UNNAMED_FIRE } from './fire.ts';

const CWFIS: SourceName = { name: 'CWFIS perimeters', credit: 'CWFIS, Natural Resources Canada' };

const POLICY = { freshFor: 15 * MINUTE, keepFor: 3 * DAY };
const ACRES_PER_HECTARE = 2.471054;
const MOST_PAGES = 20;

/** The layer holds the whole season. NIFC drops a large fire after this long with no news, and so do we. */
const RECENT = 14 * DAY;

const FAILURE_LEADS: Record<string, string> = {
  unavailable: 'Canada was not checked.',
  partial: 'Canada was not checked in full.',
  stale: 'Canada was not checked just now.',
};

/** Canadian fires: unnamed outlines, estimated from heat detections. */
export const CANADIAN_PERIMETERS = onlyFor('CA', {
  ...CWFIS,
  file: 'cwfis.geojson',
  format: GEOJSON_FILE,
  probe: geoJsonProbe(CWFIS.name, cwfisRequest({ maxFeatures: '1' })),
  fetch: fetchCwfis,
});

function cwfisRequest(query: Record<string, string>): HttpRequest {
  return {
    label: 'CWFIS',
    service: 'CWFIS',
    url: 'https://cwfis.cfs.nrcan.gc.ca/geoserver/public/ows',
    query: {
      service: 'WFS',
      version: '1.1.0',
      request: 'GetFeature',
      outputFormat: 'application/json',
      // Without this, coordinates come as projected metres.
      srsName: 'EPSG:4326',
      typeName: 'public:m3_polygons_current',
      ...query,
    },
  };
}

async function fetchCwfis(services: Services, { box, signal }: Search): Promise<Fetched> {
  const area = snapOutwards(box);
  const since = toIso(services.now() - RECENT);
  const { features, source } = await askOfArea(services, CWFIS, { key: 'cwfis', area, ...POLICY }, () =>
    readPages(pages(services.http, area, since, signal), { label: 'CWFIS' }),
  );
  const fires = asCanadianFires(within(features, box));
  const isRecent = (index: number): boolean => ((fires.properties[index] as Fire).mappedAt ?? since) >= since;
  return {
    // It also outlines fires in the US, which NIFC lists by name.
    data: filterFeatures(fires, (index) => isRecent(index) && countriesIn(fires.box(index)).CA),
    sources: [source.problem ? { ...source, problem: `${FAILURE_LEADS[source.status]} ${source.problem}` } : source],
    searched: box,
    warnings: [],
  };
}

export function asCanadianFires(outlines: Features): Features {
  return asFires(outlines.withProperties(withFireFields));
}

function withFireFields(properties: Properties): Properties {
  const hectares = Number.parseFloat(String(properties.area));
  return {
    ...properties,
    agency: 'CWFIS',
    name: UNNAMED_FIRE,
    acres: hectares >= 0 ? round(hectares * ACRES_PER_HECTARE, 1) : null,
    mappedAt: properties.lastdate,
  };
}

async function* pages(http: Http, area: Box, since: string, signal?: AbortSignal): AsyncGenerator<unknown[]> {
  const inArea = splitAtDateLine(area).map((part) => `BBOX(geometry,${part},'EPSG:4326')`);
  const filter = `${inArea.length > 1 ? `(${inArea.join(' OR ')})` : inArea[0]} AND lastdate >= '${since}'`;
  let count = 0;
  let previousFirst = '';
  for (let page = 0; page < MOST_PAGES; page++) {
    const query = { CQL_FILTER: filter, ...(page > 0 && { startIndex: `${count}` }) };
    const body = await http.json({ ...cwfisRequest(query), signal });
    if (!isObject(body) || !Array.isArray(body.features)) throw sourceFailed('CWFIS sent no list of features.');
    const first = JSON.stringify(body.features[0]);
    if (page > 0 && (!first || first === previousFirst)) break;
    yield body.features;
    count += body.features.length;
    previousFirst = first;
    // The server caps a reply without a word, except that its total is larger.
    if (!(Number(body.numberMatched ?? body.totalFeatures) > count)) return;
  }
  throw sourceFailed('CWFIS has more records than it would send.');
}
