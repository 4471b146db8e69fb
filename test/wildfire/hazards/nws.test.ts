import { expect, test } from 'vitest';
import { LIMITS } from '../../../src/base/limits.ts';
import { resultBytes } from '../../../src/base/result.ts';
import { collection, HERE, HOUR, NOW, replay, square } from '../../support/geo.ts';
import { sandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';
import { alert, forecastOf, hit, iso, nws, period, plume, withServices } from '../../support/services.ts';

const AROUND = square(-121.4, 47.4, 0.2);
const polygon = (ring) => ({ type: 'Polygon', coordinates: [ring] });
const RED_FLAG = 'Red Flag Warning until Aug 14 20:00 PDT';

async function live(parts) {
  const { box, NWS } = await withServices({ NWS: nws(parts) });
  return {
    box,
    NWS,
    paths: () => NWS.requests.map(({ path }) => path),
    alerts: (location = HERE) => box.call('retrieve_alert_layer', { location }),
    forecast: (location = HERE) => box.call('get_forecast', { location }),
  };
}

test("a Red Flag Warning takes its shape from its zones, which are cached and never another state's", async () => {
  const { box, NWS, paths, alerts } = await live({
    alerts: collection(alert('Red Flag Warning', ['fire/WAZ659', 'fire/WAZ700', 'fire/MTZ101'])),
    zones: {
      'fire/WAZ659': { type: 'GeometryCollection', geometries: [polygon(AROUND)] },
      'fire/WAZ700': polygon(square(-118, 47, 0.2)),
    },
  });
  const { result, details } = await alerts();
  expect(result).toMatchObject({ featureCount: 1, alerts: [RED_FLAG], atPlace: ['Red Flag Warning'] });
  expect(details.status).toBe('ok');
  expect(NWS.requests[0].query).toEqual({ area: 'WA' });
  box.setClock(NOW + HOUR);
  await alerts();
  expect(paths().sort()).toEqual(['/alerts/active', '/alerts/active', '/zones/fire/WAZ659', '/zones/fire/WAZ700']);
});

test('a fire zone and a forecast zone of one code are not confused', async () => {
  const { alerts } = await live({
    alerts: collection(alert('Red Flag Warning', ['fire/WAZ659']), alert('Heat Advisory', ['forecast/WAZ659'])),
    zones: { 'fire/WAZ659': polygon(AROUND), 'forecast/WAZ659': polygon(square(-118, 47, 0.2)) },
  });
  expect((await alerts()).result.alerts).toEqual([RED_FLAG]);
});

test('a warning whose zones cannot be had is still named, and the zones are soon given up', async () => {
  const zones = Array.from({ length: 40 }, (_, at) => `fire/WAZ${600 + at}`);
  const { paths, alerts } = await live({ alerts: collection(alert('Red Flag Warning', zones)) });
  expect((await alerts()).result).toMatchObject({
    featureCount: 0,
    alerts: [RED_FLAG],
    warning: expect.stringMatching(/^partial: Could not draw all of Red Flag Warning, which may apply here/),
  });
  // The list, six zones that fail, and at most five begun meanwhile.
  expect(paths().length).toBeLessThanOrEqual(12);
});

test('tests, cancellations and ended alerts are left out; `expires` is never given as the end of a hazard', async () => {
  const { alerts } = await live({
    alerts: collection(
      alert('Tsunami Warning', AROUND, { status: 'Test' }),
      alert('Flood Warning', AROUND, { messageType: 'Cancel' }),
      alert('Wind Advisory', AROUND, { ends: iso(-1) }),
      alert('Air Quality Alert', AROUND, { ends: null }),
      alert('Fire Weather Watch', AROUND, { onset: iso(20), ends: iso(30), expires: iso(-1) }),
    ),
  });
  expect((await alerts()).result.alerts).toEqual([
    'Fire Weather Watch from Aug 15 10:00 PDT until Aug 15 20:00 PDT',
    'Air Quality Alert',
  ]);
});

test('alerts are paged by their cursor, and a list that never ends is a failure', async () => {
  const pagination = { next: 'https://api.weather.gov/alerts?area=WA&cursor=abc' };
  const first = { ...collection(alert('Heat Advisory', AROUND)), pagination };
  const paged = await live({
    alerts: ({ query }) => (query.cursor === 'abc' ? collection(alert('Red Flag Warning', AROUND)) : first),
  });
  expect((await paged.alerts()).result.alerts).toEqual([RED_FLAG, expect.stringMatching(/^Heat/)]);
  expect((await (await live({ alerts: first })).alerts()).result.error.message).toContain('more alerts');
});

test('an empty list is a true zero', async () => {
  expect(await (await live()).alerts()).toMatchObject({ result: { alerts: [] }, details: { status: 'ok' } });
});

test('outside the US there is no coverage, and a search that reaches past the border says so', async () => {
  const { paths, alerts, forecast } = await live();
  for (const tool of [alerts, forecast]) expect((await tool('49.3,-120.8')).result.error.code).toBe('no-coverage');
  expect(paths()).toEqual([]);
  expect((await alerts('48.9,-120.8')).details).toMatchObject({ status: 'ok', warnings: [{ code: 'coverage-edge' }] });
});

const saying = (words) => ({ text: expect.stringContaining(words) });

test('the forecast gives the next three periods, with gusts and warnings', async () => {
  const { paths, forecast } = await live({
    alerts: collection(alert('Red Flag Warning', ['fire/WAZ659'])),
    forecast: forecastOf(
      period('Morning', -1),
      period('Today', 4, { detailedForecast: 'Sunny. East wind, with gusts as high as 35 mph.' }),
      period('Tonight', 16, { temperature: null, windSpeed: null, windDirection: null }),
      period('Saturday', 28),
      period('Saturday Night', 40),
    ),
  });
  expect((await forecast()).result).toMatchObject({
    forecast: [
      saying('Today: Sunny, 88F, wind E 5 to 10 mph, gusts 35 mph.'),
      saying('Tonight: Sunny, wind unknown.'),
      saying('Saturday: Sunny, 88F, wind E 5 to 10 mph.'),
    ],
    alerts: [saying(`: ${RED_FLAG}.`)],
  });
  expect(paths().sort()).toEqual(['/alerts/active', '/gridpoints/SEW/1,2/forecast', '/points/47.43,-121.41']);
});

test.each([
  ['a problem body', { points: new Reply(404, { title: 'Data Unavailable For Requested Point' }) }, 'Data Unavailable'],
  ['no periods', { forecast: forecastOf() }, 'no periods'],
  ['only past periods', { forecast: forecastOf(period('Monday', -30)) }, 'out of date'],
  ['a link to something else', { points: { properties: { forecast: 'https://api.weather.gov/icons' } } }, 'link'],
])('with %s there is no forecast, but the warnings still come', async (_, parts, cause) => {
  const { result } = await (await live({ ...parts, alerts: collection(alert('Red Flag Warning', AROUND)) })).forecast();
  expect(result).toMatchObject({
    forecast: [{ text: 'Forecast NOT checked.' }],
    alerts: [saying(`: ${RED_FLAG}.`)],
    warning: expect.stringContaining(cause),
  });
});

test('failed alerts are never "no warnings"', async () => {
  const { result, details } = await (await live({ alerts: new Reply(400) })).forecast();
  expect(result).toMatchObject({ forecast: [saying('Today: Sunny')], alerts: [saying('Alerts NOT checked')] });
  expect(details.status).toBe('partial');
});

test('a replay folder gives its forecast and the alerts overhead, or names what it lacks', async () => {
  const forecast = (files, location = HERE) => replay(sandbox(), files).call('get_forecast', { location });
  const files = {
    'forecast.json': forecastOf(period('Today', 4)),
    'alerts.geojson': collection(alert('Red Flag Warning', AROUND), alert('Heat Advisory', square(-122.5, 47, 0.1))),
  };
  expect((await forecast(files)).result).toMatchObject({
    forecast: [saying('Today: Sunny')],
    alerts: [saying(`: ${RED_FLAG}.`)],
    data: 'SAMPLE 2026-08-14',
  });
  expect((await forecast(files, '34.3,-117.6')).result.error.code).toBe('no-coverage');
  expect((await forecast({ 'forecast.json': '{"prop' })).result.error.message).toContain('not JSON');
  expect(await forecast({})).toMatchObject({
    result: { forecast: [{ text: 'Forecast and weather warnings NOT checked.' }], alerts: null },
    details: { status: 'ok', warnings: [{ code: 'not-checked' }, { code: 'not-checked' }] },
  });
});

test('the wordiest replies, gone stale, still fit in a result with their facts', async () => {
  const long = (word) => `${word} `.repeat(60);
  const many = (make) => Array.from({ length: 30 }, (_, at) => make(at));
  const gusty = { shortForecast: long('Thunder'), windSpeed: '100 to 120 mph', windDirection: 'NNW' };
  const { box, NWS, HMS } = await withServices({
    NOMINATIM: [hit(long('Quillwort'), 'Washington', [-121.4, 47.4])],
    HMS: collection(...many(() => plume(null, AROUND))),
    NWS: nws({
      alerts: collection(...many((at) => alert(long(`Warning ${at}`), AROUND, { onset: iso(5) }))),
      forecast: forecastOf(
        ...many(() => period(long('Night'), 9, { ...gusty, detailedForecast: 'gusts as high as 140 mph' })),
      ),
    }),
  });
  const calls = ['get_forecast', 'retrieve_alert_layer', 'retrieve_smoke_layer'].map((name) => [
    name,
    { location: 'Quillwort Tarn' },
  ]);
  await box.batch(...calls);
  NWS.handler = HMS.handler = () => new Reply(400, long('Sorry'));
  box.setClock(NOW + HOUR);
  for (const { result } of await box.batch(...calls)) {
    expect(result.warning).toMatch(/^stale/);
    expect(result.facts ?? result.forecast).toContainEqual(expect.objectContaining({ text: expect.any(String) }));
    expect(resultBytes(result)).toBeLessThanOrEqual(LIMITS.toolResultBytes);
  }
});
