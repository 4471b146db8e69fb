// Canada's outlines. They are unnamed estimates from heat detections, and miss small or clouded fires.

import type { HttpRequest } from '../../../base/http.ts';
import type { SourceReport } from '../../../base/status.ts';
import { round } from '../../../base/text.ts';
import { DAY, MINUTE, toIso } from '../../../base/time.ts';
import { askOfArea, snapOutwards, within } from '../../../engine/feeds/cached.ts';
import { readPages } from '../../../engine/feeds/clients/pages.ts';
import { wfsPages } from '../../../engine/feeds/clients/wfs.ts';
import type { Fetched, Search, Services, SourceName } from '../../../engine/feeds/feed.ts';
import { GEOJSON_FILE } from '../../../engine/feeds/geojson-file.ts';
import { PROBED_BORDER, searchProbe } from '../../../engine/feeds/probe.ts';
import { type Box, splitAtDateLine } from '../../../geo/box.ts';
import { filterFeatures } from '../../../geo/builder.ts';
import type { Features, Properties } from '../../../geo/features.ts';
import { countriesIn } from '../../../places/countries.ts';
import { onlyFor } from './coverage.ts';
import { ACRES_PER_HECTARE, asFires, type Fire, UNNAMED_FIRE } from './fire.ts';

export const CWFIS_CREDIT = 'CWFIS, Natural Resources Canada';
export const CWFIS_POLICY = { isVital: true, freshFor: 15 * MINUTE, keepFor: 3 * DAY };

const OUTLINES: SourceName = { name: 'CWFIS perimeters', credit: CWFIS_CREDIT };
const SERVER = { service: 'CWFIS', url: 'https://cwfis.cfs.nrcan.gc.ca/geoserver/public/ows' };

/**
 * Older outlines are dropped, as the layer holds the whole season. NIFC drops a large fire after this long with no
 * news.
 */
const RECENT = 14 * DAY;

const HOW_UNCHECKED: Record<string, string> = { partial: ' in full', stale: ' just now' };

export const CANADIAN_PERIMETERS = onlyFor('CA', 'outlines', {
  ...OUTLINES,
  file: 'cwfis.geojson',
  format: GEOJSON_FILE,
  probe: searchProbe({ name: OUTLINES.name, ...SERVER, point: PROBED_BORDER }, fetchOutlines),
  fetch: fetchOutlines,
});

async function fetchOutlines(services: Services, { box, signal }: Search): Promise<Fetched> {
  const area = snapOutwards(box);
  const since = toIso(services.now() - RECENT);
  const { features, source } = await askOfArea(services, OUTLINES, { key: 'cwfis', area, ...CWFIS_POLICY }, () =>
    readPages(wfsPages(services.http, { ...requestFor(area, since), signal }), { label: 'CWFIS' }),
  );
  const fires = asCanadianOutlines(within(features, box));
  const isRecent = (index: number): boolean => ((fires.properties[index] as Fire).mappedAt ?? since) >= since;
  return {
    // CWFIS also outlines fires in the US, which NIFC lists by name.
    data: filterFeatures(fires, (index) => isRecent(index) && countriesIn(fires.box(index)).CA),
    sources: [withProblemPrefix(source, "Canada's fire outlines were not checked")],
    searched: box,
    warnings: [],
  };
}

function requestFor(area: Box, since: string): HttpRequest {
  const inArea = splitAtDateLine(area).map((part) => `BBOX(geometry,${part},'EPSG:4326')`);
  const filter = `${inArea.length > 1 ? `(${inArea.join(' OR ')})` : inArea[0]} AND lastdate >= '${since}'`;
  const query = { version: '1.1.0', typeName: 'public:m3_polygons_current', CQL_FILTER: filter };
  return { label: 'CWFIS', ...SERVER, query };
}

/** Few hikers know what CWFIS is, so a failure first says what it means. */
export function withProblemPrefix(source: SourceReport, lead: string): SourceReport {
  const { status, problem } = source;
  return problem ? { ...source, problem: `${lead}${HOW_UNCHECKED[status] ?? ''}. ${problem}` } : source;
}

export function asCanadianOutlines(outlines: Features): Features {
  return asFires(outlines.withProperties(withFireFields));
}

function withFireFields(properties: Properties): Properties {
  const { area, lastdate } = properties;
  return { ...properties, agency: 'CWFIS', name: UNNAMED_FIRE, acres: hectaresToAcres(area), mappedAt: lastdate };
}

/** An unknown size is sent as -1, or not at all. */
export function hectaresToAcres(hectares: unknown): number | null {
  const acres = Number.parseFloat(String(hectares)) * ACRES_PER_HECTARE;
  return acres >= 0 ? round(acres, acres < 1 ? 2 : 1) : null;
}
