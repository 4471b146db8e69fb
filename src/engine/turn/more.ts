// Fits a reply to the device, and keeps what did not fit for MORE to send.

import { truncate } from '../../base/text.ts';
import { isWithin } from '../../base/time.ts';
import type { LonLat } from '../../geo/box.ts';
import { milesBetween } from '../../geo/measure.ts';
import { LEVELS } from '../../wildfire/assess/levels.ts';
import { CLOSE_MILES } from '../../wildfire/assess/order.ts';
import { FIRE } from '../../wildfire/hazards/fire/hazard.ts';
import { HEAT } from '../../wildfire/hazards/heat/hazard.ts';
import type { Words } from '../../wildfire/languages/words.ts';
import { isNews } from '../../wildfire/report/ledger.ts';
import type { Device, Fitted, Line } from '../sms/parts.ts';
import { inLines, isClosing, isWarning, toParts } from '../sms/parts.ts';
import type { Memory, WaitingLine } from '../store/session.ts';
import { LAYER_LIFETIME } from '../store/store.ts';
import { withoutKeys } from '../tools/given-url.ts';
import type { Turn } from './turn.ts';

export interface ReplyLine extends Line, WaitingLine {
  /** Set for the model's own words, and for a fact that it chose by its ref. */
  from?: 'model' | 'ref';
  needsScope?: boolean;
  /** Set for a finding that goes whether or not the draft cites it. */
  isMustTell?: boolean;
}

type Recipient = Pick<Turn, 'device' | 'words' | 'session' | 'now'>;

const SAME_PLACE_MILES = 0.25;
const FINDINGS_AT_A_TIME = 6;
const MOST_WAITING = 40;
const LONGEST_WAITING = 4000;

/** `left` is what waits. A reply that leaves a warning or a fire waiting says so. */
export function fitReply(lines: ReplyLine[], turn: Recipient): Fitted<ReplyLine> {
  const withHint = (hint?: ReplyLine): Fitted<ReplyLine> => {
    const closing =
      hint?.text === turn.words.textMore ? lines.length : lines.findLastIndex((line) => !isClosing(line)) + 1;
    const { parts, sent, left } = toParts(hint ? lines.toSpliced(closing, 0, hint) : lines, turn.device);
    return { parts, sent, left: left.filter((line) => line !== hint && line.role !== 'aside') };
  };
  let fitted = withHint();
  let hint: ReplyLine | undefined;
  // The hint takes room too, and so may change what it has to say.
  for (let round = 0; round < 3; round++) {
    const next = hintAt(fitted, turn);
    if (!next || next.text === hint?.text || (hint?.role === 'overflow' && next.role !== 'overflow')) break;
    hint = next;
    fitted = withHint(hint);
  }
  return fitted;
}

function hintAt({ sent, left }: Fitted<ReplyLine>, { words, session, now }: Recipient): ReplyLine | undefined {
  const fires = left.filter(({ standing }) => standing?.hazard === FIRE.name);
  // Past what is kept for MORE, the count would be of only some of them.
  const moreFires = left.length > MOST_WAITING ? words.manyMoreFires : words.moreFires(fires.length);
  const warnings = left.filter((line) => isWarning(line) || isUponOrAcross(line));
  const isFarFire = (line: ReplyLine): boolean =>
    fires.includes(line) &&
    LEVELS[Number(line.standing?.level)] === 'near' &&
    (line.standing?.miles[0] ?? Infinity) > CLOSE_MILES;
  if (warnings.length > 0)
    return {
      text: warnings.every((line) => isFarFire(line) || (fires.includes(line) && !isWarning(line)))
        ? moreFires
        : words.moreWarnings,
      role: 'overflow',
    };
  if (left.some(({ role }) => role === 'answer' || role === 'scope')) return { text: words.textMore, role: 'overflow' };
  if (!sent.some(({ standing, needsScope }) => standing || needsScope)) return undefined;
  const isFireSent = sent.some(({ standing }) => standing?.hazard === FIRE.name);
  const aside = (text: string): ReplyLine | undefined => {
    const line: ReplyLine = { text, role: 'aside', key: `${fires.length} waiting`, isRoutine: true };
    return isNews(line, session, now) ? line : undefined;
  };
  if (fires.length > 0 && isFireSent && !sent.some(({ needsScope }) => needsScope)) return aside(moreFires);
  return fires.length > 0 || left.some(({ role }) => role === 'further') ? aside(words.textMore) : undefined;
}

/** Only the first of each kind must be told, but the rest must not go unmentioned. One fire makes many clusters of heat. */
function isUponOrAcross({ standing }: ReplyLine): boolean {
  if (!standing || standing.hazard === HEAT.name) return false;
  const level = LEVELS[standing.level];
  return level === 'danger' || (level === 'blocking' && standing.crossings.length > 0);
}

/** As it is stored: the warnings first, and in pieces that a later reply can hold. */
export function toWaiting(left: ReplyLine[], device: Device): WaitingLine[] {
  return left
    .toSorted((a, b) => urgencyOf(a) - urgencyOf(b))
    .slice(0, MOST_WAITING)
    .flatMap(({ text, key, standing, isRoutine }) =>
      inLines(withoutKeys(truncate(text, LONGEST_WAITING)), device).map((piece, at, all) =>
        at === all.length - 1 ? { text: piece, key, standing, isRoutine } : { text: piece },
      ),
    );
}

function urgencyOf(line: ReplyLine): number {
  return isWarning(line) ? 0 : line.role === 'answer' || line.role === 'scope' ? 1 : line.standing ? 2 : 3;
}

/** Whether the ages in what is waiting would mislead by now, or the distances would from the device's `fix`. */
export function isUnsentStale({ unsent, fix: lastFix, position }: Memory, now: number, fix?: LonLat): boolean {
  const before = lastFix ?? position?.point;
  const hasMoved = !!fix && (!before || milesBetween(fix, before) > SAME_PLACE_MILES);
  return hasMoved || (!!unsent && !isWithin(LAYER_LIFETIME, unsent.at, now));
}

export function unsentLines({ unsent }: Memory, words: Words): ReplyLine[] {
  const lines = unsent?.lines ?? [{ text: words.nothingMore }];
  const later = lines.filter(({ standing }) => standing)[FINDINGS_AT_A_TIME];
  return lines.map((line, at) => ({ ...line, role: later && at >= lines.indexOf(later) ? 'more' : 'answer' }));
}
