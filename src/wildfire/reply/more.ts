// What a reply about fires leaves for MORE, and how it says so.

import { isWithin } from '../../base/time.ts';
import type { Device, Fitted } from '../../engine/sms/parts.ts';
import { isWarning } from '../../engine/sms/parts.ts';
import type { WaitingLine } from '../../engine/store/session.ts';
import { LAYER_LIFETIME } from '../../engine/store/store.ts';
import type { Heard } from '../../engine/turn/assistant.ts';
import type { Composed, ReplyLine } from '../../engine/turn/compose.ts';
import { fitWithHint, MOST_WAITING, toWaiting, unsentLines } from '../../engine/turn/compose.ts';
import type { Turn } from '../../engine/turn/turn.ts';
import { milesBetween } from '../../geo/measure.ts';
import { LEVELS } from '../assess/levels.ts';
import { CLOSE_MILES } from '../assess/order.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { HEAT } from '../hazards/heat/hazard.ts';
import { toMessage } from '../read/message.ts';
import { isNews, ledgerEntries } from '../report/ledger.ts';
import { noteReportsRead, type ReportRead } from './good-news.ts';

declare module '../../engine/turn/compose.ts' {
  interface ReplyLine {
    needsScope?: boolean;
  }
}

type Recipient = Pick<Turn, 'device' | 'words' | 'session' | 'now'>;

/** A device that has moved further than this makes the waiting lines stale. */
const SAME_PLACE_MILES = 0.25;
const FINDINGS_AT_A_TIME = 6;

/** A reply that leaves a warning or a fire waiting says so. */
export function fitReply(lines: ReplyLine[], turn: Recipient): Fitted<ReplyLine> {
  return fitWithHint(lines, turn, (fitted) => hintAt(fitted, turn));
}

/** Fits a turn's lines to the device, and updates the ledger from them and from the reports that they tell. */
export function composeLines(lines: ReplyLine[], turn: Turn, reports: ReportRead[] = []): Composed {
  const { device, session, now, textId } = turn;
  const fitted = fitReply(lines, turn);
  return {
    ...fitted,
    waiting: waitingOf(fitted.left, device),
    position: session.memory.position?.point,
    remember(latest) {
      // They have just texted, so their phone works, and lost texts get a fresh set of retries.
      for (const entry of Object.values(latest.told ?? {})) entry.retries = undefined;
      noteReportsRead(latest, reports, now);
      latest.told = { ...latest.told, ...ledgerEntries(fitted.sent, now, textId) };
    },
  };
}

function hintAt({ sent, left }: Fitted<ReplyLine>, { words, session, now }: Recipient): ReplyLine | undefined {
  const fires = left.filter(({ standing }) => standing?.hazard === FIRE.name);
  // Only `MOST_WAITING` lines are kept for MORE, so past that an exact count would be too low.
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

/**
 * Whether a waiting line is of a danger or a crossing, which the hint must call a warning even if it need not be told.
 * Heat is left out, as one fire makes many clusters.
 */
function isUponOrAcross({ standing }: ReplyLine): boolean {
  if (!standing || standing.hazard === HEAT.name) return false;
  const level = LEVELS[standing.level];
  return level === 'danger' || (level === 'blocking' && standing.crossings.length > 0);
}

/** The lines to keep for MORE, warnings first. */
export function waitingOf(left: ReplyLine[], device: Device): WaitingLine[] {
  const lines = left.toSorted((a, b) => urgencyOf(a) - urgencyOf(b));
  return toWaiting(
    lines.map(({ text, key, standing, isRoutine }) => ({ text, key, standing, isRoutine })),
    device,
  );
}

function urgencyOf(line: ReplyLine): number {
  return isWarning(line) ? 0 : line.role === 'answer' || line.role === 'scope' ? 1 : line.standing ? 2 : 3;
}

/** Whether the ages in what is waiting would mislead by now, or the distances would from where their device is. */
export function isMoreStale({ agent, text, session }: Heard): boolean {
  const { unsent, fix: lastFix, position } = session.memory;
  const [{ fix }, before] = [toMessage(text), lastFix ?? position?.point];
  const hasMoved = !!fix && (!before || milesBetween(fix, before) > SAME_PLACE_MILES);
  return hasMoved || (!!unsent && !isWithin(LAYER_LIFETIME, unsent.at, agent.store.now()));
}

export async function composeMoreFindings(turn: Turn): Promise<Composed> {
  const lines = unsentLines(turn);
  const later = lines.indexOf(lines.filter(({ standing }) => standing)[FINDINGS_AT_A_TIME]);
  return composeLines(
    lines.map((line, at): ReplyLine => (later >= 0 && at >= later ? { ...line, role: 'more' } : line)),
    turn,
  );
}
