// Invented stand-ins for the services besides NIFC, and the faults that every one of them must survive.
import { LIMITS } from '../../src/base/limits.ts';
import { collection, feature, HOUR, NOW } from './geo.ts';
import { sandbox } from './sandbox.ts';
import { Reply, serve } from './server.ts';

/** A sandbox at NOW, with a loopback server for each <NAME> given. */
export async function withServices(handlers, settings = {}) {
  const box = sandbox(settings);
  box.setClock(NOW);
  const servers = {};
  for (const [name, handler] of Object.entries(handlers)) {
    servers[name] = await serve((...args) => answer(handler, ...args));
    box.env[`RIDGETEXT_URL_${name}`] = servers[name].url;
  }
  return { box, ...servers };
}

const answer = (handler, ...args) => (typeof handler === 'function' ? handler(...args) : handler);

export const iso = (hoursFromNow) => new Date(NOW + hoursFromNow * HOUR).toISOString();

export const plume = (Density, ring) =>
  feature('Polygon', [ring], { Density, Start: '2026226 1500', End_: '2026226 1830' });

/** A CWFIS outline. */
export const outline = (ring, fields = {}) => feature('Polygon', [ring], { area: 100, lastdate: iso(-5), ...fields });

/** A fire in the list of Canada's agencies, whose geometry is in projected metres. */
export const agencyFire = (number, [longitude, latitude], fields = {}) =>
  feature('Point', [-1_700_000, 600_000], {
    agency_code: 'BC',
    agency_fire_id: `2026-${number}`,
    national_fire_id: `2026_BC_${number}`,
    fire_size: 100,
    percent_contained: -1,
    stage_of_control_status: 'OC',
    status_date: iso(-3),
    record_start: iso(-3),
    record_end: '2099-12-31T23:59:59.999Z',
    latitude,
    longitude,
    ...fields,
  });

/** An empty list is an outage in summer, so this always has a fire in the far north. */
export const agencyList = (...fires) => collection(...fires, agencyFire('G90001', [-122, 59.5]));

/** An NWS alert, over a ring or else over zones such as "fire/WAZ659". */
export const alert = (event, where, fields = {}) => ({
  type: 'Feature',
  geometry: Array.isArray(where[0]) ? { type: 'Polygon', coordinates: [where] } : null,
  properties: {
    event,
    status: 'Actual',
    onset: iso(-1),
    ends: iso(6),
    expires: iso(3),
    affectedZones: Array.isArray(where[0]) ? [] : where.map((zone) => `https://api.weather.gov/zones/${zone}`),
    ...fields,
  },
});

export const period = (name, endsInHours, fields = {}) => ({
  name,
  endTime: iso(endsInHours),
  temperature: 88,
  temperatureUnit: 'F',
  windSpeed: '5 to 10 mph',
  windDirection: 'E',
  shortForecast: 'Sunny',
  ...fields,
});

export const forecastOf = (...periods) => ({ properties: { periods } });

/** A handler for NWS. Each part is a body, or a function of the request; `zones` holds geometries by id. */
export function nws({
  alerts = collection(),
  zones = {},
  points = { properties: { forecast: 'https://api.weather.gov/gridpoints/SEW/1,2/forecast' } },
  forecast = forecastOf(period('Today', 4)),
} = {}) {
  return (request, response) => {
    const [, folder, ...rest] = request.path.split('/');
    if (folder !== 'zones') return answer({ alerts, points, gridpoints: forecast }[folder], request, response);
    const id = rest.join('/');
    return id in zones ? { type: 'Feature', geometry: zones[id] } : new Reply(404);
  };
}

/** An Overpass member, from lon, lat pairs. */
export const way = (ref, points, role = '') => ({
  type: 'way',
  ref,
  role,
  geometry: points.map(([lon, lat]) => ({ lat, lon })),
});
export const section = (ref, role = '') => ({ type: 'relation', ref, role });

export function relation(id, name, members) {
  const nodes = members.flatMap(({ geometry = [] }) => geometry);
  const edge = (pick, axis) => nodes.map((node) => node[axis]).reduce((a, b) => pick(a, b));
  const bounds = nodes.length > 0 && {
    minlat: edge(Math.min, 'lat'),
    minlon: edge(Math.min, 'lon'),
    maxlat: edge(Math.max, 'lat'),
    maxlon: edge(Math.max, 'lon'),
  };
  return { type: 'relation', id, tags: { name, route: 'hiking' }, ...(bounds && { bounds }), members };
}

export const queryOf = ({ body }) => new URLSearchParams(body).get('data');

/** A handler for Overpass. A search by name lists every relation, without its geometry. */
export function overpass(...relations) {
  return (request) => {
    const ids = /rel\(id:([\d,]+)\)/.exec(queryOf(request))?.[1].split(',').map(Number);
    if (ids) return { elements: relations.filter(({ id }) => ids.includes(id)) };
    const bare = ({ geometry: _, ...member }) => member;
    return { elements: relations.map((each) => ({ ...each, members: each.members.map(bare) })) };
  };
}

/** A Nominatim result. */
export const hit = (name, state, [lon, lat], half = 0.001) => ({
  name,
  display_name: `${name}, Some County, ${state}, United States`,
  lat: `${lat}`,
  lon: `${lon}`,
  boundingbox: [lat - half, lat + half, lon - half, lon + half].map(String),
});

export const hang = (_, response) => void response.writeHead(200).write('{"fe');

export function flood(_, response) {
  response.on('error', () => undefined).end(Buffer.alloc(LIMITS.serviceReplyBytes + 1, ' '));
}
