import { chmodSync, cpSync, existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { afterTest } from '../../support/cleanup.ts';
import { interceptDisk } from '../../support/disk.ts';
import { HOUR, NOW } from '../../support/geo.ts';
import { allFiles, privacySuite } from '../../support/privacy-suite.ts';
import { sampleSandbox } from '../../support/sandbox.ts';

privacySuite(() => {
  const box = sampleSandbox();
  return { box, everything: () => allFiles(box.home) };
});

const everyPath = (home) => ['', ...readdirSync(home, { recursive: true })].map((name) => join(home, name));
const openToOthers = (home) => everyPath(home).filter((path) => statSync(path).mode & 0o077);

test("a new store is its owner's alone, and an image that they ask for is not", async () => {
  const box = sampleSandbox();
  const home = join(box.cwd, 'store');
  box.env.RIDGETEXT_HOME = home;
  await box.run('chat', 'fires 47.5,-121.3');
  await box.run('render', '--trail', 'PCT', '-o', 'map.jpg');
  expect([everyPath(home).length > 10, openToOthers(home)]).toEqual([true, []]);
  expect(statSync(join(box.cwd, 'map.jpg')).mode & 0o777).toBe(0o666 & ~process.umask());
});

test('so is an old one, once it is opened', async () => {
  const box = sampleSandbox();
  cpSync('test/fixtures/store-v1.1', box.home, { recursive: true });
  for (const path of everyPath(box.home)) chmodSync(path, statSync(path).isFile() ? 0o644 : 0o755);
  await box.run('sessions');
  expect(openToOthers(box.home).filter((path) => /sessions|blobs|maps/.test(path))).toEqual([]);
});

test('a home of ~/rt is in the home folder', async () => {
  const box = sampleSandbox({ RIDGETEXT_HOME: '~/rt' });
  await box.start(['chat', 'HELP']).done;
  expect([existsSync(join(box.home, 'rt/sessions')), readdirSync(box.cwd)]).toEqual([true, []]);
});

test('shared data that is stored again just as a sweep takes it is kept', async () => {
  const box = sampleSandbox();
  box.setClock(NOW);
  const bytes = Buffer.from('fires');
  const key = await (await box.open()).store.putOnce(bytes, HOUR);
  box.setClock(NOW + 3 * HOUR);
  const { store } = await box.open();
  let hasRaced = false;
  afterTest(
    interceptDisk(async (name, [path]) => {
      if (hasRaced || !['rm', 'rename'].includes(name) || !/blobs.[0-9a-f]{32}$/.test(path)) return;
      hasRaced = true;
      await store.backend.blobs.set(key, bytes, HOUR);
    }),
  );
  await store.sweep();
  expect([hasRaced, await store.backend.blobs.get(key)]).toEqual([true, bytes]);
});
