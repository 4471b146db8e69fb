// Answers what one sender is owed. Whoever calls this sees that no two run at once for the same lane.
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { respond } from '../agent/respond.ts';
import { toNamedError } from '../errors.ts';
import { ENGLISH } from '../languages/en.ts';
import { HOUR, SECOND } from '../time.ts';
import type { Lane, Mailboxes, Unanswered } from './mailbox.ts';
import type { Service } from './settings.ts';
import { send } from './twilio.ts';

type Reply = NonNullable<Unanswered['reply']>;

export interface Job {
  sender: string;
  lane: Lane;
}

const RETRY_WAITS = [0.5, 1, 2, 4, 8].map((seconds) => seconds * SECOND);

/** Later than this, what a reply says of fires would mislead. */
const REPLY_HOLDS = HOUR;

const BROKEN = 'Could NOT check fires: this service had a fault. This is not an all-clear. In danger, use SOS or 911.';

/** Each step is recorded before the next, so that after a crash anyone can carry on. It throws if it should be run again. */
export async function answerAll(service: Service, mailboxes: Mailboxes, job: Job, signal: AbortSignal): Promise<void> {
  const { sender, lane } = job;
  for (let [unanswered] = (await mailboxes.read(sender))[lane]; unanswered; ) {
    signal.throwIfAborted();
    const { sid, reply: ready } = unanswered;
    const reply = ready
      ? await sendNextPart(service, job, unanswered, ready, signal)
      : await compose(service, sender, unanswered, signal);
    unanswered = await mailboxes.update(sender, (mailbox) => {
      const withReply = mailbox[lane].map((each) =>
        each.sid === sid ? { ...each, text: '', reader: undefined, reply } : each,
      );
      mailbox[lane] = withReply.filter((each) => each.reply?.parts.length !== 0);
      return mailbox[lane][0];
    });
  }
}

async function compose(
  { app, publicUrl, aliasOf, log }: Service,
  sender: string,
  { sid, text, receivedAt, reader }: Unanswered,
  signal: AbortSignal,
): Promise<Reply> {
  const about = { sid, sender: aliasOf(sender) };
  const start = performance.now();
  let mapUrl = '';
  try {
    const { parts, maps, status, responder, warnings, usage } = await respond(app, sender, text, {
      tools: 'sms',
      sentAt: receivedAt,
      reader,
      signal,
      onEvent(event) {
        if (event.type === 'tool-end') mapUrl = event.outcome.details.map?.mapUrl ?? mapUrl;
      },
    });
    const ms = Math.round(performance.now() - start);
    log('answered', { ...about, ms, status, responder, warnings: warnings.map(({ code }) => code), ...usage });
    const mediaUrl = maps[0] && (/^https?:/.test(mapUrl) ? mapUrl : `${publicUrl}/maps/${basename(maps[0])}`);
    return { parts, mediaUrl, at: app.store.now() };
  } catch (thrown) {
    signal.throwIfAborted();
    const { code } = toNamedError(thrown);
    log('turn-failed', { ...about, code });
    // Otherwise a damaged session would fail every text of theirs for a week.
    if (code === 'store-damaged') await app.store.repair(sender, () => undefined);
    return { parts: [code === 'bad-message' ? ENGLISH.help : BROKEN], at: app.store.now() };
  }
}

/** Gives what is left to send. */
async function sendNextPart(
  service: Service,
  { sender, lane }: Job,
  { sid, to }: Unanswered,
  reply: Reply,
  signal: AbortSignal,
): Promise<Reply> {
  const { app, aliasOf, log } = service;
  const {
    parts: [body, ...rest],
    mediaUrl,
    at,
  } = reply;
  const about = { sid, sender: aliasOf(sender) };
  if (lane === 'turns' && app.store.now() - at > REPLY_HOLDS) {
    log('given-up', about);
    return { parts: [], at };
  }
  for (let attempt = 0; ; attempt++) {
    const { outcome, errorCode } = await send(service, { to: sender, from: to, body, mediaUrl });
    log(outcome === 'sent' ? 'sent' : `send-${outcome}`, { ...about, errorCode });
    if (outcome === 'sent') return { parts: rest, at };
    if (outcome === 'opted-out')
      await app.store.update(sender, ({ memory }) => Object.assign(memory, { optedOut: true }));
    // The text stands without the map, which may be what was refused.
    if (outcome !== 'failed') return { parts: outcome === 'refused' && mediaUrl ? reply.parts : [], at };
    if (attempt === RETRY_WAITS.length) throw new Error('Twilio is not taking messages.');
    await sleep(RETRY_WAITS[attempt], undefined, { signal });
    // A STOP meanwhile has emptied the lane.
    if (lane === 'turns' && (await app.store.read(sender)).memory.optedOut) return { parts: [], at };
  }
}
