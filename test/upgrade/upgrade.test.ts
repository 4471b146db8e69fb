import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { openFileBackend } from '../../src/engine/store/file-backend.ts';
import { FileBlobs } from '../../src/engine/store/file-blobs.ts';
import { FileRecords } from '../../src/engine/store/file-records.ts';
import { upgrading } from '../../src/engine/store/upgrading.ts';
import { afterTest } from '../support/cleanup.ts';
import { sampleSandbox } from '../support/sandbox.ts';
import { HIKER } from '../support/twilio.ts';
import { expectWhole, NOW, onFiles, RELEASES, upgradeSuite } from '../support/upgrade-suite.ts';

upgradeSuite(onFiles);

/** Gives a way to mend the disk. */
function failWrites(code) {
  const error = Object.assign(new Error('injected'), { code });
  const spies = [vi.spyOn(FileBlobs.prototype, 'set'), vi.spyOn(FileRecords.prototype, 'swap')];
  for (const spy of spies) spy.mockRejectedValue(error);
  const mend = () => spies.map((spy) => spy.mockRestore());
  afterTest(mend);
  return mend;
}

test.each(Object.keys(RELEASES))('%s is whole on a read-only disk, and is upgraded once it can be', async (release) => {
  const { box } = onFiles(release);
  const mend = failWrites('EROFS');
  expect(await expectWhole(box, release)).toBe(1);
  expect((await box.json('chat', 'sos')).parts[0]).toContain('911');
  mend();
  expect(await expectWhole(box, release)).toBe(2);
});

test('erasing a session of 1.0 makes room on a full disk', async () => {
  const { box } = onFiles('v1');
  failWrites('ENOSPC');
  expect(await box.json('sessions', 'rm', HIKER)).toEqual({ removed: HIKER, optedOut: false });
  expect(['blobs', 'maps'].map((folder) => readdirSync(join(box.home, folder)))).toEqual([['cache'], []]);
});

test('a nameless session of 1.0 is named by its mailbox, and its turns are listed either way', async () => {
  const { box } = onFiles('v1');
  const turn = { turnId: 'earlier-1', text: 'pct mile 2410 nobo' };
  expect(await box.json('turns', '--all')).toMatchObject([{ ...turn, session: expect.stringMatching(/^unnamed-/) }]);
  const mailbox = JSON.stringify({ format: 1, sender: HIKER });
  await new FileRecords(join(box.home, 'mailboxes'), () => NOW).swap(`mailbox:${HIKER}`, 0, mailbox, null);
  expect(await box.json('turns', '--all')).toMatchObject([{ ...turn, session: HIKER }]);
});

test('a logged turn of 1.1 is replayed with the earlier fires that it read', async () => {
  const { notes } = await onFiles('v1.1').box.json('turns', 'replay', 'turn-0');
  expect(notes.join()).not.toContain('earlier');
});

test("a store in today's format never loads the migration", async () => {
  const box = sampleSandbox();
  box.setClock(NOW);
  await box.run('chat', 'pct mile 2410 nobo');
  const load = vi.fn();
  const backend = upgrading((tidy) => openFileBackend(box.home, () => NOW + 3_600_000, { tidy }), vi.fn(), load);
  await backend.sweep();
  const blobs = await Promise.all((await backend.ownedKeys()).map(backend.blobs.get));
  expect(blobs.filter(Boolean).length).toBeGreaterThan(3);
  expect((await backend.records.read('session:default')).text).toContain('2410');
  expect(load).not.toHaveBeenCalled();
});
