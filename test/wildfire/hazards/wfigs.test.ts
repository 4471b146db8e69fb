import { beforeEach, expect, test } from 'vitest';
import { MINUTE } from '../../../src/base/time.ts';
import { scriptContext } from '../../../src/commands/inputs.ts';
import { layerSource } from '../../../src/wildfire/feeds/layer-source.ts';
import { FIRE_SOURCE } from '../../../src/wildfire/hazards/fire/source.ts';
import {
  ALDER,
  collection,
  feature,
  HERE,
  incident,
  line,
  NOW,
  perimeter,
  serveWfigs,
  square,
} from '../../support/geo.ts';
import { sandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';
import { skipWaits } from '../../support/shortcuts.ts';

beforeEach(skipWaits);

async function live(layers) {
  const nifc = await serveWfigs(layers);
  const box = sandbox({ RIDGETEXT_URL_WFIGS: nifc.url, RIDGETEXT_TIMEOUT: '0.5' });
  box.setClock(NOW);
  return { box, nifc, fires: (location = HERE) => box.call('retrieve_wildfire_layer', { location }) };
}

const namesIn = ({ details }) => details.layer.features.properties.map(({ name }) => name);

test('asks both layers for a box in WGS84, and says who is asking', async () => {
  const { nifc, fires } = await live({
    perimeters: collection(ALDER, perimeter('Far', [square(-120.55, 47.5, 0.01)])),
  });
  expect(namesIn(await fires())).toEqual(['Alder']);
  expect(nifc.requests).toHaveLength(2);
  for (const { query, headers, path } of nifc.requests) {
    expect(path).toMatch(/^\/T4QMspbfLg3qTGWY\/arcgis\/rest\/services\/WFIGS_\w+_Current\/FeatureServer\/0\/query$/);
    expect(query).toMatchObject({ geometry: '-122,47,-120.5,48', inSR: '4326', outSR: '4326', f: 'geojson' });
    expect(headers['user-agent']).toMatch(/^RidgeText\//);
  }
});

test.each([{ exceededTransferLimit: true }, { properties: { exceededTransferLimit: true } }])(
  'pages by the number received: %j',
  async (flag) => {
    const all = ['A1', 'B2', 'C3', 'D4', 'E5'].map((name) => perimeter(name, ALDER.geometry.coordinates));
    const perimeters = ({ query }) => ({
      ...collection(...all.slice(+query.resultOffset, +query.resultOffset + 2)),
      ...(query.resultOffset < 4 && flag),
    });
    expect(namesIn(await (await live({ perimeters })).fires())).toEqual(['A1', 'B2', 'C3', 'D4', 'E5']);
  },
);

test.each([
  [
    'a later page fails',
    ({ query }) =>
      query.resultOffset === '0' ? { ...collection(ALDER), exceededTransferLimit: true } : new Reply(400),
  ],
  ['the offset is ignored', { ...collection(ALDER), exceededTransferLimit: true }],
  ['a record has no geometry', collection(ALDER, { ...ALDER, geometry: null })],
])('is partial when %s', async (_, perimeters) => {
  const outcome = await (await live({ perimeters })).fires();
  expect(namesIn(outcome)).toEqual(['Alder']);
  expect(outcome.result.warning).toMatch(/^partial/);
});

test('joins points to perimeters on either id, and keeps points that have no outline', async () => {
  const perimeters = collection(
    perimeter('Alder', ALDER.geometry.coordinates, { attr_UniqueFireIdentifier: null, poly_IRWINID: '{ab-12}' }),
  );
  const incidents = collection(
    incident('ALDER', [-121.3, 47.5], { IrwinID: 'AB-12', IncidentSize: 1500 }),
    incident('NEW START', [-121.4, 47.45]),
  );
  const { details } = await (await live({ perimeters, incidents })).fires();
  expect(details.layer.features.properties).toMatchObject([
    { name: 'Alder', acres: 1500, containedPercent: 10 },
    { name: 'New Start', acres: null, containedPercent: null },
  ]);
});

test('reads the older schema', async () => {
  const fields = {
    irwin_IncidentName: 'OLD CREEK',
    irwin_DailyAcres: 57,
    irwin_PercentContained: 0,
    poly_PolygonDateTime: '2022-10-17T19:38:00Z',
  };
  const { details } = await (
    await live({ perimeters: collection(feature('Polygon', ALDER.geometry.coordinates, fields)) })
  ).fires();
  expect(details.layer.features.properties).toMatchObject([
    { name: 'Old Creek', acres: 57, containedPercent: 0, mappedAt: '2022-10-17T19:38:00Z' },
  ]);
});

const FAILURES = [
  ['an HTML error page', new Reply(500, '<html>Oops</html>'), 'HTTP 500'],
  ['an HTML page as 200', '<html>Sign in</html>', 'not JSON'],
  ['a demand for a token', { error: { code: 499, message: 'Token Required' } }, 'Token Required'],
  ['the shared quota', { error: { code: 429, message: 'Too many' } }, 'quota'],
  ['JSON with no features', {}, 'no list of features'],
  ['headers and then nothing', (_, response) => void response.writeHead(200).write('{"fe'), 'did not answer'],
  [
    'a reply cut off halfway',
    (_, response) => void response.writeHead(200).write('{"fe', () => response.destroy()),
    'broke off its reply',
  ],
];

test.each(FAILURES)('%s is never zero fires', async (_, failure, cause) => {
  const { box, fires } = await live({ perimeters: failure, incidents: failure });
  const { result, details } = await fires();
  expect(result).toEqual({
    error: {
      code: 'source-unavailable',
      message: expect.stringContaining(cause),
      hint: expect.stringContaining('not an all-clear'),
    },
  });
  expect(details.status).toBe('unavailable');
  expect(await box.queued()).toEqual([]);
});

test('a failed feed exits 3, and follows the queue onto the next map', async () => {
  const { box } = await live({ perimeters: new Reply(400), incidents: new Reply(400) });
  expect((await box.run('queue', 'wildfire', HERE)).code).toBe(3);
  await box.run('queue', 'file', box.write('trail.geojson', line(-121.4, 47.4, -121.3, 47.5)));
  for (const args of [[], ['trail.geojson', '--fires']]) {
    const rendered = await box.run('render', '--json', ...args);
    expect(rendered.code).toBe(3);
    expect(rendered.json().warnings).toContainEqual({
      code: 'source-unavailable',
      message: expect.stringContaining('HTTP 400'),
    });
  }
});

test('a later success clears the failure', async () => {
  const { box, nifc, fires } = await live({ perimeters: new Reply(400), incidents: new Reply(400) });
  await fires();
  nifc.handler = () => collection();
  await fires();
  expect((await box.call('generate_map')).details.status).toBe('ok');
});

test('a fresh copy spares a request, and an old one stands in with its true age', async () => {
  const { box, nifc, fires } = await live({ perimeters: collection(ALDER) });
  await fires();
  box.setClock(NOW + 4 * MINUTE);
  await fires();
  expect(nifc.requests).toHaveLength(2);

  nifc.handler = () => new Reply(400);
  box.setClock(NOW + 90 * MINUTE);
  const queued = await box.run('queue', 'wildfire', HERE, '--json');
  expect(queued.code).toBe(3);
  expect(queued.json()).toMatchObject({ featureCount: 1, warning: expect.stringMatching(/^stale.*90 min ago/) });
  expect(await box.json('layers')).toMatchObject([{ asOf: '2026-08-14T21:00:00Z', status: 'stale' }]);
});

test('a place that no source covers is not "no fires"', async () => {
  const { result, details } = await (await live()).fires('-33.87,151.21');
  expect(result.error.code).toBe('no-coverage');
  expect(details.status).toBe('no-coverage');
});

test('offline, a real service is never contacted and counts as failed', async () => {
  const asked = [];
  const app = await sandbox().open({ fetch: async (url) => asked.push(url) });
  const box = [-121.5, 47.4, -121.4, 47.5];
  const around = { place: { name: 'here', box }, radiusMiles: 0 };
  const { sources } = await layerSource(FIRE_SOURCE).layerAround(around, await scriptContext(app));
  expect(sources.map(({ status }) => status)).toEqual(['unavailable', 'unavailable']);
  expect(asked).toEqual([]);
});
