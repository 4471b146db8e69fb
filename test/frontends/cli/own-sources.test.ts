import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { packagePath } from '../../../src/base/package.ts';
import { HERE } from '../../support/geo.ts';
import { BIN, sampleSandbox, start } from '../../support/sandbox.ts';

const HUTS = `
import { defineSource, UserError, z } from '${pathToFileURL(packagePath('bin/library.mjs'))}';
export default defineSource({
  name: 'retrieve_huts_layer',
  description: 'Queue huts.',
  label: 'Huts',
  input: z.object({ location: z.string() }),
  async retrieve({ location }, { findPlace }) {
    if (location === 'Seattle') throw new UserError('no-huts', 'There are no huts in town.', { hint: 'Try the hills.' });
    const { bbox } = await findPlace(location);
    return { geojson: { type: 'Point', coordinates: bbox.slice(0, 2) }, facts: { beds: 12 } };
  },
});`;

// Spawned, as the program chooses its bundle by these arguments.
const runIn =
  ({ cwd, env }) =>
  (...args) =>
    start(process.execPath, [BIN, ...args, '--json'], { cwd, env }).done;

test('--source adds a source to queue, render, snapshot and doctor', async () => {
  const box = sampleSandbox();
  box.write('huts.mjs', HUTS);
  const run = (...args) => runIn(box)(...args, '--source', 'huts.mjs');
  const [queued, refused, map, saved, doctor] = await Promise.all([
    run('queue', 'huts', HERE),
    run('queue', 'huts', 'Seattle'),
    run('render', '--near', HERE, '--with', 'Huts,fires', '--size', '300x300'),
    run('snapshot', 'saved', '--near', HERE),
    run('doctor'),
  ]);
  expect(queued.json()).toMatchObject({ layerId: 'huts-0', featureCount: 1, beds: 12 });
  expect(refused.json().error.code).toBe('no-huts');
  expect(map.json().layers).toEqual(['wildfires-0', 'trail-1', 'huts-2']);
  expect(saved.json().files).toContain('huts.own.geojson');
  expect(JSON.parse(readFileSync(join(box.cwd, 'saved/huts.own.geojson'), 'utf8')).facts).toEqual({ beds: 12 });
  expect(doctor.json().checks).toContainEqual(expect.objectContaining({ name: 'Huts', detail: 'offline' }));
}, 60_000);

test('a module that is missing, or exports no source, is named', async () => {
  const box = sampleSandbox({ RIDGETEXT_SOURCES: 'plain.mjs' });
  box.write('plain.mjs', 'export default {};');
  const [plain, missing] = await Promise.all([runIn(box)('layers'), runIn(box)('queue', 'x', '--source=gone.mjs')]);
  expect(plain.json().error).toMatchObject({ code: 'bad-source', message: 'plain.mjs exports no source.' });
  expect(missing.json().error.message).toMatch(/^gone\.mjs could not be loaded/);
  expect([plain.code, missing.code]).toEqual([2, 2]);
}, 60_000);

test('render --with names the kinds that there are', async () => {
  const { error } = await sampleSandbox().json('render', '--near', HERE, '--with', 'smoke,snow');
  expect(error).toMatchObject({
    message: 'There is no source called "snow".',
    hint: expect.stringContaining('alerts'),
  });
});

test('render --with stacks smoke under the fires and heat over the trail, and takes satellite too', async () => {
  const args = ['render', '--trail', 'PCT', '--size', '300x300', '--with'];
  const { layers } = await sampleSandbox().json(...args, 'hotspots,wildfire', '--with', 'smoke');
  expect(layers).toEqual(['smoke-0', 'wildfires-1', 'trail-2', 'hotspots-3']);
  const [plain, imagery] = [
    await sampleSandbox().json(...args, 'fires'),
    await sampleSandbox().json(...args, 'fires,satellite'),
  ];
  expect(imagery.bytes).toBeGreaterThan(plain.bytes);
});
