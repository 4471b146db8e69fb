// Recorded replies, played from loopback. There is none of HMS, CWFIS, an NWS zone or a hiking relation.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { lengthOf, vertexOf } from '../../src/geo/features.ts';
import { milesBetween } from '../../src/geo/measure.ts';
import { fetchOsmLine } from '../../src/places/trails/lines/osm-line.ts';
import { PCT } from '../../src/places/trails/pct.ts';
import { PLAIN_ENGLISH } from '../../src/wildfire/languages/words.ts';
import { collection, HERE, NOW, square } from '../support/geo.ts';
import { Reply } from '../support/server.ts';
import { nws, overpass, relation, section, way, withServices } from '../support/services.ts';
import { dataPath, dataText } from './data.ts';

const recorded = (file) => dataText(`recorded/${file}`);
const atNow = (file) =>
  recorded(file).replace(/date:now ([+-]\d+) seconds/g, (_, seconds) => new Date(NOW + seconds * 1000).toISOString());
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

async function call(handlers, name, input, settings = {}) {
  const { box } = await withServices(handlers);
  Object.assign(box.env, settings);
  return box.call(name, input);
}

test('Overpass: every way of a recorded road relation is kept, whole', async () => {
  const reply = recorded('overpass/relation-out-geom.json');
  const [{ id, members, bounds }] = JSON.parse(reply).elements;
  const { box } = await withServices({ OVERPASS: reply });
  const { features, source } = await fetchOsmLine((await box.open()).services, id);
  expect(source.status).toBe('ok');
  expect(features.bounds()).toEqual([bounds.minlon, bounds.minlat, bounds.maxlon, bounds.maxlat]);
  const ways = members.map(({ geometry }) => Float64Array.from(geometry.flatMap(({ lon, lat }) => [lon, lat])));
  expect(sum(features.parts(0).map(lengthOf))).toBeCloseTo(sum(ways.map(lengthOf)), 6);
});

test.each([
  ['remark-timeout-in-200.json', 200, 'Query timed out'],
  ['error-400.html', 400, 'HTTP 400'],
])('Overpass: %s is a failure, not an unknown trail', async (file, status, cause) => {
  const OVERPASS = new Reply(status, recorded(`overpass/${file}`));
  const { result } = await call({ OVERPASS }, 'retrieve_trail_layer', { trailName: 'Wonderland Trail' });
  expect(result.error).toMatchObject({ code: 'source-unavailable', message: expect.stringContaining(cause) });
});

test("Overpass: the PCT's real ways, in their own order and direction, chain from Campo to Canada", async () => {
  const { features } = JSON.parse(gunzipSync(readFileSync(dataPath('recorded/pct/pct-29-sections.geojson.gz'))));
  const sections = features.map(({ properties, geometry }, at) =>
    relation(
      at + 1,
      properties.name,
      geometry.coordinates.map((points, index) => way(at * 1000 + index, points)),
    ),
  );
  const whole = relation(
    1225378,
    'Pacific Crest Trail',
    sections.map(({ id }) => section(id)),
  );
  const { box } = await withServices({ PCTA: new Reply(400), OVERPASS: overpass(whole, ...sections) });
  const trail = (trailName) => box.call('retrieve_trail_layer', { trailName });

  const parts = (await trail('PCT')).details.layer.features.parts(0);
  const gaps = parts.slice(1).map((part, at) => milesBetween(vertexOf(parts[at], -1), vertexOf(part, 0)));
  expect(gaps.filter((miles) => miles > 0.5)).toEqual([]);
  for (const each of PCT.sections) {
    const { result } = await trail(each.name);
    // The line is simplified, so it runs short of the official miles.
    expect(result.miles / (each.end.mile - each.start.mile), result.trail).toSatisfy(
      (ratio) => ratio > 0.9 && ratio < 1.12,
    );
  }
});

test('Nominatim: two recorded results a street apart are one place, and the empty reply is none', async () => {
  const geocode = async (file) => {
    const { box } = await withServices({ NOMINATIM: recorded(`nominatim/${file}`) });
    return (await (await box.open()).feeds()).geocode('Palais Royal');
  };
  expect(await geocode('search-jsonv2.json')).toMatchObject([
    { name: 'Palais Royal - Koninklijk Paleis', point: [expect.closeTo(4.362, 3), expect.closeTo(50.842, 3)] },
  ]);
  expect(await geocode('search-empty.json')).toEqual([]);
});

test('NWS: the recorded point leads to the recorded forecast', async () => {
  const { box, NWS } = await withServices({
    NWS: nws({ points: recorded('nws/points.json'), forecast: atNow('nws/forecast.reltime.json') }),
  });
  const { forecast } = (await box.call('get_forecast', { location: '42.745,-73.752' })).result;
  expect(forecast.map(({ text }) => text)).toEqual([
    expect.stringContaining('This Afternoon: Patchy Smoke, 85F, wind NW 14 mph, gusts 26 mph'),
    expect.stringContaining('Tonight: Patchy Smoke, 66F, wind W 2 to 13 mph, gusts 23 mph'),
    expect.stringContaining('Thursday: Areas Of Smoke, 84F, wind W 2 to 17 mph, gusts 30 mph'),
  ]);
  expect(NWS.requests.at(-1).path).toBe('/gridpoints/ALY/71,67/forecast');
});

test('NWS: the recorded Red Flag Warning is drawn on its zones (invented shapes), and has yet to begin', async () => {
  const alerts = atNow('nws/alerts-red-flag.reltime.json');
  const ids = JSON.parse(alerts).features.flatMap(({ properties }) => properties.affectedZones);
  const shapeOf = (id) => ({
    type: 'Polygon',
    coordinates: [square(id.includes('WAZ659') ? -121.4 : -105, 47.4, 0.2)],
  });
  const zones = Object.fromEntries(ids.map((id) => [id.split('/zones/')[1], shapeOf(id)]));
  const { result, details } = await call({ NWS: nws({ alerts, zones }) }, 'retrieve_alert_layer', { location: HERE });
  expect(result.alerts).toEqual(['Red Flag Warning from Aug 15 01:59 PDT until Aug 15 23:59 PDT']);
  expect(details.status).toBe('ok');
});

test('NWS: the 2019 Flood Watch lasts until it ends, though its message has expired', async () => {
  const NWS = nws({ alerts: recorded('nws/alerts-2019.json') });
  const alertsAt = async (RIDGETEXT_NOW) =>
    (await call({ NWS }, 'get_forecast', { location: '45.5,-122.7' }, { RIDGETEXT_NOW })).result.alerts;
  expect(await alertsAt('2019-12-22T00:00:00Z')).toMatchObject([
    { text: expect.stringContaining('Flood Watch until Dec 22 10:00 PST') },
  ]);
  expect(await alertsAt('2019-12-22T18:01:00Z')).toMatchObject([
    { text: expect.stringContaining('no weather alerts') },
  ]);
});

test("NWS: Los Angeles County's fire message is quoted whole there, and not told 500 miles away", async () => {
  const message = JSON.parse(recorded('nws/civil-emergency-no-geometry.json'));
  const { description, sender, sent } = message.properties;
  const zones = { 'county/CAC037': { type: 'Polygon', coordinates: [square(-118.2, 34.3, 0.5)] } };
  const NWS = nws({ alerts: collection(message), zones });
  const at = (location) => call({ NWS }, 'retrieve_alert_layer', { location }, { RIDGETEXT_NOW: sent });
  const near = await at('34.3,-118');
  const [heading, whole] = near.details.facts
    .filter(({ role }) => role === 'also')
    .map((fact) => fact.sentence(PLAIN_ENGLISH));
  expect(heading).toBe('NWS relays (Civil Emergency Message, Los Angeles, Oct 15 18:23 PDT).');
  expect(whole).toContain(description.replace(/\.$/, ''));
  expect(JSON.stringify(near)).not.toContain(sender);
  expect(await at('41.3,-122.3')).toMatchObject({ result: { alerts: [] }, details: { status: 'ok' } });
});

test.each([
  ['area-viirs-noaa21-nrt.csv', '9.27873,98.94051', '2026-09-29T06:48:00Z', 2.91],
  ['area-modis-sp-eaton.csv', '34.1819,-118.0608', '2025-01-08T04:41:00Z', 252.1],
  ['feed-modis-24h.csv', '36.75079,-118.96494', '2026-10-21T03:42:00Z', 95.74],
  ['feed-viirs-snpp-24h.csv', '39.62017,-119.26048', '2026-10-21T09:30:00Z', 1.9],
])('FIRMS: %s gives its detection at %s', async (file, location, detectedAt, frp) => {
  const settings = { RIDGETEXT_NOW: detectedAt, ...(file.startsWith('area') && { FIRMS_MAP_KEY: 'invented' }) };
  const { details } = await call(
    { FIRMS: recorded(`firms/${file}`) },
    'retrieve_hotspot_layer',
    { location },
    settings,
  );
  expect(details.status).toBe('ok');
  expect(details.layer.features.properties).toContainEqual(expect.objectContaining({ detectedAt, frp }));
});

test.each([
  ['error-invalid-key.txt', 'Invalid MAP_KEY'],
  ['error-day-range.txt', 'Invalid day range'],
])('FIRMS: %s names its cause', async (file, cause) => {
  const FIRMS = new Reply(400, recorded(`firms/${file}`));
  const { result } = await call({ FIRMS }, 'retrieve_hotspot_layer', { location: HERE }, { FIRMS_MAP_KEY: 'invented' });
  expect(result.error.message).toContain(cause);
});

test.each([
  ['perimeters-empty.geojson', HERE, []],
  ['perimeters-easy-turbine-near-pct.geojson', '48.515,-120.734', ['Easy']],
])('NIFC: %s gives the fires near %s', async (file, location, largest) => {
  const nifc = ({ path }) => (path.includes('Perimeters') ? recorded(`wfigs/${file}`) : collection());
  const outcome = await call({ WFIGS: nifc }, 'retrieve_wildfire_layer', { location });
  expect(outcome).toMatchObject({ result: { largest }, details: { status: 'ok' } });
});

test('Mapbox: the recorded 401 gives way to the atlas, and names its cause', async () => {
  const reply = recorded('mapbox/error-401.json');
  const { box } = await withServices({ MAPBOX: new Reply(401, reply) }, { MAPBOX_TOKEN: 'invented' });
  const { warnings } = await box.json('render', dataPath('recorded/pct/washington-j.geojson'), '--base', 'mapbox');
  expect(warnings).toContainEqual({
    code: 'base-fallback',
    message: expect.stringContaining(JSON.parse(reply).message),
  });
});
