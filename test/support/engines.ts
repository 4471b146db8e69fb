// Real Redis and S3 servers, on loopback, for one test each.
import { AwsClient } from 'aws4fetch';
import { expect } from 'vitest';
import { freePort, startServer } from './programs.ts';
import { tempFolder } from './sandbox.ts';

export const REDIS_PASSWORD = 'redis-secret-51';

export async function startRedis(box, port) {
  const chosen = port ?? (await freePort());
  const options = { port: chosen, bind: '127.0.0.1', save: '', dir: tempFolder(), requirepass: REDIS_PASSWORD };
  const args = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
  box.env.RIDGETEXT_STORE = `redis://:${REDIS_PASSWORD}@127.0.0.1:${chosen}`;
  return { ...(await startServer('redis-server', args, chosen)), port: chosen };
}

export async function startS3(box) {
  const credentials = { accessKey: 'test-access', secretKey: 's3-secret-77' };
  const config = box.write('s3.json', {
    identities: [{ name: 'test', credentials: [credentials], actions: ['Admin', 'Read', 'Write'] }],
  });
  const options = {
    dir: tempFolder(),
    ip: '127.0.0.1',
    'ip.bind': '127.0.0.1',
    's3.config': config,
    'master.telemetry': false,
    's3.port.iceberg': 0,
    'volume.minFreeSpace': 0,
    'master.volumeSizeLimitMB': 16,
  };
  for (const part of ['master', 'volume', 'filer', 's3'])
    for (const port of ['port', 'port.grpc']) options[`${part}.${port}`] = await freePort();
  const args = ['server', '-s3', ...Object.entries(options).map(([name, value]) => `-${name}=${value}`)];
  const server = await startServer('weed', args, options['s3.port']);

  const url = `http://127.0.0.1:${options['s3.port']}`;
  const client = new AwsClient({
    accessKeyId: credentials.accessKey,
    secretAccessKey: credentials.secretKey,
    service: 's3',
    region: 'us-east-1',
  });
  await expect
    .poll(async () => (await client.fetch(`${url}/maps`, { method: 'PUT' })).status, { timeout: 40_000 })
    .toBe(200);
  // A new master adds no volumes for 15 s, and an upload would wait as long. This waits instead.
  const growth = await fetch(`http://127.0.0.1:${options['master.port']}/vol/grow?collection=maps&count=2`);
  expect(await growth.json()).toEqual({ count: 2 });
  Object.assign(box.env, {
    RIDGETEXT_STORAGE: 's3://maps/trail maps',
    AWS_ENDPOINT_URL: url,
    AWS_ACCESS_KEY_ID: credentials.accessKey,
    AWS_SECRET_ACCESS_KEY: credentials.secretKey,
  });
  return { ...server, url };
}
