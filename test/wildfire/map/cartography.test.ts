import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { Projection } from '../../../src/geo/view.ts';
import { encodeJpeg } from '../../../src/render/encode.ts';
import { skia } from '../../../src/render/native.ts';
import {
  ALDER,
  collection,
  feature,
  HERE,
  HOUR,
  line,
  NOW,
  perimeter,
  replay,
  serveWfigs,
  square,
} from '../../support/geo.ts';
import { imageWithDot, isFire, isTrail, ofFile } from '../../support/pixels.ts';
import { watchPrinted } from '../../support/printed.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';
import { Reply, serve } from '../../support/server.ts';

const FIRES = ['retrieve_wildfire_layer', { location: HERE }];
const TRAIL = ['retrieve_trail_layer', { trailName: 'PCT' }];
const mapOf = async (box, ...calls) => (await box.batch(...calls, ['generate_map'])).at(-1).details.map;

test('a map explains itself', async () => {
  const printed = watchPrinted();
  const map = await mapOf(
    sampleSandbox({ RIDGETEXT_BASE: 'auto' }),
    ['retrieve_wildfire_layer', { location: 'PCT' }],
    TRAIL,
  );
  const words = printed();
  const expected = [
    'SAMPLE 2026-08-14',
    'Fires near Pacific Crest Trail',
    '14:00 PDT',
    'Alder Gap mapped 9h ago',
    'Fire perimeter',
    'Prescribed burn',
    'Trail inside a fire',
    '5 mi',
    'Stevens Pass',
    '2450',
    'Natural Earth',
  ];
  for (const text of expected) expect(words).toContain(text);
  expect(words).not.toContain('Heat');
  expect(map.bytes).toBeLessThan(300_000);
});

test('a failed source and an expired layer are printed on the image', async () => {
  const box = sandbox({ RIDGETEXT_URL_WFIGS: (await serve(() => new Reply(403))).url });
  box.write('t.geojson', line(-121.4, 47.4, -121.3, 47.5));
  box.write('old.geojson', line(-121.4, 47.4, -121.3, 47.6));
  box.setClock(NOW);
  await box.call('retrieve_file_layer', { path: 'old.geojson' });
  box.setClock(NOW + HOUR);
  const printed = watchPrinted();
  await mapOf(box, FIRES, ['retrieve_file_layer', { path: 't.geojson' }]);
  expect(printed()).toMatch(
    /Not searched.*Fire outlines are not shown.*Could NOT check fires.*HTTP 403.*trail-0 \(old\) expired/,
  );
});

test('land that was not searched is shaded, and the reader is marked', async () => {
  const box = sandbox({ RIDGETEXT_URL_WFIGS: (await serveWfigs()).url });
  const printed = watchPrinted();
  const [, { details }] = await box.batch(FIRES, ['generate_map', { zoom: 7 }]);
  const [picture, projection] = [await ofFile(details.map.path), new Projection(details.map.view)];
  const brightness = (point) => picture.at(...projection.project(point))[0];
  expect(brightness([-121.2, 47.2]) - brightness([-120.2, 47.2])).toBeGreaterThan(30);
  expect(printed()).toMatch(/You.*Not searched/);
});

test.each([3, 7, 11])('a tenth-of-an-acre fire shows at zoom %i', async (zoom) => {
  const box = sandbox();
  box.write('f.geojson', perimeter('Speck', [square(-121.3, 47.5, 0.0001)]));
  const map = await box.json('render', 'f.geojson', '--zoom', `${zoom}`, '--bare', '--size', '100x100', '-o', 'm.png');
  expect((await ofFile(map.path)).find(isFire).count).toBeGreaterThan(30);
});

test.each([
  ['one point', [feature('Point', [-121.4, 47.4])], [10, 14]],
  ['a 30 m line', [line(-121.4, 47.4, -121.4, 47.40027)], [14, 15]],
  ['a line across the date line', [line(178, -17, -178, -18)], [6, 9]],
  [
    'two points in a wide image',
    [
      feature('MultiPoint', [
        [-121.41, 47.4],
        [-121.4, 47.7],
      ]),
    ],
    [7, 10],
  ],
])('the view fits %s, clear of the furniture', async (_, features, [least, most]) => {
  const box = sandbox();
  const map = await box.json('render', box.write('f.geojson', collection(...features)), '--size', '900x500');
  expect(map.zoom).toSatisfy((zoom) => zoom >= least && zoom <= most);
  const projection = new Projection({ ...map, center: [map.center.lon, map.center.lat] });
  const numbers = features[0].geometry.coordinates.flat();
  for (let at = 0; at < numbers.length; at += 2) {
    const [x, y] = projection.project([
      numbers[at] + 360 * Math.round((map.center.lon - numbers[at]) / 360),
      numbers[at + 1],
    ]);
    expect([x > 30 && x < 870, y > 55 && y < 420]).toEqual([true, true]);
  }
});

test('the view frames the reader and the nearest fire, not every feature', async () => {
  const box = replay(sandbox(), {
    'perimeters.geojson': collection(ALDER, perimeter('Far', [square(-121.8, 47.2, 0.01)])),
  });
  const [west, south, east, north] = new Projection((await mapOf(box, FIRES)).view).bounds();
  expect([west < -121.4135, east > -121.28, south < 47.428, north > 47.52, west > -121.79]).not.toContain(false);
});

test('2,000 polygons of 500 vertices render, and the result stays small', async () => {
  const ring = (lon, lat) =>
    Array.from({ length: 500 }, (_, step) =>
      [lon + Math.cos(step / 79.6) / 200, lat + Math.sin(step / 79.6) / 300].map((degrees) => +degrees.toFixed(5)),
    );
  const box = sandbox();
  box.write(
    'big.geojson',
    collection(
      ...Array.from({ length: 2000 }, (_, at) =>
        perimeter(`F${at}`, [ring(-121 + (at % 50) / 50, 47 + Math.floor(at / 50) / 60)]),
      ),
    ),
  );
  const [queued, { details }] = await box.batch(['retrieve_file_layer', { path: 'big.geojson' }], ['generate_map']);
  expect(queued.result).toEqual({ status: 'queued', layerId: 'wildfires-0', featureCount: 2000, name: 'big' });
  expect((await ofFile(details.map.path)).find(isFire).count).toBeGreaterThan(50_000);
});

test('quality steps down until even noise fits in 300 KB', async () => {
  const canvas = skia().createCanvas(1080, 1080);
  const image = canvas.getContext('2d').createImageData(1080, 1080);
  image.data.set(randomBytes(image.data.length));
  canvas.getContext('2d').putImageData(image, 0, 0);
  expect((await encodeJpeg(canvas)).length).toBeLessThan(300_000);
});

test.each([
  ['every tile', () => true],
  ['one tile', (count) => count === 3],
])('when %s is refused, the atlas stands in with a notice, and the failure is not cached', async (_, isRefused) => {
  const tiles = await serve(() => (isRefused(tiles.requests.length) ? new Reply(403) : imageWithDot(256, 256)));
  const box = sampleSandbox({ RIDGETEXT_BASE: `${tiles.url}/{z}/{x}/{y}.png` });
  const printed = watchPrinted();
  const map = await mapOf(box, TRAIL);
  expect(map).toMatchObject({
    status: 'ok',
    warnings: [{ code: 'base-fallback', message: expect.stringContaining('HTTP 403') }],
  });
  expect(printed()).toMatch(/Skykomish.*built-in atlas/);
  expect((await ofFile(map.path)).find(isTrail).count).toBeGreaterThan(2000);
  tiles.handler = () => imageWithDot(256, 256);
  expect((await mapOf(box, TRAIL)).warnings).toEqual([]);
});

test('outside USGS coverage, auto is the atlas and asks for no tile', async () => {
  const usgs = await serve(() => imageWithDot(256, 256));
  const box = sandbox({ RIDGETEXT_URL_USGS: usgs.url, RIDGETEXT_BASE: 'auto' });
  expect((await box.json('render', box.write('alps.geojson', line(7, 46, 7.2, 46.1)))).warnings).toEqual([]);
  expect(usgs.requests).toEqual([]);
});

test('imagery goes beneath layers queued before it', async () => {
  const usgs = await serve(() => imageWithDot(256, 256));
  const printed = watchPrinted();
  const map = await mapOf(sampleSandbox({ RIDGETEXT_URL_USGS: usgs.url }), TRAIL, ['retrieve_satellite_base']);
  expect(usgs.requests[0].path).toContain('USGSImageryOnly');
  expect((await ofFile(map.path)).find(isTrail).count).toBeGreaterThan(2000);
  expect(printed()).toContain('Imagery is not current');
});

test('queue file --style draws with it, or is refused at once by property name', async () => {
  const box = sandbox();
  box.write('f.geojson', line(-121.4, 47.4, -121.3, 47.5));
  const queue = (style) => box.json('queue', 'file', 'f.geojson', '--style', box.write('style.json', style));
  expect((await queue([{ type: 'line', paint: { 'line-gap-width': 3 } }])).error).toMatchObject({
    code: 'unsupported-style',
    message: expect.stringContaining('line-gap-width'),
  });
  expect((await queue({ type: 'line', paint: { 'line-color': 'blurple' } })).error).toMatchObject({
    code: 'bad-style',
    message: expect.stringContaining('line-color'),
  });
  expect(await box.queued()).toEqual([]);
  await queue({
    layers: [{ id: 'a', source: 'mine', type: 'line', paint: { 'line-color': '#f00', 'line-width': 20 } }],
  });
  expect((await ofFile((await box.json('render', '--bare', '-o', 'm.png')).path)).at(540, 540)).toEqual([255, 0, 0]);
});

test('a box that was asked for stays clear of the title and legend, and too small an image is warned of', async () => {
  const box = sampleSandbox();
  const render = (...args) =>
    box.json('render', '--trail', 'PCT', '--fires', '--bbox', '-121.5,47.4,-121.1,47.8', ...args);
  const [whole, bare, tiny] = [await render(), await render('--bare'), await render('--size', '128x128')];
  expect(whole.center).toEqual(bare.center);
  expect(1080 * (1 - 2 ** (whole.zoom - bare.zoom))).toBeGreaterThan(2 * 140);
  expect([whole, tiny].map(({ warnings }) => warnings.some(({ code }) => code === 'image-small'))).toEqual([
    false,
    true,
  ]);
});

test('emoji are left out of the title, the legend and labels, and the words around them stay', async () => {
  const box = sandbox();
  const camp = feature('Point', [-121.4, 47.4], { name: 'Camp⛺️two 👩🏽‍🚒' });
  box.write(
    'hike.geojson',
    collection({ ...line(-121.5, 47.3, -121.3, 47.3), properties: { name: '🔥 Cañón© 🇺🇸' } }, camp),
  );
  const printed = watchPrinted();
  await mapOf(box, ['retrieve_file_layer', { path: 'hike.geojson' }]);
  const words = printed();
  expect(words).toContain('Camp two');
  expect(words).toContain('Cañón©');
  expect(words).not.toMatch(/[\u2600-\u{10ffff}]|\u200d/u);
});

test("a waypoint is named, unless its name would lie over a fire's edge", async () => {
  const box = sandbox();
  const waypoint = (lon, name) => feature('Point', [lon, 47.4], { name });
  box.write(
    'hike.geojson',
    collection(line(-121.6, 47.3, -121.2, 47.3), waypoint(-121.55, 'Spring'), waypoint(-121.3, 'Campsite')),
  );
  const rings = [0.003, 0.006, 0.009, 0.012].map((size) => perimeter('Ring', [square(-121.3, 47.4, size)]));
  box.write('fires.geojson', collection(...rings));
  const printed = watchPrinted();
  await mapOf(box, ...['fires.geojson', 'hike.geojson'].map((path) => ['retrieve_file_layer', { path }]));
  const words = printed();
  expect(words).toContain('Spring');
  expect(words).not.toContain('Campsite');
});
