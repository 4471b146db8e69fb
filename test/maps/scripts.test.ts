// `render` as a script uses it: styles from fields, style documents, and every kind of output.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { validateStyleMin } from '@maplibre/maplibre-gl-style-spec';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { Projection } from '../../src/geo/view.ts';
import { createApp } from '../../src/index.ts';
import { afterTest } from '../support/cleanup.ts';
import { collection, feature, line, square } from '../support/geo.ts';
import { BIN, sampleSandbox, sandbox, start } from '../support/sandbox.ts';
import { serve } from '../support/server.ts';

const centerOf = (at) => [-121.6 + (at % 5) * 0.05, 47.3 + Math.floor(at / 5) * 0.05];
const zones = (field, values) =>
  collection(
    ...values.map((value, at) =>
      feature('Polygon', [square(...centerOf(at), 0.015)], { name: `Zone ${at}`, [field]: value }),
    ),
  );
const RATED = zones('rating', [1, 2, 3, 2]);
const FIRES = ['--trail', 'PCT Section J', '--fires', '--hotspots', '--with', 'evacuations'];

/** The words on a map, in the order in which they are drawn, each once. */
async function wordsOn(box, ...args) {
  const map = await box.json('render', ...args, '-o', 'map.svg');
  expect(map.error).toBeUndefined();
  return [...new Set([...readFileSync(map.path, 'utf8').matchAll(/<text[^>]*>([^<]*)/g)].map(([, text]) => text))];
}

/** Those between the north arrow and the credits. */
async function legendOf(box, ...args) {
  const words = await wordsOn(box, ...args);
  return words.slice(
    words.indexOf('N') + 1,
    words.findIndex((text) => text.startsWith('RidgeText.')),
  );
}

async function pixelsAt(map, points) {
  const { data } = await sharp(map.path).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const projection = new Projection({ ...map, center: [map.center.lon, map.center.lat] });
  return points.map((point) => {
    const [x, y] = projection.project(point).map(Math.round);
    return [...data.subarray((y * map.width + x) * 3).subarray(0, 3)];
  });
}

describe('--color-by', () => {
  test.each([
    ['words', ['Oak', 'Ash', null, 'Oak', ' '], ['Ash', 'Oak', 'No value']],
    ['a few numbers, though they are text', ['10', '9', '9'], ['kind 9', 'kind 10']],
    [
      'many numbers',
      [0, 3, 8, 12, 19, 25, 44, 60, 130, 900],
      ['kind under 5', '5 to under 15', '15 to under 40', '40 to under 100', '100 or more'],
    ],
    ['too many words', [...'aabcdefghij'], ['3 others', ...'abcdefg']],
  ])('gives a legend row to each class of %s', async (_, values, rows) => {
    const box = sandbox();
    expect(await legendOf(box, box.write('z.geojson', zones('kind', values)), '--color-by', 'KIND')).toEqual(rows);
  });

  test.each([[[...'abcdefgh']], [[1, 2, 3, 4, 5, 6, 7, 8]]])('keeps %j apart in greyscale', async (values) => {
    const box = sandbox();
    const map = await box.json(
      'render',
      box.write('z.geojson', zones('kind', values)),
      '--color-by',
      'kind',
      '--bare',
      '-o',
      'a.png',
    );
    const greys = (
      await pixelsAt(
        map,
        values.map((_, at) => centerOf(at)),
      )
    ).map(([red, green, blue]) => 0.299 * red + 0.587 * green + 0.114 * blue);
    expect(Math.min(...greys.slice(1).map((grey, at) => greys[at] - grey))).toBeGreaterThan(10);
  });

  test('gives one value the same colour in every file', async () => {
    const box = sandbox();
    const other = collection(feature('Polygon', [square(...centerOf(6), 0.015)], { rating: 3 }));
    const map = await box.json(
      'render',
      box.write('a.geojson', RATED),
      box.write('b.geojson', other),
      '--color-by',
      'rating',
      '--bare',
      '-o',
      'a.png',
    );
    const [low, high, elsewhere] = await pixelsAt(map, [0, 2, 6].map(centerOf));
    expect(elsewhere).toEqual(high);
    expect(low).not.toEqual(high);
  });
});

describe('--style', () => {
  const fill = (color, more) => ({ type: 'fill', paint: { 'fill-color': color }, ...more });
  const THREE = ['rating 1', 'rating 2', 'rating 3'];
  test.each([
    ['match', [fill(['match', ['get', 'rating'], 1, 'green', 2, 'yellow', 'red']), { type: 'line' }], THREE],
    ['step', [fill(['step', ['get', 'rating'], 'green', 2, 'red'])], ['rating 1', 'rating 2 to 3']],
    ['case', [fill(['case', ['>', ['get', 'rating'], 2], 'red', 'green'])], ['rating 1 to 2', 'rating 3']],
    [
      'a legacy function',
      [
        fill({
          property: 'rating',
          stops: [
            [1, 'white'],
            [3, 'red'],
          ],
        }),
      ],
      THREE,
    ],
    [
      'filters',
      ['green', 'yellow', 'red'].map((color, at) => fill(color, { filter: ['==', 'rating', at + 1] })),
      THREE,
    ],
    ['one colour', [fill('red')], ['z']],
  ])('by %s has a legend row for each class', async (_, style, rows) => {
    const box = sandbox();
    expect(await legendOf(box, box.write('z.geojson', RATED), '--style', box.write('s.json', style))).toEqual(rows);
  });

  test('with a smooth ramp has a few steps of it', async () => {
    const box = sandbox();
    const style = [fill(['interpolate', ['linear'], ['get', 'depth'], 0, 'white', 20, 'blue'])];
    const file = box.write('z.geojson', zones('depth', [...Array(21).keys()]));
    expect(await legendOf(box, file, '--style', box.write('s.json', style))).toEqual(
      [0, 5, 10, 15, 20].map((depth) => `depth ${depth}`),
    );
  });

  test.each([
    ['--label', 'ratng'],
    ['--color-by', 'ratng'],
    ['--style', 's.json'],
  ])('%s with a field that is not there lists those that are', async (...args) => {
    const box = sandbox();
    box.write('s.json', [fill(['match', ['get', 'ratng'], 1, 'green', 'red'])]);
    const { error } = await box.json('render', box.write('z.geojson', RATED), ...args);
    expect(error).toMatchObject({ code: 'field-not-found', hint: 'Choose from name, rating.' });
  });
});

describe('words', () => {
  test('--label and --subtitle stay text', async () => {
    const box = sandbox();
    const words = await wordsOn(
      box,
      box.write('z.geojson', zones('note', ['a <b> & {c}', 7])),
      '--label',
      'note',
      '--subtitle',
      '$& <i>',
    );
    expect(words).toEqual(expect.arrayContaining(['a &lt;b&gt; &amp; {c}', '7', '$&amp; &lt;i&gt;']));
  });

  test('a map with no fire source says nothing of fires, and any other keeps its warning', async () => {
    const box = sampleSandbox();
    const ride = box.write('ride.geojson', line(-121.3, 47.4, -121.2, 47.5));
    expect((await wordsOn(box, ride)).join()).not.toMatch(/fire/i);
    expect((await wordsOn(box, '--trail', 'PCT', '--with', 'satellite')).join()).not.toMatch(/fire/i);
    expect((await wordsOn(box, '--trail', 'PCT', '--hotspots', '--subtitle', 'Mine')).join()).toMatch(
      /Mine.*Fire outlines are not shown/,
    );
    await box.batch(['retrieve_wildfire_layer', { location: 'PCT' }], ['retrieve_trail_layer', { trailName: 'PCT' }]);
    expect((await wordsOn(box, '--without', 'wildfires')).join()).toContain('Fire outlines are not shown');
  });

  test("a reply's map of a trail alone keeps it too, when it is drawn again", async () => {
    const box = sampleSandbox();
    await box.batch(['retrieve_trail_layer', { trailName: 'PCT' }], ['generate_map']);
    expect((await wordsOn(box, '--from', 'last')).join()).toContain('Fire outlines are not shown');
  });

  test('a tabloid page names more', async () => {
    const box = sandbox();
    const camps = box.write(
      'camps.geojson',
      collection(...Array.from({ length: 60 }, (_, at) => feature('Point', centerOf(at), { name: `Camp ${at}` }))),
    );
    const named = async (...size) =>
      (await wordsOn(box, camps, ...size)).filter((text) => text.startsWith('Camp ')).length;
    expect([await named(), await named('--size', 'tabloid')]).toEqual([0, 60]);
  });
});

describe('a style document', () => {
  const read = (path) => JSON.parse(readFileSync(path, 'utf8'));

  test('of a scripted, queued or saved map is valid, names no URL, and says what its data is', async () => {
    const box = sampleSandbox({ MAPBOX_TOKEN: 'pk.secret-token', RIDGETEXT_BASE: 'mapbox' });
    const scripted = await box.json('render', ...FIRES, '-o', 'a.json');
    await box.batch(['retrieve_wildfire_layer', { location: 'PCT' }], ['retrieve_heatmap_layer', { location: 'PCT' }]);
    const maps = [
      scripted,
      await box.json('render', '-o', 'b.json'),
      await box.json('render', '--from', 'last', '--bare', '-o', 'c.json'),
    ];
    for (const { path, center, zoom } of maps) {
      const style = read(path);
      expect(validateStyleMin(style)).toEqual([]);
      expect(style).toMatchObject({ zoom, center: [expect.closeTo(center.lon, 5), expect.closeTo(center.lat, 5)] });
      expect(JSON.stringify(style)).toContain('Alder Gap');
      expect(JSON.stringify(style)).not.toMatch(
        /secret-token|icon-image|fill-pattern|global-state|off the map|"(url|tiles|sprite|glyphs)":"https?:..(api|ridgetext)/,
      );
      expect(Object.values(style.sources)[0].attribution).toContain('SAMPLE 2026-08-14');
    }
  });

  test('of ours is drawn again with its words, warnings included', async () => {
    const box = sandbox();
    await box.call('retrieve_wildfire_layer', { location: '47.3,-121.6' });
    await box.run('queue', 'file', box.write('z.geojson', RATED));
    await box.run('render', '--title', 'Zones', '-o', 'a.json');
    expect((await wordsOn(box, 'a.json')).join(' ')).toMatch(/Zones.*Could NOT check/);
    expect((await box.run('render', 'a.json')).code).toBe(3);
  });

  test("of anyone's draws its GeoJSON, fetches only what was allowed, and names the rest", async () => {
    const box = sandbox();
    const one = (at) => feature('Polygon', [square(...centerOf(at), 0.015)]);
    const server = await serve(() => one(2));
    box.write('maps/beside.geojson', one(1));
    box.write('secret.geojson', one(3));
    const data = {
      inline: one(0),
      beside: 'beside.geojson',
      web: `${server.url}/zones?key=hush-hush`,
      outside: '../secret.geojson',
    };
    box.write('maps/style.json', {
      version: 8,
      center: centerOf(2),
      zoom: 10,
      sources: {
        ...Object.fromEntries(Object.entries(data).map(([id, each]) => [id, { type: 'geojson', data: each }])),
        roads: { type: 'vector', url: server.url },
      },
      layers: [
        { id: 'paper', type: 'background', paint: { 'background-color': '#000' } },
        { id: 'streets', type: 'line', source: 'roads', 'source-layer': 'roads' },
        ...Object.keys(data).map((id) => ({
          id,
          type: 'fill',
          source: id,
          paint: { 'fill-color': '#00f', 'fill-translate': [0, 0] },
        })),
      ],
    });
    const draw = (...more) => box.json('render', 'maps/style.json', '--bare', '-o', 'a.png', ...more);
    const isDrawn = async (map) => (await pixelsAt(map, [0, 1, 2, 3].map(centerOf))).map(([, , blue]) => blue > 200);
    const guarded = await draw();
    expect(await isDrawn(guarded)).toEqual([true, true, false, false]);
    expect(server.requests).toEqual([]);
    expect(guarded).toMatchObject({ zoom: 10, status: 'unavailable' });
    expect(JSON.stringify(guarded.warnings)).toMatch(/web.*--allow.*outside.*streets.*vector.*fill-translate/);
    expect(JSON.stringify(guarded)).not.toContain('hush');
    expect(await isDrawn(await draw('--allow', server.url, '--allow', '.'))).toEqual([true, true, true, true]);
  });

  test('names a view that it cannot follow', async () => {
    const box = sandbox();
    const sources = { a: { type: 'geojson', data: RATED } };
    box.write('style.json', { version: 8, zoom: '10', sources, layers: [{ id: 'a', type: 'fill', source: 'a' }] });
    expect((await box.json('render', 'style.json', '--bare')).warnings).toMatchObject([
      { code: 'style-left-out', message: expect.stringContaining('its zoom') },
    ]);
  });

  test('is refused beside other files, or with nothing to draw', async () => {
    const box = sandbox();
    box.write('style.json', {
      version: 8,
      sources: { a: { type: 'raster', tiles: [] } },
      layers: [{ id: 'a', type: 'raster', source: 'a' }, null],
    });
    expect((await box.json('render', 'style.json')).error).toMatchObject({
      code: 'bad-style',
      message: expect.stringContaining('raster'),
    });
    expect((await box.json('render', 'style.json', box.write('z.geojson', RATED))).error.hint).toContain('by itself');
  });
});

describe('outputs', () => {
  test('an SVG is paths and words, even for thousands of points and overlapping fires', async () => {
    const box = sampleSandbox();
    const points = collection(...Array.from({ length: 400 }, (_, at) => feature('Point', [-121.4 + at / 1000, 47.5])));
    const svg = readFileSync(
      (await box.json('render', box.write('p.geojson', points), '--fires', '-o', 'a.svg')).path,
      'utf8',
    );
    expect(svg).not.toContain('<image');
    expect(svg.match(/<(path|ellipse)/g).length).toBeGreaterThan(400);
    expect(svg).toContain('>Alder Gap</text>');
  });

  test('a map goes to stdout, and a style document through a pipe', async () => {
    const { cwd, env, write } = sandbox();
    write('z.geojson', RATED);
    const render = `"${process.execPath}" "${BIN}" render`;
    const { code, stderr } = await start(
      'sh',
      ['-c', `${render} z.geojson -o - --format json | ${render} - --size 300x200 -o - --format webp > out`],
      { cwd, env },
    ).done;
    expect(code, stderr).toBe(0);
    expect(await sharp(join(cwd, 'out')).metadata()).toMatchObject({ format: 'webp', width: 300 });
    expect(existsSync(join(cwd, '-'))).toBe(false);
  });

  test('the world file and the bbox place a known point', async () => {
    const box = sandbox();
    const map = await box.json(
      'render',
      box.write('z.geojson', RATED),
      '--center',
      '45,-90',
      '--zoom',
      '1',
      '--size',
      '256x100',
      '-o',
      'a.png',
      '--world-file',
    );
    expect(map.worldFiles).toEqual(['a.pgw', 'a.prj', 'a.png.aux.xml'].map((name) => join(box.cwd, name)));
    expect([map.bbox[0], map.bbox[2]]).toEqual([-135, -45]);
    const [across, , , down, x, y] = readFileSync(map.worldFiles[0], 'utf8').split('\n').map(Number);
    // 90 W, 45 N in EPSG:3857.
    expect([x + 127.5 * across, y + 49.5 * down]).toEqual([
      expect.closeTo(-10018754.17, 1),
      expect.closeTo(5621521.49, 1),
    ]);
  });

  test.each([
    [['-o', '-']],
    [['-o', 'a.png', '--format', 'pdf']],
    [['--format', 'png']],
    [['--world-file']],
    [['--world-file', '-o', 'a.pdf']],
    [['--style', 's.json', '--color-by', 'rating']],
  ])('%j is refused under --json, with a next step', async (args) => {
    const box = sandbox();
    const { error } = await box.json('render', box.write('z.geojson', RATED), ...args);
    expect(error).toMatchObject({ code: 'bad-usage', hint: expect.stringMatching(/\w/) });
  });
});

test('a batch and the library take the same options, and GeoJSON objects', async () => {
  const box = sandbox();
  const job = { files: [RATED], colorBy: 'rating', label: 'name', subtitle: 'Sunday', output: 'a.svg' };
  const { path } = await box.json('render', '--batch', box.write('jobs', job));
  const app = await createApp({ env: box.env, cwd: box.cwd });
  afterTest(app.close);
  const own = await app.render({ ...job, output: 'b.svg' });
  for (const each of [path, own.path]) expect(readFileSync(each, 'utf8')).toMatch(/>Zone 0<.*>rating 3<.*>Sunday</s);
  await expect(app.render({ ...job, output: '-' })).rejects.toMatchObject({ code: 'bad-usage' });
});
