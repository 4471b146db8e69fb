import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packGeometry, unpackGeometry } from '../../../src/engine/store/compact-geometry.ts';
import { featuresOf, unpack } from '../../../src/engine/store/payload.ts';
import { diskError, interceptDisk } from '../../support/disk.ts';
import { feature, HERE, toFeatures } from '../../support/geo.ts';
import { sampleSandbox } from '../../support/sandbox.ts';

const bytesIn = ({ home }) =>
  readdirSync(home, { recursive: true })
    .map((name) => statSync(join(home, name)))
    .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);

const LONG_LINE = feature(
  'LineString',
  Array.from({ length: 20_000 }, (_, at) => [-121 + at / 1e5, 47]),
);

test('sessions that queue the same fires share one copy, which is left to expire', async () => {
  const box = sampleSandbox();
  // What the list last held is no session's, and stays.
  await box.run('render', '--near', HERE, '--fires', '--bare', '-o', 'a.jpg');
  const lastSeen = bytesIn(box);
  await box.run('queue', 'wildfire', HERE, '--session', 'a');
  const [{ bytes }] = await box.json('layers', '--session', 'a');
  const first = bytesIn(box);
  await box.run('queue', 'wildfire', HERE, '--session', 'b');
  expect(bytesIn(box) - first).toBeLessThan(bytes / 3);
  await box.run('layers', 'clear', '--session', 'a');
  expect((await box.json('layers', 'export', 'wildfires-0', '--session', 'b')).features).not.toEqual([]);
  await box.run('layers', 'clear', '--session', 'b');
  box.setClock(Date.now() + 2 * 3_600_000);
  await (await box.open()).store.sweep();
  expect(bytesIn(box) - lastSeen).toBeLessThan(1000);
});

test('removing a layer frees its room, unless a saved map has it', async () => {
  const box = sampleSandbox();
  box.write('a.geojson', LONG_LINE);
  await box.run('queue', 'file', 'a.geojson');
  await box.run('layers', 'rm', 'trail-0');
  expect(bytesIn(box)).toBeLessThan(1000);
  await box.run('queue', 'file', 'a.geojson');
  await box.run('render', '--keep', '--bare', '--size', '64x64');
  await box.run('layers', 'clear');
  expect(await box.json('render', '--from', 'last', '--bare')).toMatchObject({ layers: ['trail-1'] });
});

test.each(['its own layers', 'the cache'])('layers clear works on a disk that is full of %s', async (what) => {
  const box = sampleSandbox();
  box.write('a.geojson', LONG_LINE);
  await box.run('queue', ...(what === 'the cache' ? ['satellite'] : ['file', 'a.geojson']));
  if (what === 'the cache') await (await box.open()).store.backend.blobs.set('cache:tile', Buffer.alloc(320_000), 1e9);
  interceptDisk((name, args) => {
    if (name === 'open' && args[1] === 'wx' && bytesIn(box) > 100_000) throw diskError('ENOSPC', name, args);
  });
  expect((await box.json('layers', 'clear')).removed).toHaveLength(1);
  expect(await box.queued()).toEqual([]);
});

test.each([
  [[-121.41352, 47.42801, 179.99999, -0.00001], 4],
  [[-121.413521, 47.42801, 179.99999, -0.00001], 8],
])('the coordinates %j are stored exactly', (numbers, bytesEach) => {
  const features = toFeatures(
    ...numbers.flatMap((lon, at) => (at % 2 ? [] : Array(500).fill(feature('Point', [lon, numbers[at + 1]])))),
  );
  const blob = packGeometry(features);
  expect(unpack(blob, 'It').sections[0]).toHaveLength(2000 * bytesEach);
  expect(featuresOf(unpackGeometry(blob, 'It'), () => []).geometry).toEqual(features.geometry);
});
