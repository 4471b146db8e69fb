import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { feature, square } from '../../support/geo.ts';
import { imageWithDot, isBlue, ofFile } from '../../support/pixels.ts';
import { sandbox } from '../../support/sandbox.ts';
import { Reply, serve } from '../../support/server.ts';

const [LON, LAT] = [-121.39, 47.4];
const VIEW = ['--center', '47.4,-121.4', '--zoom', '12', '--size', '600x400', '--bare'];
const isOverlay = (red, green, blue) => red < 60 && green > 90 && green < 140 && blue < 140;

/** Where the dot falls in a world of that many pixels, by the textbook formula. */
const inWorld = (size, lon = LON, lat = LAT) => [
  ((lon + 180) / 360) * size,
  ((1 - Math.asinh(Math.tan((lat * Math.PI) / 180)) / Math.PI) / 2) * size,
];

function tileWithDot(size, z, x, y) {
  const [across, down] = inWorld(size * 2 ** z);
  return imageWithDot(size, size, [across - x * size, down - y * size]);
}

/** The base's dot and our own point must both be 0.01 degrees, 58 pixels, right of the centre. */
async function expectAligned(box, base) {
  box.write('point.geojson', feature('Point', [LON, LAT]));
  const { warnings } = await box.json('render', 'point.geojson', ...VIEW, '--base', base, '-o', 'map.png');
  expect(warnings).toEqual([]);
  const picture = await ofFile(join(box.cwd, 'map.png'));
  for (const { x, y } of [picture.find(isBlue), picture.find(isOverlay)])
    expect(Math.hypot(x - 358.25, y - 200)).toBeLessThan(1.5);
}

test.each([256, 512])('a coordinate lands on its pixel over %i-pixel tiles, which are cached', async (size) => {
  const tiles = await serve(({ path }) => tileWithDot(size, ...path.match(/\d+/g).map(Number)));
  const box = sandbox();
  await expectAligned(box, `${tiles.url}/{z}/{x}/{y}.png`);
  const asked = tiles.requests.length;
  await expectAligned(box, `${tiles.url}/{z}/{x}/{y}.png`);
  expect(tiles.requests).toHaveLength(asked);
});

test.each([256, 512])('and over a folder of %i-pixel tiles', async (size) => {
  const box = sandbox();
  const z = size === 256 ? 13 : 12;
  const [column, row] = inWorld(2 ** z).map(Math.floor);
  for (let x = column - 2; x <= column + 2; x++) {
    for (let y = row - 2; y <= row + 2; y++) box.write(`tiles/${z}/${x}/${y}.png`, await tileWithDot(size, z, x, y));
  }
  await expectAligned(box, 'tiles');
});

test('and over USGS, which puts y before x', async () => {
  const usgs = await serve(({ path }) => {
    const [z, y, x] = path.match(/\d+/g).map(Number);
    return tileWithDot(256, z, x, y);
  });
  await expectAligned(sandbox({ RIDGETEXT_URL_USGS: usgs.url }), 'auto');
  expect(usgs.requests[0].path).toMatch(/USGSTopo\/MapServer\/tile\/13\//);
});

test('and over a Mapbox static image, whose URL holds no geometry and which is never stored', async () => {
  const mapbox = await serve(({ path }) => {
    const [lon, lat, zoom, width, height] = path.split('/static/')[1].split(/[,/x]/).map(Number);
    const [[x, y], [centerX, centerY]] = [inWorld(512 * 2 ** zoom), inWorld(512 * 2 ** zoom, lon, lat)];
    return imageWithDot(width, height, [x - centerX + width / 2, y - centerY + height / 2]);
  });
  const box = sandbox({ RIDGETEXT_URL_MAPBOX: mapbox.url, MAPBOX_TOKEN: 'pk.secret' });
  await expectAligned(box, 'mapbox');
  expect(mapbox.requests.map(({ path }) => path)).toEqual([
    '/styles/v1/mapbox/outdoors-v12/static/-121.4,47.4,12/600x400',
  ]);
  expect(readdirSync(box.home)).toEqual([]);
});

test.each([
  [1080, 1080],
  [400, 400],
  [1500, 1500],
])("Mapbox's logo is whole, once, on a %i by %i map, under neither the footer nor a layer", async (width, height) => {
  const mapbox = await serve(({ path, query }) => {
    const [across, down] = path.split('/').at(-1).split('x').map(Number);
    return imageWithDot(across, down, query.logo === 'false' ? undefined : [60, down - 20]);
  });
  const box = sandbox({ RIDGETEXT_URL_MAPBOX: mapbox.url, MAPBOX_TOKEN: 'pk.secret' });
  box.write('all.geojson', feature('Polygon', [square(LON, LAT, 1)]));
  const view = ['--center', '47.4,-121.4', '--zoom', '12', '--size', `${width}x${height}`];
  await box.json('render', 'all.geojson', ...view, '--base', 'mapbox', '-o', 'map.png');
  const { x, y, count } = (await ofFile(join(box.cwd, 'map.png'))).find(isBlue);
  expect(Math.hypot(x - 60, y - (height - 20))).toBeLessThan(0.5);
  expect(count / (Math.PI * 18 ** 2)).toBeCloseTo(1, 1);
});

test('a key that a server echoes is never shown', async () => {
  const mapbox = await serve(({ query }) => new Reply(401, { message: `Bad token ${query.access_token}` }));
  const box = sandbox({ RIDGETEXT_URL_MAPBOX: mapbox.url, MAPBOX_TOKEN: 'pk.secret' });
  const { code, stdout, stderr } = await box.run(
    'render',
    box.write('p.geojson', feature('Point', [LON, LAT])),
    '--base',
    'mapbox',
    '--json',
  );
  expect(code).toBe(0);
  expect(stderr).toContain('Bad token [key]');
  expect(stdout + stderr).not.toContain('secret');
});

test('the same scene gives the same bytes', async () => {
  const box = sandbox();
  await Promise.all(
    ['a.jpg', 'b.jpg'].map(
      (name) => box.start(['render', '--sample', '--trail', 'PCT', '--fires', '--base', 'auto', '-o', name]).done,
    ),
  );
  expect(readFileSync(join(box.cwd, 'a.jpg')).equals(readFileSync(join(box.cwd, 'b.jpg')))).toBe(true);
});

test.each([
  ['12', []],
  ['13', ['base-blurred']],
])('tiles that end at level 9, drawn at zoom %s, warn of %j', async (zoom, codes) => {
  const box = sandbox();
  const [x, y] = inWorld(2 ** 9).map(Math.floor);
  box.write(`tiles/9/${x}/${y}.png`, await tileWithDot(256, 9, x, y));
  box.write('point.geojson', feature('Point', [LON, LAT]));
  const view = ['--center', '47.2,-121.3', '--zoom', zoom, '--size', '400x400', '--bare'];
  const { warnings } = await box.json('render', 'point.geojson', ...view, '--base', 'tiles');
  expect(warnings.map(({ code }) => code)).toEqual(codes);
});
