// One suite of scenes through both renderers, the second in real Chromium.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import sharp from 'sharp';
import { afterAll, describe, expect, test } from 'vitest';
import { KEEP_CLEAR } from '../../src/engine/store/layer.ts';
import { readFeatures } from '../../src/formats/read.ts';
import { fitView, Projection } from '../../src/geo/view.ts';
import { pointNames } from '../../src/maps/looks.ts';
import { renderWithCanvas } from '../../src/render/canvas/render.ts';
import { GlRenderer } from '../../src/render/gl/renderer.ts';
import { dataJson, dataPath } from '../real/data.ts';
import { feature, line, pairs, toFeatures } from '../support/geo.ts';
import { imageWithDot, isBlue, isFire, isTrail, ofCanvas, ofFile } from '../support/pixels.ts';
import { sampleSandbox, sandbox, tempFolder } from '../support/sandbox.ts';
import { PUBLIC_URL, standInTwilio, startServe } from '../support/twilio.ts';

const gl = new GlRenderer(process.env, 100_000);
afterAll(() => gl.close());

const VIEW = { center: [-121, 47], zoom: 10.3, width: 256, height: 200 };
const PACIFIC = { ...VIEW, center: [180, 52], zoom: 5 };
const FILL = { type: 'fill', paint: { 'fill-color': '#00f' } };
const LINE = { type: 'line', layout: { 'line-join': 'round' }, paint: { 'line-color': '#00f', 'line-width': 5 } };
const at = (...flat) => pairs(...flat).map((pixel) => new Projection(VIEW).unproject(pixel));
const box = (from, to, shift = 0) =>
  at(from + shift, from, to + shift, from, to + shift, to, from + shift, to, from + shift, from);
const spots = feature('MultiPoint', at(60, 60, 190, 140), { name: 'Cañón', size: 14 });

const sceneOf = (features, style, view = VIEW, backdrop = {}) => ({
  view,
  backdrop: { color: '#fff', images: [], layers: [], ...backdrop },
  layers: [
    {
      features: Array.isArray(features) ? toFeatures(...features) : features,
      style: style.map((layer, id) => ({ id: `${id}`, ...layer })),
    },
  ],
});

async function eaton() {
  const recorded = dataJson('recorded/wfigs/perimeters-eaton-flattened-polygon.geojson').features.find((fire) =>
    /eaton/i.test(JSON.stringify(fire.properties)),
  );
  const { features } = await readFeatures(Buffer.from(JSON.stringify(recorded)), 'Eaton');
  return sceneOf(
    features,
    [FILL],
    fitView(features.bounds(), { width: 500, height: 400 }, { top: 9, right: 9, bottom: 9, left: 9 }, 20),
  );
}

const withPicture = async (view) =>
  sceneOf([], [], view, {
    images: [{ bytes: await imageWithDot(300, 200, [190, 70]), left: -20, top: 0, width: 300, height: 200 }],
  });

const SCENES = {
  'a hole wound like its shell': () => sceneOf([feature('Polygon', [box(20, 180), box(70, 130)])], [FILL]),
  'a hole listed first, an island in it, and a second shell': () =>
    sceneOf([feature('Polygon', [box(60, 140), box(90, 110), box(20, 180).reverse(), box(20, 50, 180)])], [FILL]),
  'the Eaton perimeter': eaton,
  'a line, which a fill must leave alone': () =>
    sceneOf([feature('LineString', at(10, 10, 200, 40, 90, 180))], [FILL, LINE]),
  'a polygon and a line across the date line': () =>
    sceneOf(
      [feature('Polygon', [pairs(179, 51.5, -179, 51.5, -179, 52, 179, 52)]), line(178.5, 52.5, -178.5, 52.8)],
      [FILL, LINE],
      PACIFIC,
    ),
  'circles sized by a property': () =>
    sceneOf([spots], [{ type: 'circle', paint: { 'circle-color': '#00f', 'circle-radius': ['get', 'size'] } }]),
  icons: () =>
    sceneOf(
      [spots],
      [
        {
          type: 'symbol',
          layout: { 'icon-image': 'flame', 'icon-size': 2, 'icon-allow-overlap': true },
          paint: { 'icon-color': '#00f' },
        },
      ],
    ),
  'a heatmap': () =>
    sceneOf(
      [spots],
      [
        {
          type: 'heatmap',
          paint: { 'heatmap-radius': 50, 'heatmap-color': ['step', ['heatmap-density'], 'transparent', 0.1, '#00f'] },
        },
      ],
    ),
  'a picture as the base': () => withPicture(VIEW),
  'a picture across the date line': () => withPicture(PACIFIC),
};

const isInk = (red, green) => red < 128 && green < 128;

/** The inked pixels of one picture that have no ink within two pixels in the other. */
function strays(one, other) {
  const offsets = [-2, -1, 0, 1, 2].flatMap((x, _, all) => all.map((y) => [x, y]));
  const isTinted = (x, y) => other.at(x, y)[0] < 230;
  let count = 0;
  for (let y = 0; y < one.height; y++)
    for (let x = 0; x < one.width; x++)
      if (isInk(...one.at(x, y)) && !offsets.some(([dx, dy]) => isTinted(x + dx, y + dy))) count++;
  return count;
}

test.each(Object.keys(SCENES))('both renderers draw %s within two pixels', async (name) => {
  const scene = await SCENES[name]();
  const [byCanvas, byGl] = [ofCanvas(await renderWithCanvas(scene)), ofCanvas(await gl.render(scene))];
  expect(byCanvas.find(isBlue).count).toBeGreaterThan(500);
  expect([strays(byCanvas, byGl), strays(byGl, byCanvas)]).toEqual([0, 0]);
});

test('both write a label in the same font at the same place', async () => {
  const layout = { 'text-field': ['get', 'name'], 'text-size': 30, 'text-font': ['Noto Sans Bold'] };
  const scene = sceneOf(
    [feature('Point', VIEW.center, { name: 'Cañón' })],
    [{ type: 'symbol', layout, paint: { 'text-color': '#00f' } }],
  );
  const [wanted, drawn] = [await renderWithCanvas(scene), await gl.render(scene)].map((canvas) =>
    ofCanvas(canvas).find(isInk),
  );
  expect(Math.hypot(drawn.x - wanted.x, drawn.y - wanted.y)).toBeLessThan(4);
  expect(drawn.count / wanted.count).toBeCloseTo(1, 0.7);
});

test("in neither does a waypoint's name hide a fire", async () => {
  const paint = { 'circle-color': '#00f', 'circle-radius': 6 };
  const fire = sceneOf([feature('Point', at(128, 128)[0])], [{ type: 'circle', metadata: KEEP_CLEAR, paint }]);
  const camp = sceneOf([feature('Point', VIEW.center, { name: 'MMMMM' })], [pointNames('#000')]);
  const both = { ...fire, layers: [...fire.layers, ...camp.layers] };
  for (const render of [renderWithCanvas, (scene) => gl.render(scene)]) {
    const [alone, named] = [await render(fire), await render(both)].map((canvas) => ofCanvas(canvas).find(isBlue));
    expect(named.count / alone.count).toBeGreaterThan(0.9);
  }
});

test('a bearing of 90 puts east at the top', async () => {
  const scene = sceneOf([feature('Point', at(188, 100)[0])], [{ type: 'circle', paint: { 'circle-color': '#00f' } }], {
    ...VIEW,
    bearing: 90,
  });
  expect(ofCanvas(await gl.render(scene)).find(isBlue)).toMatchObject({
    x: expect.closeTo(128, 0),
    y: expect.closeTo(40, 0),
  });
});

test.each([{ pitch: 55 }, { pitch: 40, bearing: 130 }])(
  'a label lands on its point in a view with %o',
  async (turn) => {
    const view = { ...VIEW, width: 600, height: 500, ...turn };
    const point = feature('Point', [-120.95, 47.04]);
    const icon = { 'icon-image': 'dot', 'icon-size': 0.6 };
    const [byGl, asLabel] = await Promise.all(
      [{ ...icon, 'icon-allow-overlap': true }, icon].map(async (layout) =>
        ofCanvas(
          await gl.render(sceneOf([point], [{ type: 'symbol', layout, paint: { 'icon-color': '#00f' } }], view)),
        ).find(isBlue),
      ),
    );
    expect(Math.hypot(byGl.x - asLabel.x, byGl.y - asLabel.y)).toBeLessThan(1.5);
  },
);

test('in neither is an overlap darker, under fill-layer-opacity', async () => {
  const paint = { 'fill-color': '#00f', 'fill-layer-opacity': 0.5 };
  const scene = sceneOf(
    [feature('Polygon', [box(20, 120)]), feature('Polygon', [box(80, 180)])],
    [{ type: 'fill', paint }],
  );
  for (const canvas of [await renderWithCanvas(scene), await gl.render(scene)])
    for (const pixel of [50, 100]) expect(ofCanvas(canvas).at(pixel, pixel)[0]).toBeCloseTo(127.5, -0.7);
});

test('what lies on high ground is drawn higher, when the map is tilted', async () => {
  const view = { ...VIEW, center: [0.17, 0.17], zoom: 9, pitch: 60 };
  // Terrarium's red is in steps of 256 m. East of 0.35 degrees is a plateau.
  const tile = ({ z, x }) => {
    const redAt = (pixel) => (((x + (pixel % 256) / 256) / 2 ** z) * 360 - 180 > 0.35 ? 140 : 128);
    const pixels = Uint8Array.from({ length: 256 * 256 * 3 }, (_, byte) => (byte % 3 ? 0 : redAt(byte / 3)));
    return sharp(pixels, { raw: { width: 256, height: 256, channels: 3 } })
      .png()
      .toBuffer();
  };
  const terrain = { tileSize: 256, minZoom: 0, maxZoom: 10, get: tile };
  const wide = { ...view, width: 600, height: 400 };
  const scene = sceneOf(
    [feature('Point', [0.42, 0.17])],
    [{ type: 'circle', paint: { 'circle-color': '#00f', 'circle-radius': 9 } }],
    wide,
  );
  const [low, high] = [await gl.render(scene), await gl.render({ ...scene, terrain })].map(
    (canvas) => ofCanvas(canvas).find(isBlue).y,
  );
  // 3,072 m at 153 m to the pixel, seen from 60 degrees.
  expect(low - high).toBeCloseTo(17.4, -0.7);
});

describe('through the command', () => {
  test('the same queue gives the same map on the atlas, and a tilted one over real terrain', async () => {
    const box = sampleSandbox({ RIDGETEXT_BASE: 'atlas' });
    await box.batch(['retrieve_wildfire_layer', { location: 'PCT' }], ['retrieve_trail_layer', { trailName: 'PCT' }]);
    const draw = async (...options) =>
      ofFile((await box.json('render', '--keep', '--bare', '--size', '400x400', ...options)).path);
    const [byCanvas, byGl] = [await draw(), await draw('--renderer', 'gl')];
    const difference = byGl.data.reduce((sum, value, index) => sum + Math.abs(value - byCanvas.data[index]), 0);
    expect(difference / byGl.data.length).toBeLessThan(2);

    const tilted = await draw(
      '--renderer',
      'gl',
      '--pitch',
      '50',
      '--terrain',
      dataPath('tiles/alpine-lakes-terrarium'),
    );
    for (const isInk of [isFire, isTrail]) expect(tilted.find(isInk).count).toBeGreaterThan(300);
  });

  test('a style beyond the canvas subset is queued and drawn, and canvas then refuses it', async () => {
    const box = sandbox();
    box.write('block.json', feature('Polygon', [pairs(-121, 47, -120.9, 47, -120.9, 47.1, -121, 47.1)]));
    box.write('style.json', {
      type: 'fill-extrusion',
      paint: { 'fill-extrusion-color': '#00f', 'fill-extrusion-height': 900 },
    });
    expect((await box.run('queue', 'file', 'block.json', '--style', 'style.json', '--renderer', 'gl')).code).toBe(0);
    expect((await box.json('render')).error).toMatchObject({
      code: 'unsupported-style',
      hint: expect.stringContaining('--renderer gl'),
    });
    const { path } = await box.json('render', '--renderer', 'gl', '--pitch', '40', '--size', '400x400');
    expect((await ofFile(path)).find(isBlue).count).toBeGreaterThan(3000);
  });

  /** A browser that notes its process id each time it starts. */
  function watchedBrowser() {
    const box = sampleSandbox({ RIDGETEXT_RENDERER: 'gl' });
    const log = box.write('starts', '');
    box.env.RIDGETEXT_BROWSER = box.write(
      'browser',
      `#!/bin/sh\necho $$ >> "${log}"\nexec "${execFileSync('which', ['chromium']).toString().trim()}" "$@"\n`,
    );
    chmodSync(box.env.RIDGETEXT_BROWSER, 0o755);
    return Object.assign(box, { starts: () => readFileSync(log, 'utf8').split('\n').filter(Boolean).map(Number) });
  }

  test('in a chat the browser stays warm, is restarted after a crash, and is closed on exit', async () => {
    const box = watchedBrowser();
    const { child, printed, done } = box.start(['chat', '--json'], { input: null });
    let sent = 0;
    const text = async (words) => {
      child.stdin.write(`${words}\n`);
      sent++;
      await expect.poll(() => printed.stdout.split('\n').length, { timeout: 50_000 }).toBe(sent + 1);
      expect(JSON.parse(printed.stdout.trim().split('\n').at(-1)).maps).toHaveLength(1);
    };
    await text('fires near the PCT');
    await text('zoom in');
    expect(box.starts()).toHaveLength(1);
    process.kill(box.starts()[0], 'SIGKILL');
    await text('zoom out');
    expect(box.starts()).toHaveLength(2);
    child.stdin.end();
    expect((await done).code).toBe(0);
    expect(() => process.kill(box.starts()[1], 0)).toThrow('ESRCH');
  });

  test('a render past its deadline says so, and keeps the queue', async () => {
    const box = watchedBrowser();
    await box.call('retrieve_trail_layer', { trailName: 'PCT' });
    box.env.RIDGETEXT_RENDER_TIMEOUT = '0.7';
    expect(await box.run('render')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/gl renderer failed.*(0\.7 s|700ms)/),
    });
    expect(await box.queued()).toEqual(['trail-0']);
  });
});

test('serve draws with gl in a thread, and closes its browser when it stops', { timeout: 180_000 }, async () => {
  const box = sampleSandbox({ RIDGETEXT_RENDERER: 'gl', TMPDIR: tempFolder() });
  const twilio = await standInTwilio(box);
  const { post, url, child, done } = await startServe(box);
  await post('fires near the PCT');
  const [{ MediaUrl }] = await twilio.untilMaps(1, 150_000);
  const image = new Uint8Array(await (await fetch(MediaUrl.replace(PUBLIC_URL, url))).arrayBuffer());
  expect((await ofFile(box.write('map.jpg', image))).find(isFire).count).toBeGreaterThan(1000);
  const profiles = () => readdirSync(box.env.TMPDIR).filter((name) => name.includes('profile'));
  expect(profiles()).toHaveLength(1);
  child.kill('SIGTERM');
  expect([(await done).code, profiles()]).toEqual([0, []]);
});
