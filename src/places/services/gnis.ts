// The US Geographic Names Information System: landforms, streams, and lakes and other waters.
import { sourceFailed } from '../../base/errors.ts';
import type { Http } from '../../base/http.ts';
import { round } from '../../base/text.ts';
import { type ArcGisQuery, queryArcGis } from '../../engine/feeds/clients/arcgis.ts';
import { isObject, listAt } from '../../formats/geojson.ts';
import type { LonLat } from '../../geo/box.ts';
import type { Properties } from '../../geo/features.ts';
import type { NamedPlace } from '../named-place.ts';
import { pointsOf, textIn, tidyName } from './fields.ts';
import type { PlaceService } from './service.ts';

const ROOT = 'https://carto.nationalmap.gov/arcgis/rest/services/geonames/MapServer';
const REQUEST = { label: 'GNIS', service: 'GNIS' };
const LAYERS = [5, 6, 7];
const FIELDS = 'gaz_id,gaz_name,gaz_featureclass,state_alpha';

/** A search has no pages, and stops without saying so at the server's limit, which is this or more. */
const MOST_RESULTS = 1000;

interface GnisRow {
  fields: Properties;
  points: LonLat[];
}

export const GNIS: PlaceService = {
  name: 'GNIS places',
  credit: 'USGS GNIS',
  service: REQUEST.service,
  url: ROOT,
  async fetch({ http }, wanted, signal) {
    if ('box' in wanted) return toPlaces(await queryLayers(http, { box: wanted.box, signal }));
    const rows = await search(http, wanted.name, signal);
    const where = `UPPER(gaz_name) = '${wanted.name.toUpperCase()}'`;
    return toPlaces(rows.length < MOST_RESULTS ? rows : await queryLayers(http, { where, signal }));
  },
};

/** One request for all three layers. Only a search for names that contain the text ignores case. */
async function search(http: Http, searchText: string, signal?: AbortSignal): Promise<GnisRow[]> {
  const query = {
    searchText,
    contains: 'true',
    searchFields: 'gaz_name',
    layers: LAYERS.join(),
    returnGeometry: 'true',
    sr: '4326',
    f: 'json',
  };
  const { results, error } = Object(await http.json({ ...REQUEST, url: `${ROOT}/find`, query, signal }));
  if (isObject(error))
    throw sourceFailed(`GNIS answered error ${Number(error.code)}${http.quote(String(error.message ?? ''))}.`);
  if (!Array.isArray(results)) throw sourceFailed('GNIS sent no list of places.');
  const rows = results.filter(isObject).map(({ attributes, geometry }) => {
    const { x, y, points = [[x, y]] } = Object(geometry);
    return { fields: Object(attributes), points: listAt(points).flatMap(toPoint) };
  });
  if (rows.length > 0 && toPlaces(rows).length === 0) throw sourceFailed('GNIS sent places with no name or position.');
  return rows;
}

function toPoint(position: unknown): LonLat[] {
  const [lon, lat] = listAt(position).map((value) => (typeof value === 'number' ? round(value, 5) : Number.NaN));
  return Math.abs(lon) <= 180 && Math.abs(lat) <= 90 && (lon !== 0 || lat !== 0) ? [[lon, lat]] : [];
}

async function queryLayers(http: Http, query: Pick<ArcGisQuery, 'box' | 'where' | 'signal'>): Promise<GnisRow[]> {
  const layers = await Promise.all(
    LAYERS.map((layer) =>
      queryArcGis(http, { ...REQUEST, ...query, url: `${ROOT}/${layer}/query`, fields: FIELDS, allowsUnplaced: true }),
    ),
  );
  return layers.flatMap((features) =>
    features.properties.map((fields, at) => ({ fields, points: pointsOf(features, at) })),
  );
}

/** A place has a row for each county that it touches. */
function toPlaces(rows: GnisRow[]): NamedPlace[] {
  const places = new Map<string, NamedPlace>();
  for (const { fields, points } of rows) {
    const name = textIn(fields, /^gaz_name$/i);
    if (!name || points.length === 0) continue;
    const state = textIn(fields, /^state_alpha$/i);
    const kind = textIn(fields, /^gaz_featureclass$/i)?.toLowerCase();
    const id = `${fields.gaz_id ?? points} ${name} ${state}`;
    const all = [...new Map([...(places.get(id)?.points ?? []), ...points].map((each) => [`${each}`, each])).values()];
    const isMouth = (kind === 'stream' && all.length === 1) || undefined;
    places.set(id, { name: tidyName(name), kind, points: all, state, isMouth });
  }
  return [...places.values()];
}
