// What is done with a text before Twilio is told that we have it.

import { arrive } from '../agent/arrival.ts';
import { type FixedReply, fixedReply } from '../agent/fixed.ts';
import { askSmallModel, emergencyOf, respondFixed } from '../agent/respond.ts';
import { HOUR } from '../time.ts';
import { LANES, type Lane, type Mailbox, type Mailboxes, type Unanswered } from './mailbox.ts';
import type { Service } from './settings.ts';

export type Verdict = 'turn' | 'fixed' | 'repeated' | 'opted-out' | 'rate-limited' | 'reaction';

interface Accepted {
  verdict: Verdict;
  lanes: Lane[];
}

interface Filing {
  unanswered: Unanswered;
  now: number;
  textsPerHour: number;
}

const SIDS_KEPT = 500;
const TOO_MANY = 'Too many texts this hour, so fires were NOT checked. Try again later. In danger, use SOS or 911.';

/** Gives the lanes that have work in them. A text takes its place in line first, and is then read: reading takes time. */
export async function accept(
  service: Service,
  mailboxes: Mailboxes,
  sender: string,
  unanswered: Unanswered,
): Promise<Accepted> {
  const { app } = service;
  const before = await mailboxes.read(sender);
  // A STOP that comes twice must not undo the START between.
  if (before.seen.includes(unanswered.sid)) return outcome('repeated', before);
  const arrival = await arrive(app, sender, unanswered.text);
  const now = app.store.now();
  const fixed = fixedReply(arrival.message, arrival.session, now);
  const filing = { unanswered, now, textsPerHour: service.textsPerHour };
  const kind = fixed?.kind ?? (arrival.session.memory.optedOut ? 'opted-out' : undefined);
  const parts = fixed && (await respondFixed(arrival, fixed)).parts;
  const filed = await mailboxes.update(sender, (mailbox) => outcome(file(mailbox, filing, kind, parts), mailbox));
  if (fixed || filed.verdict === 'repeated') return filed;

  // Even over the rate limit, or after STOP, it may be an emergency.
  const waiting = before.turns.findLast(({ text }) => text);
  const reader = await askSmallModel(arrival, waiting && { text: waiting.text });
  const emergency = emergencyOf(arrival, reader);
  const urgent = emergency && (await respondFixed(arrival, emergency, reader)).parts;
  return mailboxes.update(sender, (mailbox) => {
    if (urgent) putFirst(mailbox, filing, urgent);
    else
      mailbox.turns = mailbox.turns.map((each) =>
        each.sid === unanswered.sid && !each.reply ? { ...each, reader } : each,
      );
    return outcome(urgent ? 'fixed' : filed.verdict, mailbox);
  });
}

function outcome(verdict: Verdict, mailbox: Mailbox): Accepted {
  return { verdict, lanes: LANES.filter((lane) => mailbox[lane].length > 0) };
}

function file(mailbox: Mailbox, filing: Filing, kind?: FixedReply['kind'], parts?: string[]): Verdict {
  const { unanswered, now, textsPerHour } = filing;
  if (mailbox.seen.includes(unanswered.sid)) return 'repeated';
  mailbox.seen = [...mailbox.seen, unanswered.sid].slice(-SIDS_KEPT);
  if (kind === 'reaction') return 'reaction';
  // Twilio confirms a STOP itself, and would refuse ours.
  if (kind === 'stop' || kind === 'opted-out') {
    mailbox.turns = [];
    return 'opted-out';
  }
  mailbox.takenAt = mailbox.takenAt.filter((at) => now - at < HOUR);
  if (kind !== 'emergency') {
    if (mailbox.takenAt.length >= textsPerHour) return turnAway(mailbox, filing);
    mailbox.takenAt.push(now);
  }
  if (parts) mailbox.fixed.push(withReply(filing, parts));
  else mailbox.turns.push(unanswered);
  return parts ? 'fixed' : 'turn';
}

/** Silence could pass for "nothing to report", so they are told, but only once. */
function turnAway(mailbox: Mailbox, filing: Filing): Verdict {
  if (filing.now - (mailbox.warnedAt ?? -Infinity) >= HOUR) {
    mailbox.warnedAt = filing.now;
    mailbox.fixed.push(withReply(filing, [TOO_MANY]));
  }
  return 'rate-limited';
}

/** The emergency text takes the place of whatever else this text was owed. */
function putFirst(mailbox: Mailbox, filing: Filing, parts: string[]): void {
  const { sid } = filing.unanswered;
  if (mailbox.fixed.some((each) => each.sid === sid)) mailbox.warnedAt = undefined;
  for (const lane of LANES) mailbox[lane] = mailbox[lane].filter((each) => each.sid !== sid);
  // Under a new name, or a worker that is sending the other reply would record this one as sent.
  mailbox.fixed.push({ ...withReply(filing, parts), sid: `${sid}!` });
}

function withReply({ unanswered, now }: Filing, parts: string[]): Unanswered {
  return { ...unanswered, text: '', reply: { parts, at: now } };
}
