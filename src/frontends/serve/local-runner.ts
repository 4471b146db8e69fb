// One machine: the mailboxes on disk are the queue.
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { toNamedError } from '../../base/errors.ts';
import type { FileRecords } from '../../engine/store/file-records.ts';
import { textAlerts } from './alerts.ts';
import { answerAll } from './answer.ts';
import { LANES, mailboxesOf, parseMailbox } from './mailbox.ts';
import { type MailboxJob, RETRY_LANE_AFTER, type Runner } from './runner.ts';
import type { Service } from './settings.ts';
import { turnsInThreads } from './turns.ts';

export function localRunner(service: Service, signal: AbortSignal): Runner {
  const mailboxes = mailboxesOf(service.app);
  const records = mailboxes.records as FileRecords;
  const lastRuns = new Map<string, Promise<void>>();
  const turns = turnsInThreads(service, signal);
  const limitTurns = pLimit(service.turnsAtOnce);
  const workQueue = { mailboxes, wake, checkLater };

  async function run(job: MailboxJob): Promise<void> {
    const work = (): Promise<void> => answerAll(service, workQueue, turns, job, signal);
    while (!signal.aborted) {
      try {
        return await (job.lane === 'turns' ? limitTurns(work) : work());
      } catch (error) {
        if (!signal.aborted)
          service.log('will-retry', { sender: service.aliasOf(job.sender), code: toNamedError(error).code });
        await sleep(RETRY_LANE_AFTER, undefined, { signal }).catch(() => undefined);
      }
    }
  }

  async function wake(job: MailboxJob): Promise<void> {
    const key = `${job.lane} ${job.sender}`;
    const next: Promise<void> = (lastRuns.get(key) ?? Promise.resolve())
      .then(() => run(job))
      .finally(() => lastRuns.get(key) === next && lastRuns.delete(key));
    lastRuns.set(key, next);
  }

  async function checkAfter(ms: number, sender?: string): Promise<void> {
    await sleep(ms, undefined, { signal, ref: false }).catch(() => undefined);
    if (!signal.aborted) await textAlerts(service, turns, workQueue, sender);
  }

  async function checkLater(sender: string, afterMs: number): Promise<void> {
    void checkAfter(afterMs, sender);
  }

  async function keepWatch(): Promise<void> {
    while (!signal.aborted) await checkAfter(service.app.config.watchEveryMs);
  }
  let watching: Promise<void> | undefined;

  return {
    ...workQueue,
    async resume() {
      await records.sweep();
      for (const mailbox of (await records.all()).map(({ text }) => parseMailbox(text)))
        for (const lane of LANES) if (mailbox[lane].length > 0) await wake({ sender: mailbox.sender, lane });
      watching = keepWatch();
    },
    async close() {
      await Promise.all([...lastRuns.values(), watching, turns.close()]);
    },
  };
}
