// What a person was really sent, by each fact's key. Replies and alerts both write it.

import { hasChanged } from '../assess/news.ts';
import type { Fact } from '../languages/fact.ts';
import type { Ledger, Session } from '../store/session.ts';
import { HOUR, isWithin } from '../time.ts';

/** What is unchanged is not told again unasked for this long. */
const TOLD_HOLDS = 3 * HOUR;

type Sent = Partial<Pick<Fact, 'key' | 'standing' | 'isRoutine'>>;

export function isNews({ key = '', standing }: Sent, { told }: Pick<Session, 'told'>, now: number): boolean {
  const entry = told?.[key];
  if (!entry || !isWithin(TOLD_HOLDS, entry.at, now)) return true;
  return !!standing && (!entry.standing || hasChanged(standing, entry.standing));
}

/** Of these facts, what the ledger keeps, as plain data. */
export function entriesOf(sent: Sent[], at: number): Ledger {
  const kept = sent.filter(({ standing, isRoutine }) => standing || isRoutine);
  return Object.fromEntries(kept.map(({ key, standing }) => [key, { at, standing }]));
}

export function noteSent(session: Session, sent: Ledger, now: number): void {
  const standing = Object.entries(session.told ?? {}).filter(([, { at }]) => isWithin(TOLD_HOLDS, at, now));
  session.told = { ...Object.fromEntries(standing), ...sent };
}
