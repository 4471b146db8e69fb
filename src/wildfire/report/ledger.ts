// What a person was really sent, by each fact's key. Replies and alerts both write it, and both read it.

import { isWithin } from '../../base/time.ts';
import type { Fact } from '../../engine/facts/fact.ts';
import type { Session } from '../../engine/store/session.ts';
import { centerOf, encloses, expand, overlaps } from '../../geo/box.ts';
import { milesBetween } from '../../geo/measure.ts';
import { Outline } from '../../geo/proximity.ts';
import { INSIDE, type Standing } from '../assess/fact-traits.ts';
import type { Finding } from '../assess/hazard.ts';
import {
  hasChanged,
  hasReceded,
  isAsSevere,
  isCloser,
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
    .map((finding) => ({ finding, now: standingOf(finding, subject) }));
  function cutDown(key: string, entry: LedgerEntry): LedgerEntry | undefined {
    const told = entry.standing;
    if (!told) return entry;
    const match =
      shown.find(({ finding }) => keyOfFinding(finding.key, told.subject) === key) ??
      shown.find(({ now }) => isAsSevere(now, told) && takesOver(now, told));
    if (!match) return wasLookedFor(told, report) ? undefined : entry;
    const { finding, now } = match;
    // What was told from another place is measured in full by its watch, which then allows no time for flapping.
    if (told.subject !== now.subject) return hasLessened(told, now, finding) ? undefined : { ...entry, easedAt: 0 };
    // A change of kind stays news until a reply has had room for it.
    const held = hasReceded(told, now) ? { ...whatStillHolds(told, now), threat: told.threat } : told;
    return { ...entry, standing: { ...held, isListed: told.isListed && now.isListed }, easedAt: undefined };
  }
  const entries = Object.entries(ledger).map(([key, entry]) => [key, cutDown(key, entry)]);
  return Object.fromEntries(entries.filter(([, entry]) => entry));
}

/** Whether a report would hold a finding that still stood as it was told. */
function wasLookedFor(told: Standing, { subject, checks }: Report): boolean {
  const { spot, trail, area, radiusMiles } = subject;
  if (!checks.some(({ hazard }) => hazard.name === told.hazard)) return false;
  if (told.subject === keyOfSubject(subject) && told.trail === (trail?.wholeName ?? trail?.name))
    return leastMiles(told) <= radiusMiles;
  if (!told.box) return false;
  const middle = centerOf(told.box);
  if (spot) return milesBetween(spot.point, middle) <= radiusMiles;
  return trail ? !!trail.route.locateWithin(middle, radiusMiles) : !!area && overlaps(area.box, told.box);
}

/** Whether a finding has changed kind, left its list, or drawn back from the point or the bounds that were told. */
function hasLessened(told: Standing, now: Standing, { shapes, spreadMiles = 0 }: Finding): boolean {
  if (told.threat !== now.threat || now.rank < told.rank || (told.isListed && !now.isListed)) return true;
  const { from, box } = told;
  if (!from) return !!box && !!now.box && !encloses(expand(now.box, WOBBLE_MILES), box);
  const milesTo = (outline: Outline): number =>
    outline.surrounds(from) ? INSIDE : Math.max(0, milesBetween(from, outline.nearestTo(from)) - spreadMiles);
  return shapes.every(({ features, index }) => isCloser(told.miles[0], milesTo(new Outline(features, index, from[0]))));
}

/**
 * Whether a finding continues an earlier one on the same ground. A fire must enclose the earlier one, as a new start
 * beside a known fire is news.
 */
export function takesOver({ hazard, box }: Standing, earlier: Standing): boolean {
  if (hazard !== earlier.hazard || !box || !earlier.box) return false;
  return (hazard === FIRE.name ? encloses : overlaps)(expand(box, SAME_GROUND_MILES), earlier.box);
}
