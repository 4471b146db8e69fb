// Gateways and local servers that speak the Messages API loosely, and a service that is slow to start.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { send } from '../../support/chat.ts';
import { READING, resultsIn, say, serveModel, use } from '../../support/model.ts';
import { sampleSandbox } from '../../support/sandbox.ts';
import { Reply, serve } from '../../support/server.ts';
import { standInTwilio, startServe } from '../../support/twilio.ts';

const TRAPPED = 'my partner cannot walk and it is on both sides of us';
const REPORT = use('fire_report', { location: '47.5,-121.3', trailName: '' });
const saying = (text) =>
  new Reply(200, { type: 'message', role: 'assistant', content: [say(text)], stop_reason: 'end_turn', usage: {} });

test('ANTHROPIC_AUTH_TOKEN is used, and kept out of the log', async () => {
  const box = sampleSandbox();
  await serveModel(box, '{usage}');
  Object.assign(box.env, { ANTHROPIC_API_KEY: '', ANTHROPIC_AUTH_TOKEN: 'test-key' });
  expect((await send(box, 'is test-key a word?')).responder).toBe('model');
  expect(JSON.stringify(await box.json('turns', 'show', 'last'))).not.toContain('test-key');
});

test('a tool call under end_turn is run, with an empty argument left out', async () => {
  const box = sampleSandbox();
  const model = await serveModel(box, { content: [say('Let me look.'), REPORT], stop: 'end_turn' }, '{f1}');
  expect((await send(box, 'what about 47.5,-121.3?')).text).toContain('Alder Gap Fire');
  expect(resultsIn(model.bodies[1])[0].error).toBeUndefined();
});

test.each([
  '```json\n{"emergency": true}\n```',
  'Here it is: {"emergency":true,"heading":"North"}',
  '{"emergency":"True","heading":"uphill","mile":"about ten"}',
])('the reading %j is an emergency', async (reading) => {
  const box = sampleSandbox();
  const model = await serveModel(box, '{usage}');
  model.reader = () => saying(reading);
  expect((await send(box, TRAPPED)).emergency).toBe(true);
  expect(model.readings[0].system).toMatch(/only a JSON object.*emergency/);
});

test('a heading with a capital is read, and a verdict that cannot be read clears nothing', async () => {
  const box = sampleSandbox();
  const model = await serveModel(box, 'All good. {usage}');
  model.reader = () => ({ ...READING, heading: 'North' });
  model.checker = () => saying('{"fault":"maybe"}');
  expect((await send(box, 'walking up')).text).not.toContain('All good');
  expect((await box.session()).memory.heading).toBe('north');
});

test('what a server refuses is left out, and not sent to it again', async () => {
  const box = sampleSandbox();
  await serveModel(box, [REPORT], '{f1}');
  const real = box.env.ANTHROPIC_BASE_URL;
  const gateway = await serve(async ({ path, headers: { authorization }, body }) => {
    if (JSON.parse(body).output_config?.effort)
      return new Reply(400, { error: { message: 'This model does not support the effort parameter.' } });
    const response = await fetch(real + path, { method: 'POST', headers: { authorization }, body });
    return new Reply(200, await response.text(), { 'content-type': response.headers.get('content-type') });
  });
  box.env.ANTHROPIC_BASE_URL = gateway.url;
  expect(await send(box, 'what about 47.5,-121.3?')).toMatchObject({ responder: 'model', warnings: [] });
  const efforts = gateway.requests.map(({ body }) => JSON.parse(body).output_config?.effort);
  expect(efforts).toEqual(['low', undefined, 'low', undefined, undefined]);
});

test('doctor makes the requests of a turn, and no other, and prints their times', async () => {
  const box = sampleSandbox();
  const model = await serveModel(box, 'Ready.');
  const { stdout } = await box.run('doctor');
  expect(stdout).toMatch(/ok +Model +\S+ answered in [\d.]+ m?s\s+ok +Small model +\S+ read a text in [\d.]+ m?s/);
  expect([model.bodies.length, model.trials.length, model.rejections]).toEqual([1, 2, []]);
});

const slowly = (reading) => () => sleep(3500).then(() => ({ ...READING, ...reading }));

test('a late reading that says emergency takes the place of the turn, in a replay too', async () => {
  const box = sampleSandbox();
  const model = await serveModel(box, '{usage}');
  model.reader = slowly({ emergency: true });
  expect(await send(box, TRAPPED)).toMatchObject({ emergency: true, turnId: 'turn-0' });
  expect((await box.session()).history).toHaveLength(1);
  expect((await box.json('turns', 'replay', 'last')).same).toBe(true);
});

test('serve warms both schemas, and texts an emergency as soon as a late reading says so', async () => {
  const box = sampleSandbox();
  const model = await serveModel(box, '{usage}');
  const twilio = await standInTwilio(box);
  const { post } = await startServe(box);
  await expect.poll(() => model.trials.length).toBe(2);
  model.reader = slowly({ emergency: true });
  await post(TRAPPED);
  const texts = () => twilio.sent.map(({ Body }) => Body).join();
  await expect.poll(texts, { timeout: 20_000 }).toContain((await send(sampleSandbox(), 'SOS')).text);
});
