// GeoServer's feature service, which is how Canada publishes.
import { sourceFailed } from '../../../base/errors.ts';
import type { Http, HttpRequest } from '../../../base/http.ts';
import { isObject } from '../../../formats/geojson.ts';

const MOST_PAGES = 20;

const GET_GEOJSON = {
  service: 'WFS',
  request: 'GetFeature',
  outputFormat: 'application/json',
  // Without this, coordinates come as projected metres.
  srsName: 'EPSG:4326',
};

export async function* wfsPages(http: Http, request: HttpRequest): AsyncGenerator<unknown[]> {
  let count = 0;
  let previousFirst = '';
  for (let page = 0; page < MOST_PAGES; page++) {
    const query = { ...GET_GEOJSON, ...request.query, ...(page > 0 && { startIndex: `${count}` }) };
    const body = await http.json({ ...request, query });
    if (!isObject(body) || !Array.isArray(body.features))
      throw sourceFailed(`${request.label} sent no list of features.`);
    const first = JSON.stringify(body.features[0]);
    if (page > 0 && (!first || first === previousFirst)) break;
    yield body.features;
    count += body.features.length;
    previousFirst = first;
    // The server truncates a reply silently. The only sign is a total larger than the count received.
    if (!(Number(body.numberMatched ?? body.totalFeatures) > count)) return;
  }
  throw sourceFailed(`${request.label} has more records than it would send.`);
}
