// What any store must do, on files or in Redis.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BYTES } from '../../src/engine/store/cache.ts';
import { line, NOW } from './geo.ts';

const [MINUTE, DAY] = [60_000, 86_400_000];

/** `open` gives a sandbox with an empty store. */
export function storeSuite(open) {
  async function withTrail() {
    const box = await open();
    box.setClock(NOW);
    box.write('a.geojson', line(-121.4, 47.4, -121.3, 47.5));
    await box.call('retrieve_file_layer', { path: 'a.geojson' });
    return box;
  }

  test('bytes stay bytes, and a miss is undefined', async () => {
    const { blobs } = (await (await open()).open()).store.backend;
    await fc.assert(
      fc.asyncProperty(
        fc.string({ minLength: 1, unit: 'grapheme' }),
        fc.uint8Array({ minLength: 1 }),
        async (key, bytes) => {
          await blobs.set(key, Buffer.from(bytes), MINUTE);
          expect(await blobs.get(key)).toEqual(Buffer.from(bytes));
          await blobs.delete(key);
          expect(await blobs.get(key)).toBeUndefined();
        },
      ),
      { seed: 3, numRuns: 30 },
    );
  });

  test('a blob expires, unless it is extended, and is never cut short by that', async () => {
    const { blobs, extend } = (await (await open()).open()).store.backend;
    for (const [key, ttl] of Object.entries({ brief: 700, extended: 700, long: MINUTE }))
      await blobs.set(key, Buffer.from(key), ttl);
    await Promise.all([extend('extended', MINUTE), extend('long', 1), extend('missing', MINUTE)]);
    await expect.poll(() => blobs.get('brief'), { timeout: 5000 }).toBeUndefined();
    const left = await Promise.all(['extended', 'long', 'missing'].map((key) => blobs.get(key)));
    expect(left.map((bytes) => bytes?.toString())).toEqual(['extended', 'long', undefined]);
  });

  test('only the writer that read the current version wins', async () => {
    const { records } = (await (await open()).open()).store.backend;
    const wins = await Promise.all(['1', '2', '3'].map((text) => records.swap('key', 0, text, null)));
    expect(await records.read('key')).toEqual({ version: 1, text: String(wins.indexOf(true) + 1) });
    expect(wins.filter(Boolean)).toHaveLength(1);
    expect(await records.swap('key', 0, '4', null)).toBe(false);
  });

  test('20 processes queueing at once lose nothing, and an open chat sees them all', async () => {
    const box = await open();
    const chat = await box.open();
    box.write('trail.geojson', line(-121.4, 47.4, -121.3, 47.5));
    const queueInProcessOfItsOwn = async () =>
      (await box.start(['queue', 'file', 'trail.geojson', '--json']).done).json();
    const results = await Promise.all(Array.from({ length: 20 }, queueInProcessOfItsOwn));
    const expected = Array.from({ length: 20 }, (_, at) => `trail-${at}`);
    expect(results.map(({ layerId }) => layerId).sort()).toEqual(expected.toSorted());
    expect((await chat.store.read('default')).queue.map(({ layerId }) => layerId)).toEqual(expected);
  });

  test('a layer lasts 30 minutes', async () => {
    const box = await withTrail();
    box.setClock(NOW + 29 * MINUTE);
    expect(await box.json('layers')).toMatchObject([{ layerId: 'trail-0', expiresAt: '2026-08-14T21:30:00Z' }]);
    box.setClock(NOW + 30 * MINUTE);
    expect(await box.json('layers')).toEqual([]);
    expect(await box.run('render')).toMatchObject({ code: 2, stderr: expect.stringContaining('trail-0 expired') });
  });

  test('a map drains the queue, and can be redrawn days later', async () => {
    const box = await withTrail();
    await box.call('generate_map');
    expect(await box.queued()).toEqual([]);
    box.setClock(NOW + 6 * DAY);
    expect(await box.json('render', '--from', 'map-0', '--bare')).toMatchObject({
      mapId: 'map-1',
      layers: ['trail-0'],
    });
  });

  test('turns and sessions are listed, and erasing one session leaves the others', async () => {
    const box = await open();
    const say = (session, text) => box.json('chat', '--sample', '--session', session, text);
    const { maps } = await say('a*', 'fires 47.6,-121.2');
    await say('ab', 'fires 47.6,-121.2');
    await say('ab', 'sos');
    const listed = async () => (await box.json('turns', '--all')).map(({ session, turnId }) => `${session} ${turnId}`);
    expect(await listed()).toEqual(['a* turn-0', 'ab turn-0', 'ab turn-1']);
    expect(await box.json('sessions')).toMatchObject([
      { session: 'a*', turns: 1, maps: 1 },
      { session: 'ab', turns: 2, maps: 1 },
    ]);

    await box.run('sessions', 'rm', 'a*');
    const { store, mapFiles } = await box.open();
    expect(await store.backend.ownedKeys('a*')).toEqual([]);
    expect(await mapFiles.read({ path: maps[0] })).toBeUndefined();
    expect(await listed()).toEqual(['ab turn-0', 'ab turn-1']);
    expect(await box.json('turns', 'replay', '0', '--session', 'ab')).toMatchObject({ same: true, samePicture: true });
  });

  test('the cache stays under its size, and keeps what has the longest to live', async () => {
    const box = await open();
    box.env.RIDGETEXT_CACHE_MB = '1';
    const { cache } = (await box.open()).services;
    const bytes = Buffer.alloc(100_000);
    await cache.set('trail', BYTES, bytes, 400 * DAY);
    const tiles = Array.from({ length: 30 }, (_, at) => `tile ${at}`);
    for (const tile of tiles) await cache.set(tile, BYTES, bytes, MINUTE);
    const kept = (await Promise.all(tiles.map((tile) => cache.get(tile, BYTES)))).filter(Boolean);
    expect(kept.length).toBeGreaterThan(2);
    expect(kept.length).toBeLessThan(10);
    expect(await cache.get('trail', BYTES)).toBeDefined();
  });

  test('a session is forgotten after a week, unless it opted out', async () => {
    const box = await withTrail();
    await box.run('chat', 'STOP', '--session', '+1 555');
    box.setClock(NOW + 8 * DAY);
    expect((await box.session()).counter).toBe(0);
    expect((await box.session('+1 555')).memory.optedOut).toBe(true);
  });
}
