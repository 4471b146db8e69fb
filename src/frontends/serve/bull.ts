// Many machines: the mailboxes are in Redis, and BullMQ tells the workers which have work in them.
import type * as BullMq from 'bullmq';
import type * as IoRedis from 'ioredis';
import { errnoOf, toNamedError } from '../../base/errors.ts';
import { requireUnbundled } from '../../base/package.ts';
import { checkPeers } from '../../base/peers.ts';
import { SECOND } from '../../base/time.ts';
import { unavailable } from '../../engine/store/redis-backend.ts';
import { textAlerts } from './alerts.ts';
import { answerAll } from './answer.ts';
import { LANES, type Lane, mailboxesOf } from './mailbox.ts';
import { type MailboxJob, RETRY_LANE_AFTER, type Runner } from './runner.ts';
import type { Service } from './settings.ts';
import { turnsInThreads } from './turns.ts';

const PREFIX = 'ridgetext:bull';
const WATCHES = 'watches';
const RETRIES = 'watch-retries';

/** How long a dead worker's senders wait. If a worker freezes for longer, a text may be answered twice. */
const LOCK_MS = 15 * SECOND;
const FIXED_REPLIES_AT_ONCE = 50;

function connect({ app, log }: Service, url: string, options: IoRedis.RedisOptions) {
  checkPeers('Serving with Redis', 'bullmq', 'ioredis');
  const { Redis } = requireUnbundled('ioredis') as typeof IoRedis;
  const connection = new Redis(url, options);
  connection.on('error', (error) => log('queue-error', { code: errnoOf(error) }));
  return {
    bull: requireUnbundled('bullmq') as typeof BullMq,
    shared: { connection, prefix: PREFIX },
    mailboxes: mailboxesOf(app),
  };
}

export function bullRunner(service: Service, url: string): Runner {
  const { bull, shared, mailboxes } = connect(service, url, { maxRetriesPerRequest: 1, commandTimeout: 5 * SECOND });
  const queueOf = (lane: Lane): BullMq.Queue<MailboxJob> =>
    new bull.Queue<MailboxJob>(lane, shared).on('error', () => undefined);
  const queues = { turns: queueOf('turns'), fixed: queueOf('fixed') };
  const retries = new bull.Queue<{ sender: string }>(RETRIES, shared).on('error', () => undefined);
  return {
    mailboxes,
    async wake(job) {
      const options = {
        // At most one job runs for a sender, with at most one more behind it. That is what keeps their turns in order.
        deduplication: { id: service.aliasOf(job.sender), keepLastIfActive: true },
        attempts: 1000,
        backoff: { type: 'fixed', delay: RETRY_LANE_AFTER },
        removeOnComplete: true,
        removeOnFail: true,
      };
      await queues[job.lane].add('answer', job, options).catch((error) => Promise.reject(unavailable(url, error)));
    },
    async checkLater(sender, delay) {
      const options = { delay, removeOnComplete: true, removeOnFail: true };
      await retries.add('check', { sender }, options).catch((error) => Promise.reject(unavailable(url, error)));
    },
    close: async () => shared.connection.disconnect(),
  };
}

/** Gives a function that stops the worker. Turns that the signal cuts short stay in their mailboxes. */
export async function startWorker(service: Service, url: string, signal: AbortSignal): Promise<() => Promise<void>> {
  const { bull, shared } = connect(service, url, { maxRetriesPerRequest: null });
  const turns = turnsInThreads(service, signal);
  async function work(job: BullMq.Job<MailboxJob>, token?: string): Promise<void> {
    try {
      await answerAll(service, workQueue, turns, job.data, signal);
    } catch (error) {
      if (signal.aborted) {
        await job.moveToDelayed(Date.now(), token);
        throw new bull.DelayedError();
      }
      const { code } = toNamedError(error);
      service.log('will-retry', { sender: service.aliasOf(job.data.sender), code });
      throw new Error(code);
    }
  }
  const locking = { ...shared, lockDuration: LOCK_MS, stalledInterval: LOCK_MS / 3, maxStalledCount: 1000 };
  const workQueue = bullRunner(service, url);
  const workers = [
    ...LANES.map((lane) => {
      const concurrency = lane === 'turns' ? service.turnsAtOnce : FIXED_REPLIES_AT_ONCE;
      return new bull.Worker<MailboxJob>(lane, work, { ...locking, concurrency });
    }),
    new bull.Worker(WATCHES, () => textAlerts(service, turns, workQueue), locking),
    new bull.Worker<{ sender: string }>(RETRIES, ({ data }) => textAlerts(service, turns, workQueue, data.sender), {
      ...locking,
      concurrency: service.turnsAtOnce,
    }),
  ].map((worker) => worker.on('error', () => undefined));
  // Every worker asks for the same schedule, and one of them takes each check.
  const schedule = new bull.Queue(WATCHES, shared).on('error', () => undefined);
  const keepSchedule = async (): Promise<void> => {
    await schedule.setGlobalConcurrency(1);
    const opts = { removeOnComplete: true, removeOnFail: true };
    await schedule.upsertJobScheduler('check', { every: service.app.config.watchEveryMs }, { opts });
  };
  // The schedule is set again on each reconnection, as a Redis that restarts empty has lost it.
  shared.connection.on('ready', () => keepSchedule().catch(() => undefined));
  const closed = new Promise((resolve) =>
    signal.addEventListener('abort', () => resolve(Promise.all(workers.map((worker) => worker.close())))),
  );
  await Promise.all(workers.map((worker) => worker.waitUntilReady()));
  await keepSchedule();
  return async () => {
    await Promise.all([closed, turns.close()]);
    await workQueue.close();
    shared.connection.disconnect();
  };
}
