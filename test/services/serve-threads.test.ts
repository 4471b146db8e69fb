import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/base/package.ts';
import { serveModel, textIn, use } from '../support/model.ts';
import { sandbox } from '../support/sandbox.ts';
import { HIKER, logOf, standInTwilio, startServe } from '../support/twilio.ts';

const OTHER = '+15555550111';

const SOURCE = `
import { writeFileSync } from 'node:fs';
import { defineSource, z } from 'ridgetext';
export default defineSource({
  name: 'retrieve_trouble_layer',
  description: 'Goes wrong.',
  input: z.object({ how: z.string() }),
  label: 'Trouble',
  async retrieve({ how }) {
    writeFileSync('begun', '');
    if (how === 'crash') await new Promise(() => setImmediate(() => { throw new Error('secret 47.4'); }));
    for (;;);
  },
});`;

/** The model calls that source for "crash" and "spin", never answers a first "wait", and says back any other text. */
async function troubled(settings) {
  const box = sandbox({ RIDGETEXT_THREADS: '1', ...settings });
  mkdirSync(join(box.cwd, 'node_modules'));
  symlinkSync(packagePath(), join(box.cwd, 'node_modules/ridgetext'));
  const untilBegun = () => expect.poll(() => existsSync(join(box.cwd, 'begun')), { timeout: 30_000 }).toBe(true);
  const model = await serveModel(box, async (request) => {
    const text = textIn(request);
    if (/crash|spin/.test(text)) return [use('retrieve_trouble_layer', { how: text })];
    if (text === 'wait' && model.bodies.length === 1) await new Promise(() => undefined);
    return `Re ${text}`;
  });
  const twilio = await standInTwilio(box);
  const to = (number) => twilio.sent.filter(({ To }) => To === number).map(({ Body }) => Body);
  return { model, twilio, to, untilBegun, ...(await startServe(box, '--source', box.write('trouble.mjs', SOURCE))) };
}

test('a thread that crashes costs one reply: not the turns beside it, and not the service', async () => {
  const { post, model, twilio, to, printed } = await troubled();
  await post('wait', { From: OTHER });
  await expect.poll(() => model.bodies.length, { timeout: 30_000 }).toBe(1);
  await post('crash');
  await post('again');
  await twilio.until(3, 50_000);
  expect(to(HIKER)).toEqual([expect.stringContaining('Could NOT check'), 'Re again']);
  expect(to(OTHER)).toEqual(['Re wait']);
  expect(logOf({ printed }).filter(({ event }) => event === 'turn-failed')).toMatchObject([{ code: 'thread-crashed' }]);
  expect(printed.stdout + printed.stderr).not.toContain('secret');
});

test('a turn that never yields keeps back no SOS, no other thread and no SIGTERM', async () => {
  const { post, twilio, to, untilBegun, child, done } = await troubled({ RIDGETEXT_THREADS: '2' });
  await post('spin');
  await untilBegun();
  await post('sos');
  await post('thanks', { From: OTHER });
  await twilio.until(2);
  expect([to(HIKER), to(OTHER)]).toEqual([[expect.stringContaining('call 911 NOW')], ['Re thanks']]);
  child.kill('SIGTERM');
  expect((await done).code).toBe(0);
});

test('a turn that never yields is ended, and its sender told', async () => {
  const { post, twilio, untilBegun } = await troubled({ RIDGETEXT_TURN_TIMEOUT: '2', RIDGETEXT_RENDER_TIMEOUT: '0.1' });
  await post('spin');
  await untilBegun();
  expect((await twilio.until(1))[0].Body).toContain('this service had a fault');
});
