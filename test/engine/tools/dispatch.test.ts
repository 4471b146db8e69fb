import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { resultBytes } from '../../../src/base/result.ts';
import { Dispatcher } from '../../../src/engine/tools/dispatch.ts';
import { definitionOf } from '../../../src/engine/tools/tool.ts';
import { WILDFIRE_TOOLS } from '../../../src/wildfire/tools/list.ts';
import { ALDER, collection, HERE, line, perimeter, replay, serveWfigs, square } from '../../support/geo.ts';
import { imageWithDot } from '../../support/pixels.ts';
import { sampleSandbox, sandbox, tempFolder } from '../../support/sandbox.ts';
import { serve } from '../../support/server.ts';
import { withSmallMaps } from '../../support/shortcuts.ts';

const TRAIL = line(-121.415, 47.427, -121.089, 47.746);

test('fetches that finish in reverse stack in call order, and a render in the batch waits for them', async () => {
  const finished = [];
  const perimeters = async ({ query }) => {
    const isFirst = query.geometry.startsWith('-122');
    await sleep(isFirst ? 400 : 100);
    finished.push(isFirst ? 'first' : 'second');
    return collection(ALDER);
  };
  const box = sandbox({ RIDGETEXT_URL_WFIGS: (await serveWfigs({ perimeters })).url });
  box.write('trail.geojson', TRAIL);
  const outcomes = await box.batch(
    ['retrieve_wildfire_layer', { location: HERE }],
    ['retrieve_wildfire_layer', { location: '47.4,-120.1' }],
    ['retrieve_file_layer', { path: 'trail.geojson' }],
    ['generate_map'],
  );
  expect(finished).toEqual(['second', 'first']);
  expect(outcomes.slice(0, 2).map(({ result }) => result.featureCount)).toEqual([1, 0]);
  expect(outcomes[3].details.map.layerIds).toEqual(['wildfires-0', 'wildfires-1', 'trail-2']);
  expect(await box.queued()).toEqual([]);
});

test.each([6, 1000])('the three results of an exchange total at most 600 bytes with %i features', async (count) => {
  const fires = Array.from({ length: count }, (_, at) =>
    perimeter(`A long name for fire ${at}`, [square(-121.6 + (at % 300) / 400, 47.3 + at / 200_000, 0.001)]),
  );
  const box = replay(withSmallMaps(sandbox()), {
    'perimeters.geojson': { ...collection(), features: fires },
    'trails/pct.geojson': TRAIL,
  });
  const outcomes = await box.batch(
    ['retrieve_wildfire_layer', { location: 'Cascades' }],
    ['retrieve_trail_layer', { trailName: 'PCT Washington Section J' }],
    ['generate_map'],
  );
  expect(Object.keys(outcomes[0].result)).toEqual([
    'status',
    'layerId',
    'featureCount',
    'place',
    'radiusMiles',
    'largest',
    'data',
  ]);
  expect(outcomes[0].result.featureCount).toBe(count);
  expect(Object.keys(outcomes[2].result)).toEqual(['mapUrl', 'mapId']);
  expect(outcomes.reduce((bytes, { result }) => bytes + resultBytes(result), 0)).toBeLessThanOrEqual(600);
});

test('a failed render keeps the queue', async () => {
  const box = sampleSandbox();
  await box.call('retrieve_trail_layer', { trailName: 'PCT' });
  box.write('file', '');
  expect(await box.run('render', '-o', 'file/map.jpg')).toMatchObject({ code: 2, stdout: '' });
  expect(await box.session()).toMatchObject({ queue: [{ layerId: 'trail-0' }], maps: [] });
});

test('a layer queued during a render survives it', async () => {
  const box = sampleSandbox();
  await box.call('retrieve_trail_layer', { trailName: 'PCT' });
  let meanwhile = null;
  const tiles = await serve(async () => {
    meanwhile ??= box.call('retrieve_wildfire_layer', { location: 'Cascades' });
    await meanwhile;
    return imageWithDot(256, 256);
  });
  expect((await box.json('render', '--base', `${tiles.url}/{z}/{x}/{y}.png`)).layers).toEqual(['trail-0']);
  expect(await box.queued()).toEqual(['wildfires-1']);
});

test('a repeated retrieval is refreshed in place, and ids are never reused', async () => {
  const box = sampleSandbox();
  const fires = ['retrieve_wildfire_layer', { location: 'Cascades' }];
  await box.batch(
    fires,
    ['retrieve_trail_layer', { trailName: 'PCT' }],
    ['retrieve_wildfire_layer', { location: 'cascades', radiusMiles: 25 }],
  );
  expect(await box.queued()).toEqual(['wildfires-0', 'trail-1']);
  await box.batch(['generate_map'], fires);
  expect(await box.queued()).toEqual(['wildfires-2']);
});

test('bad calls become error results with a next step, and do not stop the others', async () => {
  const box = sampleSandbox();
  const outcomes = await box.batch(
    ['get_fires_v2'],
    ['generate_map', { zoom: 'close' }],
    ['generate_map'],
    ['retrieve_trail_layer', { trailName: 'PCT' }],
  );
  expect(outcomes.map(({ result }) => result.error?.code)).toEqual([
    'unknown-tool',
    'bad-input',
    'empty-queue',
    undefined,
  ]);
  expect(outcomes[0].result.error.hint).toContain('retrieve_wildfire_layer');
  expect(outcomes[1].result.error.message).toContain('zoom');
});

test('no result passes 1 KB, whatever a tool returns or throws', async () => {
  const input = z.object({});
  const tools = [
    { name: 'chatty', input, run: async () => ({ result: { id: 'x-1', rows: 'é'.repeat(5000) } }) },
    { name: 'angry', input, run: () => Promise.reject(new Error('火'.repeat(5000))) },
  ];
  const dispatcher = new Dispatcher(await sandbox().open(), { sessionId: 's', tools });
  expect((await dispatcher.call({ name: 'chatty' })).result).toEqual({ id: 'x-1', omittedAsTooLarge: ['rows'] });
  expect(resultBytes((await dispatcher.call({ name: 'angry' })).result)).toBeLessThanOrEqual(1024);
});

test("the model's file tool reaches only the working folder and --allow", async () => {
  const [box, elsewhere] = [sandbox(), sandbox()];
  const path = elsewhere.write('trail.geojson', TRAIL);
  symlinkSync(path, join(box.cwd, 'link.geojson'));
  for (const attempt of [path, 'link.geojson', join('..', '..', path), join(tempFolder(), 'absent')]) {
    expect((await box.call('retrieve_file_layer', { path: attempt })).result.error.code).toBe('path-not-allowed');
  }
  expect(
    (await box.json('tools', 'call', 'retrieve_file_layer', JSON.stringify({ path }), '--allow', elsewhere.cwd)).status,
  ).toBe('queued');
  expect((await box.json('queue', 'file', path)).status).toBe('queued');
});

test('the definitions of all map tools fit in 11 KB', () => {
  expect(JSON.stringify(WILDFIRE_TOOLS.map(definitionOf)).length).toBeLessThan(11_000);
});

test('a path in another case is another file, though a trail in another case is the same trail', async () => {
  const box = sampleSandbox();
  const paths = ['A.geojson', 'a.geojson'];
  for (const path of paths) box.write(path, '{"type":"LineString","coordinates":[[-121.4,47.4],[-121.3,47.5]]}');
  await box.batch(
    ...paths.map((path) => ['retrieve_file_layer', { path }]),
    ...['PCT', 'pct'].map((trailName) => ['retrieve_trail_layer', { trailName }]),
  );
  expect(await box.queued()).toEqual(['trail-0', 'trail-1', 'trail-2']);
});
