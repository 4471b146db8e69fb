import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { packagePath } from '../src/base/package.ts';
import { createApp, defineSource, UserError, z } from '../src/index.ts';
import { afterTest } from './support/cleanup.ts';
import { feature } from './support/geo.ts';
import { serveModel, use } from './support/model.ts';
import { ofFile } from './support/pixels.ts';
import { sampleSandbox, start } from './support/sandbox.ts';
import { Reply, serve } from './support/server.ts';

const huts = (retrieve, more = {}) =>
  defineSource({
    name: 'retrieve_huts_layer',
    description: 'Huts',
    input: z.object({}),
    label: 'Huts',
    retrieve,
    ...more,
  });

async function appIn({ env, cwd }, ...tools) {
  const app = await createApp({ env, cwd, tools });
  afterTest(app.close);
  return app;
}

test('the example runs, and its source is on the map', async () => {
  const { code, stdout, stderr } = await start(process.execPath, [packagePath('examples/water-source.mjs')], {
    env: sampleSandbox().env,
  }).done;
  expect(code, stderr).toBe(0);
  expect(stdout).toContain('springs: 4');
  const picture = await ofFile(stdout.trim().split('\n').at(-1));
  expect(picture.find((red, green, blue) => red < 50 && green > 80 && green < 125 && blue > 170).count).toBeGreaterThan(
    1000,
  );
});

test("the model is offered an embedder's tool, and never sees its data", async () => {
  const box = sampleSandbox();
  const server = await serve(() => feature('Point', [-121.2345, 47.5]));
  const model = await serveModel(box, [use('retrieve_huts_layer'), use('generate_map')], 'One hut.');
  const app = await appIn(
    box,
    huts(async (_, { getJson }) => ({ geojson: await getJson(server.url) })),
  );
  const reply = await app.respond('huts?', { session: 'a' });
  expect(reply).toMatchObject({ responder: 'model', maps: [expect.any(String)] });
  expect(reply.tools[0].result).toEqual({
    status: 'queued',
    layerId: 'huts-0',
    featureCount: 1,
    ref: 'f1',
    text: 'Huts: 1 point listed.',
  });
  expect(model.bodies[0].tools).toEqual(app.tools());
  expect(JSON.stringify(model.bodies)).not.toContain('121.2345');
});

test('calls take effect in the order made', async () => {
  const app = await appIn(
    sampleSandbox(),
    huts(() => sleep(200, { geojson: feature('Point', [-121.2, 47.5]) })),
  );
  const results = await Promise.all([
    app.callTool('retrieve_huts_layer'),
    app.callTool('retrieve_trail_layer', { trailName: 'PCT' }),
  ]);
  expect(results.map(({ layerId }) => layerId)).toEqual(['huts-0', 'trail-1']);
  expect(await app.render({ size: { width: 300, height: 200 } })).toMatchObject({
    width: 300,
    layers: ['huts-0', 'trail-1'],
    status: 'ok',
  });
});

test('a source that fails is named on the next map', async () => {
  const server = await serve(() => new Reply(404));
  for (const retrieve of [
    (_, { getJson }) => getJson(server.url),
    () => Promise.reject(new Error('oops')),
    async () => ({}),
  ]) {
    const app = await appIn(sampleSandbox(), huts(retrieve));
    expect((await app.callTool('retrieve_huts_layer')).error.code).toBe('source-unavailable');
    await app.callTool('retrieve_trail_layer', { trailName: 'PCT' });
    expect(await app.render()).toMatchObject({
      status: 'unavailable',
      warnings: [{ message: expect.stringContaining('Huts') }],
    });
  }
});

test('mistakes are user errors', async () => {
  const box = sampleSandbox();
  expect(() => huts(async () => ({}), { style: [{ type: 'circle', paint: { 'circle-colour': 'red' } }] })).toThrow(
    'circle-colour',
  );
  await expect(
    appIn(
      box,
      huts(async () => ({}), { name: 'generate_map' }),
    ),
  ).rejects.toThrow('two tools');
  const app = await appIn(box);
  await expect(app.render()).rejects.toBeInstanceOf(UserError);
  await expect(app.render({ trail: 'PCT', size: { width: 1e6, height: 1 } })).rejects.toMatchObject({
    code: 'bad-usage',
  });
});

test('a source or an option that is wrong is refused at once, by name', async () => {
  const box = sampleSandbox();
  const retrieve = async () => ({});
  expect(() => huts(retrieve, { input: { location: z.string() } })).toThrow('input: must be a schema');
  expect(() => huts(retrieve, { label: undefined })).toThrow('label');
  const blurred = huts(retrieve, { style: [{ type: 'circle', paint: { 'circle-blur': 1 } }] });
  await expect(appIn(box, blurred)).rejects.toThrow('circle-blur');
  await expect((await appIn(box)).render({ trail: 'PCT', fire: true })).rejects.toThrow('"fire"');
});

test("a report is the command's JSON, of a place or of the queue", async () => {
  const box = sampleSandbox({ RIDGETEXT_NOW: '2026-08-14T21:00:00Z' });
  const app = await appIn(box);
  const report = await app.report({ near: 'PCT mile 2410', heading: 'north' });
  expect(report.fires).not.toEqual([]);
  expect(report).toEqual(await box.json('report', '--near', 'PCT mile 2410', '--heading', 'north'));
  await app.callTool('retrieve_wildfire_layer', { location: 'Stevens Pass' }, { session: 'a' });
  expect(await app.report({ session: 'a' })).toEqual(await box.json('report', '--session', 'a'));
  await expect(app.report()).rejects.toMatchObject({ code: 'empty-queue' });
});

test.each([{ trial: 'PCT' }, { radius: 0 }, { heading: 'west' }, { files: 'a.gpx' }])(
  'a report refuses %j by name',
  async (options) => {
    const app = await appIn(sampleSandbox());
    await expect(app.report({ near: 'Stevens Pass', ...options })).rejects.toMatchObject({
      code: 'bad-usage',
      message: expect.stringContaining(Object.keys(options)[0]),
    });
  },
);

test('`only` chooses layers, and may not choose none', async () => {
  const app = await appIn(sampleSandbox());
  await app.callTool('retrieve_wildfire_layer', { location: 'Stevens Pass' });
  await app.callTool('retrieve_trail_layer', { trailName: 'PCT' });
  expect((await app.render({ only: ['trail-1'] })).layers).toEqual(['trail-1']);
  await expect(app.render({ only: [] })).rejects.toMatchObject({ code: 'bad-usage' });
});

test.each([
  'retrieve_closure_layer',
  'retrieve_closures_layer',
  'retrieve_evacuations_layer',
  'get_air_quality',
  'measure_way',
])('a source called %s is refused, as its layer or its answer could pass for one of ours', async (name) => {
  const source = huts(async () => ({ geojson: feature('Point', [-121.2, 47.5]) }), { name });
  await expect(appIn(sampleSandbox(), source)).rejects.toMatchObject({
    code: 'bad-usage',
    hint: 'Give yours another name.',
  });
});
