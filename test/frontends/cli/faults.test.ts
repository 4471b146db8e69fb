import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR } from '../../../src/base/time.ts';
import { digestOf } from '../../../src/engine/store/keys.ts';
import { sessionKey } from '../../../src/engine/store/store.ts';
import { runHere } from '../../support/cli.ts';
import { diskError, interceptDisk, isWrite, makeReadOnly } from '../../support/disk.ts';
import { ALDER, collection, HERE, line, NOW, perimeter, replay, square } from '../../support/geo.ts';
import { liveSandbox } from '../../support/live.ts';
import { imageWithDot } from '../../support/pixels.ts';
import { BIN, sampleSandbox, sandbox, start } from '../../support/sandbox.ts';
import { serve } from '../../support/server.ts';
import { hang } from '../../support/services.ts';
import { skipWaits } from '../../support/shortcuts.ts';

const SMALL = ['--bare', '--size', '64x64'];
const QUEUE = ['queue', 'wildfire', HERE];
const onlyIn = (folder) => join(folder, readdirSync(folder)[0]);
const recordIn = ({ home }) => onlyIn(join(home, 'sessions', digestOf(sessionKey('default'))));
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
const failure = (code, name) => ({ code, error: { code: name } });

async function withFires() {
  const box = sampleSandbox();
  box.setClock(NOW);
  await runHere(box, QUEUE);
  const [{ payload, shared }] = (await box.session()).queue;
  return {
    ...box,
    record: recordIn(box),
    payload: join(box.home, 'blobs', payload),
    outlines: join(box.home, 'blobs', digestOf(shared[0])),
  };
}

/** Fails every write from the nth on, as a disk that fills does. Removing still works. */
function fillDiskAt(nth) {
  let writes = 0;
  return interceptDisk((name, args) => {
    if (isWrite(name, args) && !name.startsWith('rm') && ++writes >= nth) throw diskError('ENOSPC', name, args);
  });
}

describe('a disk that fills at any write', () => {
  test.each([
    ['queue', () => QUEUE],
    ['layers rm', () => ['layers', 'rm', 'wildfires-0']],
    ['render', () => ['render', ...SMALL]],
    ['snapshot', ({ cwd }) => ['snapshot', join(cwd, 'today'), '--near', HERE]],
    ['snapshot into an empty folder', ({ cwd }) => ['snapshot', cwd, '--near', HERE]],
  ])('stops %s by name, and leaves the session and no part of a file', async (_, argsFor) => {
    const box = await withFires();
    const before = await box.session();
    let nth = 1;
    for (; ; nth++) {
      const restore = fillDiskAt(nth);
      const ended = await runHere(box, argsFor(box)).finally(restore);
      if (ended.code === 0) break;
      expect(ended).toMatchObject(failure(1, 'disk-full'));
      expect(await box.session()).toEqual(before);
      expect(readdirSync(box.cwd)).toEqual([]);
      expect(filesIn(box.home).filter((name) => name.endsWith('.tmp'))).toEqual([]);
    }
    expect(nth).toBeGreaterThan(3);
  });

  test('is swept, so that the store frees its own room', async () => {
    const box = await withFires();
    box.setClock(NOW + 2 * HOUR);
    interceptDisk((name, args) => {
      if (name === 'open' && args[1] === 'wx' && existsSync(box.payload)) throw diskError('ENOSPC', name, args);
    });
    expect((await runHere(box, QUEUE)).code).toBe(0);
  });
});

test.skipIf(process.platform === 'win32')('a file that is cut short is a failure, as -o and as stdout', async () => {
  const box = await withFires();
  const limited = (script) =>
    start('sh', ['-c', `ulimit -f 2; exec "$0" "$1" ${script}`, process.execPath, BIN], box).done;
  box.write('map.jpg', 'yesterday');
  for (const script of ['render -o map.jpg', 'layers export wildfires-0 > fires.json'])
    expect(await limited(script)).toMatchObject({ code: 1, stderr: expect.stringContaining('no room') });
  expect(readFileSync(join(box.cwd, 'map.jpg'), 'utf8')).toBe('yesterday');
  expect(readdirSync(box.cwd).sort()).toEqual(['fires.json', 'map.jpg']);
  expect(await box.queued()).toEqual(['wildfires-0']);
});

test.runIf(existsSync('/dev/full'))('stdout on a full disk exits 1', async () => {
  const full = openSync('/dev/full', 'w');
  const { done } = sandbox().start(['layers'], { stdio: ['pipe', full, 'pipe'] });
  closeSync(full);
  expect(await done).toMatchObject({ code: 1, stderr: expect.stringContaining('no room to write the output') });
});

test('a closed pipe is named, and keeps the exit code of the work', async () => {
  const box = sampleSandbox();
  for (const [near, code] of [
    [HERE, 0],
    ['40,-100', 3],
  ]) {
    const { child, done } = box.start(['report', '--near', near]);
    child.stdout.destroy();
    expect(await done).toMatchObject({ code, stderr: expect.stringMatching(/output was closed.*\n$/) });
  }
});

test('a read-only home stops what must write there, and nothing else', async () => {
  const box = await withFires();
  const before = await box.session();
  makeReadOnly(box.home);
  for (const args of [QUEUE, ['render', ...SMALL], ['layers', 'clear'], ['chat', `fires ${HERE}`]])
    expect(await runHere(box, args), args[0]).toMatchObject(failure(1, 'not-writable'));
  for (const args of [
    ['layers'],
    ['report'],
    ['report', '--near', HERE],
    ['chat', 'SOS'],
    ['render', '--near', HERE, '--fires', ...SMALL, '-o', join(box.cwd, 'map.jpg')],
    ['snapshot', join(box.cwd, 'today'), '--near', HERE],
  ])
    expect(await runHere(box, args), args.join(' ')).toMatchObject({ code: 0 });
  expect(await box.session()).toEqual(before);
});

test('a home that links to a missing drive is refused, not tried for ever', async () => {
  const box = sandbox();
  box.env.RIDGETEXT_HOME = join(box.cwd, 'home');
  symlinkSync(join(box.cwd, 'unmounted'), box.env.RIDGETEXT_HOME);
  expect(await runHere(box, ['chat', 'STOP'])).toMatchObject(failure(1, 'not-writable'));
});

test('an output makes its folders, and says what is wrong with a place that cannot be written', async () => {
  const box = await withFires();
  const [locked, file] = [join(box.cwd, 'locked'), box.write('file', '')];
  makeReadOnly(locked);
  for (const [folder, why] of [
    [locked, 'read-only'],
    [file, 'not a folder'],
    [join(box.cwd, 'x'.repeat(300)), 'too long'],
  ]) {
    const path = join(folder, 'out');
    const error = { code: 'bad-output', message: expect.stringMatching(`${path}: .*${why}`) };
    expect(await runHere(box, ['render', ...SMALL, '-o', path])).toMatchObject({ code: 2, error });
    expect(await runHere(box, ['snapshot', path, '--near', HERE])).toMatchObject({ code: 2, error });
  }
  expect(await runHere(box, ['render', '-o', `${box.cwd}/maps/`])).toMatchObject(failure(2, 'bad-usage'));
  await runHere(box, ['render', ...SMALL, '-o', join(box.cwd, 'new/folder/map.jpg')]);
  expect(filesIn(box.cwd).sort()).toEqual(['file', join('new/folder/map.jpg')]);
});

test('a snapshot fills an empty folder in place, for it may be where the user stands', async () => {
  const box = sampleSandbox();
  const { ino } = statSync(box.cwd);
  const { json } = await runHere(box, ['snapshot', box.cwd, '--trail', 'PCT']);
  expect(filesIn(box.cwd).sort()).toEqual(json.files.sort());
  expect(statSync(box.cwd).ino).toBe(ino);
});

const rewrite = (path, change) => writeFileSync(path, change(readFileSync(path)));
const halve = (path) => truncateSync(path, statSync(path).size >> 1);

test.each([
  ['cut short', halve, failure(1, 'store-damaged')],
  ['emptied', (path) => truncateSync(path), failure(1, 'store-damaged')],
  [
    'newer',
    (path) => rewrite(path, (bytes) => `${bytes}`.replace('"format":2', '"format":3')),
    failure(2, 'store-too-new'),
  ],
])('a record that is %s stops each command that needs it, and is left alone', async (_, spoil, expected) => {
  const box = await withFires();
  spoil(box.record);
  const spoiled = readFileSync(box.record);
  const saving = ['render', '--near', HERE, '--save', '-o', join(box.cwd, 'map.jpg')];
  for (const args of [QUEUE, ['render'], saving, ['report'], ['layers'], ['maps'], ['chat', `fires ${HERE}`]])
    expect(await runHere(box, args), args[0]).toMatchObject(expected);
  expect(readFileSync(box.record)).toEqual(spoiled);
  expect(readdirSync(box.cwd)).toEqual([]);
});

test.each([
  ['missing', rmSync, failure(2, 'payload-missing')],
  ['cut short', halve, failure(1, 'store-damaged')],
  ['changed', (path) => rewrite(path, (bytes) => bytes.fill(7, 200, 201)), failure(1, 'store-damaged')],
  ['newer', (path) => rewrite(path, (bytes) => bytes.fill(9, 12, 13)), failure(2, 'store-too-new')],
])('a payload that is %s is never read as no fires', async (_, spoil, expected) => {
  for (const part of ['payload', 'outlines']) {
    const box = await withFires();
    spoil(box[part]);
    for (const args of [['render'], ['report'], ['layers', 'export', 'wildfires-0']])
      expect((await runHere(box, args)).error.code, args[0]).toMatch(
        new RegExp(part === 'payload' ? expected.error.code : `${expected.error.code}|payload-missing`),
      );
    expect(await box.queued()).toEqual(['wildfires-0']);
    const { json } = await runHere(box, ['chat', '--device', 'sat', `fires ${HERE}`]);
    expect(json.parts.join(' ')).toMatch(/Fire (edge|reported)|could not|not checked/i);
    await runHere(box, ['layers', 'clear']);
    await runHere(box, QUEUE);
    expect((await runHere(box, ['report'])).json.fires).not.toEqual([]);
  }
});

test('resetting a damaged session does not forget STOP', async () => {
  const box = await withFires();
  await runHere(box, ['chat', 'STOP']);
  halve(recordIn(box));
  await runHere(box, ['layers', 'clear']);
  expect(await box.session()).toMatchObject({ counter: 1, queue: [], memory: { optedOut: true } });
});

const breakOff = (_, response) => void response.writeHead(200).write('{"fe', () => response.destroy());

describe.each([
  ['hangs', hang, 'did not answer'],
  ['stops halfway', breakOff, 'broke off'],
])('a server that %s', (_, fault, cause) => {
  test('makes each command exit 3 when it is the fire feed', async () => {
    skipWaits();
    const box = await liveSandbox({ perimeters: fault, incidents: fault });
    box.env.RIDGETEXT_TIMEOUT = '0.3';
    for (const args of [
      QUEUE,
      ['report', '--near', HERE],
      ['render', '--near', HERE, '--fires', ...SMALL],
      ['snapshot', box.cwd, '--near', HERE],
    ]) {
      const ended = await runHere(box, args);
      expect([ended.code, JSON.stringify(ended)], args[0]).toEqual([3, expect.stringContaining(cause)]);
    }
  });

  test('leaves the atlas and a warning when it has the tiles', async () => {
    const box = await withFires();
    skipWaits();
    const { url } = await serve(fault);
    box.env.RIDGETEXT_TIMEOUT = '0.3';
    const { code, json } = await runHere(box, ['render', ...SMALL, '--base', `${url}/{z}/{x}/{y}.png`]);
    expect(code).toBe(0);
    expect(json.warnings).toContainEqual({ code: 'base-fallback', message: expect.stringContaining(cause) });
  });
});

describe('SIGINT', () => {
  test('while tiles are awaited exits 130, keeps the queue and writes nothing', async () => {
    const box = await withFires();
    const tiles = await serve(() => void child.kill('SIGINT'));
    const base = `${tiles.url}/{z}/{x}/{y}.png`;
    const view = ['--size', '16x16', '--zoom', '8', '--center', HERE];
    const { child, done } = box.start(['render', '--json', '-o', 'map.jpg', ...view, '--base', base]);
    const ended = await done;
    expect([ended.code, ended.json().error.code]).toEqual([130, 'interrupted']);
    expect([await box.queued(), readdirSync(box.cwd)]).toEqual([['wildfires-0'], []]);
  });

  test('that is heard only after the drawing still keeps the queue', async () => {
    const box = await withFires();
    const interrupt = new AbortController();
    interceptDisk((name) => name === 'rename' && interrupt.abort());
    expect((await runHere(box, ['render', ...SMALL], interrupt.signal)).json).toBeUndefined();
    expect(await box.session()).toMatchObject({ queue: [{ layerId: 'wildfires-0' }], maps: [] });
  });

  test('ends a wait for stdin', async () => {
    const { child, done } = sandbox().start(['render', '-'], { input: null });
    // More than a pipe holds, so this ends only once the command is reading.
    await new Promise((resolve) => child.stdin.write(Buffer.alloc(2_000_000, ' '), resolve));
    child.kill('SIGINT');
    expect(await done).toMatchObject({ code: 130, stderr: expect.stringContaining('Interrupted') });
  });
});

test('the store stays bounded over a month of new hikers, places and tiles', async () => {
  const box = await liveSandbox({ perimeters: collection(ALDER) });
  const tile = await imageWithDot(256, 256);
  const { url } = await serve(() => tile);
  for (const folder of ['sessions', 'blobs', 'maps']) mkdirSync(join(box.home, folder, '.stray'), { recursive: true });
  writeFileSync(join(box.home, 'sessions', '.DS_Store'), '');
  const days = [];
  for (let day = 0; day < 31; day++) {
    box.setClock(NOW + day * DAY);
    for (const session of ['regular', `hiker ${day}`]) {
      await runHere(box, ['queue', 'wildfire', `${40 + day / 5},-120`, '--session', session]);
      const base = ['--base', `${url}/${day}/{z}/{x}/{y}.png`, '--center', HERE, '--zoom', '8'];
      expect((await runHere(box, ['render', ...SMALL, ...base, '--session', session])).code).toBe(0);
    }
    const files = filesIn(box.home);
    days.push({
      files: files.length,
      bytes: files.reduce((sum, name) => sum + statSync(join(box.home, name)).size, 0),
    });
  }
  // Tiles are kept longest: 14 days.
  expect(days[30].files).toBeLessThanOrEqual(days[15].files + 4);
  expect(days[30].bytes).toBeLessThan(days[15].bytes * 1.05);
});

test('control characters in names, paths, places and session ids never reach the terminal', async () => {
  const evil = 'a\x1b]0;title\x07\x1b[2J\x9b31m\r\u202eb';
  const box = replay(sandbox({ RIDGETEXT_SESSION: evil }), {
    'perimeters.geojson': collection(perimeter(evil, [square(-121.3, 47.5, 0.02)])),
  });
  box.env.RIDGETEXT_HOME = join(box.home, evil);
  const file = `${evil}.geojson`;
  box.write(file, { ...line(-121.4, 47.4, -121.3, 47.5), properties: { name: evil, color: evil } });
  box.write('style.json', { type: 'line', paint: { 'line-color': ['get', 'color'] } });
  for (const [code, ...args] of [
    [0, ...QUEUE],
    [0, 'queue', 'file', file, '--style', 'style.json'],
    [0, 'layers', 'show', 'trail-1'],
    [0, 'layers', 'export', 'wildfires-0'],
    [0, 'report'],
    [0, 'render', '--title', evil, '--size', '300x300'],
    [0, 'maps', 'show', 'last'],
    [0, 'chat', '--trace', `fires ${HERE}`],
    [2, 'report', '--near', evil],
  ]) {
    const ended = await box.run(...args);
    expect(ended.code, ended.stderr).toBe(code);
    expect(ended.stdout + ended.stderr, args[0]).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  }
});
