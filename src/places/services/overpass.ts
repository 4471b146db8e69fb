// Queries to Overpass, OpenStreetMap's search service.

import { sourceFailed } from '../../base/errors.ts';
import type { Http, HttpRequest } from '../../base/http.ts';
import { SECOND } from '../../base/time.ts';
import { isObject, listAt } from '../../formats/geojson.ts';

export const OSM_CREDIT = '© OpenStreetMap contributors';

export interface Member {
  type: string;
  ref: number;
  role?: string;
  geometry?: ({ lat: number; lon: number } | null)[];
}

export interface Relation {
  id: number;
  tags?: Record<string, string>;
  /** A relation that holds only relations has none. */
  bounds?: { minlat: number; minlon: number; maxlat: number; maxlon: number };
  members: Member[];
}

export function overpassRequest(statements: string): HttpRequest {
  return {
    label: 'Overpass',
    service: 'OVERPASS',
    url: 'https://overpass-api.de/api/interpreter',
    init: { method: 'POST', body: new URLSearchParams({ data: `[out:json][timeout:25];${statements}` }) },
    retries: 1,
    // Overpass sends nothing while it queues a request, for up to 15 s, nor while it runs it.
    patience: 3,
    // Its operators block clients that come back sooner.
    restAfter429Ms: 30 * SECOND,
  };
}

export async function queryRelations(http: Http, statements: string, signal?: AbortSignal): Promise<Relation[]> {
  const body = await http.json({ ...overpassRequest(statements), signal });
  if (!isObject(body) || !Array.isArray(body.elements)) throw sourceFailed('Overpass sent no list of elements.');
  // A query that ran out of time or memory comes as HTTP 200, with none or some of its answer.
  if (/error/i.test(String(body.remark)))
    throw sourceFailed(`Overpass gave up${http.quote(String(body.remark).replace(/^runtime error: /, ''))}.`);
  return body.elements
    .filter(isObject)
    .filter(({ type, id }) => type === 'relation' && Number.isSafeInteger(id))
    .map((relation) => ({ ...relation, members: listAt(relation.members).filter(isObject) }) as unknown as Relation);
}

/** Text to match as it stands: escaped for the regular expression, then for the string that holds it. */
export function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/[\\"]/g, '\\$&');
}
