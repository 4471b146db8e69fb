// What the migration must do, on files or in Redis.
import { cpSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/base/package.ts';
import { loadDataset } from '../../src/engine/store/datasets.ts';
import { openFileBackend } from '../../src/engine/store/file-backend.ts';
import { pack, unpack } from '../../src/engine/store/payload.ts';
import { loadLayer } from '../../src/engine/store/queue.ts';
import { Store } from '../../src/engine/store/store.ts';
import { FromFormat1 } from '../../src/upgrade/migration.ts';
import { HIKER_RETENTION } from '../../src/wildfire/remembered.ts';
import { sampleSandbox } from './sandbox.ts';
import { HIKER } from './twilio.ts';

export const NOW = Date.parse('2026-08-14T21:10:00Z');
const DAY = 86_400_000;

export const RELEASES = {
  v1: { name: HIKER, stopped: '+15555550101', turns: ['earlier-1'], features: [2, 1, 5, 1, 30], rows: [8], watches: 0 },
  'v1.1': {
    name: 'hiker',
    stopped: 'stopped',
    turns: ['turn-0'],
    features: [5, 1, 2, 5, 1, 30, 2, 1],
    rows: [],
    watches: 2,
  },
};

/** `raw` is the backend as an older release sees it. */
export function onFiles(release) {
  const box = sampleSandbox({ RIDGETEXT_SESSION: RELEASES[release].name });
  box.setClock(NOW);
  cpSync(packagePath(`test/fixtures/store-${release}`), box.home, { recursive: true });
  return { box, raw: openFileBackend(box.home, () => NOW, {}) };
}

export async function expectWhole(box, release) {
  const { name, stopped, ...expected } = RELEASES[release];
  const { store, turns } = await box.open();
  const { format, queue, maps, datasets, watches = [] } = await store.read(name);
  const layers = await Promise.all([...queue, ...maps[0].layers].map((ref) => loadLayer(store, ref)));
  expect({
    turns: await turns.ids(name),
    features: layers.map(({ features }) => features.count),
    rows: await Promise.all(datasets.map(async (ref) => (await loadDataset(store, ref)).table.rowCount)),
    watches: watches.filter(({ inherited, told }) => inherited.length > 0 && !told).length,
  }).toEqual(expected);
  expect(layers[queue.length].subject).toEqual(expect.objectContaining({ name: 'PCT mi 2410', isHiker: true }));
  expect(JSON.stringify(layers.map(({ features: _, ...header }) => header))).not.toMatch(/isReader|holdsOrders|"own-/);
  expect(await store.read(stopped)).toMatchObject({ memory: { optedOut: true } });
  return format;
}

async function rewrite({ records }, name, change) {
  const { version, text, keepUntil = null } = await records.read(`session:${name}`);
  await records.swap(`session:${name}`, version, change(text), keepUntil);
}

async function rewriteHeader({ blobs }, key, change) {
  const { header, sections } = unpack(await blobs.get(key), key);
  const bytes = pack(change(header), sections);
  bytes.writeUInt32LE(1, 4);
  bytes.writeUInt32LE(crc32(bytes.subarray(0, -4)), bytes.length - 4);
  await blobs.set(key, bytes, DAY);
}

const stored = async ({ records }, name) => JSON.parse((await records.read(`session:${name}`)).text);

/** `open` gives a sandbox with a release's store, and its `raw` backend. */
export function upgradeSuite(open) {
  test.each(Object.keys(RELEASES))(
    '%s becomes format 2, whole, and lasts as long as it would have',
    async (release) => {
      const { box, raw } = await open(release);
      const { name, stopped } = RELEASES[release];
      const lifetimes = async () => {
        const { queue, maps } = await stored(raw, name);
        const left = await Promise.all([...queue, ...maps[0].layers].map(({ payload }) => raw.timeLeft(payload)));
        const records = await Promise.all([name, stopped].map((each) => raw.records.read(`session:${each}`)));
        return [
          ...left.map((ms) => Math.round(ms / 60_000)),
          ...records.map(({ keepUntil }) => keepUntil ?? 'for ever'),
        ];
      };
      const before = await lifetimes();
      await expectWhole(box, release);
      expect(await lifetimes()).toEqual(before);
      expect(before.slice(-2)).toEqual([expect.any(Number), 'for ever']);
      for (const each of [name, stopped]) expect(await stored(raw, each)).toMatchObject({ format: 2, name: each });
      const { version } = await raw.records.read(`session:${name}`);
      await expectWhole(box, release);
      expect((await raw.records.read(`session:${name}`)).version).toBe(version);
    },
  );

  test.each(Object.keys(RELEASES))('%s, upgraded by several at once, loses none of their changes', async (release) => {
    const { box, raw } = await open(release);
    const { name } = RELEASES[release];
    const { counter } = await stored(raw, name);
    const apps = await Promise.all([1, 2, 3].map(() => box.open()));
    await Promise.all(apps.map(({ store }) => store.update(name, (session) => session.counter++)));
    await expectWhole(box, release);
    expect((await stored(raw, name)).counter).toBe(counter + 3);
  });

  const migrationOn = (backend) => new FromFormat1(new Store(backend, () => NOW, 7 * DAY, HIKER_RETENTION), {});

  test('a STOP that an older release writes in the middle of the upgrade is kept', async () => {
    const { box, raw } = await open('v1');
    const stop = () => rewrite(raw, HIKER, (text) => text.replace('"memory":{', '"memory":{"optedOut":true,'));
    let stopped = null;
    const swap = async (...record) => {
      stopped ??= stop();
      await stopped;
      return raw.records.swap(...record);
    };
    await migrationOn({ ...raw, records: { read: (key) => raw.records.read(key), swap } }).session(HIKER);
    expect(await stored(raw, HIKER)).toMatchObject({ format: 2, memory: { optedOut: true } });
    await expectWhole(box, 'v1');
  });

  test('a session that an older release begins later is upgraded too, and a second upgrade changes nothing', async () => {
    const { box, raw } = await open('v1.1');
    const { store } = await box.open();
    const { text } = await raw.records.read('session:hiker');
    const upgraded = await store.read('hiker');
    await raw.records.swap('session:later', 0, text.replace('"name":"hiker"', '"name":"later"'), null);
    expect(await store.read('later')).toEqual({ ...upgraded, name: 'later' });
    await rewrite(raw, 'hiker', (text) => text.replace('"format":2', '"format":1'));
    expect(await store.read('hiker')).toEqual(upgraded);
    expect(upgraded.memory.unsent.lines[0].text).toMatch(/^Pine Flat .* containment unknown\.$/);
  });

  test('a damaged record is left as it is, keeps its STOP, and does not hold up the rest', async () => {
    const { box, raw } = await open('v1.1');
    await rewrite(raw, 'stopped', (text) => text.replace('"queue":[]', '"queue":7'));
    expect(await box.json('sessions')).toMatchObject([{ session: 'hiker', turns: 1 }]);
    expect([await stored(raw, 'hiker'), await stored(raw, 'stopped')]).toMatchObject([{ format: 2 }, { format: 1 }]);
    expect((await box.json('layers', '--session', 'stopped')).error.code).toBe('store-damaged');
    await box.run('layers', 'clear', '--session', 'stopped');
    expect(await stored(raw, 'stopped')).toMatchObject({ format: 2, memory: { optedOut: true } });
  });

  test.each(['evacuations', 'closures', 'alerts', 'smoke', 'growth'])(
    "a layer of a user's own source called %s does not pass for ours",
    async (type) => {
      const { box, raw } = await open('v1.1');
      const [, ours, theirs] = (await stored(raw, 'hiker')).queue;
      await rewriteHeader(raw, ours.payload, (header) => ({ ...header, holdsOrders: undefined }));
      await rewriteHeader(raw, theirs.payload, ({ title, sources, warnings, retrievedAt, shared }) => {
        const style = [{ id: 'overlay-fill', type: 'fill' }];
        return { type, style, legend: [], title, sources, warnings, retrievedAt, shared };
      });
      await rewrite(raw, 'hiker', (text) => text.replace('"type":"evacuations"', `"type":"${type}"`));
      const { store } = await box.open();
      const { queue } = await store.read('hiker');
      for (const layers of [queue, await Promise.all(queue.map((ref) => loadLayer(store, ref)))])
        expect(layers.map((layer) => layer.type)).toEqual(['growth', 'closures', `own-${type}`]);
    },
  );

  test('a sweep takes what has expired out of an old session that nobody reads, and keeps its STOP', async () => {
    const { box, raw } = await open('v1.1');
    const { version, text } = await raw.records.read('session:hiker');
    await raw.records.swap('session:hiker', version, text.replace('"memory":{', '"memory":{"optedOut":true,'), null);
    box.setClock(NOW + 8 * DAY);
    await (await box.open()).store.sweep();
    const { format, history, memory } = await stored(raw, 'hiker');
    expect([format, history, memory]).toEqual([2, [], { optedOut: true }]);
  });
}
