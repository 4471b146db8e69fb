import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { respond } from '../../../src/engine/turn/respond.ts';
import { graphicsOf, previewOf } from '../../../src/frontends/chat/preview.ts';
import { Projection } from '../../../src/geo/view.ts';
import { ALDER, collection, HERE, HOUR, line, NOW, replay, serveWfigs } from '../../support/geo.ts';
import { serveModel, use } from '../../support/model.ts';
import { imageWithDot, isFire, ofFile } from '../../support/pixels.ts';
import { watchPrinted } from '../../support/printed.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';

async function mapAfter(box, text) {
  const reply = await respond(await box.open(), 'default', text);
  expect(reply.maps).toHaveLength(1);
  const { view, layers, style } = (await box.session()).maps.at(-1);
  return { view, style, types: layers.map(({ type }) => type), ids: layers.map(({ layerId }) => layerId) };
}

test('the keyword responder changes the last map, and a new subject starts a new one', async () => {
  const box = sampleSandbox();
  const first = await mapAfter(box, 'fires near the PCT');
  const closer = await mapAfter(box, 'zoom in');
  expect(closer).toMatchObject({ ids: first.ids, view: { zoom: expect.closeTo(first.view.zoom + 1, 2) } });
  const [west, south, east, north] = new Projection(closer.view).bounds();
  expect([west < -121.13, east > -121.13, south < 47.548, north > 47.548]).not.toContain(false);

  expect(await mapAfter(box, 'Satellite')).toEqual({ ...closer, style: 'satellite' });
  expect(await mapAfter(box, 'lose the trail just the fire')).toMatchObject({
    view: closer.view,
    style: 'satellite',
    ids: first.ids.filter((id) => !id.startsWith('trail')),
  });
  expect((await mapAfter(box, 'add a heatmap please')).types.at(-1)).toBe('heatmap');
  const fresh = await mapAfter(box, 'fires near Stevens Pass');
  expect(fresh.types).not.toContain('heatmap');
  expect(fresh.style).toBeUndefined();
});

test('a follow-up with no map says so', async () => {
  const reply = await respond(await sampleSandbox().open(), 'default', 'zoom out');
  expect(reply).toMatchObject({ maps: [], parts: [expect.stringContaining('no map to change')] });
});

test('five hours later, in a new process, with the feed gone, a map is redrawn with its true age', async () => {
  const nifc = await serveWfigs({ perimeters: collection(ALDER) });
  const box = sandbox({ RIDGETEXT_URL_WFIGS: nifc.url });
  box.setClock(NOW);
  await box.run('queue', 'wildfire', HERE);
  const first = await box.json('render');
  nifc.handler = () => new Reply(500);
  const asked = nifc.requests.length;

  box.setClock(NOW + 5 * HOUR);
  const again = await box.json('render', '--from', 'map-0');
  expect(again).toMatchObject({
    mapId: 'map-1',
    layers: first.layers,
    center: first.center,
    zoom: first.zoom,
    status: 'ok',
  });
  expect((await ofFile(again.path)).find(isFire).count).toBeGreaterThan(1000);
  const printed = watchPrinted();
  await mapAfter(box, 'zoom in');
  expect(printed()).toContain('Data as of Aug 14, 2026, 14:00 PDT (5h ago). Alder mapped 14h ago.');
  expect(nifc.requests).toHaveLength(asked);
  expect((await box.json('maps')).map(({ mapId }) => mapId)).toEqual(['map-0', 'map-1', 'map-2']);

  box.setClock(NOW + 8 * 24 * HOUR);
  expect((await box.json('render', '--from', 'map-0')).error.code).toBe('map-not-found');
});

test("a replay's layers outlive its folder, and its heat ages on", async () => {
  const hotspots = 'latitude,longitude,acq_date,acq_time\n47.45,-121.4,2026-08-14,1800\n';
  const box = replay(sandbox(), { 'hotspots.csv': hotspots });
  box.setClock(NOW + 900 * HOUR);
  const printed = watchPrinted();
  await box.batch(['retrieve_hotspot_layer', { location: HERE }], ['generate_map']);
  expect(printed()).toContain('Heat, under 6h');
  rmSync(join(box.cwd, 'replay'), { recursive: true });
  box.setClock(NOW + 905 * HOUR);
  await mapAfter(box, 'zoom in');
  expect(printed()).toMatch(/Heat, 6-24h.*SAMPLE.*\(5h ago\)/);
});

test('a redrawn map still says what failed on the first', async () => {
  const box = sandbox();
  box.write('t.geojson', line(-121.4, 47.4, -121.3, 47.5));
  await box.batch(
    ['retrieve_wildfire_layer', { location: HERE }],
    ['retrieve_file_layer', { path: 't.geojson' }],
    ['generate_map'],
  );
  expect((await box.run('render', '--from', 'last')).code).toBe(3);
});

test('the model is told of the last map, and can look at it', async () => {
  const box = sampleSandbox();
  const { view } = await mapAfter(box, 'fires near the PCT');
  const model = await serveModel(
    box,
    [use('generate_map', { from: 'map-0', without: ['trail'] }), use('view_map')],
    'Done.',
  );
  expect((await mapAfter(box, 'lose the trail')).types).not.toContain('trail');
  expect(model.bodies[0].system[1].text).toMatch(new RegExp(`map-0.*zoom ${view.zoom}`));
  const [, { content }] = model.toolResults(1);
  expect(await sharp(Buffer.from(content[1].source.data, 'base64')).metadata()).toMatchObject({
    format: 'jpeg',
    width: 512,
  });
});

test('a snapshot replays to the same fires, heat and official miles', async () => {
  const box = sampleSandbox();
  expect(await box.json('snapshot', 'today', '--trail', 'PCT Section J')).toMatchObject({ fireCount: 5, status: 'ok' });
  const layersFrom = async () =>
    (
      await box.batch(
        ['retrieve_wildfire_layer', { location: 'PCT mile 2440' }],
        ['retrieve_hotspot_layer', { location: 'PCT' }],
      )
    ).map(({ details }) => details.layer);
  const facts = (layers) =>
    layers.map(({ features }) =>
      features.properties.map(({ name, acres, mappedAt, detectedAt }) => [name, acres, mappedAt, detectedAt]),
    );
  const before = await layersFrom();
  box.env.RIDGETEXT_DATA = 'today';
  const after = await layersFrom();
  expect(facts(after)).toEqual(facts(before));
  expect(after[0].subject.point).toEqual(before[0].subject.point.map((degrees) => expect.closeTo(degrees, 4)));
  expect(after[0].origin.label).toBe('SAMPLE');
  expect((await box.json('snapshot', 'today', '--near', HERE)).error.code).toBe('folder-not-empty');
});

test('a feed that failed during a snapshot still fails in its replay', async () => {
  const box = sandbox({ RIDGETEXT_URL_WFIGS: (await serveWfigs({ perimeters: new Reply(400) })).url });
  expect((await box.run('snapshot', 'today', '--near', HERE)).code).toBe(3);
  expect(JSON.parse(readFileSync(join(box.cwd, 'today/scenario.json'), 'utf8')).fictional).toBe(false);
  const replayed = await box.run('queue', 'wildfire', HERE, '--data', 'today');
  expect(replayed).toMatchObject({ code: 3, stderr: expect.stringContaining('HTTP 400') });
});

test('the terminal gets the image where it can show one, and blocks elsewhere', async () => {
  const kinds = [
    { TERM_PROGRAM: 'iTerm.app' },
    { TERM: 'xterm-kitty' },
    { TERM: 'xterm-kitty', TMUX: '1' },
    {},
    { NO_COLOR: '1' },
  ];
  expect(kinds.map((env) => graphicsOf(env, 3))).toEqual(['iterm', 'kitty', 'blocks', 'blocks', 'none']);
  const path = sandbox().write('m.png', await imageWithDot(64, 64, [32, 32]));
  expect((await previewOf(path, 20, 'blocks')).split('\n').map((row) => row.split('▀').length - 1)).toEqual([
    ...Array(10).fill(20),
    0,
  ]);
  expect(await previewOf(path, 20, 'iterm')).toContain(']1337;File=inline=1;width=20:/9j/');
  expect(await previewOf(path, 20, 'kitty')).toContain('_Ga=T,f=100,q=2,c=20,m=0;iVBOR');
});

test('a slow fetch shows progress on stderr, as plain lines when piped', async () => {
  const perimeters = () => new Promise((resolve) => setTimeout(resolve, 2600, collection()));
  const { stdout, stderr } = await sandbox({ RIDGETEXT_URL_WFIGS: (await serveWfigs({ perimeters })).url }).run(
    'queue',
    'wildfire',
    HERE,
  );
  expect(stderr).toBe('Asking NIFC...\n');
  expect(stdout).toMatch(/^Queued/);
});
