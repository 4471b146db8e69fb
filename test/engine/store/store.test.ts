import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY, MINUTE } from '../../../src/base/time.ts';
import { line, NOW } from '../../support/geo.ts';
import { sandbox } from '../../support/sandbox.ts';
import { storeSuite } from '../../support/store-suite.ts';

async function withOneLayer() {
  const box = sandbox();
  box.setClock(NOW);
  box.write('a.geojson', line(-121.4, 47.4, -121.3, 47.5));
  box.write('b.geojson', line(-121.2, 47.4, -121.3, 47.6));
  await box.call('retrieve_file_layer', { path: 'a.geojson' });
  const onlyIn = (folder) => join(folder, readdirSync(folder)[0]);
  return {
    ...box,
    record: onlyIn(onlyIn(join(box.home, 'sessions'))),
    payload: onlyIn(onlyIn(join(box.home, 'blobs'))),
  };
}

describe('a file store', () => storeSuite(sandbox));

test('a layer that expired unrendered is named by the next map, once', async () => {
  const box = await withOneLayer();
  box.setClock(NOW + 31 * MINUTE);
  await box.call('retrieve_file_layer', { path: 'b.geojson' });
  const { layers, warnings } = await box.json('render');
  expect(layers).toEqual(['trail-1']);
  expect(warnings).toEqual([{ code: 'layer-expired', message: expect.stringContaining('trail-0') }]);
  expect(await box.queued()).toEqual([]);
});

test("a map extends its layers' life without rewriting them", async () => {
  const box = await withOneLayer();
  const { ino } = statSync(box.payload);
  await box.call('generate_map');
  box.setClock(NOW + 6 * DAY);
  await box.call('retrieve_file_layer', { path: 'b.geojson' });
  expect((await box.json('layers', 'export', 'trail-0')).features).toHaveLength(1);
  expect(statSync(box.payload).ino).toBe(ino);
});

test('a session file cut in half gives a named error and a way to reset', async () => {
  const box = await withOneLayer();
  truncateSync(box.record, statSync(box.record).size >> 1);
  const failed = await box.run('layers', '--json');
  expect(failed.code).toBe(1);
  expect(failed.json().error).toMatchObject({ code: 'store-damaged', hint: expect.stringContaining('layers clear') });
  expect((await box.run('layers', 'clear')).code).toBe(0);
  expect((await box.json('queue', 'file', 'b.geojson')).layerId).toBe('trail-1');
});

test('a record from a newer version is refused and left alone, even by a reset', async () => {
  const box = await withOneLayer();
  const newer = readFileSync(box.record, 'utf8').replace('"format":2', '"format":3');
  writeFileSync(box.record, newer);
  for (const args of [['layers'], ['layers', 'clear'], ['queue', 'file', 'b.geojson']]) {
    expect((await box.json(...args)).error.code).toBe('store-too-new');
  }
  expect(readFileSync(box.record, 'utf8')).toBe(newer);
});

test.each([
  ['payload-missing', (path) => rmSync(path)],
  ['store-damaged', (path) => truncateSync(path, 100)],
  ['store-too-new', (path) => writeFileSync(path, readFileSync(path).fill(9, 12, 13))],
])('a render stops with %s, and keeps the queue', async (code, spoil) => {
  const box = await withOneLayer();
  spoil(box.payload);
  expect((await box.call('generate_map')).result.error.code).toBe(code);
  expect(await box.queued()).toEqual(['trail-0']);
});

test('a read that fails is an error, not a miss', async () => {
  const box = await withOneLayer();
  const { store } = await box.open();
  const [{ payload }] = (await box.session()).queue;
  rmSync(box.payload);
  mkdirSync(box.payload);
  await expect(store.backend.blobs.get(payload)).rejects.toThrow(/EISDIR/);
});

test.each(['+1 (555) 555-0100', '../../escape', 'a/b\\c', 'x'.repeat(5000)])(
  'a session id is never a path (%#)',
  async (id) => {
    const box = await withOneLayer();
    await box.run('queue', 'file', 'b.geojson', '--session', id);
    expect(await box.json('--session', id, 'layers')).toMatchObject([{ layerId: 'trail-0', title: 'b' }]);
    expect(readdirSync(join(box.home, 'sessions'))).toEqual(Array(2).fill(expect.stringMatching(/^[0-9a-f]{32}$/)));
  },
);
