// What must hold of a person's data on any store. `open` gives a sandbox on one, and a way to read all that it holds.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { enqueue, loadLayer, storeLayer } from '../../src/engine/store/queue.ts';
import { HOUR, NOW } from './geo.ts';
import { serveModel } from './model.ts';
import { HIKER, logOf, standInTwilio, startServe, startService } from './twilio.ts';

const SECRETS = { text: 'Wombat', position: '47.4712', number: HIKER.slice(1) };
const TEXT = 'fires 47.4712,-121.3 Wombat';
const AS_HIKER = ['--session', HIKER];

/** With whatever is zipped inside, as a logged turn is. */
export function unzipped(bytes) {
  const starts = [...bytes.keys()].filter((at) => bytes[at] === 0x1f && bytes[at + 1] === 0x8b);
  const inner = starts.map((start) => {
    try {
      return gunzipSync(bytes.subarray(start), { finishFlush: 2 });
    } catch {
      return '';
    }
  });
  return [bytes, ...inner].join('');
}

export function allFiles(home) {
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => name + unzipped(readFileSync(join(parentPath, name)))).join('');
}

export function privacySuite(open) {
  async function opened() {
    const { box, everything, startWorker } = await open();
    box.setClock(NOW);
    const found = async () => {
      const all = await everything();
      return Object.keys(SECRETS).filter((name) => all.includes(SECRETS[name]));
    };
    const serve = async () => {
      const twilio = await standInTwilio(box);
      if (startWorker) await startService(box, 'worker');
      return { twilio, ...(await startServe(box)) };
    };
    return { box, found, serve };
  }

  test.each([
    ['nothing more', [], []],
    ['STOP', ['STOP'], ['number']],
  ])('long after a text and %s, a service that nobody texts has forgotten it', async (_, more, kept) => {
    const { box, found, serve } = await opened();
    for (const text of [TEXT, ...more]) await box.run('chat', text, ...AS_HIKER);
    expect(await found()).toEqual(Object.keys(SECRETS));
    box.setClock(NOW + 3650 * 24 * HOUR);
    await serve();
    await expect.poll(found, { timeout: 20_000 }).toEqual(kept);
    expect((await box.session(HIKER)).memory).toEqual(more.length > 0 ? { optedOut: true } : {});
  });

  test('the texts of a session with a quiet watch do not outlive the history', async () => {
    const { box, found } = await opened();
    await box.run('chat', TEXT, ...AS_HIKER);
    await box.run('watch', 'add', '--near', '47.6,-121.6', '--days', '90', ...AS_HIKER);
    box.setClock(NOW + 8 * 24 * HOUR);
    await box.run('watch', 'check', '--all');
    expect(await found()).toEqual(['number']);
    expect(await box.json('watch', ...AS_HIKER)).toHaveLength(1);
  });

  test("`sessions rm` during a sender's first turn leaves nothing of them, and sends nothing", async () => {
    const { box, found, serve } = await opened();
    await serveModel(box, async () => (await box.start(['sessions', 'rm', HIKER]).done) && '{usage}');
    const running = await serve();
    await running.post(TEXT);
    const isDone = async () => (await box.json('sessions')).length === 0 && (await found()).length === 0;
    await expect.poll(isDone, { timeout: 30_000 }).toBe(true);
    await running.post('HELP', { From: '+15555550199' });
    await running.twilio.until(1);
    running.child.kill('SIGTERM');
    await running.done;
    expect([await found(), running.twilio.sent.map(({ To }) => To)]).toEqual([[], ['+15555550199']]);
    expect(logOf(running).map(({ event }) => event)).not.toContain('will-retry');
  });

  test('`layers clear` spares the same fires that another session is in the middle of queueing', async () => {
    const { box } = await opened();
    const { details } = await box.call('retrieve_wildfire_layer', { location: '47.5,-121.3' });
    const { store } = await box.open();
    const stored = await storeLayer(store, 'other', details.layer, 'fires');
    await box.run('layers', 'clear');
    const queued = await store.update('other', (session) => enqueue(session, stored, { refresh: false, now: NOW }));
    expect((await loadLayer(store, queued)).features.count).toBe(details.layer.features.count);
  });
}
