import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { Projection } from '../../../src/geo/view.ts';
import { contoursOf } from '../../../src/maps/base/contours.ts';
import { heightsOf } from '../../../src/maps/base/heights.ts';
import { tilesToKeep } from '../../../src/maps/base/saved-base.ts';
import { tilesInView } from '../../../src/maps/base/tiles.ts';
import { line } from '../../support/geo.ts';
import { imageWithDot, isBlue, ofFile } from '../../support/pixels.ts';
import { watchPrinted } from '../../support/printed.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';
import { Reply, serve } from '../../support/server.ts';
import { skipWaits } from '../../support/shortcuts.ts';

/** Ridges that run east and west: 1,500 m, give or take 600, every tenth of a degree. */
const metersAt = (lat) => 1500 + 600 * Math.sin(lat * 20 * Math.PI);

function heightTile({ z, y }) {
  const pixels = Buffer.alloc(256 * 256 * 3);
  for (let row = 0; row < 256; row++) {
    const lat = (Math.atan(Math.sinh(Math.PI * (1 - (2 * (y + (row + 0.5) / 256)) / 2 ** z))) * 180) / Math.PI;
    const coded = Math.round((metersAt(lat) + 32_768) * 256);
    pixels.fill(Buffer.from([coded >> 16, (coded >> 8) & 255, coded & 255]), row * 768, (row + 1) * 768);
  }
  return sharp(pixels, { raw: { width: 256, height: 256, channels: 3 } })
    .png()
    .toBuffer();
}

function serveHeights() {
  return serve(({ path }) => {
    const [z, , y] = path
      .split('/')
      .slice(-3)
      .map((part) => Number.parseInt(part, 10));
    return heightTile({ z, y });
  });
}

const VIEW = { center: [-121, 47], zoom: 11, width: 600, height: 600 };
const SMALL = ['--size', '600x600', '--zoom', '11'];
const CANADA = line(-122.9, 50.1, -122.8, 50.15);
const WASHINGTON = line(-121.4, 47.4, -121.3, 47.45);

test('each contour lies where the ground has its height, to within 10 m', async () => {
  const tiles = await Promise.all(
    tilesInView(VIEW, 11).map(async (tile) => ({ ...tile, bytes: await heightTile(tile) })),
  );
  const {
    layer: { features },
    intervalFeet,
  } = contoursOf(await heightsOf(tiles, VIEW, 2), VIEW);
  const feetAt = (index) => metersAt(features.firstVertex(index)[1]) * 3.28084;
  const [lines, labels] = [features.indices('LineString'), features.indices('Point')];
  expect([lines.length > 20, labels.length > 2]).toEqual([true, true]);
  for (const index of lines)
    expect(Math.abs(feetAt(index) - Math.round(feetAt(index) / intervalFeet) * intervalFeet)).toBeLessThan(33);
  for (const index of labels)
    expect(Math.abs(feetAt(index) - Number(features.properties[index].name.replace(/\D/g, '')))).toBeLessThan(33);
});

test('a slope that faces north is lit, and one that faces south is shaded', async () => {
  const box = sandbox({ RIDGETEXT_URL_TERRAIN: (await serveHeights()).url, RIDGETEXT_BASE: 'terrain' });
  const file = box.write('t.geojson', WASHINGTON);
  const picture = await ofFile((await box.json('render', file, ...SMALL, '--center', '47.025,-121', '--bare')).path);
  const projection = new Projection({ ...VIEW, center: [-121, 47.025] });
  const brightest = (lat) => Math.max(...[-3, 0, 3].map((down) => picture.at(300, projection.y(lat) + down)[1]));
  // The ground rises northwards at 47.0, and falls at 47.05.
  expect(brightest(47.05) - brightest(47)).toBeGreaterThan(10);
});

test('auto is terrain where USGS has no map, with contours and their credit', async () => {
  const [usgs, heights] = [await serve(() => imageWithDot(256, 256)), await serveHeights()];
  const box = sandbox({ RIDGETEXT_URL_USGS: usgs.url, RIDGETEXT_URL_TERRAIN: heights.url, RIDGETEXT_BASE: 'auto' });
  const printed = watchPrinted();
  expect((await box.json('render', box.write('t.geojson', CANADA), ...SMALL)).warnings).toEqual([]);
  expect(printed()).toMatch(/\d,\d00 ft.*contours every.*NRCan/);
  expect(usgs.requests).toEqual([]);
});

test('where USGS fails terrain stands in, and where that fails too the atlas does, with a grid', async () => {
  skipWaits();
  const [usgs, heights] = [await serve(() => new Reply(500)), await serveHeights()];
  const render = async () => {
    const box = sandbox({ RIDGETEXT_URL_USGS: usgs.url, RIDGETEXT_URL_TERRAIN: heights.url, RIDGETEXT_BASE: 'auto' });
    const { warnings } = await box.json('render', box.write('t.geojson', WASHINGTON), ...SMALL);
    expect(warnings).toMatchObject([{ code: 'base-fallback' }]);
    return printed();
  };
  const printed = watchPrinted();
  expect(await render()).toMatch(/showing terrain.*contours every/);
  heights.handler = () => new Reply(500);
  const words = await render();
  expect(words).toContain('showing the built-in atlas');
  expect([/47\.\d+°N/.test(words), /121\.\d+°W/.test(words)]).toEqual([true, true]);
});

test('--terrain alone means that base on canvas, and known lakes and peaks are named on it', async () => {
  const printed = watchPrinted();
  const tiles = `${(await serveHeights()).url}/{z}/{x}/{y}.png`;
  const box = sampleSandbox({ RIDGETEXT_BASE: 'auto' });
  await box.json('render', '--near', '47.48,-121.1', '--center', '47.48,-121.1', '--zoom', '10', '--terrain', tiles);
  const words = printed();
  for (const name of ['Sample Lake', 'Sample Peak', 'Mount Stuart', 'contours every']) expect(words).toContain(name);
  expect((await box.json('render', '--trail', 'PCT', '--terrain', 'nowhere')).error.code).toBe('bad-terrain');
});

test('a snapshot with its base redraws on it with no network', async () => {
  const tile = await imageWithDot(256, 256, [128, 128]);
  const usgs = await serve(() => tile);
  const box = sampleSandbox({ RIDGETEXT_URL_USGS: usgs.url });
  const saved = await box.json('snapshot', 'day', '--near', 'Stevens Pass', '--radius', '5', '--with-base');
  expect([saved.tileCount, saved.warnings.filter(({ code }) => code === 'base-fallback')]).toEqual([
    usgs.requests.length,
    [],
  ]);
  const offline = sandbox({ RIDGETEXT_DATA: join(box.cwd, 'day'), RIDGETEXT_BASE: 'auto' });
  const printed = watchPrinted();
  for (const zoom of ['11', '14']) {
    const map = await offline.json('render', '--near', 'Stevens Pass', '--zoom', zoom);
    expect(map.warnings).toEqual([]);
    expect((await ofFile(map.path)).find(isBlue).count).toBeGreaterThan(5000);
    expect(printed()).toContain('USGS The National Map');
  }
  const elsewhere = await offline.json('render', '--near', 'Stevens Pass', '--center', '46,-119', '--zoom', '11');
  expect((await ofFile(elsewhere.path)).find(isBlue).count).toBe(0);
});

test('with USGS down the feeds are still saved, with a warning', async () => {
  const box = sampleSandbox();
  const { tileCount, warnings } = await box.json('snapshot', 'day', '--near', 'Stevens Pass', '--with-base');
  expect([tileCount, warnings.some(({ code }) => code === 'base-fallback')]).toEqual([0, true]);
  expect(readdirSync(join(box.cwd, 'day'))).toContain('perimeters.geojson');
});

test('the tiles kept are bounded in number, however long the trail', () => {
  const along = Array.from({ length: 2600 }, (_, at) => [-116.5 - at / 600, 32.6 + at / 160]);
  expect(tilesToKeep([-124, 32, -115, 50], along).length).toSatisfy((count) => count > 500 && count <= 1200);
});
