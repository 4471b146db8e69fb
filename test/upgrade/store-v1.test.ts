// A store that version 1.0 wrote from the sample. It is never written again: every later version must open it as it is.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/base/package.ts';
import { Dispatcher } from '../../src/engine/tools/dispatch.ts';
import { fireReport } from '../../src/wildfire/tools/fire-report.ts';
import { serveModel } from '../support/model.ts';
import { isFire, isTrail, ofFile } from '../support/pixels.ts';
import { sampleSandbox } from '../support/sandbox.ts';
import { HIKER, standInTwilio, startServe } from '../support/twilio.ts';

const IMAGE = 'b93f09e3766beb2ba5f6464ce8f8f71f.jpg';

function opened() {
  const box = sampleSandbox({ RIDGETEXT_NOW: '2026-08-14T21:10:00Z', RIDGETEXT_SESSION: HIKER });
  cpSync(packagePath('test/fixtures/store-v1'), box.home, { recursive: true });
  return box;
}

async function expectFireAndTrail({ path }) {
  const picture = await ofFile(path);
  expect(picture.find(isFire).count).toBeGreaterThan(3000);
  expect(picture.find(isTrail).count).toBeGreaterThan(1000);
}

test('its queued layers are listed, measured and drawn', async () => {
  const box = opened();
  expect(await box.json('layers')).toMatchObject([
    { layerId: 'wildfires-3', featureCount: 2, expiresAt: '2026-08-14T21:30:00Z' },
    { layerId: 'trail-4', lengthMiles: 7.136 },
    { layerId: 'dataset-5', rowCount: 8 },
  ]);
  expect(await box.json('report')).toMatchObject({
    status: 'ok',
    trail: { mileage: 'official', fromMile: 2450, toMile: 2460 },
    fires: [{ name: 'Marmot Ridge', mappedAcres: 7613.025, distanceMiles: 5.516 }, { name: 'Lookout' }],
  });
  await expectFireAndTrail(await box.json('render'));
  expect((await box.json('queue', 'trail', 'PCT')).layerId).toBe('trail-6');
});

test('its saved map is shown, and redrawn from its layers', async () => {
  const box = opened();
  const layers = ['wildfires-0', 'trail-1', 'hotspots-2'];
  expect(await box.json('maps')).toMatchObject([{ mapId: 'map-0', zoom: 9.91, layers }]);
  expect((await box.json('tools', 'call', 'view_map')).content[1].type).toBe('image');
  const exported = [];
  for (const id of layers) exported.push(await box.json('layers', 'export', id));
  expect(exported.map(({ features }) => features.length)).toEqual([5, 1, 30]);
  await box.run('layers', 'clear');
  const redrawn = await box.json('render', '--from', 'map-0');
  expect(redrawn).toMatchObject({ mapId: 'map-1', zoom: 9.91, layers });
  await expectFireAndTrail(redrawn);
});

test('its dataset is whole', async () => {
  const rows = await opened().json('layers', 'export', 'dataset-5');
  expect(rows.map(({ ports }) => ports)).toEqual([4, 8, 2, 6, 2, 12, null, 1]);
  expect(rows[3]).toMatchObject({ name: "Miller's Feed, Lot B", zip: '98922-1204', latitude: 47.2231 });
});

test('its conversation goes on, with the position and the earlier copy of the fires', async () => {
  const box = opened();
  const model = await serveModel(box, 'Where to?');
  expect((await box.json('chat', 'hello')).position).toEqual({ lat: 47.46205, lon: -121.28788 });
  expect(model.bodies[0].messages.slice(0, 2)).toMatchObject([
    { content: 'pct mile 2410 nobo' },
    { content: expect.stringContaining('Alder Gap Fire edge 8 mi NE of you') },
  ]);
  box.setClock('2026-08-15T03:00:00Z');
  const { details } = await new Dispatcher(await box.open(), { sessionId: HIKER, tools: [fireReport] }).call({
    name: 'fire_report',
    input: { location: 'PCT mile 2410' },
  });
  expect([...details.report.changes.byKey.values()]).toMatchObject(
    Array(5).fill({ sameOutline: expect.any(Boolean), newlyListed: false }),
  );
});

test('who sent STOP stays stopped, who was owed a reply gets it, and the map is served', async () => {
  const box = opened();
  expect((await box.json('chat', 'fires near the PCT', '--session', '+15555550101')).parts).toEqual([]);
  const twilio = await standInTwilio(box);
  const { url } = await startServe(box);
  expect(await twilio.until(1)).toMatchObject([{ To: '+15555550102', Body: expect.stringContaining('Marmot Ridge') }]);
  const served = Buffer.from(await (await fetch(`${url}/maps/${IMAGE}`)).arrayBuffer());
  expect(served.equals(readFileSync(packagePath('test/fixtures/store-v1/maps', IMAGE)))).toBe(true);
});

test('its exchanges show as turns with what they have, before any new one', async () => {
  const box = opened();
  const { history } = await box.session(HIKER);
  await box.run('chat', 'help');
  const turns = await box.json('turns');
  expect(history.length).toBeGreaterThan(0);
  expect(turns.map(({ text }) => text)).toEqual([...history.map(({ text }) => text), 'help']);
  const last = { parts: [history.at(-1).reply], responder: null, usage: null, steps: null };
  expect(await box.json('turns', 'show', 'earlier-1')).toMatchObject(last);
  expect((await box.run('turns', 'show', 'earlier-1')).stdout).toContain(history.at(-1).text);
  expect((await box.json('turns', 'replay', 'earlier-1')).error.code).toBe('turn-not-recorded');
});

test('its session is listed under a stand-in name, and erased by name with its layers and map', async () => {
  const box = opened();
  expect(await box.json('sessions')).toContainEqual(
    expect.objectContaining({ session: expect.stringMatching(/^unnamed-/), maps: 1, turns: 1 }),
  );
  const { queue, datasets, maps } = await box.session(HIKER);
  expect(await box.json('sessions')).toContainEqual(expect.objectContaining({ session: HIKER, maps: 1, turns: 1 }));
  await box.run('sessions', 'rm', HIKER);
  const { store, mapFiles } = await box.open();
  for (const { payload } of [...queue, ...datasets, ...maps[0].layers])
    expect(await store.backend.blobs.get(payload)).toBeUndefined();
  expect(await mapFiles.find(IMAGE)).toBeUndefined();
  expect(readdirSync(join(box.home, 'blobs')).filter((name) => /^[0-9a-f]+$/.test(name))).toEqual([]);
  expect((await box.json('sessions', 'rm', HIKER)).error.code).toBe('session-not-found');
  await box.run('sessions', 'rm', '+15555550102');
  expect(readdirSync(join(box.home, 'mailboxes'))).toEqual([]);
});
