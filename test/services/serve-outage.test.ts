import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HERE } from '../support/geo.ts';
import { READING, serveModel } from '../support/model.ts';
import { freePort } from '../support/programs.ts';
import { BIN, sampleSandbox, start } from '../support/sandbox.ts';
import { answerIn, asTwilio, logOf, standInTwilio, startServe } from '../support/twilio.ts';

/** No file may grow, as on a full disk, and that includes the log. */
const FILL_DISK = `
const fs = require('node:fs');
const refuse = () => { throw Object.assign(new Error('full'), { code: 'ENOSPC', syscall: 'write' }); };
const [{ open }, { writeFileSync }] = [{ ...fs.promises }, { ...fs }];
fs.promises.open = async (path, mode) => (mode === 'wx' && fs.existsSync('full') ? refuse() : open(path, mode));
fs.writeFileSync = (...args) => (fs.existsSync('full') ? refuse() : writeFileSync(...args));`;

test('on a full disk an emergency is answered in the response, and other texts on their second try', async () => {
  const box = sampleSandbox();
  const twilio = await standInTwilio(box);
  const model = await serveModel(box, 'Hello');
  model.reader = ({ text }) => ({ ...READING, emergency: text.includes('chest'), language: 'en' });
  const port = await freePort();
  const command = [process.execPath, '-r', box.write('full.cjs', FILL_DISK), BIN, 'serve', '--port', String(port)];
  start('sh', ['-c', 'exec "$@" > log', 'sh', ...command], { cwd: box.cwd, env: box.env });
  const { post, url } = asTwilio(`http://127.0.0.1:${port}`);
  await expect.poll(async () => (await fetch(`${url}/health`)).ok, { timeout: 30_000 }).toBe(true);

  const full = box.write('full', '');
  expect(await answerIn(post(`sos ${HERE}`))).toEqual([200, expect.stringMatching(/call 911 NOW.*47\.4/)]);
  expect(await answerIn(post('he is clutching his chest'))).toEqual([200, expect.stringContaining('call 911 NOW')]);
  expect(await answerIn(post('help'))).toEqual([200, expect.stringContaining('Text &quot;fires&quot;')]);
  const twice = async (text, MessageSid) => [
    await answerIn(post(text, { MessageSid })),
    await answerIn(post(text, { MessageSid })),
  ];
  const refused = [503, undefined];
  expect(await twice('STOP', 'SMa')).toEqual([refused, refused]);
  expect(await twice('fires', 'SMb')).toEqual([refused, [200, expect.stringContaining('Could NOT check')]]);

  rmSync(full);
  await post('thanks');
  expect((await twilio.until(1)).map(({ Body }) => Body)).toEqual([expect.stringContaining('Hello')]);
});

test('a reply that was sent, but could not be recorded, is not sent again', async () => {
  const box = sampleSandbox();
  const twilio = await standInTwilio(box);
  const running = await startServe(box);
  const [folder, aside] = ['mailboxes', 'aside'].map((name) => join(box.home, name));
  twilio.refuse = () => {
    twilio.refuse = () => undefined;
    renameSync(folder, aside);
    writeFileSync(folder, '');
  };
  await running.post('sos');
  await expect.poll(() => logOf(running).at(-1).event, { timeout: 20_000 }).toBe('will-retry');
  rmSync(folder);
  renameSync(aside, folder);
  await running.post('help');
  expect((await twilio.until(2)).map(({ Body }) => Body.slice(0, 9))).toEqual(['Use the S', 'In danger']);
});
