// Every proxy here is on loopback, and answers for the service itself or passes on only to loopback.
import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { send } from '../support/chat.ts';
import { afterTest } from '../support/cleanup.ts';
import { ALDER, collection, HERE } from '../support/geo.ts';
import { liveSandbox } from '../support/live.ts';
import { serveModel } from '../support/model.ts';
import { freePort } from '../support/programs.ts';
import { sampleSandbox } from '../support/sandbox.ts';
import { Reply, serve } from '../support/server.ts';
import { standInTwilio, startServe } from '../support/twilio.ts';

async function startProxy() {
  const proxy = await serve(async ({ url, headers, body }) => {
    expect(url.hostname).toBe('127.0.0.1');
    const init = body ? { method: 'POST', body, headers: { authorization: headers.authorization } } : {};
    const response = await fetch(url, init);
    return new Reply(response.status, await response.text(), {
      'content-type': response.headers.get('content-type') ?? '',
    });
  });
  return { ...proxy, origins: () => new Set(proxy.requests.map(({ url }) => url.origin)) };
}

test.each(['HTTP_PROXY', 'http_proxy'])(
  '%s carries feeds, tiles and the model, but not what NO_PROXY names',
  async (name) => {
    const box = await liveSandbox({ perimeters: collection(ALDER) });
    const [proxy, tiles] = [await startProxy(), await serve(() => new Reply(404))];
    await serveModel(box, '{usage}');
    Object.assign(box.env, {
      [name]: proxy.url.replace('http://', 'me:pass-91@'),
      NO_PROXY: new URL(box.firms.url).host,
    });
    await box.run('render', '--near', HERE, '--fires', '--hotspots', '--base', `${tiles.url}/{z}/{x}/{y}.png`);
    expect((await send(box, 'hello')).responder).toBe('model');
    expect([...proxy.origins()]).toEqual(
      expect.arrayContaining([box.wfigs.url, tiles.url, box.env.ANTHROPIC_BASE_URL]),
    );
    expect([proxy.origins().has(box.firms.url), box.firms.requests.length > 0]).toEqual([false, true]);
    expect(proxy.requests[0].headers['proxy-authorization']).toBe(`Basic ${btoa('me:pass-91')}`);
  },
);

test('and Twilio', async () => {
  const box = sampleSandbox();
  const [proxy, twilio] = [await startProxy(), await standInTwilio(box)];
  box.env.HTTP_PROXY = proxy.url;
  await (await startServe(box)).post('HELP');
  await twilio.until(1);
  expect([...proxy.origins()]).toEqual([box.env.RIDGETEXT_URL_TWILIO]);
});

test('HTTPS_PROXY is asked for a tunnel, and its refusal is told without its password', async () => {
  const asked = [];
  const proxy = createServer().on(
    'connect',
    ({ url }, socket) => asked.push(url) && socket.end('HTTP/1.1 407 No\r\n\r\n'),
  );
  await new Promise((resolve) => proxy.listen(0, '127.0.0.1', resolve));
  afterTest(() => proxy.close());
  const box = await liveSandbox();
  const target = `127.0.0.1:${await freePort()}`;
  Object.assign(box.env, {
    HTTPS_PROXY: `http://me:pass-91@127.0.0.1:${proxy.address().port}`,
    RIDGETEXT_URL_WFIGS: `https://${target}`,
  });
  const { stdout, stderr } = await box.run('report', '--near', HERE);
  expect([asked[0], stdout + stderr]).toEqual([target, expect.stringMatching(/HTTP 407.*proxy/)]);
  expect(stdout + stderr).not.toContain('pass-91');
});

test('offline, a proxy is asked for nothing beyond loopback', async () => {
  const proxy = await startProxy();
  const box = sampleSandbox({ RIDGETEXT_DATA: '', HTTP_PROXY: proxy.url, HTTPS_PROXY: proxy.url });
  expect((await box.run('report', '--near', HERE)).code).toBe(3);
  expect(proxy.requests).toEqual([]);
});
