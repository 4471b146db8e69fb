// The migration in Redis, and in real processes.
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/base/package.ts';
import { unpack } from '../../src/engine/store/payload.ts';
import { openRedisBackend } from '../../src/engine/store/redis-backend.ts';
import { afterTest } from '../support/cleanup.ts';
import { startRedis } from '../support/engines.ts';
import { expectWhole, NOW, onFiles, RELEASES, upgradeSuite } from '../support/upgrade-suite.ts';

/** The same bytes, under the keys that its records and turns name. */
async function inRedis(release) {
  const { box, raw: files } = onFiles(release);
  await startRedis(box);
  const raw = openRedisBackend(box.env.RIDGETEXT_STORE, () => NOW, { timeoutMs: 5000 });
  afterTest(() => raw.close());
  const { name, stopped } = RELEASES[release];
  const owned = await files.ownedKeys();
  const texts = [];
  for (const key of [`session:${name}`, `session:${stopped}`]) {
    const { text, keepUntil = null } = await files.records.read(key);
    await raw.records.swap(key, 0, text, keepUntil);
    texts.push(text);
  }
  for (const key of owned.filter((each) => each.includes('/turn-')))
    texts.push(gunzipSync(unpack(await files.blobs.get(key), key).sections[1]));
  for (const key of new Set([...owned, ...texts.join().match(/data-[0-9a-f]{32}|payload:[\w-]+/g)]))
    await raw.blobs.set(key, await files.blobs.get(key), await files.timeLeft(key));
  return { box, raw };
}

describe('in Redis', () => {
  upgradeSuite(inRedis);

  test('a session of 1.0 is listed by its name, and a turn of 1.1 is replayed', async () => {
    expect(await (await inRedis('v1')).box.json('turns', '--all')).toMatchObject([{ session: RELEASES.v1.name }]);
    const { after } = await (await inRedis('v1.1')).box.json('turns', 'replay', 'turn-0');
    expect(after.parts[0]).toContain('Alder Gap Fire');
  });
});

test.each(Object.keys(RELEASES))(
  'a kill at any write leaves %s whole',
  async (release) => {
    const NODE_OPTIONS = `--require="${packagePath('test/support/crash-at-write.cjs')}"`;
    for (let write = 1; ; write++) {
      const { box } = onFiles(release);
      const { signal, stderr } = await box.start(['layers'], { env: { CRASH_AT: `${write}`, NODE_OPTIONS } }).done;
      expect(await expectWhole(box, release)).toBe(2);
      if (stderr.includes('never crashed')) return expect(write).toBeGreaterThan(3);
      expect(signal).toBe('SIGKILL');
    }
  },
  180_000,
);

test.each(
  Object.keys(RELEASES).flatMap((release) => [
    [release, 'on files', onFiles],
    [release, 'in Redis', inRedis],
  ]),
)('processes that open %s %s together all find it whole', async (release, _, open) => {
  const { box } = await open(release);
  const runs = await Promise.all([1, 2, 3, 4].map(() => box.start(['layers', '--json']).done));
  expect(runs.map((run) => run.json().length)).toEqual([3, 3, 3, 3]);
  expect(await expectWhole(box, release)).toBe(2);
});
