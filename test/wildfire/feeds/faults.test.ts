// What every service must survive, asked through the tool that uses it.
import { beforeEach, describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../../src/base/time.ts';
import { collection, HERE, NOW, pairs, square } from '../../support/geo.ts';
import { Reply } from '../../support/server.ts';
import {
  agencyList,
  alert,
  flood,
  forecastOf,
  hang,
  hit,
  nws,
  outline,
  overpass,
  period,
  plume,
  relation,
  way,
  withServices,
} from '../../support/services.ts';
import { skipWaits } from '../../support/shortcuts.ts';

beforeEach(skipWaits);

const AROUND = square(-121.4, 47.4, 0.2);

/** `tries` counts the requests of a call that keeps failing; `asks`, the separate things that it asks for. */
const SERVICES = [
  {
    tool: 'retrieve_smoke_layer',
    service: 'HMS',
    good: collection(plume('Light', AROUND)),
    tries: 3,
    freshFor: 30 * MINUTE,
  },
  {
    tool: 'retrieve_alert_layer',
    service: 'NWS',
    good: nws({ alerts: collection(alert('Heat Advisory', AROUND)) }),
    tries: 3,
    freshFor: 2 * MINUTE,
  },
  {
    tool: 'get_forecast',
    service: 'NWS',
    good: nws({ forecast: forecastOf(period('Today', 12)) }),
    tries: 6,
    asks: 2,
    freshFor: 2 * MINUTE,
  },
  {
    tool: 'retrieve_wildfire_layer',
    service: 'CWFIS',
    input: { location: '52.0,-121.0' },
    // One stand-in plays both of Canada's servers.
    twin: 'CWFIF',
    good: ({ query }) => (query.typeNames ? agencyList() : collection(outline(square(-121, 52.1, 0.02)))),
    tries: 6,
    asks: 2,
    freshFor: 15 * MINUTE,
  },
  {
    tool: 'retrieve_trail_layer',
    service: 'OVERPASS',
    input: { trailName: 'Alder Ridge Trail' },
    good: overpass(relation(1, 'Alder Ridge Trail', [way(1, pairs(-121.4, 47.4, -121.3, 47.5))])),
    tries: 2,
    freshFor: 28 * DAY,
  },
  {
    tool: 'retrieve_smoke_layer',
    service: 'NOMINATIM',
    input: { location: 'Quillwort Tarn' },
    good: [hit('Quillwort Tarn', 'Washington', [-121.4, 47.4])],
    tries: 1,
  },
];

describe.each(SERVICES)('$service through $tool', ({ tool, service, twin, input, good, tries, asks = 1, freshFor }) => {
  async function live(handler, settings) {
    const { box, [service]: server } = await withServices({ HMS: collection(), [service]: handler }, settings);
    if (twin) box.env[`RIDGETEXT_URL_${twin}`] = server.url;
    const recover = () => Object.assign(server, { handler: typeof good === 'function' ? good : () => good });
    return { box, server, recover, call: () => box.call(tool, input ?? { location: HERE }) };
  }

  test.each([
    ['a lasting 503', new Reply(503, '<html>Busy</html>'), 'HTTP 503', tries],
    ['a refusal', new Reply(403, '<html>Blocked</html>'), 'HTTP 403', asks],
    ['a 429 with a long wait', new Reply(429, '', { 'retry-after': '60' }), 'HTTP 429', asks],
    [
      'a 503 until a far date',
      new Reply(503, '', { 'retry-after': 'Fri, 01 Jan 2100 00:00:00 GMT' }),
      'HTTP 503',
      asks,
    ],
    [
      "an error in S3's XML",
      new Reply(403, '<Error><Message>Access Denied</Message></Error>'),
      ': Access Denied',
      asks,
    ],
    ["an error in WFS's XML as 200", '<ows:ExceptionText>No such type</ows:ExceptionText>', ': No such type', asks],
    ['a page as 200', '<html>Sign in</html>', 'not JSON', asks],
    ['JSON of another shape', {}, ' no ', asks],
    ['headers and then nothing', hang, 'did not answer', asks, { RIDGETEXT_TIMEOUT: '0.3' }],
    ['a reply over the size limit', flood, 'more than 64 MB', asks],
  ])('%s is a named failure', async (_, failure, cause, requests, settings = {}) => {
    const { box, server, call } = await live(failure, settings);
    const { result, details } = await call();
    expect(result.error).toMatchObject({ code: 'source-unavailable', message: expect.stringContaining(cause) });
    expect(details.status).toBe('unavailable');
    expect(server.requests).toHaveLength(requests);
    expect(await box.queued()).toEqual([]);
  });

  test('a failure is not cached', async () => {
    const { server, recover, call } = await live({});
    await call();
    recover();
    expect((await call()).details.status).toBe('ok');
    expect(server.requests.at(-1).headers['user-agent']).toMatch(/^RidgeText\//);
  });

  // Nominatim is never retried, and a place's name does not go stale.
  if (service === 'NOMINATIM') return;

  test('one 500 is retried', async () => {
    const { server, recover, call } = await live(() => recover() && new Reply(500));
    expect((await call()).details.status).toBe('ok');
    expect(server.requests.length).toBeGreaterThan(asks);
  });

  test('a fresh copy spares a request, and an old one stands in and says so', async () => {
    const { box, server, call } = await live(good);
    const first = await call();
    const asked = server.requests.length;
    server.handler = () => new Reply(400);
    box.setClock(NOW + freshFor - 1000);
    expect((await call()).details.status).toBe('ok');
    expect(server.requests).toHaveLength(asked);

    box.setClock(NOW + freshFor + HOUR);
    const { result, details } = await call();
    expect(details.status).toBe('stale');
    expect(result.warning).toMatch(/^stale: .*HTTP 400\. Using a copy from/);
    expect(result.featureCount ?? result.forecast).toEqual(first.result.featureCount ?? first.result.forecast);
  });
});
