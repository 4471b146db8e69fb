// Whatever is in the list of sources, and a user's own, through the same faults.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { openApp } from '../../../src/app/app.ts';
import { toolsOf } from '../../../src/app/tools.ts';
import { takeSnapshot } from '../../../src/commands/snapshot.ts';
import { Dispatcher } from '../../../src/engine/tools/dispatch.ts';
import { toGeoJson } from '../../../src/geo/geojson.ts';
import { defineSource } from '../../../src/toolkit/custom/define-source.ts';
import { SOURCES } from '../../../src/wildfire/feeds/sources.ts';
import { afterTest } from '../../support/cleanup.ts';
import { ALDER, collection, feature, HERE, square } from '../../support/geo.ts';
import { QUIET_FIRMS } from '../../support/live.ts';
import { calZone, forestClosure, hourlyAir, monitor } from '../../support/orders.ts';
import { tempFolder } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';
import { agencyList, alert, forecastOf, hang, nws, plume, withServices } from '../../support/services.ts';

const AROUND = square(-121.4, 47.4, 0.2);

/** By service. One that is not here is taken to send GeoJSON. */
const STAND_INS = {
  WFIGS: { full: ({ path }) => (path.includes('Perimeters') ? collection(ALDER) : collection()) },
  CWFIF: { full: agencyList() },
  HMS: { full: collection(plume('Light', AROUND)) },
  FIRMS: { full: `${QUIET_FIRMS}47.5,-121.3,2026-08-14,1830,N20,n,4.5\n`, empty: QUIET_FIRMS },
  CALOES: { full: collection(calZone('Evacuation Order', square(-120.3, 39.3, 0.2))) },
  USFS_R6: { full: collection(forestClosure('Polygon', [AROUND])) },
  AIRNOW: {
    full: hourlyAir(monitor('Fir Flat', [-121.77, 47.49], 58)),
    empty: hourlyAir(monitor('Far Off', [-80, 37], 9)),
  },
  NWS: { full: nws({ alerts: collection(alert('Red Flag Warning', AROUND)) }), empty: nws({ forecast: forecastOf() }) },
};
const GEOJSON = { full: collection(feature('Polygon', [AROUND], { name: 'Anything' })), empty: collection() };
const standIn = (service, state) => STAND_INS[service]?.[state] ?? GEOJSON[state];

let hutsUrl = '';
const HUTS = defineSource({
  name: 'retrieve_huts_layer',
  description: 'Queue huts.',
  label: 'Huts',
  input: z.object({ location: z.string() }),
  retrieve: async (_, { getJson }) => ({ geojson: await getJson(hutsUrl) }),
});

describe.each([...SOURCES, HUTS])('$name', ({ name, feeds, layerType, inputFor = (input) => input }) => {
  const probes = feeds.flatMap(({ probe }) => probe);
  const services = probes.map(({ service }) => service ?? 'OWN');
  // No list of evacuations covers Washington.
  const near = layerType === 'evacuations' ? '39.32,-120.33' : HERE;

  async function live(handlerOf, settings) {
    const handlers = Object.fromEntries(services.map((service) => [service, handlerOf(service)]));
    const { box, ...servers } = await withServices(handlers, settings);
    hutsUrl = servers.OWN?.url;
    async function open(data) {
      const app = await openApp({ env: box.env, cwd: box.cwd, data }, { ownTools: hutsUrl ? [HUTS] : [] });
      afterTest(() => app.close());
      const dispatcher = new Dispatcher(app, { sessionId: data ?? 'default', tools: toolsOf(app) });
      return { app, call: () => dispatcher.call({ name, input: inputFor({ location: near }) }) };
    }
    const requestCount = () => Object.values(servers).flatMap(({ requests }) => requests).length;
    return { box, open, requestCount, ...(await open()) };
  }

  async function snapshotOf({ app, box, open }) {
    await takeSnapshot(app, 'saved', { near, radius: 50 });
    // With an empty cache, only the folder can answer.
    box.env.RIDGETEXT_HOME = tempFolder();
    return open(join(box.cwd, 'saved'));
  }

  test.each([
    ['down', new Reply(503, 'Busy', { 'retry-after': '60' })],
    ['slow', hang, { RIDGETEXT_TIMEOUT: '0.2' }],
    ['an error inside HTTP 200', { error: { code: 499, message: 'Token Required' } }],
  ])('%s is a failure, to its tool, its probe and its snapshot', async (_, failure, settings = {}) => {
    const run = await live(() => failure, settings);
    const { result, details } = await run.call();
    expect(result.error.code).toBe('source-unavailable');
    expect(details.status).toBe('unavailable');
    expect(await run.box.queued()).toEqual([]);
    for (const probe of probes) await expect(probe.ask(run.app.services)).rejects.toThrow();
    expect((await (await snapshotOf(run)).call()).result.error.code).toBe('source-unavailable');
  });

  test('empty is an empty layer, or for a source with no layer is not checked', async () => {
    const { result } = await (await live((service) => standIn(service, 'empty'))).call();
    // Growth is of one fire, so with none there is no layer to queue.
    if (layerType === 'growth') expect(result.error.message).toContain('new ones can be missing');
    else if (layerType) expect(result).toMatchObject({ status: 'queued', featureCount: 0 });
    else expect(JSON.stringify(result)).toMatch(/NOT check/);
  });

  test('it is cached, passes its probe, and its snapshot replays to the same features and facts', async () => {
    const run = await live((service) => standIn(service, 'full'));
    const { result, details } = await run.call();
    expect(details.status).toBe('ok');
    if (layerType) expect(result.featureCount).toBeGreaterThan(0);
    const asked = run.requestCount();
    await run.call();
    expect(run.requestCount()).toBe(asked);
    for (const probe of probes) await probe.ask(run.app.services);

    const replay = await snapshotOf(run);
    const saved = run.requestCount();
    const again = await replay.call();
    expect(run.requestCount()).toBe(saved);
    if (layerType) {
      expect(again.result).toEqual({ ...result, data: 'ARCHIVE 2026-08-14' });
      expect(toGeoJson(again.details.layer.features)).toEqual(toGeoJson(details.layer.features));
    } else expect(again.result).toMatchObject(result);
  });
});

test("a snapshot's forecast is not given for a place far from where it was saved", async () => {
  const { box } = await withServices({ NWS: nws() });
  await takeSnapshot(await box.open(), 'saved', { near: HERE, radius: 100 });
  box.env.RIDGETEXT_DATA = join(box.cwd, 'saved');
  expect((await box.call('get_forecast', { location: HERE })).result.forecast).toHaveLength(1);
  expect((await box.call('get_forecast', { location: '48.5,-120.7' })).result).toMatchObject({
    forecast: [{ text: 'Forecast NOT checked.' }],
    warning: expect.stringContaining('The saved forecast is for 47.428,-121.41'),
  });
});

test("a snapshot's weather stops at the border, as NWS does", async () => {
  const { box } = await withServices({ NWS: nws() });
  await takeSnapshot(await box.open(), 'saved', { near: '48.9,-120.8', radius: 50 });
  box.env.RIDGETEXT_DATA = join(box.cwd, 'saved');
  for (const tool of ['retrieve_alert_layer', 'get_forecast'])
    expect((await box.call(tool, { location: '49.1,-120.8' })).result.error.code).toBe('no-coverage');
  const { details } = await box.call('retrieve_alert_layer', { location: '48.97,-120.8', radiusMiles: 8 });
  expect(details.warnings).toMatchObject([{ message: expect.stringContaining('past what NWS covers') }]);
});
