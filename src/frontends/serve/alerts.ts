// Texts the alerts of watches, by way of the same mailboxes as replies, and tries again after one is lost.
import { toNamedError } from '../../base/errors.ts';
import { SECOND } from '../../base/time.ts';
import type { Alert } from '../../wildfire/watch/alerts/alert.ts';
import { noteLost } from '../../wildfire/watch/lost-texts.ts';
import { markSeen } from './mailbox.ts';
import type { WorkQueue } from './runner.ts';
import { mediaUrlOf, type Service } from './settings.ts';
import type { Turns } from './turns.ts';

/** Added to the wait before a retry: Twilio may refuse an alert before the check that found it has recorded it. */
const RETRY_MARGIN = 3 * SECOND;

/** Checks one sender's watches, or everyone's. It never throws: the next check finds whatever this one missed. */
export async function textAlerts(service: Service, turns: Turns, workQueue: WorkQueue, sender?: string): Promise<void> {
  const log = (code: string, session?: string): void =>
    service.log('watch-check-failed', { code, sender: session && service.aliasOf(session) });
  const failed = await turns.checkWatches(sender, async (event) => {
    if (!('alert' in event)) return log(event.failure, event.session);
    try {
      return await queueAlert(service, workQueue, event.alert);
    } catch (error) {
      log(toNamedError(error).code, event.alert.session);
      return false;
    }
  });
  if (failed) log(failed.failure);
}

/** An alert is confirmed only once it is queued. After a crash it is found again, and its id prevents a duplicate. */
async function queueAlert(service: Service, { mailboxes, wake }: WorkQueue, alert: Alert): Promise<boolean> {
  const { app, aliasOf, log } = service;
  const { id: sid, session: sender, ourNumber = '', watchId, parts, maps, mapUrl: url, changes } = alert;
  // The watch may have been ended, or STOP sent, while the alert's map was drawn.
  if (!(await app.store.read(sender)).watches?.some((watch) => watch.watchId === watchId)) return false;
  const at = app.store.now();
  const reply = { parts, mediaUrl: url && mediaUrlOf(service, { path: maps[0], url }), at };
  await mailboxes.update(sender, (mailbox) => {
    if (markSeen(mailbox, sid)) mailbox.turns.push({ sid, to: ourNumber, text: '', receivedAt: at, reply });
  });
  await wake({ sender, lane: 'turns' });
  log('alerted', { sid, sender: aliasOf(sender), kinds: changes.map(({ kind }) => kind) });
  return true;
}

/** For a text that Twilio refused, or could not deliver. Someone who has opted out is never tried again. */
export async function handleLostText(
  { app: { store } }: Service,
  workQueue: WorkQueue,
  sender: string,
  sid: string,
  hasOptedOut: boolean,
): Promise<void> {
  if (hasOptedOut) return void (await store.update(sender, ({ memory }) => Object.assign(memory, { optedOut: true })));
  const pause = await noteLost(store, sender, sid);
  if (pause !== undefined) await workQueue.checkLater(sender, pause + RETRY_MARGIN);
}
