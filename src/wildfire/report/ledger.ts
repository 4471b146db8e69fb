// What a person was really sent, by each fact's key. Replies and alerts both write it, and both read it.

import { isWithin } from '../../base/time.ts';
import type { Fact } from '../../engine/facts/fact.ts';
import type { Session } from '../../engine/store/session.ts';
import { boxAt, encloses, expand, overlaps } from '../../geo/box.ts';
import type { Standing } from '../assess/fact-traits.ts';
import { hasChanged, hasReceded, isAsSevere, keyOfFinding, standingOf, whatStillHolds } from '../assess/news.ts';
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
const WOBBLE_MILES = 0.1;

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
  const toldHazards = new Set(Object.values(ledger).map(({ standing }) => standing?.hazard));
  const shown = findings
    .filter(({ hazard }) => toldHazards.has(hazard.name))
    .map((finding) => ({ findingKey: finding.key, now: standingOf(finding, subject) }));
  function cutDown(key: string, entry: LedgerEntry): LedgerEntry | undefined {
    const told = entry.standing;
    if (!told) return entry;
    const { now } =
      shown.find(({ findingKey }) => keyOfFinding(findingKey, told.subject) === key) ??
      shown.find((each) => isAsSevere(each.now, told) && takesOver(each.now, told)) ??
      {};
    if (!now) return wasLookedFor(told, report) ? undefined : entry;
    // Distances from two places cannot be compared, so what has lessened must be told afresh from the other.
    if (told.subject !== now.subject) return hasLessened(told, now) ? undefined : entry;
    // A change of kind stays news until a reply has had room for it.
    const held = hasReceded(told, now) ? { ...whatStillHolds(told, now), threat: told.threat } : told;
    return { ...entry, standing: { ...held, isListed: told.isListed && now.isListed }, easedAt: undefined };
  }
  const entries = Object.entries(ledger).map(([key, entry]) => [key, cutDown(key, entry)]);
  return Object.fromEntries(entries.filter(([, entry]) => entry));
}

/** Whether a report would hold a finding that still stood as it was told. In doubt it would. */
function wasLookedFor({ hazard, box }: Standing, { subject, checks }: Report): boolean {
  if (!box || !checks.some((check) => check.hazard.name === hazard)) return false;
  const { spot, trail, area, radiusMiles } = subject;
  const around = expand(box, radiusMiles);
  const place = spot ? boxAt(spot.point) : !trail && area?.box;
  return (!!place && overlaps(around, place)) || !!trail?.route.index.hasRunIn(around);
}

/** Whether a finding has changed kind, left its list or given up ground, wherever it is seen from. */
function hasLessened(told: Standing, now: Standing): boolean {
  const hasShrunk = !!told.box && !!now.box && !encloses(expand(now.box, WOBBLE_MILES), told.box);
  return hasShrunk || told.threat !== now.threat || now.rank < told.rank || (told.isListed && !now.isListed);
}

/**
 * Whether a finding continues an earlier one on the same ground. A fire must enclose the earlier one, as a new start
 * beside a known fire is news.
 */
export function takesOver({ hazard, box }: Standing, earlier: Standing): boolean {
  if (hazard !== earlier.hazard || !box || !earlier.box) return false;
  return (hazard === FIRE.name ? encloses : overlaps)(expand(box, SAME_GROUND_MILES), earlier.box);
}
