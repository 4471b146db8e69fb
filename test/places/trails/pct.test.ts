import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LANDMARKS } from '../../../src/places/trails/list.ts';
import { ALDER, collection, feature, HERE, replay } from '../../support/geo.ts';
import { sampleSandbox, sandbox, tempFolder } from '../../support/sandbox.ts';
import { Reply, serve } from '../../support/server.ts';

/** A synthetic PCTA: straight legs between the section ends, shuffled, some reversed, with markers on two pages. */
async function livePct({ markersFail = false, extraMarkers = [] } = {}) {
  const legs = LANDMARKS.slice(1).map(({ point }, at) =>
    feature('LineString', at % 2 ? [LANDMARKS[at].point, point] : [point, LANDMARKS[at].point]),
  );
  const markers = LANDMARKS.map(({ point, mile }) => feature('Point', point, { Mile: mile })).reverse();
  const pcta = await serve(({ path, query }) => {
    if (path.includes('Centerline')) return collection(...legs.slice(10), ...legs.slice(0, 10));
    if (markersFail) return new Reply(400);
    return query.resultOffset === '0'
      ? { ...collection(...markers.slice(0, 20)), exceededTransferLimit: true }
      : collection(...markers.slice(20), ...extraMarkers);
  });
  const box = sandbox({ RIDGETEXT_URL_PCTA: pcta.url });
  return { box, pcta, trail: (trailName) => box.call('retrieve_trail_layer', { trailName }) };
}

test('the centerline is chained, turned to run with its markers, cut into sections and cached', async () => {
  const { pcta, trail } = await livePct();
  const { layer } = (await trail('PCT Washington Section J')).details;
  expect(layer.features.firstVertex(0)).toEqual([-121.415, 47.427]);
  expect(layer.features.bounds()).toEqual([-121.415, 47.427, -121.089, 47.746]);
  expect(layer.mileposts.map(([, official]) => Math.round(official))).toEqual([2396, 2467]);
  expect((await trail('pct miles 2298-2396')).details.layer.features.bounds()).toEqual([
    -121.415, 46.644, -121.379, 47.427,
  ]);
  expect(pcta.requests).toHaveLength(4);
});

test.each([null, { type: 'Point', coordinates: [] }])(
  'a marker whose geometry is %j is no fault, and the rest are cached',
  async (geometry) => {
    const { pcta, trail } = await livePct({
      extraMarkers: [{ type: 'Feature', geometry, properties: { Mile: 2656 } }],
    });
    await trail('PCT');
    const { details } = await trail('PCT Washington Section J');
    expect(details).toMatchObject({ status: 'ok', warnings: [] });
    expect(details.layer.mileposts.map(([, official]) => Math.round(official))).toEqual([2396, 2467]);
    expect(pcta.requests).toHaveLength(4);
  },
);

test('without its markers the trail still comes, and says that they failed', async () => {
  const { result, details } = await (await livePct({ markersFail: true })).trail('CA section J');
  expect(result).toMatchObject({ trail: 'PCT California Section J', warning: expect.stringContaining('HTTP 400') });
  expect(details.layer.mileposts).toEqual([]);
});

test('without its markers no mile is placed, and a report of the trail is partial', async () => {
  const { box, trail } = await livePct({ markersFail: true });
  expect((await trail('PCT mile 2467')).result.error.message).toContain('Official miles could not be loaded');
  box.write('fires.geojson', ALDER);
  const { code, json } = await box.run('report', 'fires.geojson', '--trail', 'PCT Washington Section J', '--json');
  expect([code, json().status, json().sources.at(-1).name]).toEqual([3, 'partial', 'PCTA mile markers']);
});

test('"Section J" is asked about, unless the conversation or the data settles it', async () => {
  const { trail } = await livePct();
  expect((await trail('Section J')).result.error).toMatchObject({
    code: 'ambiguous-place',
    candidates: ['PCT California Section J', 'PCT Washington Section J'],
  });
  expect((await trail('sec A')).result.trail).toBe('PCT California Section A');
  await trail('PCT California Section K');
  expect((await trail('pct section j')).result.trail).toBe('PCT California Section J');
  expect((await sampleSandbox().call('retrieve_trail_layer', { trailName: 'Section J' })).result.trail).toBe(
    'PCT Washington Section J',
  );
});

test.each([
  ['PCT Oregon Section A', 'trail-not-found'],
  ['Colorado Trail', 'trail-not-found'],
  ['PCT California Section J', 'no-coverage'],
  ['PCT mile 100', 'mile-out-of-range'],
  ['mile 2410', 'trail-needed'],
])('the sample answers %s with %s', async (trailName, code) => {
  expect((await sampleSandbox().call('retrieve_trail_layer', { trailName })).result.error.code).toBe(code);
});

test('a replay folder has no coverage beyond its box, and a spoilt file is a failure', async () => {
  const fires = (box, location) => box.call('retrieve_wildfire_layer', { location });
  expect((await fires(sampleSandbox(), '34.3,-117.6')).result.error.code).toBe('no-coverage');
  expect(
    (await fires(replay(sandbox(), { 'perimeters.geojson': '{"error":{"code":499}}' }), HERE)).result.error.code,
  ).toBe('source-unavailable');
  expect((await fires(replay(sandbox(), {}), HERE)).result.error.code).toBe('source-unavailable');
  const { result, details } = await fires(replay(sandbox(), { 'perimeters.geojson': collection() }), HERE);
  expect(result.featureCount).toBe(0);
  expect(details.layer.sources.map(({ status }) => status)).toEqual(['ok', 'not-checked']);
  expect(details.status).toBe('ok');
});

test('the sample is what its script writes', () => {
  const folder = tempFolder();
  execFileSync(process.execPath, ['scripts/make-sample.js', folder]);
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.includes('.'));
  expect(files).toContain('perimeters.geojson');
  for (const name of files)
    expect(readFileSync(join('samples', name), 'utf8')).toBe(readFileSync(join(folder, name), 'utf8'));
});

test.each(['constructor', '__proto__', `${', '.repeat(40_000)}x`])(
  'an odd trail name is only an unknown one (%#)',
  async (name) => {
    expect((await sampleSandbox().run('render', '--trail', name)).code).toBe(2);
  },
);

test.each([
  ['the newest year, however it is spelt', {}, 2398],
  ['the year before, while the newest is half filled', { PCTA_Mile_Marker_2028: LANDMARKS.slice(0, 9) }, 2397],
  ['the known year, when no newer one has any', { PCTA_Mile_Marker_2028: [], PCT_Mile_Markers_2027: [] }, 2396],
])('the markers are those of %s', async (_, layers, firstMile) => {
  const names = ['PCTA_Mile_Markers_2025', 'PCTA_Mile_Marker_2028', 'PCT_Mile_Markers_2027', 'PCT_Closures_2029'];
  const { pcta, trail } = await livePct();
  const usual = pcta.handler;
  pcta.handler = (request) => {
    if (request.path.endsWith('/services')) return { services: names.map((name) => ({ name, type: 'FeatureServer' })) };
    const [name, year] = /\w+_(\d{4})/.exec(request.path) ?? [];
    const shifted = ({ point, mile }) => feature('Point', point, { Mile: mile + (year - 2026) });
    return name ? collection(...(layers[name] ?? LANDMARKS).map(shifted)) : usual(request);
  };
  expect(Math.round((await trail('PCT Washington Section J')).details.layer.mileposts[0][1])).toBe(firstMile);
});
