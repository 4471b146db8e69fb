// Texts the alerts of watches, by way of the same mailboxes as replies, and tries again after one is lost.
import { toNamedError } from '../../base/errors.ts';
import { SECOND } from '../../base/time.ts';
import type { Alert } from '../../wildfire/watch/alerts/alert.ts';
import { noteLost } from '../../wildfire/watch/lost-texts.ts';
import { isFirstSight } from './mailbox.ts';
import type { Post } from './runner.ts';
import { mediaUrlOf, type Service } from './settings.ts';
import type { Turns } from './turns.ts';

/** A text may be refused before the check that found it has recorded it. */
const SETTLING = 3 * SECOND;

/** One sender's, or everyone's. It never throws: whatever it did not get to, the next check finds. */
export async function textAlerts(service: Service, turns: Turns, post: Post, sender?: string): Promise<void> {
  const log = (code: string, session?: string): void =>
    service.log('watch-check-failed', { code, sender: session && service.aliasOf(session) });
  const failed = await turns.checkWatches(sender, async (event) => {
    if (!('alert' in event)) return log(event.failure, event.session);
    try {
      return await queueAlert(service, post, event.alert);
    } catch (error) {
      log(toNamedError(error).code, event.alert.session);
      return false;
    }
  });
  if (failed) log(failed.failure);
}

/** It is confirmed only after this. After a crash it is found again, and its id keeps it from being queued twice. */
async function queueAlert(service: Service, { mailboxes, wake }: Post, alert: Alert): Promise<boolean> {
  const { app, aliasOf, log } = service;
  const { id: sid, session: sender, ourNumber = '', watchId, parts, maps, mapUrl: url, changes } = alert;
  // It may have been ended, or STOP sent, while its map was drawn.
  if (!(await app.store.read(sender)).watches?.some((watch) => watch.watchId === watchId)) return false;
  const at = app.store.now();
  const reply = { parts, mediaUrl: url && mediaUrlOf(service, { path: maps[0], url }), at };
  await mailboxes.update(sender, (mailbox) => {
    if (isFirstSight(mailbox, sid)) mailbox.turns.push({ sid, to: ourNumber, text: '', receivedAt: at, reply });
  });
  await wake({ sender, lane: 'turns' });
  log('alerted', { sid, sender: aliasOf(sender), kinds: changes.map(({ kind }) => kind) });
  return true;
}

/** For a text that Twilio refused, or could not deliver. Someone who has opted out is never tried again. */
export async function afterLoss(
  { app: { store } }: Service,
  post: Post,
  sender: string,
  sid: string,
  hasOptedOut: boolean,
): Promise<void> {
  if (hasOptedOut) return void (await store.update(sender, ({ memory }) => Object.assign(memory, { optedOut: true })));
  const pause = await noteLost(store, sender, sid);
  if (pause !== undefined) await post.checkLater(sender, pause + SETTLING);
}
