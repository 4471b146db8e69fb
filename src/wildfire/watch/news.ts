// What a watch has to tell of a report, given the ledger, and how long each piece can wait.

import { DAY, HOUR, isWithin } from '../../base/time.ts';
import type { Fact } from '../../engine/facts/fact.ts';
import type { Session } from '../../engine/store/session.ts';
import type { Standing } from '../assess/fact-traits.ts';
import { INSIDE } from '../assess/fact-traits.ts';
import type { Finding } from '../assess/hazard.ts';
import { isGraver, LEVELS, THREATS } from '../assess/levels.ts';
import {
  coversMoreWay,
  hasMoved,
  hasReceded,
  isAsSevere,
  isCloser,
  isWorse,
  keyOfFinding,
  keyOfSubject,
  leastMiles,
  placesNewlyReached,
  THE_HIKER,
  whatStillHolds,
  worstOf,
} from '../assess/news.ts';
import { inTellingOrder, TWO_DAYS_MILES } from '../assess/order.ts';
import type { Subject } from '../assess/subject.ts';
import { UNLISTED_TOLD_AFTER } from '../feeds/recall.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { HEAT } from '../hazards/heat/hazard.ts';
import { findingFact, reportFacts } from '../report/facts.ts';
import type { Ledger, LedgerEntry } from '../report/ledger.ts';
import { lostAt, takesOver } from '../report/ledger.ts';
import type { Report } from '../report/report.ts';
import { retryAt } from './lost-texts.ts';
import type { Outage, Watch } from './stored.ts';

export type NewsKind =
  | ('new-fire' | 'closer' | 'crosses' | 'inside' | 'unlisted')
  | ('heat' | 'evacuation' | 'closure')
  | ('blind' | 'restored' | 'expired');

export interface News {
  kind: NewsKind;
  name: string;
  fact: Fact;
  /** What the ledger holds once it has been sent, and under which keys. */
  keys: string[];
  entry: LedgerEntry;
  /** When it must be sent. It goes sooner if other news is sent first. */
  dueAt: number;
  isUrgent?: boolean;
  finding?: Finding;
  /** For a notice: the outages that it names. */
  outages?: Outage[];
  /** How it stood when it was last told. */
  before?: Standing;
}

export interface WatchComparison {
  /** The gravest first. */
  news: News[];
  /** The ledger's entries for this subject, to replace the stored ones. */
  known: Ledger;
  /** When to compare again though nothing has changed, as time alone will have made a difference. */
  dueAt: number;
}

/** News that is not urgent waits until this long after the last alert. */
const ROUTINE_EVERY = 6 * HOUR;
/** A fire must have receded for this long before its return is news. */
const EASED_AFTER = DAY;

export function compareWithLedger(report: Report, watch: Watch, session: Session, now: number): WatchComparison {
  const subject = keyOfSubject(report.subject);
  const ledger = Object.entries(session.told ?? {}).filter(([, { standing }]) => standing?.subject === subject);
  const seen = inTellingOrder(report).map((finding) => {
    const { fact } = findingFact(finding, report);
    return { finding, fact, standing: fact.standing as Standing };
  });
  const listed = seen.filter(({ standing }) => standing.isListed);
  const listedKeys = new Set(listed.map(({ fact }) => fact.key));
  const successorsOf = (told: Standing): typeof listed => listed.filter(({ standing }) => takesOver(standing, told));
  const compared: WatchComparison = { news: [], known: {}, dueAt: Infinity };

  for (const { finding, fact, standing } of seen) {
    const own = session.told?.[fact.key];
    // Earlier entries are matched by location too: a fire can be renamed or merge, and heat or a nameless zone has no
    // other identity.
    const forerunners = (mayInherit(finding, own) ? ledger : [])
      .filter(([key]) => key !== fact.key && (!listedKeys.has(key) || !standing.isListed))
      .map(([, entry]) => entry)
      .filter((entry) => !lostAt(entry, session) && takesOver(standing, entry.standing as Standing))
      // Where two findings lie on its ground, it is not known which of them was told.
      .filter((entry) => !standing.isListed || successorsOf(entry.standing as Standing).length === 1)
      // What was told to have left its list does not stand for ground that is listed again.
      .filter((entry) => entry.standing?.isListed || !standing.isListed);
    const others = [
      ...forerunners,
      ...inheritedBy(standing, watch),
      ...(watch.secondPlace && !own ? toldFromFirstPlace(finding, standing, session) : []),
    ];
    const kept = knownEntry(standing, own, others, now);
    const before = kept?.standing;
    const isFreshHeat = finding.threat === THREATS.freshHeat;
    // Fresh heat is forgotten while a fire explains it, so that it is news once none does.
    if (kept && !(isFreshHeat && isExplained(finding))) compared.known[fact.key] = kept;
    compared.dueAt = Math.min(compared.dueAt, (kept?.easedAt ?? Infinity) + EASED_AFTER);
    if (changesWithTime(finding)) compared.dueAt = Math.min(compared.dueAt, now + HOUR);

    const wasSent = kept?.at !== undefined;
    const hasSuccessor = successorsOf(standing).length > 0;
    const missedAt =
      wasSent && before?.isListed && !hasSuccessor ? unlistedDueAt(finding, before, report, now) : Infinity;
    if (missedAt > now) compared.dueAt = Math.min(compared.dueAt, missedAt);
    const hasWorsened = !before || isWorse(standing, before) || (wasSent && standing.isListed && !before.isListed);
    const isNews = missedAt <= now || (hasWorsened && isWorthText(finding, !before, report.subject));
    const retry = own && retryAt(own, session, now);
    if (!kept && finding.level === 'background' && !isNews) compared.known[fact.key] = { standing };
    if (!isNews && !(retry && isWorthText(finding, true, report.subject))) continue;

    const isUrgent = missedAt <= now || cannotWait(finding, standing, report.subject);
    const dueAt = isUrgent ? now : routineAt(standing, watch, now);
    const arrived = wasSent && !retry ? before : undefined;
    compared.news.push({
      kind: hasWorsened || standing.isListed ? kindOf(finding, standing, arrived) : 'unlisted',
      name: finding.name ?? finding.hazard.name,
      fact,
      keys: [fact.key],
      entry: { standing, retries: isNews ? undefined : (own?.retries ?? 0) + 1 },
      dueAt: Math.min(isNews ? dueAt : Infinity, retry ?? Infinity),
      isUrgent,
      finding,
      before: arrived,
    });
  }
  return compared;
}

/** Though no feed changes, heat ages, and a fire that has left its list stops explaining it. */
function changesWithTime({ hazard, threat, unlistedAt }: Finding): boolean {
  return threat === THREATS.freshHeat || (hazard === FIRE && !!unlistedAt);
}

/** Only a fire that is new, and listed as active, may be an earlier one. Any other must not hide behind a neighbour. */
function mayInherit({ hazard, threat }: Finding, own?: LedgerEntry): boolean {
  return hazard !== FIRE || (!own && !threat.isInferred && threat !== THREATS.containedFire);
}

/** What the person knows of a finding, from its own ledger entry and those of earlier findings that it continues. */
function knownEntry(
  standing: Standing,
  own: LedgerEntry | undefined,
  others: LedgerEntry[],
  now: number,
): LedgerEntry | undefined {
  const asGrave = [own, ...others]
    .flatMap((entry) => entry?.standing ?? [])
    .filter((told) => isAsSevere(told, standing));
  const isEasing = asGrave.some((told) => !hasMoved(told, standing) && hasReceded(told, standing));
  const easedAt = isEasing ? Math.min(now, own?.easedAt ?? now) : undefined;
  // A fire's size or outline may flap. A zone shrinks by a decision and heat by ageing, so their return is always news.
  const hasEased = easedAt !== undefined && (standing.hazard !== FIRE.name || now - easedAt >= EASED_AFTER);
  const { box, shapeBoxes } = standing;
  const held = asGrave.map((told) =>
    hasEased || hasMoved(told, standing) ? whatStillHolds(told, standing) : { ...told, box, shapeBoxes },
  );
  const worst = held.length > 0 ? held.reduce(worstOf) : own?.standing;
  if (!worst) return undefined;
  // The text's id is kept too, as that text may yet turn out to be lost.
  const sent = others.find(({ at }) => at);
  const entry = own ?? { at: sent?.at, textId: sent?.textId, retries: sent?.retries };
  const { isListed } = own?.standing ?? worst;
  return {
    ...entry,
    standing: { ...worst, isListed, subject: standing.subject },
    easedAt: hasEased ? undefined : easedAt,
  };
}

/** A crossing that lies on the way from both of a hiker's places is told once. */
function toldFromFirstPlace({ key, level }: Finding, standing: Standing, session: Session): LedgerEntry[] {
  const told = session.told?.[keyOfFinding(key, THE_HIKER)];
  const isSame = level === 'blocking' && standing.crossings.length > 0 && !coversMoreWay(standing, told?.standing);
  return told?.at && isSame && !lostAt(told, session) ? [{ at: told.at, standing }] : [];
}

/**
 * Ledger entries from what release 1.1 had told. It stored bounds only for fires, and neither the trail nor the miles
 * beside it.
 */
function inheritedBy(standing: Standing, { inherited = [], seenAt }: Watch): LedgerEntry[] {
  const { trail, beside, threat } = standing;
  return inherited
    .filter((old) => (old.box ? takesOver(standing, old) : old.hazard === standing.hazard))
    .map((old) => ({ at: seenAt, standing: { ...old, trail, beside, threat } }));
}

/** When to tell that a danger has left its list. Never for heat or messages, which all leave in the end. */
function unlistedDueAt(
  { hazard, lastListedAt, unlistedAt }: Finding,
  told: Standing,
  report: Report,
  now: number,
): number {
  if (!lastListedAt || !unlistedAt || hazard === HEAT || hazard.isMessage || LEVELS[told.level] !== 'danger')
    return Infinity;
  return now + Date.parse(lastListedAt) + UNLISTED_TOLD_AFTER - report.now;
}

/** Heat on a fire says no more than the fire does, unless it is graver. */
function isExplained({ level, isAccountedFor, partOf }: Finding): boolean {
  return !!isAccountedFor || (!!partOf && !isGraver(level, partOf.level));
}

function isWorthText(finding: Finding, isNew: boolean, subject: Subject): boolean {
  const { hazard, level, threat, at, lastListedAt } = finding;
  // Fire weather lies in nobody's way.
  if (threat.blocking === undefined || isExplained(finding)) return false;
  if (isGraver(level, 'near')) return true;
  // A large fire past the end of the way is told when the way has grown to it, and not once before that too.
  const isLargeBesideWay = threat.isLarge && at.milesFromWay < (at.trailDistanceMiles ?? 0) + 1;
  const isNewWildfire = isNew && hazard === FIRE && !!threat.rank && !lastListedAt;
  return (level === 'near' || isNewWildfire) && (isLargeBesideWay || isMetSoon(finding, subject));
}

/** Whether it is within two days of anywhere that a hiker can be. */
function isMetSoon({ at: { met, milesFromPerson } }: Finding, { hiker, radiusMiles }: Subject): boolean {
  if (!hiker || !met || milesFromPerson <= radiusMiles) return true;
  const [from, to] = hiker.mayBeOn;
  return met.reach.mile >= from - TWO_DAYS_MILES && met.reach.mile <= to + TWO_DAYS_MILES;
}

function cannotWait({ hazard, level, threat }: Finding, { miles }: Standing, { positionAge }: Subject): boolean {
  // Someone whose position is old may be anywhere along their way.
  const [fromPerson, fromWay] = miles.map((each) => each ?? Infinity);
  const mayBeUpon = Math.min(fromPerson, positionAge === undefined ? Infinity : fromWay) <= (threat.danger ?? INSIDE);
  return isGraver(level, 'near') || mayBeUpon || hazard.alertKind === 'evacuation';
}

/** What is graver than the last alert does not wait behind it. */
function routineAt(standing: Standing, { lastAlert }: Watch, now: number): number {
  if (!lastAlert || !isWithin(ROUTINE_EVERY, lastAlert.at, now)) return now;
  const isGraverThanLast = standing.level < lastAlert.level || leastMiles(standing) < lastAlert.miles / 2;
  return isGraverThanLast ? now : lastAlert.at + ROUTINE_EVERY;
}

function kindOf({ hazard }: Finding, now: Standing, told?: Standing): NewsKind {
  if (hazard.alertKind) return hazard.alertKind;
  const coversPlace = placesNewlyReached(now, told).some(([, miles]) => miles === 0);
  if (coversPlace || (now.miles[0] === INSIDE && isCloser(INSIDE, told?.miles[0]))) return 'inside';
  if (coversMoreWay(now, told)) return 'crosses';
  return told ? 'closer' : 'new-fire';
}

/**
 * The ledger that a watch starts with: the background findings and, if `shownAt` is given, those that were printed
 * then.
 */
export function baseline(report: Report, shownAt?: number): Ledger {
  const shown = new Set(shownAt === undefined ? [] : reportFacts(report).told.map(({ finding }) => finding));
  const known = report.findings.filter((finding) => shown.has(finding) || finding.level === 'background');
  return Object.fromEntries(
    known.map((finding) => {
      const { key, standing } = findingFact(finding, report).fact;
      return [key, { at: finding.level === 'background' ? undefined : shownAt, standing }];
    }),
  );
}
