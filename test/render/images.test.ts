// Each folder of images/ is a test. It holds expected.png, and one of:
//   scene.json  a size, geometries in pixels and style layers, for the canvas renderer alone
//   args.json   arguments for `ridgetext render --sample`, for a whole map
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import pixelmatch from 'pixelmatch';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/base/package.ts';
import { Projection } from '../../src/geo/view.ts';
import { renderWithCanvas } from '../../src/render/canvas/render.ts';
import { feature, toFeatures } from '../support/geo.ts';
import { ofCanvas, ofFile } from '../support/pixels.ts';
import { sampleSandbox, tempFolder } from '../support/sandbox.ts';

const IMAGES = packagePath('test/render/images');
const IS_UPDATE = process.env.npm_lifecycle_event === 'test:update-images';

/** Processors round a blend differently, so a pixel may be a few levels off. No pixel may be further. */
const TOLERANCE = { threshold: 0.05, includeAA: true };

/** `copies` piles a feature up, for what is drawn another way in bulk. */
async function drawScene({ size: [width, height], features, style }) {
  const view = { center: [-121, 47], zoom: 10, width, height };
  const projection = new Projection(view);
  const toLonLat = (pixels) => (Array.isArray(pixels[0]) ? pixels.map(toLonLat) : projection.unproject(pixels));
  const placed = features.flatMap(({ type, coordinates, properties, copies = 1 }) =>
    Array(copies).fill(feature(type, toLonLat(coordinates), properties)),
  );
  const layer = {
    features: toFeatures(...placed),
    style: style.map((each, id) => ({ id: `${id}`, ...each })),
  };
  const backdrop = { color: '#fff', images: [], layers: [] };
  return ofCanvas(await renderWithCanvas({ view, backdrop, layers: [layer] }));
}

async function drawMap(args) {
  const box = sampleSandbox();
  const { code, stderr } = await box.run('render', ...args, '-o', 'map.png');
  expect(code, stderr).toBe(0);
  return ofFile(join(box.cwd, 'map.png'));
}

function draw(folder) {
  const read = (name) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
  return existsSync(join(folder, 'scene.json')) ? drawScene(read('scene.json')) : drawMap(read('args.json'));
}

const save = ({ data, width, height }, path) =>
  sharp(data, { raw: { width, height, channels: 4 } })
    .removeAlpha()
    .png({ compressionLevel: 9 })
    .toFile(path);

/** Says how a picture differs from the folder's expected.png, if it does, and leaves images there that show it. */
async function differenceFrom(folder, actual) {
  const [expectedPath, actualPath, diffPath] = ['expected', 'actual', 'diff'].map((name) =>
    join(folder, `${name}.png`),
  );
  for (const path of [actualPath, diffPath]) rmSync(path, { force: true });
  const { width, height } = actual;
  const expected = existsSync(expectedPath) ? await ofFile(expectedPath) : undefined;
  if (expected?.width !== width || expected.height !== height) {
    await save(actual, actualPath);
    return `There is no expected.png of ${width}x${height} to compare with ${actualPath}.`;
  }
  const data = Buffer.alloc(actual.data.length);
  const count = pixelmatch(expected.data, actual.data, data, width, height, TOLERANCE);
  if (count === 0) return undefined;
  await Promise.all([save(actual, actualPath), save({ data, width, height }, diffPath)]);
  return `${count} pixels differ: see ${diffPath}, and actual.png beside it.`;
}

const names = readdirSync(IMAGES).filter((name) => !name.startsWith('.'));

test.each(names)('%s looks as expected', async (name) => {
  const folder = join(IMAGES, name);
  const actual = await draw(folder);
  if (IS_UPDATE && (await differenceFrom(folder, actual))) await save(actual, join(folder, 'expected.png'));
  const difference = await differenceFrom(folder, actual);
  if (difference) expect.fail(`${difference}\nIf the change is meant, run \`npm run test:update-images\`.`);
});

test('one wrong pixel is a difference, and is marked in the diff', async () => {
  const folder = tempFolder();
  const picture = await draw(join(IMAGES, 'circle'));
  expect(await differenceFrom(folder, picture)).toContain('no expected.png');
  await save(picture, join(folder, 'expected.png'));
  picture.data.fill(200, 0, 3);
  expect(await differenceFrom(folder, picture)).toContain(`1 pixels differ: see ${join(folder, 'diff.png')}`);
  expect((await ofFile(join(folder, 'diff.png'))).at(0, 0)).toEqual([255, 0, 0]);
});
