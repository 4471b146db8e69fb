import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { packagePath } from '../../../src/base/package.ts';
import { sharp } from '../../../src/render/native.ts';
import { ALDER, collection, HERE, HOUR, NOW, perimeter, square } from '../../support/geo.ts';
import { liveSandbox } from '../../support/live.ts';
import { resultsIn, serveModel, use } from '../../support/model.ts';
import { sampleSandbox } from '../../support/sandbox.ts';
import { Reply, serve } from '../../support/server.ts';
import { skipWaits } from '../../support/shortcuts.ts';

beforeEach(skipWaits);

const DAYS_LATER = NOW + 5 * 24 * HOUR;
const replay = (box, ...args) => box.json('turns', 'replay', ...args);
const report = (input) => [use('fire_report', input)];

test('days later, with the feeds and tiles gone, it gives the same parts and picture, and asks nobody', async () => {
  const box = await liveSandbox({ perimeters: collection(ALDER) });
  const green = { create: { width: 256, height: 256, channels: 3, background: 'green' } };
  const tile = await sharp()(green).png().toBuffer();
  const usgs = await serve(() => tile);
  Object.assign(box.env, { RIDGETEXT_BASE: 'auto', RIDGETEXT_URL_USGS: usgs.url });
  const batch = [
    use('retrieve_wildfire_layer', { location: HERE }),
    ...report({ location: HERE }),
    use('generate_map'),
  ];
  const model = await serveModel(box, batch, 'Here it is. {f1}');
  const reply = await box.json('chat', `fires ${HERE}`);
  expect(reply.parts[0]).toContain('mapped 9h ago');
  expect(usgs.requests.length).toBeGreaterThan(4);

  box.setClock(DAYS_LATER);
  await box.run('chat', 'help');
  const session = await box.session();
  const asked = () => [box.wfigs.requests, box.firms.requests, usgs.requests, model.bodies].map(({ length }) => length);
  const before = asked();
  Object.assign(box.env, { ANTHROPIC_API_KEY: '', RIDGETEXT_BASE: 'none' });
  expect(await replay(box, 'turn-0')).toMatchObject({
    turnId: 'turn-0',
    same: true,
    samePicture: true,
    after: { parts: reply.parts, responder: 'model' },
    notes: [],
    loggedAs: null,
  });
  expect(asked()).toEqual(before);
  expect(await box.session()).toEqual(session);
  expect(await box.json('turns', '--all')).toHaveLength(2);
});

test('it holds what changed since the last text, an outage, and a question asked back', async () => {
  let fires = collection(ALDER);
  const box = await liveSandbox({ perimeters: () => fires });
  const say = async (hours, text) => {
    box.setClock(NOW + hours * HOUR);
    return (await box.json('chat', text)).parts[0];
  };
  await say(0, `fires ${HERE}`);
  fires = collection(ALDER, perimeter('Birch', [square(-121.5, 47.5, 0.02)]));
  expect(await say(3, `fires ${HERE}`)).toMatch(/since/i);
  fires = new Reply(503);
  expect(await say(4, 'fires 44.05,-121.31')).toMatch(/not check/i);
  expect(await say(5, 'fires near Franklin')).toMatch(/which/i);
  fires = collection();
  box.setClock(DAYS_LATER);
  for (const turnId of ['0', '1', '2', '3'])
    expect(await replay(box, turnId), turnId).toMatchObject({ same: true, notes: [] });
});

test('it needs neither the replay folder nor the layers that were queued before it', async () => {
  const box = sampleSandbox({ RIDGETEXT_DATA: 'copy' });
  cpSync(packagePath('samples'), join(box.cwd, 'copy'), { recursive: true });
  box.setClock(NOW);
  await box.run('queue', 'wildfire', 'Stevens Pass');
  await serveModel(box, report({}), '{f1}');
  expect((await box.json('chat', 'and so?')).parts[0]).toContain('Marmot');
  box.env.ANTHROPIC_API_KEY = '';
  await box.run('layers', 'rm', 'wildfires-0');
  for (const text of ['pct mile 2410 nobo', 'zoom in', 'more']) await box.run('chat', text);
  rmSync(join(box.cwd, 'copy'), { recursive: true });
  box.setClock(DAYS_LATER);
  for (const turnId of ['0', '1', '2', '3'])
    expect(await replay(box, turnId), turnId).toMatchObject({ same: true, notes: [] });
});

test("it reads a user's file as it was, and writes none", async () => {
  const box = sampleSandbox();
  box.write('a.csv', 'id,n\n1,2\n');
  const calls = [
    use('retrieve_dataset', { path: 'a.csv' }),
    use('export_dataset', { datasetId: 'dataset-0', path: 'b.csv' }),
  ];
  await serveModel(box, calls, 'Done.');
  await box.run('chat', '--tools', 'data', 'copy a.csv');
  expect(readFileSync(join(box.cwd, 'b.csv'), 'utf8')).toContain('1,2');
  for (const name of ['a.csv', 'b.csv']) rmSync(join(box.cwd, name));
  expect(await replay(box, 'last')).toMatchObject({ same: true, notes: [] });
  expect(existsSync(join(box.cwd, 'b.csv'))).toBe(false);
});

test('--live asks the model again with a new prompt, over the same data, and shows what differs', async () => {
  const box = await liveSandbox({ perimeters: collection(ALDER) });
  const isNew = ({ system }) => system[0].text === 'Be kind.';
  const answer = (request) =>
    resultsIn(request).length === 0
      ? report({ location: isNew(request) ? '47.45,-121.35' : HERE })
      : `${isNew(request) ? 'Take care.' : 'Look.'} {f1}`;
  await serveModel(box, answer);
  await box.run('chat', 'fires?');
  box.wfigs.handler = () => collection();
  box.setClock(DAYS_LATER);
  box.write('prompt.txt', 'Be kind.');

  expect(await replay(box, 'last', '--prompt', 'prompt.txt')).toMatchObject({
    same: true,
    notes: [expect.stringContaining('--live')],
  });
  const { stdout } = await box.run('turns', 'replay', 'last', '--live', '--prompt', 'prompt.txt');
  expect(stdout).toMatch(/^- Look\.$/m);
  expect(stdout).toMatch(/^\+ Take care\.\n\+ Alder Fire is 2\.5 mi NE .*\n.* mapped 9h ago/m);
  expect(stdout).toContain('ridgetext turns show turn-0 --session replay:default');
  expect(await box.json('turns')).toHaveLength(1);
  expect(await replay(box, 'last', '--session', 'replay:default', '--live')).toMatchObject({ same: true });
  expect(await replay(box, 'last', '--session', 'replay:default')).toMatchObject({ same: true, notes: [] });
});

test('--live says that a place which the turn never read was not checked', async () => {
  const box = await liveSandbox();
  await box.run('chat', '--device', 'sat', `fires ${HERE}`);
  expect((await replay(box, 'last', '--live')).error.code).toBe('missing-key');
  await serveModel(box, report({ location: '44.05,-121.31' }), '{f1}');
  const { after, notes } = await replay(box, 'last', '--live');
  expect(after.status).toBe('unavailable');
  expect(after.parts[0]).toMatch(/NOT check/);
  expect(notes[0]).toContain('had not read');
});
