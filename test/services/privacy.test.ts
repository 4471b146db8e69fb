import { Redis } from 'ioredis';
import { afterTest } from '../support/cleanup.ts';
import { startRedis } from '../support/engines.ts';
import { allFiles, privacySuite, unzipped } from '../support/privacy-suite.ts';
import { sampleSandbox } from '../support/sandbox.ts';

privacySuite(async () => {
  const box = sampleSandbox();
  await startRedis(box);
  const redis = new Redis(box.env.RIDGETEXT_STORE);
  redis.on('error', () => undefined);
  afterTest(() => redis.disconnect());
  const started = Date.parse('2026-08-14T21:00:00Z');
  const READERS = {
    string: async (key) => unzipped(Buffer.from((await redis.get(key)) ?? '', 'base64')),
    hash: (key) => redis.hgetall(key),
    stream: (key) => redis.xrange(key, '-', '+'),
  };
  /** Redis keeps its own time, so a key that it would have expired by the sandbox's clock counts as gone. */
  async function contentOf(key) {
    const [left, type] = [await redis.pttl(key), await redis.type(key)];
    const isGone = left >= 0 && left < Date.parse(box.env.RIDGETEXT_NOW) - started;
    return isGone ? '' : key + JSON.stringify(await READERS[type]?.(key));
  }
  const everything = async () =>
    (await Promise.all((await redis.keys('*')).map(contentOf))).join() + allFiles(box.home);
  return { box, everything, startWorker: true };
});
