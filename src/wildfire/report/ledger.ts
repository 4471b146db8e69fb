// What a person was really sent, by each fact's key. Replies and alerts both write it, and both read it.

import { isWithin } from '../../base/time.ts';
import type { Fact } from '../../engine/facts/fact.ts';
import type { Session } from '../../engine/store/session.ts';
import type { Standing } from '../assess/fact-traits.ts';
import { hasChanged } from '../assess/news.ts';
import { TOLD_HOLDS } from '../remembered.ts';

/** One fact that was sent. */
export interface LedgerEntry {
  /** Unset for a finding that a watch has seen, and judged not worth a text. */
  at?: number;
  standing?: Standing;
  /** Since when a watch has found it less of a threat than that. */
  easedAt?: number;
  /** For what a watch says of itself. */
  notice?: { watchId: string; kind: 'blind' | 'restored' | 'expired' };
  /** For a real phone: the text that carried it, and how many before that one never arrived. */
  textId?: string;
  retries?: number;
}

/** By the key of each fact. */
export type Ledger = Record<string, LedgerEntry>;

type Sent = Partial<Pick<Fact, 'key' | 'standing' | 'isRoutine'>>;
type SessionLedger = Pick<Session, 'told' | 'lostTexts'>;

/** For a reply. */
export function isNews({ key = '', standing }: Sent, session: SessionLedger, now: number): boolean {
  const entry = session.told?.[key];
  if (entry?.at === undefined || !isWithin(TOLD_HOLDS, entry.at, now) || lostAt(entry, session)) return true;
  return !!standing && (!entry.standing || hasChanged(standing, entry.standing));
}

/** Set when the text that told it never arrived. */
export function lostAt({ textId = '' }: LedgerEntry, { lostTexts }: SessionLedger): number | undefined {
  return lostTexts?.[textId];
}

/** Of these facts, what the ledger keeps. */
export function entriesOf(sent: Sent[], at: number, textId?: string): Ledger {
  const kept = sent.filter(({ standing, isRoutine }) => standing || isRoutine);
  return Object.fromEntries(kept.map(({ key, standing }) => [key, { at, standing, textId }]));
}
