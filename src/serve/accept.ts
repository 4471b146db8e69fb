// What is done with a text before Twilio is told that we have it.
import { respondAtOnce } from '../agent/respond.ts';
import { HOUR } from '../time.ts';
import { LANES, type Lane, type Mailbox, type Mailboxes, type Owed } from './mailbox.ts';
import type { Service } from './settings.ts';

export type Verdict = 'turn' | 'fixed' | 'repeated' | 'opted-out' | 'rate-limited';

const SIDS_KEPT = 500;
const TOO_MANY = 'Too many texts this hour, so fires were NOT checked. Try again later. In danger, use SOS or 911.';

/** Gives the lanes that have work in them. */
export async function accept(
  { app, textsPerHour }: Service,
  mailboxes: Mailboxes,
  sender: string,
  owed: Owed,
): Promise<{ verdict: Verdict; lanes: Lane[] }> {
  // A STOP that comes twice must not undo the START between.
  const isRepeat = (await mailboxes.read(sender)).seen.includes(owed.sid);
  const fixed = isRepeat ? undefined : await respondAtOnce(app, sender, owed.text);
  const now = app.store.now();
  const withReply = (parts: string[]): Owed => ({ ...owed, text: '', reply: { parts, at: now } });

  function file(mailbox: Mailbox): Verdict {
    if (mailbox.seen.includes(owed.sid)) return 'repeated';
    mailbox.seen = [...mailbox.seen, owed.sid].slice(-SIDS_KEPT);
    // Twilio confirms a STOP itself, and would refuse ours.
    if (fixed?.kind === 'stop' || fixed?.kind === 'opted-out') {
      mailbox.turns = [];
      return 'opted-out';
    }
    mailbox.takenAt = mailbox.takenAt.filter((at) => now - at < HOUR);
    if (fixed?.kind !== 'emergency') {
      if (mailbox.takenAt.length >= textsPerHour) return turnAway(mailbox);
      mailbox.takenAt.push(now);
    }
    if (fixed) mailbox.fixed.push(withReply(fixed.reply.parts));
    else mailbox.turns.push(owed);
    return fixed ? 'fixed' : 'turn';
  }

  /** Silence could pass for "nothing to report", so they are told, but only once. */
  function turnAway(mailbox: Mailbox): Verdict {
    if (now - (mailbox.warnedAt ?? -Infinity) >= HOUR) {
      mailbox.warnedAt = now;
      mailbox.fixed.push(withReply([TOO_MANY]));
    }
    return 'rate-limited';
  }

  return mailboxes.update(sender, (mailbox) => ({
    verdict: file(mailbox),
    lanes: LANES.filter((lane) => mailbox[lane].length > 0),
  }));
}
