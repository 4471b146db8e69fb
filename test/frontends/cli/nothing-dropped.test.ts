import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { drawableText } from '../../../src/render/fonts.ts';
import { ALDER, collection, feature, HERE, HOUR, NOW, perimeter, replay, square } from '../../support/geo.ts';
import { liveSandbox } from '../../support/live.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';

const SMALL = ['--size', '300x300'];
const BIRCH = perimeter('Birch', [square(-121.5, 47.5, 0.02)]);
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

test('a second --trail is drawn and measured, and a second --perimeters too', async () => {
  const box = sampleSandbox();
  const trails = ['--trail', 'PCT miles 2430-2440', '--trail', 'PCT miles 2455-2465'];
  expect((await box.json('render', ...trails, ...SMALL)).layers).toEqual(['trail-0', 'trail-1']);
  const { fires, text } = await box.json('report', ...trails, '--radius', '4');
  expect(fires.map(({ name }) => name)).toEqual(['Alder Gap', 'Marmot Ridge']);
  expect(text).toMatch(
    /Alder Gap Fire crosses PCT at mi 2434.7-2439.5.*\nMarmot Ridge Fire is 2.8 mi SE of PCT mi 2460.2/s,
  );
  expect(text.match(/2 fires listed/g)).toHaveLength(1);
  const files = [ALDER, BIRCH].flatMap((fire, at) => ['--perimeters', box.write(`${at}.json`, fire)]);
  expect((await box.json('report', '--near', HERE, ...files)).fires).toHaveLength(2);
});

test('any other option that is given twice, or has no effect, is refused or warned of', async () => {
  const box = sampleSandbox();
  expect((await box.json('report', '--near', HERE, '--near', 'Skykomish')).error.message).toBe(
    '--near was given twice.',
  );
  const { stderr } = await box.run(
    'render',
    '--near',
    HERE,
    ...SMALL,
    '--size',
    '64x64',
    '--bare',
    '--title',
    'A',
    '--radius',
    '5',
  );
  expect(stderr).toMatch(/--size was given twice.*--radius does nothing.*--bare leaves out the --title/s);
  expect(codesOf(await box.json('report', '--near', 'Skykomish', '--heading', 'north'))).toContain('option-unused');
});

test("an image is not written under another format's name", async () => {
  const box = sampleSandbox();
  const render = (name) => box.json('render', '--near', HERE, ...SMALL, '--bare', '-o', name);
  for (const name of ['x.html', 'x.GeoJSON', 'x.gpx']) {
    expect((await render(name)).error.code).toBe('bad-usage');
    expect(existsSync(join(box.cwd, name))).toBe(false);
  }
  expect(codesOf(await render('x.tmp'))).toEqual(['option-unused']);
  expect(codesOf(await render('tmp.Ab3dE9fGh1'))).toEqual([]);
});

test('a fire that a file holds is found by its name, with no feed', async () => {
  const box = sandbox();
  box.write('fires.json', collection(ALDER, BIRCH));
  const center = { lat: 47.5, lon: -121.5 };
  expect(await box.json('render', 'fires.json', '--center', 'Birch Fire', ...SMALL)).toMatchObject({ center });
  await box.run('queue', 'file', 'fires.json');
  expect(await box.json('render', '--center', 'birch fire', ...SMALL)).toMatchObject({ center });
  expect((await box.json('report', '--near', 'Birch Fire', '--perimeters', 'fires.json')).fires[0].name).toBe('Birch');
});

test('changes are not measured from another replay folder, or from an older one put in its place', async () => {
  const box = replay(sandbox(), { 'perimeters.geojson': collection(ALDER) });
  cpSync(join(box.cwd, 'replay'), join(box.cwd, 'other'), { recursive: true });
  box.write('other/perimeters.geojson', collection(ALDER, BIRCH));
  const changeIn = async (data) => (await box.json('report', '--near', HERE, '--data', data)).fires[0].change;
  expect([await changeIn('replay'), await changeIn('other')]).toEqual([null, null]);
  replay(box, { 'perimeters.geojson': collection(ALDER, BIRCH) }, { now: new Date(NOW + HOUR) });
  expect(await changeIn('replay')).not.toBeNull();
  replay(box, { 'perimeters.geojson': collection(BIRCH) }, { now: new Date(NOW - HOUR) });
  expect(await changeIn('replay')).toBeNull();
});

test('changes are not measured from the future', async () => {
  let fires = collection(ALDER, BIRCH);
  const box = await liveSandbox({ perimeters: () => fires });
  await box.run('report', '--near', HERE);
  fires = collection(ALDER);
  box.setClock(NOW - 2 * HOUR);
  expect((await box.json('report', '--near', HERE)).fires).toMatchObject([
    { name: 'Birch', change: null, unlistedAt: '2026-08-14T19:00:00Z' },
    { name: 'Alder', change: null },
  ]);
});

test('a word in a script that no font has is left off the map, with a warning', async () => {
  // These code points are unassigned, so no machine has a font for them.
  const name = '\u0378\u0379 camp';
  expect([name, 'Озеро Hōlei ⛺'].map(drawableText)).toEqual(['camp', 'Озеро Hōlei']);
  const box = sandbox();
  box.write('a.json', feature('Point', [-121, 47], { name }));
  expect(codesOf(await box.json('render', 'a.json'))).toEqual(['name-left-out']);
});
