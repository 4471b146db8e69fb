// What a person was really sent, by each fact's key. Replies and alerts both write it, and both read it.

import { isWithin } from '../../base/time.ts';
import type { Fact } from '../../engine/facts/fact.ts';
import type { Session } from '../../engine/store/session.ts';
import { encloses, expand, overlaps } from '../../geo/box.ts';
import type { Standing } from '../assess/fact-traits.ts';
import {
  hasChanged,
  hasReceded,
  isAsSevere,
  keyOfFinding,
  keyOfSubject,
  leastMiles,
  standingOf,
  whatStillHolds,
} from '../assess/news.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { NOT_REPEATED_FOR } from '../remembered.ts';
import type { Report } from './report.ts';

/** One fact that was sent. */
export interface LedgerEntry {
  /** Unset for a finding that a watch has seen, and judged not worth a text. */
  at?: number;
  standing?: Standing;
  /** When a watch first found the threat to be less than `standing` says. */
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

/** Findings this near to each other may be one thing under two names. */
const SAME_GROUND_MILES = 1;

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
 * Cuts a ledger down to what a report still shows. Whoever is sent a reply takes it for the whole picture, so a threat
 * that has gone or receded by then is news if it returns.
 */
export function afterReading(ledger: Ledger, report: Report): Ledger {
  const { subject, findings } = report;
  const subjectKey = keyOfSubject(subject);
  const toldHazards = new Set(Object.values(ledger).map(({ standing }) => standing?.hazard));
  const standings = new Map(
    findings
      .filter(({ hazard }) => toldHazards.has(hazard.name))
      .map((finding) => [keyOfFinding(finding.key, subjectKey), standingOf(finding, subject)]),
  );
  function cutDown(key: string, entry: LedgerEntry): LedgerEntry | undefined {
    const told = entry.standing;
    if (!told) return entry;
    // A reply about another place may still have told of the threat that a watch saw recede.
    if (told.subject !== subjectKey) return entry.easedAt ? undefined : entry;
    const now =
      standings.get(key) ?? [...standings.values()].find((each) => isAsSevere(each, told) && takesOver(each, told));
    if (!now) return wasLookedFor(told, report) ? undefined : entry;
    if (!hasReceded(told, now)) return entry;
    // A change of kind stays news until a reply has had room for it.
    return { ...entry, standing: { ...whatStillHolds(told, now), threat: told.threat }, easedAt: undefined };
  }
  const entries = Object.entries(ledger).map(([key, entry]) => [key, cutDown(key, entry)]);
  return Object.fromEntries(entries.filter(([, entry]) => entry));
}

/** Whether a report would hold a finding that still stood as it was told. */
function wasLookedFor(told: Standing, { subject: { trail, radiusMiles }, checks }: Report): boolean {
  const miles = told.trail === (trail?.wholeName ?? trail?.name) ? leastMiles(told) : (told.miles[0] ?? Infinity);
  return miles <= radiusMiles && checks.some(({ hazard }) => hazard.name === told.hazard);
}

/**
 * Whether a finding continues an earlier one on the same ground. A fire must enclose the earlier one, as a new start
 * beside a known fire is news.
 */
export function takesOver({ hazard, box }: Standing, earlier: Standing): boolean {
  if (hazard !== earlier.hazard || !box || !earlier.box) return false;
  return (hazard === FIRE.name ? encloses : overlaps)(expand(box, SAME_GROUND_MILES), earlier.box);
}
