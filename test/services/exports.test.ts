// Our exports, opened by other programs: MapLibre in Chromium, poppler and GDAL.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { fixedSite } from '../../src/render/gl/assets.ts';
import { findBrowser, launch, openPage } from '../../src/render/gl/browser.ts';
import { afterTest } from '../support/cleanup.ts';
import { feature } from '../support/geo.ts';
import { isFire, isTrail } from '../support/pixels.ts';
import { sampleSandbox } from '../support/sandbox.ts';

const SIDE = 1080;
const MAP = [
  'render',
  '--trail',
  'PCT Section J',
  '--fires',
  '--with',
  'evacuations',
  '--center',
  '47.58,-121.17',
  '--zoom',
  '10',
];

const pixelsOf = (image) => sharp(image).resize(SIDE, SIDE).removeAlpha().raw().toBuffer();

/** The share of the pixels that are of some kind in either picture, and are so in both. */
async function agreement(one, other, isKind) {
  const [a, b] = await Promise.all([one, other].map(pixelsOf));
  let [both, either] = [0, 0];
  for (let at = 0; at < a.length; at += 3) {
    const count = [a, b].filter((pixels) => isKind(pixels[at], pixels[at + 1], pixels[at + 2])).length;
    either += Number(count > 0);
    both += Number(count > 1);
  }
  expect(either).toBeGreaterThan(1000);
  return both / either;
}

async function inChromium(use) {
  const browser = await launch(findBrowser(process.env), 60_000);
  afterTest(() => browser.close());
  const page = await openPage(browser, fixedSite(), (error) => expect.unreachable(String(error)));
  await page.setViewportSize({ width: SIDE, height: SIDE });
  return use(page);
}

test('a style document, in a plain MapLibre map, shows what our image does', async () => {
  const box = sampleSandbox();
  const [ours, bare, whole] = [
    await box.json(...MAP, '--bare', '-o', 'a.png'),
    await box.json(...MAP, '--bare', '-o', 'a.json'),
    await box.json(...MAP, '--hotspots', '-o', 'b.json'),
  ];
  await inChromium(async (page) => {
    const open = ({ path }) =>
      page.evaluate(
        async (text) => {
          const container = Object.assign(document.createElement('div'), { style: 'position:fixed;inset:0' });
          const map = new maplibre.Map({
            container: document.body.appendChild(container),
            style: JSON.parse(text),
            attributionControl: false,
          });
          const errors = [];
          for (const event of ['error', 'styleimagemissing'])
            map.on(event, ({ error, id }) => errors.push(id ?? error.message));
          await map.once('idle');
          const drawn = map.queryRenderedFeatures();
          return {
            errors,
            names: drawn.filter(({ layer }) => layer.type === 'symbol').map(({ properties }) => properties.name),
            ids: drawn.map(({ layer }) => layer.id),
          };
        },
        readFileSync(path, 'utf8'),
      );
    expect((await open(bare)).errors).toEqual([]);
    const theirs = await page.screenshot();
    expect(await agreement(ours.path, theirs, isFire)).toBeGreaterThan(0.9);
    expect(await agreement(ours.path, theirs, isTrail)).toBeGreaterThan(0.8);
    const { errors, names, ids } = await open(whole);
    expect({ errors, names }).toEqual({ errors: [], names: expect.arrayContaining(['Alder Gap', 'Stevens Pass']) });
    expect(ids.join()).toMatch(/heat-2/);
  });
});

test('a PDF and an SVG look like our image, in vectors and in words that can be searched', async () => {
  const box = sampleSandbox();
  const [png, pdf, svg] = [
    await box.json(...MAP, '-o', 'a.png'),
    await box.json(...MAP, '-o', 'a.pdf'),
    await box.json(...MAP, '-o', 'a.svg'),
  ];
  const printed = execFileSync('pdftoppm', ['-png', '-scale-to', String(SIDE), pdf.path], { maxBuffer: 1e8 });
  const shown = await inChromium(async (page) => {
    await page.setContent(
      `<body style="margin:0"><img src="data:image/svg+xml;base64,${readFileSync(svg.path, 'base64')}">`,
    );
    return page.screenshot();
  });
  const isDark = (red, green, blue) => red + green + blue < 200;
  for (const image of [printed, shown]) {
    expect(await agreement(png.path, image, isFire)).toBeGreaterThan(0.85);
    expect(await agreement(png.path, image, isDark)).toBeGreaterThan(0.6);
  }
  expect(String(execFileSync('pdftotext', [pdf.path, '-']))).toMatch(/invented fires.*Alder Gap.*Official mile/s);
  expect(String(execFileSync('pdfimages', ['-list', pdf.path]))).not.toMatch(/image +\d{3}/);
});

test('a tabloid PDF is 11 by 17 inches', async () => {
  const { path } = await sampleSandbox().json(...MAP, '--size', 'tabloid', '-o', 'a.pdf');
  expect(String(execFileSync('pdfinfo', [path]))).toContain('792 x 1224 pts');
});

test.each(['jpg', 'png'])(
  'GDAL finds a point on a %s by its longitude and latitude, with the world file alone too',
  async (ending) => {
    const box = sampleSandbox();
    box.write('style.json', [{ type: 'circle', paint: { 'circle-color': '#00f', 'circle-radius': 4 } }]);
    const spot = box.write('spot.geojson', feature('Point', [-121.3, 47.7]));
    const { path, bbox } = await box.json(...MAP, spot, '--style', 'style.json', '-o', `a.${ending}`, '--world-file');
    const blueAt = (...args) =>
      String(execFileSync('gdallocationinfo', ['-valonly', path, ...args]))
        .split('\n')
        .map(Number);
    const isBlue = ([red, , blue]) => red < 60 && blue > 200;
    expect(isBlue(blueAt('-wgs84', '-121.3', '47.7'))).toBe(true);
    expect(isBlue(blueAt('-wgs84', '-121.3', '47.706'))).toBe(false);
    const [northWest, , southEast] = JSON.parse(execFileSync('gdalinfo', ['-json', path])).wgs84Extent.coordinates[0];
    expect([northWest[0], southEast[1], southEast[0], northWest[1]]).toEqual(
      bbox.map((edge) => expect.closeTo(edge, 5)),
    );
    const [x, y] = String(
      execFileSync('gdaltransform', ['-s_srs', 'EPSG:4326', '-t_srs', join(box.cwd, 'a.prj')], {
        input: '-121.3 47.7',
      }),
    ).split(' ');
    expect(isBlue(blueAt('--config', 'GDAL_PAM_ENABLED', 'NO', '-geoloc', x, y))).toBe(true);
  },
);
