import { readdirSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { REDIS_PASSWORD, startRedis } from '../support/engines.ts';
import { HERE } from '../support/geo.ts';
import { READING, serveModel } from '../support/model.ts';
import { sampleSandbox, sandbox, tempFolder } from '../support/sandbox.ts';
import { storeSuite } from '../support/store-suite.ts';
import { answerIn, PUBLIC_URL, standInTwilio, startServe, startService } from '../support/twilio.ts';

describe('a Redis store', () =>
  storeSuite(async () => {
    const box = sandbox();
    await startRedis(box);
    return box;
  }));

test('machines with homes of their own share a queue and its maps', async () => {
  const box = sampleSandbox();
  await startRedis(box);
  await box.run('queue', 'trail', 'PCT');
  expect(readdirSync(box.home)).toEqual([]);
  box.env.RIDGETEXT_HOME = tempFolder();
  const { path } = await box.json('render');
  rmSync(path);
  expect((await box.call('view_map')).image.length).toBeGreaterThan(1000);
});

test('a Redis that is down, frozen or locked is a named error, without its password', async () => {
  const box = sandbox({ RIDGETEXT_TIMEOUT: '1' });
  const { child, done } = await startRedis(box);
  async function expectRefusal(reason, env) {
    const { code, stdout, stderr, json } = await box.start(['layers', '--json'], { env }).done;
    expect([code, json().error.code, json().error.message]).toEqual([
      1,
      'store-unavailable',
      expect.stringContaining(reason),
    ]);
    expect(stdout + stderr).not.toContain(REDIS_PASSWORD);
  }
  await expectRefusal('WRONGPASS', { RIDGETEXT_STORE: box.env.RIDGETEXT_STORE.replace('@', 'x@') });
  child.kill('SIGSTOP');
  await expectRefusal('no answer');
  child.kill('SIGKILL');
  await done;
  await expectRefusal('ECONNREFUSED');
  expect((await box.json('chat', 'sos')).parts[0]).toContain('911');
});

test("serve hands turns to a worker, serves that worker's maps, and outlives a Redis restart", async () => {
  const box = sampleSandbox();
  const redis = await startRedis(box);
  const twilio = await standInTwilio(box);
  const { post, url } = await startServe(box);
  await post(HERE);
  box.env.RIDGETEXT_HOME = tempFolder();
  const worker = await startService(box, 'worker');
  const [{ MediaUrl }] = await twilio.untilMaps(1);
  expect((await fetch(MediaUrl.replace(PUBLIC_URL, url))).status).toBe(200);

  redis.child.kill('SIGKILL');
  await redis.done;
  expect(await (await fetch(`${url}/health`)).json()).toEqual({
    ok: false,
    store: 'redis',
    error: 'store-unavailable',
  });
  expect(await answerIn(post('sos'))).toEqual([200, expect.stringContaining('call 911 NOW')]);
  expect((await post('fires')).status).toBe(503);
  await startRedis(box, redis.port);
  await expect.poll(async () => (await fetch(`${url}/health`)).status, { timeout: 20_000 }).toBe(200);
  await expect.poll(() => answerIn(post('sos')), { timeout: 20_000 }).toEqual([200, undefined]);
  expect((await twilio.until(2))[1].Body).toContain('911');
  worker.child.kill('SIGTERM');
  expect((await worker.done).code).toBe(0);
});

test('while Redis hangs an emergency is answered in the response, and not again when it wakes', async () => {
  const box = sandbox();
  const redis = await startRedis(box);
  const twilio = await standInTwilio(box);
  const model = await serveModel(box, 'Hello');
  model.reader = ({ text }) => {
    // By now this text is in its mailbox, and the write that puts it first will hang.
    if (text.includes('chest')) redis.child.kill('SIGSTOP');
    return { ...READING, emergency: /chest|leg/.test(text) };
  };
  const { post } = await startServe(box);
  const start = performance.now();
  const emergency = [200, expect.stringContaining('call 911 NOW')];
  expect(await answerIn(post('he is clutching his chest'))).toEqual(emergency);
  expect(await Promise.all(['sos', 'my leg is broken'].map((text) => answerIn(post(text))))).toEqual([
    emergency,
    emergency,
  ]);
  // Redis's own timeout is 15 s.
  expect(performance.now() - start).toBeLessThan(10_000);
  expect(model.readings).toHaveLength(2);

  redis.child.kill('SIGCONT');
  await startService(box, 'worker');
  await post('thanks');
  await post('help');
  expect((await twilio.until(2)).map(({ Body }) => Body).sort()).toEqual([
    'Hello',
    expect.stringContaining('STOP to opt out'),
  ]);
});
