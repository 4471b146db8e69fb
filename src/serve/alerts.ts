// Texts the alerts of watches, by way of the same mailboxes as replies.
import { toNamedError } from '../errors.ts';
import { type Alert, confirm } from '../watch/alert.ts';
import { receiptOf } from '../watch/take-back.ts';
import { mediaUrlOf } from './answer.ts';
import { isFirstSight } from './mailbox.ts';
import type { Runner } from './runner.ts';
import type { Service } from './settings.ts';
import type { TurnPool } from './turn-pool.ts';

type Post = Pick<Runner, 'mailboxes' | 'wake'>;

/** A check whose sources are slow could otherwise start again for ever, on the same few watches. */
const MOST_SLICES = 100;

/** It never throws: whatever it did not get to, the next check finds. */
export async function textAlerts(service: Service, turns: TurnPool, post: Post): Promise<void> {
  try {
    for (let slice = 0; slice < MOST_SLICES; slice++) {
      const found = await turns.findAlerts();
      if ('failure' in found) return service.log('watch-check-failed', { code: found.failure });
      for (const alert of found.alerts) await queueAlert(service, post, alert);
      if (found.isDone) return;
    }
  } catch (error) {
    service.log('watch-check-failed', { code: toNamedError(error).code });
  }
}

/** Confirmed last. After a crash at any step the alert is found again, and its id keeps it from being queued twice. */
export async function queueAlert(service: Service, { mailboxes, wake }: Post, alert: Alert): Promise<void> {
  const { app, aliasOf, log } = service;
  const { id: sid, session: sender, ourNumber = '', watchId, parts, map, changes } = alert;
  // It may have been ended, or STOP sent, while the check ran.
  if (!(await app.store.read(sender)).watches?.some((watch) => watch.watchId === watchId)) return;
  const at = app.store.now();
  const reply = { parts, mediaUrl: map && mediaUrlOf(service, map), at };
  await mailboxes.update(sender, (mailbox) => {
    if (isFirstSight(mailbox, sid))
      mailbox.turns.push({ sid, to: ourNumber, text: '', receivedAt: at, alert: receiptOf(alert), reply });
  });
  await wake({ sender, lane: 'turns' });
  await confirm(app.store, alert);
  log('alerted', { sid, sender: aliasOf(sender), kinds: changes.map(({ kind }) => kind) });
}
