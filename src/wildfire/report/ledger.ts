// What a person was really sent, by each fact's key. Replies and alerts both write it, and both read it.

import { isWithin } from '../../base/time.ts';
import type { Fact } from '../../engine/facts/fact.ts';
import type { Session } from '../../engine/store/session.ts';
import { encloses, expand, overlaps } from '../../geo/box.ts';
import type { Standing } from '../assess/fact-traits.ts';
import { hasChanged } from '../assess/news.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { NOT_REPEATED_FOR } from '../remembered.ts';

/** One fact that was sent. */
export interface LedgerEntry {
  /** Unset for a finding that a watch has seen, and judged not worth a text. */
  at?: number;
  standing?: Standing;
  /** When a watch first found the threat to be less than `standing` says. 0 once a reply has shown it again. */
  easedAt?: number;
  /** Set for a watch's notice about itself: a source is down or back, or the watch has ended. */
  notice?: { watchId: string; kind: 'blind' | 'restored' | 'expired' };
  /** For a real phone: the text that carried it, and how many before that one never arrived. */
  textId?: string;
  retries?: number;
}

/** By the key of each fact. */
export type Ledger = Record<string, LedgerEntry>;

type Sent = Partial<Pick<Fact, 'key' | 'standing' | 'isRoutine'>>;
type SessionLedger = Pick<Session, 'told' | 'lostTexts'>;

/** A fire that is renamed or merged may be drawn this much smaller. */
const REDRAWN_MILES = 1;

/** Whether a reply should tell a fact: it was not sent lately, its text was lost, or it has changed since. */
export function isNews({ key = '', standing }: Sent, session: SessionLedger, now: number): boolean {
  const entry = session.told?.[key];
  if (entry?.at === undefined || !isWithin(NOT_REPEATED_FOR, entry.at, now) || lostAt(entry, session)) return true;
  return !!standing && (!entry.standing || hasChanged(standing, entry.standing));
}

/** When the text that carried this entry was found to be lost, if it was. */
export function lostAt({ textId = '' }: LedgerEntry, { lostTexts }: SessionLedger): number | undefined {
  return lostTexts?.[textId];
}

/** The ledger's entries for facts that were sent. Only findings and routine facts are recorded. */
export function ledgerEntries(sent: Sent[], at: number, textId?: string): Ledger {
  const kept = sent.filter(({ standing, isRoutine }) => standing || isRoutine);
  return Object.fromEntries(kept.map(({ key, standing }) => [key, { at, standing, textId }]));
}

/**
 * Whether a finding continues an earlier one on the same ground. A fire must all but enclose the earlier one, as a new
 * start inside a known fire's bounds is news.
 */
export function takesOver({ hazard, box }: Standing, earlier: Standing): boolean {
  if (hazard !== earlier.hazard || !box || !earlier.box || !overlaps(box, earlier.box)) return false;
  return hazard !== FIRE.name || encloses(expand(box, REDRAWN_MILES), earlier.box);
}

/** Once one watch has said that a finding left its list, its return is news from every other too. */
export function noteUnlisted(ledger: Ledger, sent?: Standing): void {
  if (!sent?.box || sent.isListed) return;
  for (const { standing } of Object.values(ledger))
    if (standing?.hazard === sent.hazard && String(standing.box) === String(sent.box)) standing.isListed = false;
}
