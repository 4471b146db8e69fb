import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { collection, feature, line, square } from '../../support/geo.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';

test('the demo needs no key or network, and shows the exchange, the map and what to try', async () => {
  const { code, stdout } = await sandbox().run('demo');
  expect(code).toBe(0);
  expect(stdout).toMatch(/show me wildfires near the PCT.*retrieve_wildfire_layer.*generate_map.*SAMPLE.*Try next/s);
  expect(existsSync(/Map: (.*)/.exec(stdout)[1])).toBe(true);
});

test('queue, layers and render keep to their JSON', async () => {
  const box = sampleSandbox();
  expect(await box.json('queue', 'wildfire', 'Stevens', 'Pass')).toMatchObject({
    status: 'queued',
    layerId: 'wildfires-0',
    featureCount: 5,
  });
  await box.run('queue', 'file', box.write('t.geojson', line(-121.4, 47.4, -121.4, 47.5)));
  expect((await box.json('layers'))[1]).toMatchObject({
    layerId: 'trail-1',
    type: 'trail',
    featureCount: 1,
    bbox: [-121.4, 47.4, -121.4, 47.5],
    lengthMiles: 6.908,
    source: 't.geojson',
  });

  const kept = await box.json('render', '--keep');
  expect(kept).toMatchObject({
    mapId: 'map-0',
    mapUrl: `file://${kept.path}`,
    width: 1080,
    height: 1080,
    layers: ['wildfires-0', 'trail-1'],
  });
  expect((await box.run('render', '-o', 'out.jpg')).stdout).toBe(`${join(box.cwd, 'out.jpg')}\n`);
  expect(await box.run('render')).toMatchObject({ code: 2, stdout: '' });
});

test('render with files leaves the session alone unless --save', async () => {
  const box = sandbox();
  box.write('t.geojson', line(-121.4, 47.4, -121.4, 47.5));
  expect((await box.json('render', 't.geojson', '-o', 'a.jpg')).mapId).toBeNull();
  expect(readdirSync(box.home)).toEqual([]);
  expect((await box.json('render', 't.geojson', '--save')).mapId).toBe('map-0');
});

test('a negative number is a value, never a flag', async () => {
  const box = sampleSandbox();
  const map = await box.json('render', '--trail', 'PCT', '--bbox', '-121.6,47.3,-121.0,47.8');
  expect(map.center.lon).toBeCloseTo(-121.3, 5);
  expect((await box.json('queue', 'wildfire', '47.43', '-121.41')).place).toBe('47.430,-121.410');
  expect((await box.json('queue', 'wildfire', '-33.87,151.21')).error.code).toBe('no-coverage');
});

test('layers export sorts rings into shells and holes, and rm removes one layer', async () => {
  const box = sandbox();
  const [hole, island, shell] = [square(0, 0, 1), square(9, 9, 1), square(0, 0, 2)];
  await box.start(['queue', 'file', '-'], {
    input: JSON.stringify(feature('Polygon', [hole, island, shell], { a: 1 })),
  }).done;
  expect(await box.json('layers', 'export', 'overlay-0')).toEqual(
    collection(feature('MultiPolygon', [[island], [shell, hole.toReversed()]], { a: 1 })),
  );
  expect(await box.json('layers', 'rm', 'overlay-0')).toEqual({ removed: ['overlay-0'] });
  expect((await box.json('layers', 'show', 'overlay-0')).error.code).toBe('layer-not-found');
});

test('piped chat gives a reply for each line, with no escape codes', async () => {
  const box = sampleSandbox({ FORCE_COLOR: '1' });
  const input = 'fires 47.4,-121.4\n\nzoom in\n';
  const plain = await box.start(['chat', '--trace'], { input }).done;
  expect(plain.code).toBe(0);
  expect(plain.stdout + plain.stderr).not.toContain('\x1b');
  const { stdout } = await box.start(['chat', '--json'], { input }).done;
  expect(stdout.trim().split('\n').map(JSON.parse)).toMatchObject([
    { responder: 'keywords', maps: [expect.any(String)] },
    { responder: 'keywords' },
  ]);
});

test.each([
  [['frobnicate'], 'bad-usage'],
  [['layers', 'frobnicate'], 'bad-usage'],
  [['render', '--size', '99999x10'], 'bad-usage'],
  [['render', '--zoom', 'close'], 'bad-usage'],
  [['render', '--bbox', '47.3,-121.6,47.8,-121.0'], 'bad-usage'],
  [['render', '--fires'], 'bad-usage'],
  [['render', 'absent.gpx'], 'file-not-found'],
  [['render', '--trail', 'PCT', '--base', 'watercolour'], 'bad-base'],
  [['render', '--trail', 'PCT', '--base', 'mapbox'], 'missing-key'],
  [['queue', 'wildfire', 'Zorblyville'], 'place-not-found'],
  [['queue', 'wildfire', 'Cascades', '--radius', '-5'], 'bad-usage'],
  [['queue', 'wildfire', 'Cascades', '--data', 'absent'], 'bad-data-folder'],
  [['tools', 'call', 'generate_map', '{zoom:3}'], 'bad-input'],
])('%j exits 2 with %s and a next step', async (args, code) => {
  const box = sampleSandbox();
  const failed = await box.run('--json', ...args);
  expect(failed.code).toBe(2);
  expect(failed.json()).toEqual({ error: { code, message: expect.any(String), hint: expect.stringMatching(/\w/) } });
  expect(await box.queued()).toEqual([]);
});

test.each(['map.geojson', 'map.tiff'])('-o %s is refused, as no JPEG would be what it names', async (name) => {
  const { error } = await sampleSandbox().json('render', '--trail', 'PCT', '-o', name);
  expect(error).toMatchObject({ code: 'bad-usage', hint: expect.stringContaining('.jpg, .png') });
});
