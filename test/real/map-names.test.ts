import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scriptRender } from '../../src/commands/render.ts';
import { centerOf } from '../../src/geo/box.ts';
import { layersOfFiles } from '../../src/wildfire/files/file-layers.ts';
import { faultsOf, layOut } from '../support/names.ts';
import { watchPrinted } from '../support/printed.ts';
import { sandbox } from '../support/sandbox.ts';
import { CASCADES, dataPath } from './data.ts';

const SEASONS = 'fires/wfigs-daily-wa-or-ca-2020-2025.geojson';
const layersOf = (...paths) => layersOfFiles(paths.map(dataPath), { files: { cwd: '.' }, now: Date.now });

test('in any view, a name is nearer its own fire than any other or is led to it, and a large fire has one', {
  timeout: 300_000,
}, async () => {
  const layers = await layersOf(SEASONS, 'trails/pct-full.geojson');
  const [{ features }] = layers;
  const between = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100);
  const views = fc.record({
    fire: fc.nat(features.count - 1),
    zoom: between(5, 14),
    hasTrail: fc.constantFrom(true, false, false, false),
    shift: fc.tuple(between(-1, 1), between(-1, 1)),
    size: fc.constantFrom({ width: 1080, height: 1080 }, { width: 1600, height: 900 }, { width: 600, height: 800 }),
    turn: fc.constantFrom({}, {}, {}, { pitch: 50 }, { pitch: 35, bearing: 120 }),
  });
  const counts = { names: 0, led: 0, large: 0 };
  async function check({ fire, zoom, shift, size, turn, hasTrail }) {
    const center = centerOf(features.box(fire)).map((degrees, axis) => degrees + (shift[axis] * 180) / 2 ** zoom);
    const layout = await layOut(layers.slice(0, hasTrail ? 2 : 1), { center, zoom, size, ...turn });
    const { faults, largeCount } = faultsOf(layout, features);
    expect(faults).toEqual([]);
    counts.names += layout.names.length;
    counts.led += layout.names.filter(({ leader }) => leader).length;
    counts.large += largeCount;
  }
  const numRuns = 150 * Number(process.env.FUZZ_SCALE ?? 1);
  await fc.assert(fc.asyncProperty(views, check), {
    seed: Number(process.env.FUZZ_SEED ?? 1),
    numRuns,
    unbiased: true,
    endOnFailure: true,
  });
  expect([counts.names > 500, counts.led > 50, counts.large > 10]).toEqual([true, true, true]);
});

test('the check itself notices a name on the wrong fire, and a large fire without one', async () => {
  const layers = await layersOf('fires/wfigs-wa-cascades-2022.geojson');
  const [{ features }] = layers;
  const wide = await layOut(layers, {});
  const swapped = wide.names.map((each) => (each.name === 'Bolt Creek' ? { ...each, name: 'Loch Katrine' } : each));
  expect(faultsOf({ ...wide, names: swapped }, features).faults).toEqual(['Loch Katrine is misplaced']);
  const close = await layOut(layers, { center: [-121.37, 47.745], zoom: 12 });
  expect(faultsOf(close, features).faults).toEqual([]);
  expect(faultsOf({ ...close, names: [] }, features).faults).toEqual(['Bolt Creek has no name']);
});

test('three fires that touch near Dark Divide mile 42 each have their own name', async () => {
  const layers = await layersOf('user-files/caltopo-dark-divide-100.gpx', SEASONS);
  const layout = await layOut(layers, { zoom: 12 });
  const inView = layout.names.filter(({ notes }) => !notes.includes('off the map'));
  expect(inView.map(({ name }) => name).sort()).toEqual(['Cowlitz Complex', 'Snagtooth', 'Spencer Quartz']);
  expect(faultsOf(layout, layers[1].features).faults).toEqual([]);
});

test('on the whole PCT, every fire that crosses it is named with its miles', async () => {
  const { names } = await layOut(await layersOf(SEASONS, 'trails/pct-full.geojson'), {});
  const { fires } = await sandbox().json('report', ...[SEASONS, 'trails/pct-full.geojson'].map(dataPath));
  const crossing = fires.filter(({ crossings }) => crossings.length > 0).map(({ name }) => name);
  expect(crossing).toHaveLength(14);
  expect(new Set(names.filter(({ notes }) => /^crosses mi/.test(notes[0])).map(({ name }) => name))).toEqual(
    new Set(crossing),
  );
});

test('Section J over real heights has contours, labels the heat that leads its text, and fits in 300 KB', async () => {
  const printed = watchPrinted();
  const box = sandbox({ RIDGETEXT_DATA: CASCADES, RIDGETEXT_BASE: 'terrain' });
  const view = { terrain: dataPath('tiles/alpine-lakes-terrarium'), center: '47.68,-121.22', zoom: 11 };
  const app = await box.open();
  const request = { files: [], trail: 'PCT Washington Section J', fires: true, hotspots: true };
  const map = await scriptRender(app, 'default', { ...request, ...view });
  expect(map.warnings).toEqual([]);
  expect(map.bytes).toBeLessThan(300_000);
  const words = printed();
  for (const text of ['4,000 ft', 'contours every 500 ft', '0.13 mi W of trail mi 2454.7', 'Trail continues'])
    expect(words).toContain(text);
});
