import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { replaceLayer } from '../../../src/engine/store/edit.ts';
import { loadLayer } from '../../../src/engine/store/queue.ts';
import { restyled } from '../../../src/wildfire/files/restyle.ts';
import { ALDER, collection, feature, incident, NOW, square } from '../../support/geo.ts';
import { isBlue, isFire, ofFile } from '../../support/pixels.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';

const BLUE = { type: 'fill', paint: { 'fill-color': '#0000ff' } };
const VIEW = ['--center', '47.5,-121.3', '--zoom', '10', '--size', '400'];

async function withFires(...fires) {
  const box = sandbox();
  await box.run('queue', 'file', box.write('fires.json', collection(...fires)), '--type', 'perimeters');
  return box;
}

async function withStack() {
  const box = sampleSandbox();
  for (const kind of ['wildfire', 'hotspots']) await box.run('queue', kind, 'Stevens Pass');
  await box.run('queue', 'trail', 'PCT');
  return box;
}

const restyle = (box, layerId, style) => box.json('layers', 'style', layerId, box.write('style.json', style));
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

async function draw(box, ...args) {
  const map = await box.json('render', ...VIEW, '-o', 'map.png', ...args);
  const picture = await ofFile(map.path);
  return { ...map, blue: picture.find(isBlue).count, red: picture.find(isFire).count };
}

describe('layers move', () => {
  test('reorders the queue, and so the map', async () => {
    const box = await withStack();
    const layers = ['trail-2', 'wildfires-0', 'hotspots-1'];
    expect(await box.json('layers', 'move', 'trail-2', '--to', '0')).toEqual({
      layerId: 'trail-2',
      position: 0,
      layers,
      mapId: null,
    });
    expect((await box.json('render', '--keep')).layers).toEqual(layers);
    await box.run('layers', 'move', 'trail-2', '--to', '2');
    expect(await box.queued()).toEqual(['wildfires-0', 'hotspots-1', 'trail-2']);
  });

  test('refuses a place or a layer that is not there, and changes nothing', async () => {
    const box = await withStack();
    for (const to of ['3', '-1', '0.5', 'top'])
      expect((await box.json('layers', 'move', 'trail-2', '--to', to)).error.code, to).toBe('bad-usage');
    expect((await box.json('layers', 'move', 'trail-9', '--to', '0')).error.hint).toContain('trail-2');
    expect(await box.queued()).toEqual(['wildfires-0', 'hotspots-1', 'trail-2']);
  });

  test('counts only live layers, and the map still names an expired one', async () => {
    const box = sampleSandbox();
    box.setClock(NOW);
    await box.run('queue', 'wildfire', 'Stevens Pass');
    box.setClock(NOW + 31 * 60_000);
    await box.run('queue', 'hotspots', 'Stevens Pass');
    await box.run('queue', 'trail', 'PCT');
    expect((await box.json('layers', 'move', 'wildfires-0', '--to', '0')).error.code).toBe('layer-expired');
    expect((await box.json('render', '--only', 'wildfires-0')).error.code).toBe('layer-expired');
    expect((await box.json('layers', 'move', 'hotspots-1', '--to', '1')).layers).toEqual(['trail-2', 'hotspots-1']);
    expect(codesOf(await box.json('render'))).toContain('layer-expired');
  });
});

describe('layers style', () => {
  test('changes the look and the legend, and nothing else', async () => {
    const box = await withFires(ALDER);
    const [{ bytes: _, ...before }] = await box.json('layers');
    await restyle(box, 'wildfires-0', BLUE);
    expect(await box.json('layers')).toMatchObject([before]);
    const map = await draw(box, '--bare', '--keep');
    expect(map).toMatchObject({ red: 0, warnings: [] });
    expect(map.blue).toBeGreaterThan(1000);
    const { legend } = await loadLayer((await box.open()).store, (await box.session()).queue[0]);
    expect(legend).toEqual([{ label: 'fires', styleIds: ['style-0'], mayHaveClasses: true }]);
  });

  test.each([
    ['no opacity', { type: 'fill', paint: { 'fill-opacity': 0 } }],
    ['a clear colour', { type: 'fill', paint: { 'fill-color': 'transparent' } }],
    ['a filter', { ...BLUE, filter: ['==', ['get', 'name'], 'Other'] }],
    ['another zoom', { ...BLUE, minzoom: 14 }],
    ['no visibility', { ...BLUE, layout: { visibility: 'none' } }],
    ['no width', { type: 'line', paint: { 'line-width': 0 } }],
    ['no dashes', { type: 'line', paint: { 'line-dasharray': [0, 9] } }],
    ['no radius', { type: 'circle', paint: { 'circle-radius': 0 } }],
    ['no weight', { type: 'heatmap', paint: { 'heatmap-weight': 0 } }],
    ['only labels', { type: 'symbol', layout: { 'text-field': 'x' } }],
  ])('a fire that %s would hide is drawn as usual, even on a bare map', async (_, style) => {
    const box = await withFires(ALDER);
    await restyle(box, 'wildfires-0', style);
    const map = await draw(box, '--bare');
    expect(map.red).toBeGreaterThan(1000);
    expect(codesOf(map)).toEqual(['style-incomplete']);
  });

  test('a fill leaves a flame on a fire with no outline, however often it is restyled', async () => {
    const box = await withFires(ALDER, incident('Spark', [-121.22, 47.5]));
    await restyle(box, 'wildfires-0', { type: 'line' });
    await restyle(box, 'wildfires-0', BLUE);
    const map = await draw(box, '--bare');
    expect(Math.min(map.red, map.blue)).toBeGreaterThan(100);
    expect(map.warnings[0].message).toContain('hide 1 fire,');
  });

  test('a map says when another layer covers a fire, until that is moved under it', async () => {
    const box = await withFires(ALDER);
    await box.run('queue', 'file', box.write('lid.json', feature('Polygon', [square(-121.3, 47.5, 0.05)])));
    await restyle(box, 'overlay-1', { type: 'fill', paint: { 'fill-opacity': 0.3 } });
    expect(codesOf(await draw(box, '--bare', '--keep'))).toEqual([]);
    await restyle(box, 'overlay-1', BLUE);
    expect(codesOf(await draw(box, '--bare', '--keep'))).toEqual(['layer-covered']);
    await box.run('layers', 'move', 'overlay-1', '--to', '0');
    expect(codesOf(await draw(box, '--bare'))).toEqual([]);
  });

  test('refuses a bad style, imagery and a dataset', async () => {
    const box = await withFires(ALDER);
    await box.run('queue', 'satellite');
    await box.call('retrieve_dataset', { path: box.write('rows.csv', 'a,b\n1,2\n') });
    const before = await box.session();
    expect((await restyle(box, 'wildfires-0', { type: 'blob' })).error.code).toBe('bad-style');
    const blurred = { type: 'line', paint: { 'line-blur': 2 } };
    expect((await restyle(box, 'wildfires-0', blurred)).error.code).toBe('unsupported-style');
    expect((await restyle(box, 'satellite-1', BLUE)).error.hint).toContain('--base');
    expect((await restyle(box, 'dataset-2', BLUE)).error.hint).toContain('map_dataset');
    expect(await box.session()).toEqual(before);
  });

  test('never puts older data in the place of a layer that changed meanwhile', async () => {
    const { store } = await (await withFires(ALDER)).open();
    const change = () =>
      replaceLayer(store, 'default', 'wildfires-0', (layer) => restyled(layer, [{ id: 'a', ...BLUE }]));
    const outcomes = await Promise.allSettled([change(), change()]);
    expect(outcomes.map(({ reason }) => reason?.code).sort()).toEqual(['layer-changed', undefined]);
  });
});

test("an edit to a saved map's layer shows in its next redraw, and leaves the map as it was", async () => {
  const box = await withFires(ALDER);
  await box.run('queue', 'file', box.write('hut.json', feature('Point', [-121.2, 47.5])));
  const { path } = await box.json('render');
  const image = readFileSync(path);
  expect(await restyle(box, 'wildfires-0', BLUE)).toMatchObject({ mapId: 'map-0' });
  await box.run('layers', 'move', 'overlay-1', '--to', '0');
  // Old fires in the queue would pass for today's.
  expect(await box.queued()).toEqual([]);
  expect(await draw(box, '--bare', '--from', 'map-0')).toMatchObject({ red: 0, layers: ['overlay-1', 'wildfires-0'] });
  expect(await draw(box, '--bare', '--from', 'map-0')).toMatchObject({ blue: 0, layers: ['wildfires-0', 'overlay-1'] });
  expect(readFileSync(path)).toEqual(image);
});

describe('render --only', () => {
  test('draws in the order queued, keeps the queue, and names the fires left out', async () => {
    const box = await withStack();
    const map = await box.json('render', '--only', 'trail', 'hotspots-1');
    expect(map.layers).toEqual(['hotspots-1', 'trail-2']);
    expect(map.warnings).toContainEqual({ code: 'layer-left-out', message: expect.stringContaining('wildfires-0') });
    expect(await box.queued()).toHaveLength(3);
    expect(codesOf(await box.json('render', '--only', 'wildfires', 'hotspots'))).not.toContain('layer-left-out');
  });

  test('a redraw says so too, until the fires are back', async () => {
    const box = await withStack();
    await box.run('render', '--only', 'trail-2');
    expect(codesOf(await box.json('render', '--from', 'map-0'))).not.toContain('layer-left-out');
    expect(codesOf(await box.json('render', '--from', 'map-0'))).toContain('layer-left-out');
  });

  test('a search that failed is still told', async () => {
    const box = await withFires(ALDER);
    await box.run('queue', 'wildfire', '47.5,-121.3');
    const { code, json } = await box.run('render', '--only', 'wildfires-0', '--json');
    expect([code, json().status]).toEqual([3, 'unavailable']);
  });

  test('refuses what it cannot choose from', async () => {
    const box = await withStack();
    const errorOf = async (...args) => (await box.json('render', ...args)).error;
    expect((await errorOf('--only', 'smoke')).code).toBe('layer-not-found');
    expect((await errorOf('--trail', 'PCT', '--only', 'trail')).code).toBe('bad-usage');
    expect((await errorOf('--without', 'hotspots', '--only', 'trail')).code).toBe('bad-usage');
    await box.run('render');
    expect((await errorOf('--only', 'trail-2')).hint).toContain('--from map-0');
    expect((await box.json('render', '--from', 'map-0', '--only', 'trail-2')).layers).toEqual(['trail-2']);
  });
});

test('layers show adds a picture in a terminal, and nowhere else', async () => {
  const box = await withFires(ALDER);
  const asTerminal = `--import=data:text/javascript,process.stdout.isTTY=true`;
  const show = async (env, ...args) =>
    (await box.start(['layers', 'show', 'wildfires-0', ...args], { env: { FORCE_COLOR: '3', ...env } }).done).stdout;
  expect(await show({ NODE_OPTIONS: asTerminal })).toContain('▀');
  expect(await show({})).not.toContain('▀');
  expect(JSON.parse(await show({ NODE_OPTIONS: asTerminal }, '--json')).layerId).toBe('wildfires-0');
  expect((await box.session()).maps).toEqual([]);
});
