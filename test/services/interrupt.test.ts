// Large inputs are measured and drawn in a thread, so that a signal is heard meanwhile.
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ALDER, collection, HERE, NOW } from '../support/geo.ts';
import { sandbox } from '../support/sandbox.ts';

const PADDING = ' '.repeat(33_000_000);

/** Stands for any measuring: from the first sine on, the thread that took it never yields. */
const SPIN = `Math.sin = () => { require('node:fs').writeFileSync('begun', ''); for (;;); };`;

function withFires() {
  const box = sandbox();
  box.setClock(NOW);
  box.write('small/fires.geojson', collection(ALDER));
  box.write('large/fires.geojson', JSON.stringify(collection(ALDER)) + PADDING);
  return box;
}

const REPORT = ['report', '--near', HERE, '--json', '--perimeters'];

test.each([
  ['SIGINT', 130, ['render', 'large/fires.geojson', '-o', 'out/map.jpg', '--json']],
  ['SIGTERM', 143, [...REPORT, 'large/fires.geojson']],
])('%s ends work that never yields with %i, and leaves no output', async (signal, code, args) => {
  const box = withFires();
  const { child, done } = box.start(args, { env: { NODE_OPTIONS: `-r ${box.write('spin.cjs', SPIN)}` } });
  await expect.poll(() => existsSync(join(box.cwd, 'begun')), { timeout: 30_000 }).toBe(true);
  mkdirSync(join(box.cwd, 'out'));
  if (args[0] === 'render') box.write(`out/.map.jpg.${child.pid}-abc.tmp`, 'half');
  const start = performance.now();
  child.kill(signal);
  const ended = await done;
  expect([ended.code, ended.json().error.code]).toEqual([code, 'interrupted']);
  // Under the two seconds after which any command is ended.
  expect(performance.now() - start).toBeLessThan(1500);
  expect(readdirSync(join(box.cwd, 'out'))).toEqual([]);
});

test('a thread gives the same report and the same errors, from a file or stdin', async () => {
  const box = withFires();
  const small = await box.json(...REPORT, 'small/fires.geojson');
  expect(small.fires).toHaveLength(1);
  expect((await box.start([...REPORT, 'large/fires.geojson']).done).json()).toEqual(small);
  const piped = await box.start([...REPORT, '-'], { input: JSON.stringify(collection(ALDER)) }).done;
  expect(piped.json().fires).toEqual(small.fires);

  const ambiguous = (file) => box.start(['report', '--near', 'Springfield', '--json', '--perimeters', file]).done;
  const { code, stdout, stderr } = await ambiguous('small/fires.geojson');
  expect([code, stdout]).toEqual([2, expect.stringContaining('candidates')]);
  expect(await ambiguous('large/fires.geojson')).toMatchObject({ code, stdout, stderr });
});

test('a small map needs no thread: it stops after the step that it is on, and writes nothing', async () => {
  const box = withFires();
  const hold = `const { existsSync, writeFileSync } = require('node:fs'), { sin } = Math;
    Math.sin = (x) => { writeFileSync('begun', ''); while (!existsSync('signalled')); Math.sin = sin; return sin(x); };`;
  const args = ['render', 'small/fires.geojson', '-o', 'map.jpg', '--json'];
  const { child, done } = box.start(args, { env: { NODE_OPTIONS: `-r ${box.write('hold.cjs', hold)}` } });
  await expect.poll(() => existsSync(join(box.cwd, 'begun')), { timeout: 30_000 }).toBe(true);
  child.kill('SIGINT');
  box.write('signalled', '');
  const ended = await done;
  expect([ended.code, ended.json().error.code]).toEqual([130, 'interrupted']);
  expect(existsSync(join(box.cwd, 'map.jpg'))).toBe(false);
});
