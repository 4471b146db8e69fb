import { sourceFailed } from '../../../base/errors.ts';
import type { Http, HttpRequest } from '../../../base/http.ts';
import { hasMorePages, isObject, type JsonObject, listAt } from '../../../formats/geojson.ts';
import { type Box, splitAtDateLine } from '../../../geo/box.ts';
import type { Features } from '../../../geo/features.ts';
import { readPages } from './pages.ts';

const PAGE_SIZE = 2000;
const MOST_PAGES = 60;

/**
 * Has the server simplify shapes: PCTA's line has 1.2 million points otherwise. The offset is in degrees, and so 11 m
 * at most, which keeps the distance between two shapes accurate to 0.02 mi.
 */
const SIMPLIFIED = { maxAllowableOffset: '0.0001', geometryPrecision: '5' };

export interface ArcGisQuery extends Pick<HttpRequest, 'label' | 'service' | 'url' | 'signal'> {
  box?: Box;
  where?: string;
  orderBy?: string;
  /** The fields to fetch, separated by commas. Default: all. */
  fields?: string;
  /** Drop records with no location, without marking the answer as partial. */
  allowsUnplaced?: boolean;
}

/** Reads every page of an ArcGIS feature query. */
export async function queryArcGis(http: Http, { box, allowsUnplaced, ...query }: ArcGisQuery): Promise<Features> {
  async function* everyPage(): AsyncGenerator<unknown[]> {
    for (const envelope of box ? splitAtDateLine(box) : [undefined]) yield* pages(http, { ...query, box: envelope });
  }
  return readPages(everyPage(), { label: query.label, lead: 'Only part of the list arrived. ', allowsUnplaced });
}

/** The names of an organisation's feature services. The list is optional, so it gets a short timeout and no retry. */
export async function listServices(http: Http, request: Omit<ArcGisQuery, 'box'>): Promise<string[]> {
  const body = await http.json({ ...request, query: { f: 'json' }, retries: 0, patience: 0.2 });
  const services = listAt(Object(body).services).filter(isObject);
  return services.filter(({ type }) => type === 'FeatureServer').map(({ name }) => String(name));
}

async function* pages(
  http: Http,
  { box, where = '1=1', orderBy = 'OBJECTID', fields = '*', ...request }: ArcGisQuery,
): AsyncGenerator<unknown[]> {
  // Points are stored in NAD83, so both spatial references are spelled out.
  const area = box && {
    geometry: box.join(),
    geometryType: 'esriGeometryEnvelope',
    inSR: '4326',
    spatialRel: 'esriSpatialRelIntersects',
  };
  const query = {
    where,
    ...area,
    outSR: '4326',
    outFields: fields,
    ...SIMPLIFIED,
    f: 'geojson',
    orderByFields: orderBy,
    resultRecordCount: `${PAGE_SIZE}`,
  };
  let offset = 0;
  let previousFirst = '';
  for (let page = 0; page < MOST_PAGES; page++) {
    const body = requireFeatureList(
      http,
      request.label,
      await http.json({ ...request, query: { ...query, resultOffset: `${offset}` } }),
    );
    const records = listAt(body.features);
    const first = JSON.stringify(records[0]);
    if (first === previousFirst) break;
    for (const record of records) padTinyRings(Object(record).geometry);
    yield records;
    if (!hasMorePages(body)) return;
    if (records.length === 0) break;
    offset += records.length;
    previousFirst = first;
  }
  throw sourceFailed(`${request.label} has more records than it would send.`, 'Ask for a smaller area.');
}

/** Simplifying can shrink a tiny ring to a point or two. Pad it to a valid ring, so that the feature is not lost. */
function padTinyRings(geometry: unknown): void {
  if (!isObject(geometry) || !/Polygon$/.test(String(geometry.type))) return;
  const rings = geometry.type === 'Polygon' ? listAt(geometry.coordinates) : listAt(geometry.coordinates).flat();
  for (const ring of rings) while (Array.isArray(ring) && ring.length > 0 && ring.length < 4) ring.push(ring[0]);
}

/** ArcGIS sends its errors as HTTP 200. */
export function requireFeatureList(http: Http, label: string, body: unknown): JsonObject {
  if (isObject(body) && Array.isArray(body.features)) return body;
  if (!isObject(body) || !isObject(body.error)) throw sourceFailed(`${label} sent a reply with no list of features.`);
  const { code, message, details } = body.error;
  if (code === 429) throw sourceFailed(`${label} is over its shared quota (error 429).`, 'Try again in a minute.');
  throw sourceFailed(
    `${label} answered error ${Number(code)}${http.quote(String(message || listAt(details)[0] || ''))}.`,
  );
}
