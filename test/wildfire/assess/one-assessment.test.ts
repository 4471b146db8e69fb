import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { packagePath } from '../../../src/base/package.ts';
import { respond } from '../../../src/engine/turn/respond.ts';
import { HAZARDS } from '../../../src/wildfire/hazards/list.ts';
import { send } from '../../support/chat.ts';
import { afterTest } from '../../support/cleanup.ts';
import { ALDER, collection, HERE, square } from '../../support/geo.ts';
import { liveSandbox } from '../../support/live.ts';
import { serveModel, use } from '../../support/model.ts';
import { watchPrinted } from '../../support/printed.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';
import { alert, iso, nws } from '../../support/services.ts';

const AT = { location: 'PCT mile 2410' };

test.each([
  ['the keyword responder', undefined],
  [
    'a model',
    [
      use('retrieve_wildfire_layer', AT),
      use('retrieve_trail_layer', { trailName: 'PCT' }),
      use('fire_report', AT),
      use('generate_map', {}),
    ],
  ],
  ['a model that draws first', [use('retrieve_wildfire_layer', AT), use('generate_map', {}), use('fire_report', AT)]],
])('with %s, a text searches each feed once and measures each item once', async (_, calls) => {
  const box = sampleSandbox();
  if (calls) await serveModel(box, calls, 'Here.');
  const app = await box.open();
  const searched = [];
  const feeds = async (services) => {
    const open = await app.feeds(services);
    const fetch = open.fetch.bind(open);
    return Object.assign(open, { fetch: (feed, search) => searched.push(feed.file) && fetch(feed, search) });
  };
  // A hazard is handed its shapes each time that they are measured.
  const measured = HAZARDS.map((hazard) => vi.spyOn(hazard, 'items'));
  for (const spy of measured) afterTest(() => spy.mockRestore());
  const { maps } = await respond({ ...app, feeds: () => feeds(app.services) }, 'default', 'PCT mile 2410 nobo');
  expect(maps).toHaveLength(1);
  expect(searched.sort()).toEqual(HAZARDS.flatMap(({ source }) => source.feeds.map(({ file }) => file)).sort());
  expect(measured.map(({ mock }) => mock.calls.length)).toEqual(HAZARDS.map(() => 1));
  expect(measured[0].mock.calls[0][0]).toHaveLength(5);
});

test('the map rings the heat that the text warns of, by the same mile', async () => {
  const box = sandbox({ RIDGETEXT_DATA: 'data' });
  cpSync(packagePath('samples'), join(box.cwd, 'data'), { recursive: true });
  const rows = ['47.50163,-121.20122', '47.65704,-121.14427'].map((where) => `${where},2026-08-14,1800\n`);
  box.write('data/hotspots.csv', `latitude,longitude,acq_date,acq_time\n${rows.join('')}`);
  const printed = watchPrinted();
  const { text } = await send(box, 'PCT mile 2432 nobo', { fullMaps: true });
  for (const said of [text, printed()]) {
    expect(said).toMatch(/mi (\w+ )?(of|from) (mile|trail mi) 2452/);
    expect(said).not.toMatch(/mi(le)? 2424/);
  }
});

test('a list of orders that is down is named on the map', async () => {
  const box = await liveSandbox({ perimeters: collection(ALDER) });
  box.closures.handler = () => new Reply(403);
  const printed = watchPrinted();
  const { text, status } = await send(box, `fires ${HERE}`, { fullMaps: true });
  expect(status).toBe('ok');
  expect(text).toContain('Closures NOT checked: USFS did not answer.');
  expect(printed()).toMatch(/NOT CHECKED\. .*USFS/);
});

const OVER = square(-121.41, 47.43, 0.1);
const relayed = (event, where, description, fields = {}) =>
  alert(event, where, { description, sent: iso(-1), areaDesc: 'King', parameters: { 'EAS-ORG': ['CIV'] }, ...fields });
const GO_NOW = 'Level 3 for Gold Creek. GO NOW.';

async function withAlerts(...alerts) {
  const box = await liveSandbox({ perimeters: collection(ALDER) });
  box.alerts.handler = nws({ alerts: collection(...alerts) });
  return box;
}

test("a county's message over a hiker in Washington leads every report, and outlasts its own hour", async () => {
  const box = await withAlerts(relayed('Civil Emergency Message', OVER, GO_NOW, { ends: null, expires: iso(1) }));
  const { text, findings } = await box.json('report', '--near', HERE);
  expect(findings[0]).toMatchObject({ hazard: 'alert', level: 'danger', name: 'Civil Emergency Message' });
  for (const said of [text, (await send(box, `fires ${HERE}`, { device: 'sat' })).parts[0]])
    expect(said).toMatch(/^(\(1\/\d\) )?You are INSIDE the Civil Emergency Message.*GO NOW/);
  box.setClock(Date.parse(iso(3)));
  expect((await box.json('report', '--near', HERE)).text).toMatch(/^You are INSIDE.*GO NOW.*LEFT THE LIST/);
});

test('a Red Flag Warning is told after the fire, and other alerts are neither told nor fetched', async () => {
  const box = await withAlerts(
    alert('Red Flag Warning', OVER),
    alert('Flood Watch', ['forecast/WAZ001']),
    relayed('Child Abduction Emergency', OVER, 'A grey van.'),
  );
  const { findings, text, sources } = await box.json('report', '--near', HERE);
  expect(findings).toMatchObject([{ name: 'Alder' }, { hazard: 'alert', level: 'near', name: 'Red Flag Warning' }]);
  expect(text).toContain('You are INSIDE the Red Flag Warning area (NWS, until Aug 14 20:00 PDT).');
  expect(sources).toContainEqual(expect.objectContaining({ name: 'NWS alerts', status: 'ok' }));
  expect(box.alerts.requests).toHaveLength(1);
});

test('a message that cannot be placed is told as one that may apply', async () => {
  const box = await withAlerts(relayed('Civil Emergency Message', [], GO_NOW, { geocode: { SAME: ['053033'] } }));
  const { text } = await box.json('report', '--near', HERE);
  expect(text).toMatch(/Civil Emergency Message MAY apply here.*GO NOW/);
});
