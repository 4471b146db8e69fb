// What is missing or in doubt must be said, however it came to be so.
import { describe, expect, test } from 'vitest';
import { openApp } from '../../../src/app/app.ts';
import { toolsOf } from '../../../src/app/tools.ts';
import { DATA_MISSING, Fact } from '../../../src/engine/facts/fact.ts';
import { Dispatcher } from '../../../src/engine/tools/dispatch.ts';
import { composePlainly } from '../../../src/engine/turn/compose.ts';
import { defineSource, z } from '../../../src/index.ts';
import { LANDMARKS } from '../../../src/places/trails/list.ts';
import { afterTest } from '../../support/cleanup.ts';
import { ALDER, collection, feature, HERE, line, replay, square } from '../../support/geo.ts';
import { liveSandbox } from '../../support/live.ts';
import { forestClosure } from '../../support/orders.ts';
import { sandbox } from '../../support/sandbox.ts';
import { Reply, serve } from '../../support/server.ts';

const callsOn =
  (app) =>
  (name, input = {}) =>
    new Dispatcher(app, { sessionId: 'default', tools: toolsOf(app, 'all') }).call({ name, input });

describe("a user's source with a feature that cannot be placed", () => {
  const hut = feature('Point', [-121.4, 47.4]);
  const source = (name, ...features) =>
    defineSource({
      name,
      description: '',
      label: name,
      input: z.object({}),
      retrieve: () => ({ geojson: collection(...features) }),
    });
  async function open() {
    const { env, cwd } = sandbox();
    const app = await openApp(
      { env, cwd },
      { ownTools: [source('huts', hut), source('slides', hut, { ...hut, geometry: null })] },
    );
    afterTest(() => app.close());
    return callsOn(app);
  }

  test('is partial, from the cache too', async () => {
    const call = await open();
    for (const { result } of [await call('slides'), await call('slides')])
      expect(result.warning).toBe('partial: slides: skipped 1 feature with no geometry.');
  });

  test('makes a query that measures from it partial', async () => {
    const call = await open();
    await call('huts');
    await call('slides');
    expect((await call('query_layer', { layerId: 'huts-0' })).details.status).toBe('ok');
    const { details } = await call('query_layer', { layerId: 'huts-0', near: 'slides-1' });
    expect(details.status).toBe('partial');
    expect(details.facts).toContain(DATA_MISSING);
  });
});

test('a draft that cites one call keeps the warnings of the others, though not their scope', async () => {
  const [cited, ...others] = [
    ['answer', 'Two huts.'],
    ['also', 'One more MAY fit.'],
    ['scope', 'Of the list.'],
  ].map(([role, text]) => new Fact(role, () => text));
  const outcomes = [[cited], others].map((facts) => ({ details: { status: 'ok', facts } }));
  const { parts } = await composePlainly({ by: 'model', said: [cited] }, { outcomes, words: {}, device: 'phone' });
  expect(parts).toEqual(['One more MAY fit.\nTwo huts.']);
});

test('a failed retrieval is on the next map, however many fail after it', async () => {
  const box = replay(sandbox(), {
    'perimeters.geojson': collection(ALDER),
    'trails/pct.geojson': line(-121.3, 47.2, -121.3, 47.7),
  });
  const fires = Array.from({ length: 12 }, (_, at) => [
    'retrieve_wildfire_layer',
    { location: `${35 + at / 10},-110` },
  ]);
  const outcomes = await box.batch(...fires, ['retrieve_trail_layer', { trailName: 'PCT' }], ['generate_map']);
  expect(outcomes.at(-1).details.error).toBeUndefined();
  expect((await box.session()).maps[0].gaps).toHaveLength(12);
});

test.each([
  ['cannot be read', () => Promise.reject(new Error('EIO'))],
  ['is gone', async () => undefined],
])('a list is partial if a fire has left it and our copy %s', async (_, load) => {
  const box = replay(sandbox(), { 'perimeters.geojson': collection(ALDER) });
  const fires = async (app) => (await callsOn(app)('retrieve_wildfire_layer', { location: HERE })).details;
  await fires(await box.open());
  box.write('replay/perimeters.geojson', collection());
  const app = await box.open();
  expect(await fires(app)).toMatchObject({ status: 'ok', layer: { features: { count: 1 } } });
  app.services.lastSeen.load = load;
  expect(await fires(app)).toMatchObject({
    status: 'partial',
    warnings: [{ message: expect.stringContaining('left this list') }],
  });
});

test.each([
  ...['Active', 'Closed', 'In effect', 'Partially lifted', ' ', null].map((status) => [status, 1]),
  ...['Inactive', 'Expired', 'rescinded ', 'Lifted'].map((status) => [status, 0]),
])('a closure whose status is %j counts as %i', async (ClosureStatus, count) => {
  const closure = forestClosure('Polygon', [square(-121.4, 47.4, 0.01)], { ClosureStatus });
  const box = replay(sandbox(), { 'closures.geojson': collection(closure) });
  expect((await box.call('retrieve_closure_layer', { location: HERE })).result.featureCount).toBe(count);
});

test.each([
  ['Actual', 1],
  ['actual', 1],
  [null, 1],
  ['Test', 0],
  ['Exercise', 0],
])('an alert whose status is %j counts as %i', async (status, count) => {
  const alert = feature('Polygon', [square(-121.4, 47.4, 0.1)], { event: 'Red Flag Warning', status });
  const box = sandbox({ RIDGETEXT_URL_NWS: (await serve(() => collection(alert))).url });
  expect((await box.call('retrieve_alert_layer', { location: HERE })).result.featureCount).toBe(count);
});

describe('a snapshot', () => {
  test('of a trail without its markers replays as partial, and places no mile', async () => {
    const centerline = feature(
      'LineString',
      LANDMARKS.map(({ point }) => point),
    );
    const pcta = await serve(({ path }) => (path.includes('Centerline') ? collection(centerline) : new Reply(400)));
    const box = sandbox({ RIDGETEXT_URL_PCTA: pcta.url });
    const { warnings } = await box.json('snapshot', 'saved', '--trail', 'PCT Washington Section J');
    box.env.RIDGETEXT_DATA = 'saved';
    const trail = (trailName) => box.call('retrieve_trail_layer', { trailName });
    expect((await trail('PCT')).details.status).toBe('partial');
    expect((await trail('PCT mile 10')).result.error.message).toContain('Official miles could not be loaded');
    expect(warnings.map(({ message }) => message).join()).toContain('PCTA');
  });

  test('counts none only where its feeds answered', async () => {
    const save = (box) => box.json('snapshot', 'saved', '--near', '46.8,-121.4');
    expect(await save(sandbox())).toMatchObject({ fireCount: null, hotspotCount: null });
    expect(await save(await liveSandbox())).toMatchObject({ fireCount: 0, hotspotCount: 0 });
  });
});
