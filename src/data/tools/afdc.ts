// The Alternative Fuels Data Center's stations.
import { sourceFailed } from '../../base/errors.ts';
import type { SourceReport } from '../../base/status.ts';
import { groupDigits, round } from '../../base/text.ts';
import { DAY, HOUR } from '../../base/time.ts';
import { askJson, fallingShort } from '../../engine/feeds/cached.ts';
import type { Services } from '../../engine/feeds/feed.ts';
import { isObject, type JsonObject } from '../../formats/geojson.ts';
import type { LonLat } from '../../geo/box.ts';

export const AFDC_URL = 'https://developer.nlr.gov/api/alt-fuel-stations/v1/nearest.json';
const POLICY = { freshFor: 6 * HOUR, keepFor: 30 * DAY };

/** Only these fields are kept, so that no echo of the request, which holds the key, reaches the store. */
export const STATION_FIELDS = [
  'id',
  'station_name',
  'street_address',
  'city',
  'state',
  'zip',
  'latitude',
  'longitude',
  'ev_network',
  'ev_connector_types',
  'ev_level2_evse_num',
  'ev_dc_fast_num',
  'access_code',
  'ev_pricing',
];

export interface Circle {
  center: LonLat;
  radiusMiles: number;
}

interface StationList {
  stations: JsonObject[];
  /** How many the service says there are. */
  total: number;
}

/** Fetches the open electric stations. `stations` is undefined when the service failed and nothing is cached. */
export async function fetchStations(
  services: Services,
  circle: Circle,
  signal?: AbortSignal,
): Promise<{ stations?: JsonObject[]; source: SourceReport }> {
  const query = queryOf(circle, 'all');
  const { value, source } = await askJson(
    services,
    { name: 'AFDC', credit: 'US DOE AFDC' },
    { key: `afdc:${query.latitude},${query.longitude}:${query.radius}`, ...POLICY },
    () => listStations(services, query, { signal }),
  );
  if (!value || value.stations.length >= value.total) return { stations: value?.stations, source };
  const shortfall = `AFDC sent ${groupDigits(value.stations.length)} of ${groupDigits(value.total)} stations.`;
  const problem = [source.problem, shortfall].filter(Boolean).join(' ');
  return { stations: value.stations, source: fallingShort(source, problem) };
}

export async function probeAfdc(services: Services, signal?: AbortSignal): Promise<void> {
  await listStations(services, queryOf({ center: [-122.33, 47.61], radiusMiles: 1 }, '1'), { signal, retries: 0 });
}

function queryOf({ center: [lon, lat], radiusMiles }: Circle, limit: string): Record<string, string> {
  const place = { latitude: String(round(lat, 3)), longitude: String(round(lon, 3)), radius: String(radiusMiles) };
  return { ...place, fuel_type: 'ELEC', status: 'E', country: 'all', limit };
}

async function listStations(
  { http, keys }: Services,
  query: Record<string, string>,
  options: { signal?: AbortSignal; retries?: number },
): Promise<StationList> {
  const body = await http.json({
    label: 'AFDC',
    service: 'AFDC',
    url: AFDC_URL,
    query: { ...query, api_key: keys.afdc ?? 'DEMO_KEY' },
    // The shared key allows only a few calls an hour.
    retries: keys.afdc ? 2 : 0,
    ...options,
  });
  if (!isObject(body) || !Array.isArray(body.fuel_stations))
    throw sourceFailed(`AFDC sent no list of stations${http.quote(JSON.stringify(body))}.`);
  const stations = body.fuel_stations
    .filter(isObject)
    .map((station) => Object.fromEntries(STATION_FIELDS.map((field) => [field, station[field] ?? null])));
  return { stations, total: Math.max(Number(body.total_results) || 0, body.fuel_stations.length) };
}
