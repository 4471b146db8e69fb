import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createApp } from '../../../src/index.ts';
import { ALDER, collection, HERE, HOUR, NOW, perimeter } from '../../support/geo.ts';
import { liveSandbox } from '../../support/live.ts';
import { serveModel, use } from '../../support/model.ts';
import { Reply } from '../../support/server.ts';
import { overpass, queryOf, relation, way, withServices } from '../../support/services.ts';

const SAT = ['--device', 'sat'];
const perimeterRequests = ({ wfigs }) => wfigs.requests.filter(({ path }) => path.includes('Perimeters'));

test('a download that keeps moving outlasts the timeout, and one that stops does not', async () => {
  const body = JSON.stringify(collection(ALDER));
  const trickle = (pieces) => async (_, response) => {
    for (const piece of body.match(/.{1,40}/g).slice(0, pieces)) {
      response.write(piece);
      await sleep(150);
    }
    if (pieces === Infinity) response.end();
  };
  for (const [pieces, status] of [
    [Infinity, 'ok'],
    [2, 'partial'],
  ]) {
    const box = await liveSandbox({ perimeters: trickle(pieces) });
    box.env.RIDGETEXT_TIMEOUT = '0.8';
    expect((await box.json('report', '--near', HERE)).status).toBe(status);
  }
});

test('a late feed gives way to its last good copy, and its answer fills the cache for the next text', async () => {
  let arrive = Promise.resolve();
  const box = await liveSandbox({ perimeters: () => arrive.then(() => collection(ALDER)) });
  await box.run('chat', ...SAT, `fires ${HERE}`);
  box.setClock(NOW + HOUR);
  box.env.RIDGETEXT_FEED_DEADLINE = '1';
  const app = await createApp(box);
  let release = null;
  arrive = new Promise((resolve) => {
    release = resolve;
  });
  expect(await app.respond(`fires ${HERE}`)).toMatchObject({ status: 'stale' });
  release();
  expect(await app.respond(`fires ${HERE}`)).toMatchObject({ status: 'ok' });
  expect(perimeterRequests(box)).toHaveLength(2);
  await app.close();
});

test('a source that failed is not asked again in the turn, about any place, and the model has all its time', async () => {
  const box = await liveSandbox({ perimeters: new Reply(400) });
  box.env.RIDGETEXT_FEED_DEADLINE = '1.5';
  const report = (location) => [use('fire_report', { location })];
  await serveModel(box, () => sleep(1600).then(() => report(HERE)), report('44.05,-121.31'), '{f1}');
  const { tools } = await box.json('chat', ...SAT, 'fires?');
  expect(tools.map(({ result }) => result.status)).toEqual(['partial', 'partial']);
  expect(perimeterRequests(box)).toHaveLength(1);
});

test('simultaneous searches share one fetch, in one process and across several', async () => {
  const box = await liveSandbox({ perimeters: () => sleep(2500).then(() => collection(ALDER)) });
  const inProcesses = [1, 2].map(async () => (await box.start(['report', '--near', HERE, '--json']).done).json());
  const app = await createApp(box);
  const reports = await Promise.all([...inProcesses, app.report({ near: HERE }), app.report({ near: HERE })]);
  expect(reports.map(({ fires }) => fires[0].name)).toEqual(Array(4).fill('Alder'));
  expect(perimeterRequests(box)).toHaveLength(1);
  expect(perimeterRequests(box)[0].query).toMatchObject({ maxAllowableOffset: '0.0001' });
});

test('one who cancels does not cost the others their fetch', async () => {
  const box = await liveSandbox({ perimeters: () => sleep(300).then(() => collection(ALDER)) });
  const app = await createApp(box);
  const cancel = new AbortController();
  const first = app.report({ near: HERE, signal: cancel.signal }).catch(() => 'cancelled');
  await expect.poll(() => perimeterRequests(box).length, { interval: 5 }).toBe(1);
  const second = app.report({ near: HERE });
  await sleep(50);
  cancel.abort();
  expect([await first, (await second).status]).toEqual(['cancelled', 'ok']);
});

test('Overpass may queue for longer than the timeout, and is asked about the area that is known', async () => {
  const answer = overpass(
    relation(7, 'Ridge Trail', [
      way(1, [
        [-121.4, 47.4],
        [-121.3, 47.5],
      ]),
    ]),
  );
  const { box, OVERPASS } = await withServices(
    { OVERPASS: (request) => sleep(700).then(() => answer(request)) },
    { RIDGETEXT_TIMEOUT: '0.5' },
  );
  const find = async (trailName) => (await box.call('retrieve_trail_layer', { trailName })).result.status;
  expect([await find('Ridge Trail, WA'), await find('Ridge Trail')]).toEqual(['queued', 'queued']);
  const searches = () => OVERPASS.requests.map(queryOf).filter((query) => query.includes('"name"'));
  expect(searches()).toEqual([expect.stringMatching(/\(45,-125,\d\d,-116\).*rel\(br\./)]);
  await find('Far Away Trail');
  expect(
    searches()
      .slice(1)
      .map((query) => query.includes('rel(br.')),
  ).toEqual([true, false]);
});

test('with its feed down, the newest copy stands in, though an older one fits the area better', async () => {
  let fires = collection();
  const box = await liveSandbox({ perimeters: () => fires });
  await box.run('report', '--near', HERE);
  fires = collection(ALDER);
  box.setClock(NOW + 10 * HOUR);
  await box.run('report', '--near', HERE, '--radius', '60');
  fires = new Reply(400);
  box.setClock(NOW + 11 * HOUR);
  expect(await box.json('report', '--near', HERE)).toMatchObject({ status: 'stale', fires: [{ name: 'Alder' }] });
});

test('a fire that simplifying has shrunk to two points is still a whole answer', async () => {
  const box = await liveSandbox({
    perimeters: collection(
      perimeter('Speck', [
        [
          [-121.4, 47.4],
          [-121.4, 47.4],
        ],
      ]),
    ),
  });
  expect(await box.json('report', '--near', HERE)).toMatchObject({ status: 'ok', fires: [{ name: 'Speck' }] });
});
