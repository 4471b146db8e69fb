import { expect, test } from 'vitest';
import { mailboxesOf } from '../../src/frontends/serve/mailbox.ts';
import { HERE, HOUR, NOW } from '../support/geo.ts';
import { sampleSandbox } from '../support/sandbox.ts';
import { Reply } from '../support/server.ts';
import { HIKER, logOf, OUR_NUMBER, PUBLIC_URL, standInTwilio, startServe } from '../support/twilio.ts';

const LINK = 'inreachlink.com/ZZ1  (47.4280, -121.4135)';

async function service(box = sampleSandbox()) {
  const twilio = await standInTwilio(box);
  return { box, twilio, ...(await startServe(box)) };
}

test('the text goes before its map, and callbacks say what became of each, in whatever order they come', async () => {
  const running = await service();
  const { post, callBack, twilio } = running;
  await post(HERE, { MessageSid: 'SMin' });
  await twilio.untilMaps(1);
  const [text, map] = twilio.all;
  expect([text.Body, text.MediaUrl, map.Body]).toEqual([expect.stringContaining('Alder Gap'), undefined, undefined]);
  expect(Number(text.ValidityPeriod)).toBeCloseTo(3600, -2);

  expect((await callBack(text, 'failed', { token: 'wrong' })).status).toBe(403);
  expect((await callBack(text, '')).status).toBe(400);
  for (const status of ['queued', 'sent', 'delivered', 'delivered'])
    expect((await callBack(text, status)).ok).toBe(true);
  await callBack(map, 'undelivered', { ErrorCode: '30007' });
  await callBack(map, 'sent');
  await post('STOP');
  const events = () => logOf(running).filter(({ event }) => /sent|deliver/.test(event));
  await expect.poll(() => logOf(running).at(-1).verdict).toBe('opted-out');
  const about = { sid: 'SMin', sender: logOf(running)[1].sender };
  expect(events()).toMatchObject([
    { event: 'sent', ...about, part: 'text', messageSid: text.sid },
    { event: 'delivered', ...about, part: 'text' },
    { event: 'not-delivered', ...about, part: 'map', messageSid: map.sid, status: 'undelivered', errorCode: 30007 },
  ]);
  expect(logOf(running)).toContainEqual(expect.objectContaining({ event: 'queued', messageSid: map.sid }));
  expect(running.printed.stdout).not.toContain('555555');
});

test('neither a refused map nor a refused callback URL costs an answer', async () => {
  const { post, twilio } = await service();
  twilio.refuse = ({ MediaUrl, StatusCallback }) =>
    MediaUrl || StatusCallback ? new Reply(400, { code: MediaUrl ? 11751 : 21609 }) : undefined;
  await post(HERE);
  await post('');
  expect((await twilio.until(2)).map(({ Body }) => Body)).toEqual([
    expect.stringContaining('Alder Gap'),
    expect.stringContaining('In danger'),
  ]);
});

test('a reply that an earlier release left unsent goes as a text and a map, valid for the rest of its hour', async () => {
  const box = sampleSandbox();
  box.setClock(NOW);
  const reply = { parts: ['Owed.'], mediaUrl: `${PUBLIC_URL}/maps/a.jpg`, at: NOW - 0.75 * HOUR };
  await mailboxesOf(await box.open()).update(HIKER, ({ turns }) =>
    turns.push({ sid: 'SM1', to: OUR_NUMBER, text: '', receivedAt: reply.at, reply }),
  );
  const { twilio } = await service(box);
  await twilio.untilMaps(1);
  expect(twilio.all).toMatchObject([{ Body: 'Owed.', ValidityPeriod: '900' }, { MediaUrl: reply.mediaUrl }]);
});

test('a STOP that Twilio does not confirm is confirmed as in chat, and so is its START, even past the rate limit', async () => {
  const { box, post, twilio } = await service(sampleSandbox({ RIDGETEXT_RATE_LIMIT: '1' }));
  const texts = ['help', `End ${LINK}`, `fires? ${LINK}`, `Start ${LINK}`, 'stop.', 'Stop!', 'yes', 'opt out', 'START'];
  const inChat = [];
  for (const text of texts) {
    inChat.push(...(await box.json('chat', text)).parts);
    await post(text);
  }
  expect(inChat.filter((part) => part.includes('Text START to resume'))).toHaveLength(3);
  expect((await twilio.until(7)).map(({ Body }) => Body)).toEqual(inChat);
});

test("an account's own words for STOP and START count when Twilio says that it acted on them", async () => {
  const { box, post, twilio } = await service();
  await post('arret', { OptOutType: 'STOP' });
  expect((await box.session(HIKER)).memory.optedOut).toBe(true);
  await post('reprendre', { OptOutType: 'START' });
  expect((await twilio.until(1))[0].Body).toContain('RidgeText is on');
  expect((await box.session(HIKER)).memory.optedOut).toBeUndefined();
});
