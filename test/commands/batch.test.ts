import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ALDER, collection, line } from '../support/geo.ts';
import { sandbox } from '../support/sandbox.ts';

const SHARED = ['fires.geojson', 'walk.geojson', '--size', '300x300'];

function withFiles() {
  const box = sandbox();
  box.write('fires.geojson', collection(ALDER));
  box.write('walk.geojson', line(-121.4, 47.4, -121.2, 47.6));
  return box;
}

/** In a process of its own, which has threads. A job that is text goes as it is. */
async function batch(box, jobs, args = SHARED, env = {}) {
  const input = jobs.map((job) => (typeof job === 'string' ? job : JSON.stringify(job))).join('\r\n');
  const { code, stdout } = await box.start(['render', ...args, '--batch', '-'], { input, env }).done;
  return { code, lines: stdout.trimEnd().split('\n').map(JSON.parse) };
}

test('each job prints one line, in order, and draws what `render` alone would', async () => {
  const box = withFiles();
  const zooms = [6, 7, 8, 9, 10, 11, 12, 13, 14];
  const { code, lines } = await batch(box, ['', ...zooms.map((zoom) => ({ zoom, output: `z${zoom}.png` })), '  ']);
  expect([code, lines.map(({ zoom }) => zoom)]).toEqual([0, zooms]);
  for (const at of [0, 1, 2]) {
    const inBatch = readFileSync(lines[at].path);
    expect(await box.json('render', ...SHARED, '--zoom', `${zooms[at]}`, '-o', lines[at].path)).toEqual(lines[at]);
    expect(readFileSync(lines[at].path).equals(inBatch)).toBe(true);
  }
});

/** Nine maps, on two cores, with `code` run at the start of each thread. */
function batchWithThreadsThat(box, code) {
  const preload = `require('node:os').availableParallelism = () => 2;
    if (!require('node:worker_threads').isMainThread) { const fs = require('node:fs'); ${code} }`;
  const jobs = Array.from({ length: 9 }, (_, at) => ({ zoom: at + 3, output: `${at}.jpg` }));
  return batch(box, jobs, SHARED, { NODE_OPTIONS: `-r ${box.write('preload.cjs', preload)}` });
}

test('a thread that dies fails only the maps that it was drawing', async () => {
  const box = withFiles();
  const dieOnce = `const { sin } = Math;
    Math.sin = (x) => fs.existsSync('died') ? sin(x) : (fs.writeFileSync('died', ''), process.exit());`;
  const { code, lines } = await batchWithThreadsThat(box, dieOnce);
  const failures = lines.flatMap(({ error }) => error?.code ?? []);
  expect([code, lines.length]).toEqual([1, 9]);
  expect([['render-failed'], ['render-failed', 'render-failed']]).toContainEqual(failures);
  expect(lines.map((_, at) => existsSync(join(box.cwd, `${at}.jpg`)))).toEqual(lines.map(({ error }) => !error));
});

test('a thread that only draws loads no model, turn or search of places', async () => {
  const box = withFiles();
  const listChunks = `const { readFileSync } = fs;
    fs.readFileSync = (path, ...rest) => (fs.appendFileSync('read', path + '\\n'), readFileSync(path, ...rest));`;
  expect((await batchWithThreadsThat(box, listChunks)).code).toBe(0);
  const sources = readFileSync(join(box.cwd, 'read'), 'utf8')
    .split('\n')
    .filter((path) => existsSync(`${path}.map`))
    .flatMap((path) => JSON.parse(readFileSync(`${path}.map`, 'utf8')).sources);
  expect(sources).toContain('src/maps/picture.ts');
  expect(sources.filter((path) => /turn\/(model|respond)|places\/find-place|zod|anthropic/.test(path))).toEqual([]);
});

test.each([
  ['{"zoom":', 'bad-usage'],
  ['[]', 'bad-usage'],
  [{ zoom: 'far' }, 'bad-usage'],
  [{ files: ['missing.gpx'] }, 'file-not-found'],
  [{ zoom: 3, output: 'first.jpg' }, 'bad-usage'],
])('the bad job %j fails alone', async (job, errorCode) => {
  const box = withFiles();
  const { code, lines } = await batch(box, [{ output: 'first.jpg' }, job, { output: 'last.jpg' }]);
  expect([code, ...lines.map(({ error }) => error?.code)]).toEqual([2, undefined, errorCode, undefined]);
  expect(['first.jpg', 'last.jpg'].map((name) => existsSync(join(box.cwd, name)))).toEqual([true, true]);
});

test("a job's own files and frame replace the command's", async () => {
  const jobs = [{ output: 'a.jpg' }, { output: 'b.jpg', files: ['walk.geojson'], center: '47,-121', zoom: 9 }];
  const { lines } = await batch(withFiles(), jobs, [...SHARED, '--bbox', '-122,47,-121,48']);
  expect(lines.map(({ layers }) => layers.length)).toEqual([2, 1]);
  expect(lines[1]).toMatchObject({ center: { lat: 47, lon: -121 }, zoom: 9, width: 300 });
});

test('a bad option is told with its line', async () => {
  const { lines } = await batch(withFiles(), ['', { zoom: 99 }]);
  expect(lines[0].error.message).toMatch(/line 2: zoom/);
});

test('a job may leave a layer out of a saved map', async () => {
  const box = withFiles();
  const { layers } = await box.json('render', ...SHARED, '--save');
  const { lines } = await batch(box, [{ from: 'last', without: [layers[0]], output: 'a.jpg' }], []);
  expect([layers.length, lines[0].layers]).toEqual([2, [layers[1]]]);
});

test('a box across the date line is the same in a job as in a flag', async () => {
  const box = withFiles();
  const { lines } = await batch(box, [{ bbox: [170, 50, -160, 60], output: 'a.jpg' }]);
  expect(lines[0].center.lon).toBeCloseTo(-175);
  expect(await box.json('render', ...SHARED, '--bbox', '170,50,-160,60', '-o', 'a.jpg')).toEqual(lines[0]);
});

test('a file with no jobs is refused', async () => {
  const box = withFiles();
  box.write('jobs.jsonl', '\n');
  expect((await box.json('render', '--batch', 'jobs.jsonl')).error.message).toBe('jobs.jsonl holds no jobs.');
});
