import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { LIMITS } from '../../../src/base/limits.ts';
import { retrieveFile } from '../../../src/wildfire/tools/retrieve-file.ts';
import { runHere } from '../../support/cli.ts';
import { HERE, line } from '../../support/geo.ts';
import { liveSandbox } from '../../support/live.ts';
import { imageWithDot } from '../../support/pixels.ts';
import { sandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';

const TRAIL = line(-121.4, 47.4, -121.3, 47.5);
const SMALL_HEAP = { NODE_OPTIONS: '--max-old-space-size=1024' };

async function withQueued(change) {
  const box = sandbox();
  const queue = () => runHere(box, ['queue', 'file', box.write('trail.geojson', TRAIL)]);
  await queue();
  await (await box.open()).store.update('default', change);
  return { ...box, queue };
}

function fillQueue(session) {
  while (session.queue.length < LIMITS.layersInSession)
    session.queue.push({ ...session.queue[0], layerId: `trail-${session.counter++}` });
}

test.each([
  ['layers', fillQueue],
  ['bytes', ({ queue }) => Object.assign(queue[0], { bytes: LIMITS.bytesInSession })],
])('a session that is full of %s refuses one more, and keeps nothing of it', async (_, fill) => {
  const box = await withQueued(fill);
  const before = await box.session();
  expect(await box.queue()).toMatchObject({ code: 2, error: { code: 'session-full' } });
  expect(await box.session()).toEqual(before);
  expect(await (await box.open()).store.backend.ownedKeys()).toHaveLength(1);
});

test('redrawing a saved map is no way round the limit', async () => {
  const box = await withQueued(fillQueue);
  expect((await runHere(box, ['render', '--bare', '--size', '16'])).code).toBe(0);
  await runHere(box, ['queue', 'file', box.write('other.geojson', TRAIL)]);
  expect((await runHere(box, ['render', '--from', 'last'])).error.code).toBe('session-full');
});

test.each([
  ['bad-usage', LIMITS.imageSide, ['render', '--size', `${LIMITS.imageSide + 1}x100`]],
  ['bad-message', LIMITS.messageCharacters, ['chat', 'a '.repeat(LIMITS.messageCharacters)]],
])('%s names the limit of %i', async (code, limit, args) => {
  const ended = await sandbox(SMALL_HEAP).run(...args, '--json');
  expect([ended.code, ended.json().error]).toMatchObject([2, { code, message: expect.stringContaining(`${limit}`) }]);
});

test('a view of too many tiles falls back to the atlas', async () => {
  const box = sandbox();
  box.write('tiles/18/0/0.png', await imageWithDot(256, 256));
  const args = ['render', box.write('trail.geojson', TRAIL), '--size', '300', '--base', join(box.cwd, 'tiles')];
  expect((await runHere(box, args)).json.warnings).toEqual([
    { code: 'base-fallback', message: expect.stringContaining(`more than ${LIMITS.tilesInMap} tiles`) },
  ]);
});

test('a small gzipped reply that unzips to 4 GB is refused at the limit', async () => {
  const members = Array(400).fill(gzipSync(Buffer.alloc(10_000_000, ' ')));
  const bomb = new Reply(200, Buffer.concat(members), { 'content-encoding': 'gzip' });
  const box = await liveSandbox({ perimeters: bomb });
  const { code, stderr } = await box.start(['report', '--near', HERE], { env: SMALL_HEAP }).done;
  expect([code, stderr]).toEqual([3, expect.stringContaining('more than 64 MB')]);
});

test('a reply within the limit, but of millions of empty objects, is refused unparsed', async () => {
  const box = await liveSandbox({ perimeters: `{"features":[${'{},'.repeat(LIMITS.vertices)}{}]}` });
  const { code, json } = await runHere(box, ['report', '--near', HERE]);
  expect([code, json.warnings[0].message]).toEqual([3, expect.stringContaining('too many parts')]);
});

test("the model's file tool is not led out by a linked folder, a lookalike name or stdin", async () => {
  const box = sandbox();
  const [work, secrets] = [join(box.cwd, 'work'), join(box.cwd, 'work-secrets')];
  box.write('work-secrets/trail.geojson', TRAIL);
  box.write('work/..dots.geojson', TRAIL);
  mkdirSync(join(work, 'inner'));
  symlinkSync(secrets, join(work, 'linked'));
  const { files } = await box.open({ cwd: work, allow: ['inner'] });
  const read = (path) => retrieveFile(path, {}, { files, now: Date.now });
  for (const path of ['linked/trail.geojson', 'inner/../../work-secrets/trail.geojson', join(secrets, 'trail.geojson')])
    await expect(read(path)).rejects.toMatchObject({ code: 'path-not-allowed' });
  await expect(read('-')).rejects.toMatchObject({ code: 'file-not-found' });
  expect((await read('..dots.geojson')).layer.features.count).toBe(1);
});
