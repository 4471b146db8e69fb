// What a person was really sent, by each fact's key. Replies and alerts both write it, and both read it.

import { isWithin } from '../../base/time.ts';
import type { Fact } from '../../engine/facts/fact.ts';
import type { Ledger, Session, Told } from '../../engine/store/session.ts';
import { TOLD_HOLDS } from '../../engine/store/session.ts';
import { hasChanged } from '../assess/news.ts';

type Sent = Partial<Pick<Fact, 'key' | 'standing' | 'isRoutine'>>;
type Reader = Pick<Session, 'told' | 'lostTexts'>;

/** For a reply. */
export function isNews({ key = '', standing }: Sent, session: Reader, now: number): boolean {
  const entry = session.told?.[key];
  if (entry?.at === undefined || !isWithin(TOLD_HOLDS, entry.at, now) || lostAt(entry, session)) return true;
  return !!standing && (!entry.standing || hasChanged(standing, entry.standing));
}

/** Set when the text that told it never arrived. */
export function lostAt({ textId = '' }: Told, { lostTexts }: Reader): number | undefined {
  return lostTexts?.[textId];
}

/** Of these facts, what the ledger keeps. */
export function entriesOf(sent: Sent[], at: number, textId?: string): Ledger {
  const kept = sent.filter(({ standing, isRoutine }) => standing || isRoutine);
  return Object.fromEntries(kept.map(({ key, standing }) => [key, { at, standing, textId }]));
}
