import { SourceError, sourceFailed } from '../errors.ts';
import { Collector } from '../formats/collector.ts';
import { collectGeoJson, isObject, type JsonObject, listAt } from '../formats/geojson.ts';
import { type Box, splitAtDateLine } from '../geo/box.ts';
import type { Features } from '../geo/features.ts';
import type { Http, HttpRequest } from '../http.ts';
import { Incomplete } from './source.ts';

const PAGE_SIZE = 2000;
const MOST_PAGES = 60;

export interface ArcGisQuery extends Pick<HttpRequest, 'label' | 'service' | 'url' | 'signal'> {
  box?: Box;
  orderBy?: string;
}

/** Reads every page of an ArcGIS feature query. */
export async function queryArcGis(http: Http, { box, ...query }: ArcGisQuery): Promise<Features> {
  const records: unknown[] = [];
  try {
    for (const envelope of box ? splitAtDateLine(box) : [undefined]) {
      for await (const page of pages(http, { ...query, box: envelope }))
        for (const record of page) records.push(record);
    }
  } catch (error) {
    if (!(error instanceof SourceError) || records.length === 0) throw error;
    throw new Incomplete(`Only part of the list arrived. ${error.message}`, toFeatures(records, query.label));
  }
  return toFeatures(records, query.label);
}

/** Asks for one record without its shape, and throws unless a list comes. */
export async function probeArcGis(http: Http, request: ArcGisQuery): Promise<void> {
  const query = { where: '1=1', f: 'geojson', resultRecordCount: '1', returnGeometry: 'false' };
  checked(http, request.label, await http.json({ ...request, query, retries: 0 }));
}

/** A record that cannot be placed makes the answer partial: it may be the very fire that matters. */
export function toFeatures(records: unknown[], label: string): Features {
  const collector = new Collector(label);
  collectGeoJson({ type: 'FeatureCollection', features: records }, collector);
  let features: Features;
  try {
    features = collector.finish().features;
  } catch {
    throw sourceFailed(`${label} sent coordinates that are not longitude and latitude.`);
  }
  if (features.count >= records.length) return features;
  throw new Incomplete(
    `${label} sent ${records.length - features.count} of ${records.length} records with no usable location.`,
    features,
  );
}

async function* pages(http: Http, { box, orderBy = 'OBJECTID', ...request }: ArcGisQuery): AsyncGenerator<unknown[]> {
  // Points are stored in NAD83, so both spatial references are spelled out.
  const area = box && {
    geometry: box.join(),
    geometryType: 'esriGeometryEnvelope',
    inSR: '4326',
    spatialRel: 'esriSpatialRelIntersects',
  };
  const query = {
    where: '1=1',
    ...area,
    outSR: '4326',
    outFields: '*',
    f: 'geojson',
    orderByFields: orderBy,
    resultRecordCount: `${PAGE_SIZE}`,
  };
  let offset = 0;
  let previousFirst = '';
  for (let page = 0; page < MOST_PAGES; page++) {
    const body = checked(
      http,
      request.label,
      await http.json({ ...request, query: { ...query, resultOffset: `${offset}` } }),
    );
    const records = listAt(body.features);
    const first = JSON.stringify(records[0]);
    if (first === previousFirst) break;
    yield records;
    if (!body.exceededTransferLimit && !(isObject(body.properties) && body.properties.exceededTransferLimit)) return;
    if (records.length === 0) break;
    offset += records.length;
    previousFirst = first;
  }
  throw sourceFailed(`${request.label} has more records than it would send.`, 'Ask for a smaller area.');
}

/** ArcGIS sends its errors as HTTP 200. */
function checked(http: Http, label: string, body: unknown): JsonObject {
  if (isObject(body) && Array.isArray(body.features)) return body;
  if (!isObject(body) || !isObject(body.error)) throw sourceFailed(`${label} sent a reply with no list of features.`);
  const { code, message, details } = body.error;
  if (code === 429) throw sourceFailed(`${label} is over its shared quota (error 429).`, 'Try again in a minute.');
  throw sourceFailed(
    `${label} answered error ${Number(code)}${http.quote(String(message || listAt(details)[0] || ''))}.`,
  );
}
