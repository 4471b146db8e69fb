import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pmtilesFile } from '../../src/maps/base/pmtiles.ts';
import { fetchTiles } from '../../src/maps/base/tiles.ts';
import { dataPath } from './data.ts';

const WHITNEY = dataPath('tiles/usgs-mt-whitney-z8-15-webp-512.pmtiles');
const TONER = dataPath('tiles/stamen-toner-z0-3.pmtiles');
const SUMMIT = { center: [-118.292, 36.5786], zoom: 13, width: 300, height: 300 };

test('512-pixel WebP tiles cover Mount Whitney and nothing else', async () => {
  const source = await pmtilesFile(WHITNEY);
  expect(source).toMatchObject({ tileSize: 512, minZoom: 8, maxZoom: 15 });
  const { images, missing } = await fetchTiles(source, SUMMIT);
  expect([images[0].width, missing]).toEqual([512, 0]);
  expect((await fetchTiles(source, { ...SUMMIT, center: [-121.4, 47.4] })).images).toEqual([]);
});

test('256-pixel PNG tiles come from one level deeper', async () => {
  const source = await pmtilesFile(TONER);
  expect(source).toMatchObject({ tileSize: 256, minZoom: 0, maxZoom: 3 });
  const { images, missing } = await fetchTiles(source, { center: [0, 0], zoom: 1, width: 1024, height: 1024 });
  expect([images.length, missing]).toEqual([16, 0]);
});

test.runIf(existsSync('/dev/fd'))('no file is left open', async () => {
  const read = async () => fetchTiles(await pmtilesFile(WHITNEY), SUMMIT);
  await read();
  const before = readdirSync('/dev/fd').length;
  await read();
  expect(readdirSync('/dev/fd')).toHaveLength(before);
});
