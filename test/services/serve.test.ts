import { readdirSync } from 'node:fs';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { ALDER, collection, HERE, HOUR, NOW } from '../support/geo.ts';
import { liveSandbox } from '../support/live.ts';
import { READING, serveModel, textIn } from '../support/model.ts';
import { sampleSandbox } from '../support/sandbox.ts';
import { HIKER, logOf, PUBLIC_URL, standInTwilio, startServe, TOKEN } from '../support/twilio.ts';

const OTHER = '+15555550111';

async function service(box = sampleSandbox()) {
  const twilio = await standInTwilio(box);
  return { box, twilio, ...(await startServe(box)) };
}

const bodies = (messages) => messages.map(({ Body }) => Body);

test('it will not start without a token, and a worker not without Redis', async () => {
  const box = sampleSandbox({ TWILIO_ACCOUNT_SID: 'AC1', RIDGETEXT_PUBLIC_URL: PUBLIC_URL });
  expect(await box.run('serve')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('TWILIO_AUTH_TOKEN must be set'),
  });
  box.env.TWILIO_AUTH_TOKEN = TOKEN;
  expect(await box.run('worker')).toMatchObject({ code: 2, stderr: expect.stringContaining('RIDGETEXT_STORE') });
});

test('a text is taken at once and answered later with a map, and the log gives nothing away', async () => {
  const running = await service();
  const { twilio, post, url, child, done } = running;
  const taken = await post(`fires near ${HERE} & más`);
  expect([taken.status, taken.headers.get('content-type'), await taken.text()]).toEqual([
    200,
    'text/xml',
    expect.stringContaining('<Response/>'),
  ]);
  const [{ MediaUrl }] = await twilio.untilMaps(1);
  const [{ To, Body }] = twilio.all;
  expect([To, Body]).toEqual([HIKER, expect.stringContaining('Alder Gap Fire')]);
  expect(MediaUrl).toMatch(new RegExp(`^${PUBLIC_URL}/maps/[0-9a-f]{32}\\.jpg$`));
  const map = await fetch(MediaUrl.replace(PUBLIC_URL, url));
  expect([map.headers.get('content-type'), Buffer.from(await map.arrayBuffer()).readUInt16BE()]).toEqual([
    'image/jpeg',
    0xffd8,
  ]);
  expect(await (await fetch(`${url}/health`)).json()).toEqual({ ok: true, store: 'files' });

  child.kill('SIGTERM');
  const { code, stdout, stderr } = await done;
  expect([code, stderr]).toEqual([0, '']);
  expect(logOf(running)).toMatchObject([
    { host: '127.0.0.1' },
    { event: 'received' },
    { event: 'answered' },
    { event: 'queued', part: 'text' },
    { event: 'queued', part: 'map' },
    { event: 'stopping' },
  ]);
  expect(stdout).not.toMatch(new RegExp(`5555550100|47\\.4|Alder|más|${TOKEN}`));
});

test('only signed, whole, small requests are taken, and only maps are served', async () => {
  const { post, url, twilio } = await service();
  const statusOf = (path) =>
    new Promise((resolve) => get(url, { path }, (response) => resolve(response.resume().statusCode)));
  expect((await post('sos', { token: 'wrong' })).status).toBe(403);
  expect((await post('sos', { signedUrl: `${url}/sms` })).status).toBe(403);
  expect((await fetch(`${url}/sms`, { method: 'POST', body: 'Body=sos' })).status).toBe(403);
  expect((await post('x'.repeat(100_000))).status).toBe(413);
  expect((await post('sos', { From: '' })).status).toBe(400);
  for (const path of [
    '/maps/',
    '/maps/../sessions',
    '/maps/..%2F..%2Fetc%2Fpasswd',
    `/maps/${'0'.repeat(32)}.jpg`,
    '/',
  ])
    expect(await statusOf(path)).toBe(404);
  expect(twilio.sent).toEqual([]);
  expect((await post('sos', { signedUrl: 'https://sms.example.test:443/fires/sms' })).status).toBe(200);
});

test('a repeated MessageSid is answered once, and a satellite sender gets parts', async () => {
  const { post, twilio } = await service();
  const text = 'fires? inreachlink.com/ZZ1  (47.4280, -121.4135)';
  await Promise.all([1, 2, 3].map(() => post(text, { MessageSid: 'SMsame' })));
  await twilio.until(2);
  await post(text, { MessageSid: 'SMsame' });
  await post('');
  const sent = await twilio.until(3);
  expect(bodies(sent).map((body) => body.slice(0, 5))).toEqual(['(1/2)', '(2/2)', 'In da']);
  expect(twilio.all.filter(({ Body, MediaUrl }) => MediaUrl || Body.length > 160)).toEqual([]);
});

/** A model that says back the text, and holds any that says "slow" until released. */
async function echoingModel(box) {
  const gate = {};
  const released = new Promise((resolve) => Object.assign(gate, { release: resolve }));
  const model = await serveModel(box, async (request) => {
    const text = textIn(request);
    if (text.includes('slow')) await released;
    return `Re ${text}`;
  });
  return Object.assign(model, gate);
}

test("one sender's turns run in order; other senders and an emergency do not wait for them", async () => {
  const box = await liveSandbox();
  const model = await echoingModel(box);
  const { post, twilio } = await service(box);
  for (const text of ['slow one', 'two']) await post(text);
  await post('three', { From: OTHER });
  await twilio.until(1);
  await post('sos');
  await twilio.until(2);
  model.release();
  expect(bodies(await twilio.until(4))).toEqual(['Re three', expect.stringContaining('911'), 'Re slow one', 'Re two']);
  const offered = model.bodies[0].tools.map(({ name }) => name);
  expect(offered).toContain('fire_report');
  expect(offered.filter((name) => /file|dataset|logs/.test(name))).toEqual([]);
});

test('a text is read on arrival, so an emergency in any words waits for no earlier turn', async () => {
  const box = await liveSandbox();
  const model = await echoingModel(box);
  model.reader = async ({ text }) => {
    if (text === 'two') await sleep(400);
    return { ...READING, emergency: text.includes('chest') };
  };
  const { post, twilio } = await service(box);
  await post('slow one');
  const slowlyRead = post('two');
  await expect.poll(() => model.readings.length).toBe(2);
  await Promise.all([post('three'), slowlyRead]);
  await post('he is clutching his chest');
  expect(bodies(await twilio.until(1))).toEqual([expect.stringContaining('call 911 NOW')]);
  model.release();
  expect(bodies(await twilio.until(4)).slice(1)).toEqual(['Re slow one', 'Re two', 'Re three']);
  expect(model.readings).toHaveLength(4);
});

test('what was accepted before a crash is answered after the restart', async () => {
  const box = await liveSandbox();
  const model = await echoingModel(box);
  const { post, twilio, child, done } = await service(box);
  for (const text of ['slow one', 'two']) await post(text);
  child.kill('SIGKILL');
  await done;
  model.release();
  await startServe(box);
  expect(bodies(await twilio.until(2))).toEqual(['Re slow one', 'Re two']);
});

test('a position that waited through an outage is given its age', async () => {
  const box = await liveSandbox({ perimeters: () => undefined });
  const { post, twilio, child, done } = await service(box);
  await post(HERE);
  child.kill('SIGKILL');
  await done;
  box.wfigs.handler = () => collection(ALDER);
  box.setClock(NOW + 48 * HOUR);
  await startServe(box);
  expect((await twilio.until(1))[0].Body).toMatch(/^Your last position, [\d.,-]+, is from 2 days ago/);
});

test('after STOP nothing is sent, not even an answer under way, until START', async () => {
  const box = await liveSandbox();
  const model = await echoingModel(box);
  const { post, twilio } = await service(box);
  await post('slow one');
  await expect.poll(() => model.bodies.length, { timeout: 20_000 }).toBe(1);
  await post('STOP', { MessageSid: 'SMstop' });
  await post('two');
  model.release();
  await sleep(500);
  await post('START');
  await post('STOP', { MessageSid: 'SMstop' });
  await twilio.until(1);
  await post('three');
  expect(bodies(await twilio.until(2))).toEqual([expect.stringContaining('RidgeText is on'), 'Re three']);
});

test('past the rate limit a sender is told once, and still gets the emergency text', async () => {
  const { post, twilio } = await service(sampleSandbox({ RIDGETEXT_RATE_LIMIT: '2' }));
  for (const text of ['hi', 'hi']) await post(text);
  await twilio.until(2);
  for (const text of ['hi', 'hi', 'help', 'we are trapped']) await post(text);
  await twilio.until(4);
  await post('hi', { From: OTHER });
  const sent = await twilio.until(5);
  expect(bodies(sent).slice(2, 4)).toEqual([
    expect.stringContaining('fires were NOT checked'),
    expect.stringContaining('call 911 NOW'),
  ]);
  expect(sent[4].To).toBe(OTHER);
});

test('a map and its conversation are gone after the history lifetime', async () => {
  const box = sampleSandbox();
  box.setClock(NOW);
  const first = await service(box);
  await first.post(HERE);
  const [{ MediaUrl }] = await first.twilio.untilMaps(1);
  first.child.kill('SIGTERM');
  await first.done;
  box.setClock(NOW + 8 * 86_400_000);
  const { url } = await startServe(box);
  expect((await fetch(MediaUrl.replace(PUBLIC_URL, url))).status).toBe(404);
  await expect
    .poll(() => readdirSync(box.home, { recursive: true }).filter((name) => /\.(json|jpg)$/.test(name)))
    .toEqual([]);
});
