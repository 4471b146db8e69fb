import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { validateStyleMin } from '@maplibre/maplibre-gl-style-spec';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../../src/base/package.ts';
import { loadAtlas } from '../../../src/maps/base/atlas.ts';
import { ATLAS_STYLES } from '../../../src/maps/base/atlas-style.ts';
import { pmtilesFile } from '../../../src/maps/base/pmtiles.ts';
import { renderWithCanvas } from '../../../src/render/canvas/render.ts';
import { isFire, isTrail, ofCanvas } from '../../support/pixels.ts';
import { tempFolder } from '../../support/sandbox.ts';

const SNOQUALMIE = [-121.41, 47.43];
const WATER = [0xb9, 0xd5, 0xe6];
const viewOf = (center, zoom, side = 400) => ({ center, zoom, width: side, height: side });
const asset = (name) => packagePath('assets', name);

async function draw(view, keepLayer = ({ style }) => style[0].type !== 'symbol') {
  const atlas = await loadAtlas(view, 'map');
  const backdrop = { ...atlas, layers: atlas.layers.filter(keepLayer) };
  return ofCanvas(await renderWithCanvas({ view, backdrop, layers: [] }));
}

async function namesIn(view, kind = 'map') {
  const { layers } = await loadAtlas(view, kind);
  return layers.flatMap(({ features }) => features.properties.flatMap(({ name }) => name ?? []));
}

describe('the atlas', () => {
  test('fits in 12 MB, and its notice names every file', () => {
    const files = readdirSync(asset('.')).filter((name) => name !== 'NOTICE.md');
    expect(files.reduce((bytes, name) => bytes + statSync(asset(name)).size, 0)).toBeLessThan(12e6);
    for (const name of files) expect(readFileSync(asset('NOTICE.md'), 'utf8')).toContain(name);
  });

  test.each(['map', 'imagery'])('has a valid %s style', (kind) => {
    const layers = Object.values(ATLAS_STYLES[kind].layers).flat();
    const style = {
      version: 8,
      glyphs: '{fontstack}/{range}',
      sources: { atlas: { type: 'geojson', data: 'atlas.json' } },
      layers: layers.map((layer) => ({ ...layer, source: 'atlas' })),
    };
    expect(validateStyleMin(style)).toEqual([]);
  });

  test.each([
    ['Lake Tahoe', [-120.03, 39.09], true, [7, 10, 14, 22]],
    ['Lake Washington', [-122.26, 47.61], true, [9, 14]],
    ['the Pacific, at the date line', [180, 30], true, [0, 1, 4.7, 9, 22]],
    ['Chukotka, at the date line', [-180, 67.5], false, [0, 3, 9, 22]],
    ['the Sahara', [10, 24], false, [0, 5, 12, 22]],
    ['Mount Rainier', [-121.76, 46.85], false, [4.7, 9.3, 22]],
  ])('tells land from water in %s', async (_, center, isWater, zooms) => {
    for (const zoom of zooms) {
      const picture = await draw(viewOf(center, zoom));
      for (const x of [199, 200]) expect(String(picture.at(x, 200)) === String(WATER), `zoom ${zoom}`).toBe(isWater);
    }
  });

  test('shows no seam where four tiles of sea meet', async () => {
    const picture = await draw(viewOf([-135, 40.9799], 7.3));
    expect(picture.find((red) => Math.abs(red - WATER[0]) > 2).count).toBe(0);
  });

  test.each([7.5, 8, 8.5])('enlarges relief smoothly across a corner of four tiles, at zoom %d', async (zoom) => {
    const picture = await draw(viewOf([-118.125, 36.5979], zoom), () => false);
    const greens = Array.from({ length: 400 }, (_, at) => picture.at(at, at)[1]);
    expect(new Set(greens).size).toBeGreaterThan(2);
    const bends = greens.slice(2).map((green, at) => Math.abs(green - 2 * greens[at + 1] + greens[at]));
    expect(Math.max(...bends)).toBeLessThan(6);
  });

  test.each([9.5, 12])('has no relief left to blur at zoom %d', async (zoom) => {
    const picture = await draw(viewOf([-118.125, 36.5979], zoom), () => false);
    expect(new Set(picture.data.filter((_, at) => at % 4 === 1)).size).toBe(1);
  });

  test('draws the border with Canada on the 49th parallel', async () => {
    const picture = await draw(viewOf([-120.8, 49], 11), ({ style }) => style[0].id.endsWith('border'));
    expect(Math.abs(picture.find((red) => red < 150).y - 200)).toBeLessThan(10);
  });

  test('leaves the colours of fires and trails to them', async () => {
    const picture = await draw(viewOf(SNOQUALMIE, 8, 1080), () => true);
    expect([picture.find(isFire).count, picture.find(isTrail).count]).toEqual([0, 0]);
  });

  test('names more as the map zooms in', async () => {
    const far = await namesIn(viewOf([-120, 42], 4.7, 1080));
    expect(far).toEqual(expect.arrayContaining(['Seattle', 'Los Angeles', 'Oregon', 'Sierra Nevada']));
    expect(far).not.toContain('Stevens Pass');
    const near = await namesIn(viewOf(SNOQUALMIE, 8.5, 1080));
    expect(near).toEqual(expect.arrayContaining(['Stevens Pass', 'Leavenworth', 'I-90']));
    expect(near.filter((name) => name === 'Snoqualmie Pass')).toHaveLength(1);
  });

  test('names cities abroad, and towns over imagery', async () => {
    expect(await namesIn(viewOf([7, 46], 6, 1080))).toContain('Lyon');
    expect(await namesIn(viewOf(SNOQUALMIE, 8, 1080), 'imagery')).toContain('Seattle');
  });
});

describe('a PMTiles file', () => {
  const relief = readFileSync(asset('relief.pmtiles'));
  function fileOf(bytes) {
    const path = join(tempFolder(), 'base.pmtiles');
    writeFileSync(path, bytes);
    return path;
  }
  const refusal = (message) => ({ code: 'bad-base', exitCode: 2, message: expect.stringContaining(message) });

  test('gives its tiles, their size and its credit', async () => {
    const source = await pmtilesFile(asset('relief.pmtiles'));
    expect(source).toMatchObject({ tileSize: 512, minZoom: 0, maxZoom: 6, credit: 'NASA' });
    expect((await source.get({ z: 6, x: 10, y: 22 })).toString('latin1', 8, 12)).toBe('WEBP');
    expect(await source.get({ z: 6, x: 40, y: 22 })).toBeUndefined();
  });

  test('gives an HTML attribution as one line of plain text', async () => {
    const attribution = '<a href="https://example.com">&copy; Maps &amp; Co</a><br>&#169;&#x20;Others\n';
    const metadata = gzipSync(JSON.stringify({ attribution }));
    const bytes = Buffer.concat([relief, metadata]);
    bytes.writeBigUInt64LE(BigInt(relief.length), 24);
    bytes.writeBigUInt64LE(BigInt(metadata.length), 32);
    expect((await pmtilesFile(fileOf(bytes))).credit).toBe('© Maps & Co © Others');
  });

  test.each([
    ['missing', () => join(tempFolder(), 'none.pmtiles'), 'opened'],
    ['a folder', tempFolder, 'opened'],
    ['empty', () => fileOf(''), 'damaged'],
    ['a web page', () => fileOf('<html>Not found</html>'), 'damaged'],
    ['cut short in its directory', () => fileOf(relief.subarray(0, 200)), 'damaged'],
    ['of vector tiles', () => asset('atlas.pmtiles'), 'vector'],
  ])('is refused when it is %s', async (_, path, message) => {
    await expect(pmtilesFile(path())).rejects.toMatchObject(refusal(message));
  });

  test('is refused at the first tile that was cut off', async () => {
    const source = await pmtilesFile(fileOf(relief.subarray(0, 100_000)));
    await expect(source.get({ z: 6, x: 10, y: 22 })).rejects.toMatchObject(refusal('damaged'));
  });
});
