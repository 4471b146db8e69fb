// Composes and sends the replies in one lane of a mailbox. The caller must not run two at once for the same lane.
import { setTimeout as sleep } from 'node:timers/promises';
import { toNamedError } from '../../base/errors.ts';
import { HOUR, MINUTE, SECOND } from '../../base/time.ts';
import { forgetText } from '../../wildfire/watch/lost-texts.ts';
import { handleLostText } from './alerts.ts';
import type { Unanswered } from './mailbox.ts';
import type { MailboxJob, WorkQueue } from './runner.ts';
import { mediaUrlOf, type Service } from './settings.ts';
import { statusUrlOf } from './statuses.ts';
import type { Turns } from './turns.ts';
import { send } from './twilio.ts';

type OutgoingReply = NonNullable<Unanswered['reply']>;

const RETRY_WAITS = [0.5, 1, 2, 4, 8].map((seconds) => seconds * SECOND);

/** A reply is dropped if unsent for this long, as what it says of fires would mislead. */
const REPLY_LIFETIME = HOUR;

/** A fixed reply never goes stale, so it gets the longest validity period that all of Twilio's docs allow. */
const FIXED_REPLY_LIFETIME = 4 * HOUR;

/**
 * Each step is saved before the next, so that any worker can carry on after a crash. Throws if it should be run again.
 */
export async function answerAll(
  service: Service,
  workQueue: WorkQueue,
  turns: Turns,
  job: MailboxJob,
  signal: AbortSignal,
): Promise<void> {
  const { sender, lane } = job;
  const { mailboxes } = workQueue;
  for (let [unanswered] = (await mailboxes.read(sender))[lane]; unanswered; ) {
    signal.throwIfAborted();
    const { sid, reply: ready } = unanswered;
    const reply = ready
      ? await sendNextPart(service, workQueue, job, unanswered, ready, signal)
      : await compose(service, turns, sender, unanswered, signal);
    const record = (): Promise<Unanswered> =>
      mailboxes.update(sender, (mailbox) => {
        const withReply = mailbox[lane].map((each) =>
          each.sid === sid ? { ...each, text: '', reader: undefined, reply } : each,
        );
        mailbox[lane] = withReply.filter((each) => each.reply?.parts.length !== 0);
        return mailbox[lane][0];
      });
    // After a send, only the write is retried: starting over would resend the part for as long as the disk was full.
    unanswered = await (ready ? retryUntilWritten(service, sender, record, signal) : record());
  }
}

async function retryUntilWritten<T>(
  { aliasOf, log }: Service,
  sender: string,
  write: () => Promise<T>,
  signal: AbortSignal,
): Promise<T> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await write();
    } catch (error) {
      if (attempt === 0) log('will-retry', { sender: aliasOf(sender), code: toNamedError(error).code });
      await sleep(RETRY_WAITS[Math.min(attempt, RETRY_WAITS.length - 1)], undefined, { signal });
    }
  }
}

async function compose(
  service: Service,
  turns: Turns,
  sender: string,
  { sid, to, text, receivedAt, reader }: Unanswered,
  signal: AbortSignal,
): Promise<OutgoingReply> {
  const { app, assistant, aliasOf, log } = service;
  const about = { sid, sender: aliasOf(sender) };
  const start = performance.now();
  const turn = await turns.run({ sender, text, sentAt: receivedAt, reader, ourNumber: to, textId: sid });
  if ('failure' in turn) {
    signal.throwIfAborted();
    const { failure: code } = turn;
    log('turn-failed', { ...about, code });
    // Otherwise a damaged session would fail every text of theirs for a week.
    if (code === 'store-damaged') await app.store.repair(sender, () => undefined);
    return {
      parts: [code === 'bad-message' ? assistant.wordsFor({}).help : assistant.apologies.fault],
      at: app.store.now(),
    };
  }
  const { parts, map, summary } = turn;
  log('answered', { ...about, ms: Math.round(performance.now() - start), ...summary });
  return { parts, mediaUrl: map && mediaUrlOf(service, map), at: app.store.now() };
}

/** Gives what is left to send. The map goes last and alone: carriers lose an MMS more often, and the answer must not go with it. */
async function sendNextPart(
  service: Service,
  workQueue: WorkQueue,
  { sender, lane }: MailboxJob,
  { sid, to }: Unanswered,
  reply: OutgoingReply,
  signal: AbortSignal,
): Promise<OutgoingReply> {
  const { app, aliasOf, log } = service;
  const {
    parts: [body, ...rest],
    mediaUrl,
    at,
  } = reply;
  const part = body ? 'text' : 'map';
  const about = { sid, sender: aliasOf(sender), part };
  const nothing = { parts: [], at };
  const holdsFor = lane === 'turns' ? at + REPLY_LIFETIME - app.store.now() : FIXED_REPLY_LIFETIME;
  if (holdsFor < 0) {
    log('given-up', about);
    if (body && lane === 'turns')
      await app.store.update(sender, (session) => forgetText(session, sid, app.store.now()));
    return nothing;
  }
  const message = {
    to: sender,
    from: to,
    body,
    mediaUrl: body ? undefined : mediaUrl,
    validSeconds: Math.round(Math.min(Math.max(holdsFor, MINUTE), FIXED_REPLY_LIFETIME) / SECOND),
    statusUrl: statusUrlOf(service, sid, part),
  };
  for (let attempt = 0; ; attempt++) {
    const { outcome, ...details } = await send(service, message);
    log(outcome === 'queued' ? 'queued' : `send-${outcome}`, { ...about, ...details });
    if (outcome === 'queued') return { ...reply, parts: rest.length === 0 && body && mediaUrl ? [''] : rest };
    if (outcome === 'opted-out' || (outcome === 'refused' && body))
      await handleLostText(service, workQueue, sender, sid, outcome === 'opted-out');
    if (outcome !== 'failed') return nothing;
    if (attempt === RETRY_WAITS.length) {
      if (body) throw new Error('Twilio is not taking messages.');
      // Give up on the map, as the sender's next reply is waiting behind it.
      log('given-up', about);
      return nothing;
    }
    await sleep(RETRY_WAITS[attempt], undefined, { signal });
    // A STOP meanwhile has emptied the lane.
    if (lane === 'turns' && (await app.store.read(sender)).memory.optedOut) return nothing;
  }
}
