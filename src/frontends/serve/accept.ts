// Files an incoming text in its sender's mailbox, before the webhook answers Twilio.

import { toNamedError } from '../../base/errors.ts';
import { HOUR } from '../../base/time.ts';
import type { Session } from '../../engine/store/session.ts';
import { type Arrival, arrive } from '../../engine/turn/arrival.ts';
import { type FixedReply, fixedReply } from '../../engine/turn/fixed.ts';
import type { Readings } from '../../engine/turn/reader.ts';
import { askReader, emergencyOf } from '../../engine/turn/reader.ts';
import { respondFixed } from '../../engine/turn/respond.ts';
import { noteLost } from '../../wildfire/watch/lost-texts.ts';
import { keepTrying } from './keep-trying.ts';
import { LANES, type Lane, type Mailbox, markSeen, type Unanswered } from './mailbox.ts';
import type { WorkQueue } from './runner.ts';
import type { Service } from './settings.ts';
import { twilioConfirmsStop } from './twilio.ts';

export type Acceptance = 'turn' | 'fixed' | 'repeated' | 'opted-out' | 'rate-limited' | 'reaction';

/** One incoming text. The last three fields are shared with `Reception`, which answers if the store fails partway. */
export interface Intake {
  sender: string;
  unanswered: Unanswered;
  /** Twilio's OptOutType, set when Twilio acted on the text itself. An account can add keywords of its own. */
  optOutType: string | null;
  session?: Session;
  reading?: Promise<Readings>;
  /** Set once the text was answered in the webhook's response, so that no other reply is due. */
  isAnswered?: boolean;
}

interface Accepted {
  verdict: Acceptance;
  lanes: Lane[];
}

interface Filing {
  unanswered: Unanswered;
  now: number;
  textsPerHour: number;
  wasOptedOut: boolean;
  /** The reply to someone who is over `textsPerHour`. */
  tooMany: string;
}

/** Gives the lanes that now have work. The text is queued before the small model reads it, as reading takes time. */
export async function accept(service: Service, workQueue: WorkQueue, intake: Intake): Promise<Accepted> {
  const { app, textsPerHour } = service;
  const { sender, unanswered, optOutType } = intake;
  const { mailboxes } = workQueue;
  const before = await mailboxes.read(sender);
  // Twilio may deliver a text twice, and a repeated STOP must not undo a START sent in between.
  if (before.seen.includes(unanswered.sid)) return outcome('repeated', before);
  const arrival = await arrive(app, sender, unanswered.text, { tools: 'sms' });
  intake.session = arrival.session;
  const now = app.store.now();
  const fixed = fixedReplyTo(arrival, optOutType);
  const wasOptedOut = !!arrival.session.memory.optedOut;
  const filing = { unanswered, now, textsPerHour, wasOptedOut, tooMany: arrival.assistant.apologies.tooMany };
  const kind = fixed?.kind ?? (wasOptedOut ? 'opted-out' : undefined);
  const said = fixed && (await respondFixed(arrival, fixed)).parts;
  const isConfirmed = kind === 'stop' && (optOutType === 'STOP' || twilioConfirmsStop(unanswered.text));
  const parts = isConfirmed ? undefined : said;
  const filed = await mailboxes.update(sender, (mailbox) =>
    outcome(intake.isAnswered ? 'repeated' : fileText(mailbox, filing, kind, parts), mailbox),
  );
  if (fixed || filed.verdict === 'repeated') return filed;

  // The text is read even over the rate limit, or after STOP, as it may be an emergency.
  const waiting = before.turns.findLast(({ text }) => text);
  intake.reading ??= askReader(arrival, waiting && { text: waiting.text });
  const { reader, late } = await intake.reading;
  late
    ?.then(async (result) => {
      const urgent = !emergencyOf(arrival, reader) && emergencyOf(arrival, result);
      if (!urgent) return;
      const { parts } = await respondFixed(arrival, urgent, result);
      // Twilio has had its answer by now, and will not deliver the text again.
      await keepTrying(() => mailboxes.update(sender, (mailbox) => replaceWithEmergency(mailbox, filing, parts)));
      await keepTrying(() => workQueue.wake({ sender, lane: 'fixed' }));
      // The emergency text replaces the usual reply, whose warnings may already be recorded as sent.
      await keepTrying(() => noteLost(app.store, sender, unanswered.sid));
    })
    .catch((error) => service.log('request-failed', { code: toNamedError(error).code }));
  const emergency = emergencyOf(arrival, reader);
  const urgent = emergency && (await respondFixed(arrival, emergency, reader)).parts;
  return mailboxes.update(sender, (mailbox) => {
    if (intake.isAnswered) return outcome('repeated', mailbox);
    if (urgent) replaceWithEmergency(mailbox, filing, urgent);
    else
      mailbox.turns = mailbox.turns.map((each) =>
        each.sid === unanswered.sid && !each.reply ? { ...each, reader } : each,
      );
    return outcome(urgent ? 'fixed' : filed.verdict, mailbox);
  });
}

/**
 * Removes a text that was answered in the webhook's response, in case a failing store saved it after all. Its id is
 * forgotten too, as Twilio repeats a text only if it missed that response.
 */
export function withdraw(mailbox: Mailbox, { sid, receivedAt }: Unanswered): void {
  mailbox.seen = mailbox.seen.filter((each) => each !== sid);
  const isThisTry = (each: Unanswered): boolean =>
    [sid, `${sid}!`].includes(each.sid) && each.receivedAt === receivedAt;
  for (const lane of LANES) mailbox[lane] = mailbox[lane].filter((each) => !isThisTry(each));
}

/** Where Twilio has stopped or started a number, we must agree with it, whatever the word was. */
function fixedReplyTo(arrival: Arrival, optOutType: string | null): FixedReply | undefined {
  const changes = optOutType === (arrival.session.memory.optedOut ? 'START' : 'STOP');
  return fixedReply(changes ? { ...arrival, text: optOutType } : arrival);
}

function outcome(verdict: Acceptance, mailbox: Mailbox): Accepted {
  return { verdict, lanes: LANES.filter((lane) => mailbox[lane].length > 0) };
}

function fileText(mailbox: Mailbox, filing: Filing, kind?: FixedReply['kind'], parts?: string[]): Acceptance {
  const { unanswered, now, textsPerHour, wasOptedOut } = filing;
  if (!markSeen(mailbox, unanswered.sid)) return 'repeated';
  if (kind === 'reaction') return 'reaction';
  if (kind === 'stop' || kind === 'opted-out') {
    mailbox.turns = [];
    if (parts?.length) mailbox.fixed.push(withReply(filing, parts));
    return 'opted-out';
  }
  mailbox.takenAt = mailbox.takenAt.filter((at) => now - at < HOUR);
  // Like a STOP, the START that undoes it is always confirmed.
  if (kind !== 'emergency' && !(kind === 'start' && wasOptedOut)) {
    if (mailbox.takenAt.length >= textsPerHour) return turnAway(mailbox, filing);
    mailbox.takenAt.push(now);
  }
  if (parts) mailbox.fixed.push(withReply(filing, parts));
  else mailbox.turns.push(unanswered);
  return parts ? 'fixed' : 'turn';
}

/** A sender over the limit is told so, once an hour: silence could pass for "nothing to report". */
function turnAway(mailbox: Mailbox, filing: Filing): Acceptance {
  if (filing.now - (mailbox.warnedAt ?? -Infinity) >= HOUR) {
    mailbox.warnedAt = filing.now;
    mailbox.fixed.push(withReply(filing, [filing.tooMany]));
  }
  return 'rate-limited';
}

/** Queues the emergency reply in place of any other reply to this text. */
function replaceWithEmergency(mailbox: Mailbox, filing: Filing, parts: string[]): void {
  const { sid } = filing.unanswered;
  // A write that seemed to fail may have landed.
  if (mailbox.fixed.some((each) => each.sid === `${sid}!`)) return;
  if (mailbox.fixed.some((each) => each.sid === sid)) mailbox.warnedAt = undefined;
  for (const lane of LANES) mailbox[lane] = mailbox[lane].filter((each) => each.sid !== sid);
  // With a new id, or a worker that is sending the replaced reply would record this one as sent.
  mailbox.fixed.push({ ...withReply(filing, parts), sid: `${sid}!` });
}

function withReply({ unanswered, now }: Filing, parts: string[]): Unanswered {
  return { ...unanswered, text: '', reply: { parts, at: now } };
}
