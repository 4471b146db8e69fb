import type * as KeyvRedis from '@keyv/redis';
import { Keyv } from 'keyv';
import pLimit from 'p-limit';
import { errnoOf, SystemError } from '../../base/errors.ts';
import { requireUnbundled } from '../../base/package.ts';
import { checkPeers } from '../../base/peers.ts';
import { type Clock, HOUR, SECOND } from '../../base/time.ts';
import type { Backend, Records, Tidy } from './backend.ts';
import { type CacheEntry, trimCache } from './cache-size.ts';
import { cacheKey, folderOf } from './keys.ts';

const PREFIX = 'ridgetext';
const SWEPT_AT_ONCE = 64;

/** Arguments: the version that was read, the new text, its expiry by our clock, and its time to live or 0. */
const SWAP = `
if (redis.call('HGET', KEYS[1], 'version') or '0') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'version', ARGV[1] + 1, 'text', ARGV[2], 'keepUntil', ARGV[3])
if ARGV[4] == '0' then redis.call('PERSIST', KEYS[1]) else redis.call('PEXPIRE', KEYS[1], ARGV[4]) end
return 1`;

const EXTEND = `
if redis.call('PTTL', KEYS[1]) >= tonumber(ARGV[1]) then return 1 end
return redis.call('PEXPIRE', KEYS[1], ARGV[1])`;

export function openRedisBackend(
  url: string,
  now: Clock,
  { timeoutMs, cacheBytes, tidy }: { timeoutMs: number; cacheBytes: number; tidy?: Tidy },
): Backend {
  checkPeers('A Redis store', '@keyv/redis');
  const { default: Adapter, createClient } = requireUnbundled('@keyv/redis') as typeof KeyvRedis;
  // A command must fail, not wait, when Redis is down. The next one connects again.
  const client = createClient({ url, socket: { reconnectStrategy: false, connectTimeout: timeoutMs } });
  client.on('error', () => undefined);
  const adapter = new Adapter<Buffer>(client as KeyvRedis.RedisClientType, { throwOnErrors: true });
  const blobs = new Keyv<Buffer>({
    store: adapter,
    namespace: PREFIX,
    useKeyPrefix: false,
    throwOnErrors: true,
    // The adapter holds text. Expiry is left to Redis, where `extend` can change it.
    serialize: ({ value }) => (value as Buffer).toString('base64'),
    deserialize: <Value>(text: string) => ({ value: Buffer.from(text, 'base64') as Value }),
  });
  blobs.on('error', () => undefined);

  let connecting: Promise<unknown> | undefined;
  async function ask<T>(command: () => Promise<T>): Promise<T> {
    if (!client.isOpen) connecting = client.connect();
    // Dropping the connection is what fails a command that a frozen server never answers.
    const timer = setTimeout(() => client.isOpen && client.destroy(), timeoutMs);
    try {
      await connecting;
      return await command();
    } catch (error) {
      throw unavailable(url, error);
    } finally {
      clearTimeout(timer);
    }
  }
  const run = (script: string, key: string, ...args: unknown[]): Promise<unknown> =>
    ask(() => client.eval(script, { keys: [key], arguments: args.map(String) }));
  const recordKey = (key: string): string => `${PREFIX}:record:${key}`;
  const blobKey = (key: string): string => adapter.createKeyPrefix(key, PREFIX);

  async function scan(pattern: string, inRedis: (key: string) => string): Promise<string[]> {
    const keys = new Set<string>();
    let cursor = '0';
    do {
      const page = await ask(() => client.scan(cursor, { MATCH: inRedis(pattern), COUNT: 5000 }));
      for (const key of page.keys) keys.add(key.slice(inRedis('').length));
      cursor = page.cursor;
    } while (cursor !== '0');
    return [...keys];
  }

  async function cacheEntries(): Promise<CacheEntry[]> {
    const describe = async (key: string): Promise<CacheEntry> => {
      const [bytes, idleSeconds, left] = await ask(() =>
        Promise.all([client.memoryUsage(key), client.objectIdleTime(key), client.pTTL(key)]),
      );
      const idle = Math.max(1, (idleSeconds ?? 0) * SECOND);
      return { bytes: bytes ?? 0, worn: idle / (idle + Math.max(0, left)), remove: () => ask(() => client.del(key)) };
    };
    return Promise.all((await scan(cacheKey('*'), blobKey)).map(blobKey).map(describe));
  }

  const read: Records['read'] = async (key) => {
    const { version = 0, text, keepUntil } = await ask(() => client.hGetAll(recordKey(key)));
    const until = Number(keepUntil);
    return {
      version: Number(version),
      ...(until > now() && { text, keepUntil: until < Infinity ? until : undefined }),
    };
  };

  const swap: Records['swap'] = async (key, version, text, keepUntil) => {
    const ttl = keepUntil === null ? 0 : Math.max(1, Math.ceil(keepUntil - now()));
    return (await run(SWAP, recordKey(key), version, text, keepUntil ?? Infinity, ttl)) === 1;
  };

  let sweptHour: number | undefined;
  /** Redis expires whole keys by itself. This removes expired entries inside live records, on one machine an hour. */
  async function sweep(): Promise<void> {
    const hour = Math.floor(now() / HOUR);
    if (hour === sweptHour) return;
    sweptHour = hour;
    if (!(await ask(() => client.set(`${PREFIX}:swept:${hour}`, '', { NX: true, PX: HOUR })))) return;
    await pLimit(SWEPT_AT_ONCE).map(await scan('*', recordKey), async (key) => {
      const { version, text = '', keepUntil } = await ask(() => client.hGetAll(recordKey(key)));
      const tidied = await tidy?.({ key, text });
      if (tidied) await swap(key, Number(version), tidied, Number(keepUntil) < Infinity ? Number(keepUntil) : null);
    });
  }

  return {
    blobs: {
      get: (key) => ask(() => blobs.get(key)),
      set: (key, bytes, ttl) => ask(() => blobs.set(key, bytes, Math.ceil(ttl))),
      delete: (key) => ask(() => blobs.delete(key)),
    },
    records: {
      read,
      swap,
      async all() {
        const keys = await scan('*', recordKey);
        const records = await Promise.all(keys.map(read));
        return records.flatMap(({ text }, at) => (text === undefined ? [] : { key: keys[at], text }));
      },
      async delete(key) {
        await ask(() => client.del(recordKey(key)));
      },
    },
    extend: async (key, ttl) => (await run(EXTEND, blobKey(key), Math.ceil(ttl))) === 1,
    ownedKeys: (sessionId) => scan(sessionId === undefined ? 'own-*' : `${folderOf(sessionId)}/*`, blobKey),
    timeLeft: async (key) => Math.max(0, await ask(() => client.pTTL(blobKey(key)))),
    trimCache: (written, most = cacheBytes) => trimCache(most, written, cacheEntries),
    sweep,
    close: () => adapter.disconnect(true),
  };
}

/** The URL may hold a password, so only its host is named. */
export function unavailable(url: string, cause: unknown): SystemError {
  const reason = errnoOf(cause) ?? /^[A-Z]{3,}\b/.exec((cause as Error).message)?.[0] ?? 'no answer';
  return new SystemError('store-unavailable', `Redis at ${new URL(url).host} cannot be used (${reason}).`, {
    hint: 'Check that it is running and has room, and check RIDGETEXT_STORE.',
  });
}
