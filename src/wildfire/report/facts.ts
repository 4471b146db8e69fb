// Turns a report into facts, in the order of a reply.

import { hasAnswered, wasAsked } from '../../base/status.ts';
import { Fact, fixedFact, stampOf } from '../../engine/facts/fact.ts';
import type { Words } from '../../engine/facts/words.ts';
import { inSentence } from '../../engine/facts/words.ts';
import type { Role } from '../../engine/sms/parts.ts';
import { isClosing } from '../../engine/sms/parts.ts';
import { toPlainSms } from '../../engine/sms/plain.ts';
import { milesBetween } from '../../geo/measure.ts';
import { withSeriesJoined } from '../assess/fact-traits.ts';
import type { Assessment, Finding, Hazard } from '../assess/hazard.ts';
import { findingsOf } from '../assess/hazard.ts';
import { isGraver } from '../assess/levels.ts';
import { keyOfFinding, standingOf } from '../assess/news.ts';
import { inTellingOrder } from '../assess/order.ts';
import type { Subject } from '../assess/subject.ts';
import { mileName, nameOfSubject, sequelFact } from '../assess/wording.ts';
import { airFact } from '../conditions/air/air.ts';
import type { Recalled } from '../feeds/recall.ts';
import { changeFacts } from '../hazards/fire/changes.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { closingFacts, countFact, heatScope, milesChecked } from '../hazards/fire/scope.ts';
import { assessmentWarning } from '../hazards/fire/status.ts';
import { HEAT } from '../hazards/heat/hazard.ts';
import { PLAIN_ENGLISH } from '../languages/words.ts';
import type { Report } from './report.ts';

export interface FindingFact {
  finding: Finding;
  fact: Fact;
}

export interface ReportFacts {
  /** In the order of a reply. */
  all: Fact[];
  /** The findings that get a sentence, in telling order. One that another accounts for is left out. */
  told: FindingFact[];
  /** Set when the position is an old one. */
  oldPosition?: Fact;
  /** Set unless every source of fires answered in full. */
  warning?: Fact;
  count?: Fact;
  /** Where on the trail a point is, unless it was given as a mile. It goes only if it is cited. */
  mile?: Fact;
  changes: Fact[];
  /** What was and was not checked besides fires. */
  scope: Map<Hazard, Fact[]>;
}

export const IN_DANGER = fixedFact('danger', 'inDanger');

/** A point nearer than this to the trail was given as a mile, and needs no fact to say which. */
const AT_MILE = 0.001;
/** A fire this near to the hiker adds "In danger, use SOS or 911." */
const AT_HAND_MILES = 0.5;
/** The most findings that get a sentence, besides those that must be told. MORE never sends this many. */
const MOST_FINDINGS = 60;
/** When no fire must be told, this many of the others are told if there is room. */
const BACKGROUND_TOLD = 2;

export function reportFacts(report: Report): ReportFacts {
  const { checks, subject, air } = report;
  const findings = inTellingOrder(report)
    .filter(({ isAccountedFor, isMustTell }) => isMustTell || !isAccountedFor)
    .filter(({ isMustTell }, at) => isMustTell || at < MOST_FINDINGS);
  const standIns: Finding[] = findingsOf(FIRE, report).some(({ isMustTell }) => isMustTell)
    ? []
    : findingsOf(FIRE, report).slice(0, BACKGROUND_TOLD);
  const told = findings.map((finding) =>
    findingFact(finding, report, standIns.includes(finding) ? 'further' : roleOf(finding)),
  );
  const key = `warning at ${nameOfSubject(subject)}`;
  const warning =
    report.status === 'ok' ? undefined : new Fact('danger', (words) => assessmentWarning(report, words), { key });
  const [oldPosition, count, changes] = [
    oldPositionFact(report),
    countFact(report),
    changeFacts(report.changes, report),
  ];
  const scope = new Map(
    checks.map((check) => [
      check.hazard,
      check.hazard === HEAT ? heatScope(report) : (check.hazard.scope?.(check, report) ?? []),
    ]),
  );

  const having = (...roles: Role[]): FindingFact[] => told.filter(({ fact }) => roles.includes(fact.role));
  // When not even fires could be checked, a list of what else was not would only bury that.
  const isAnythingChecked = checks.some(({ hazard, sources }) => hazard !== HEAT && sources.some(hasAnswered));
  const inOrder = [
    oldPosition,
    ...having('danger').flatMap(({ fact, finding }) => [fact, subject.spot?.isHiker && isAtFire(finding) && IN_DANGER]),
    warning,
    ...having('danger').map(({ fact }) => fact.sequel),
    ...[...having('answer'), ...having('also')].map(({ fact }) => fact),
    ...having('answer', 'also').map(({ fact }) => fact.sequel),
    ...having('further').flatMap(({ fact, finding }) => (finding.hazard === FIRE ? [] : fact)),
    count?.role === 'also' && count,
    ...changes.filter(({ role }) => role !== 'more'),
    ...having('further', 'more').map(({ fact }) => fact),
    ...having('further', 'more').map(({ fact }) => fact.sequel),
    count,
    air?.sources.some(wasAsked) && airFact(air).as('further'),
    ...closingFacts(report),
    ...(isAnythingChecked ? [...scope.values()].flat().filter(({ role }) => role !== 'more') : []),
  ];
  return {
    all: [...new Set(inOrder)].filter((fact) => !!fact),
    told,
    oldPosition,
    warning,
    count,
    mile: mileFact(subject),
    changes,
    scope,
  };
}

function roleOf({ hazard, level, isMustTell, isAskedAbout }: Finding): Role {
  // One fire makes many clusters of heat, and the nearest of them is always told.
  if (!isMustTell) return level === 'background' || hazard === HEAT ? 'more' : 'further';
  return level === 'danger' ? 'danger' : isAskedAbout ? 'answer' : 'also';
}

export function findingFact(finding: Finding, assessment: Assessment, role = roleOf(finding)): FindingFact {
  const { hazard, level, isMustTell, threat, shapes } = finding;
  const { subject } = assessment;
  const standing = standingOf(finding, subject);
  const sequel = hazard.sequel?.(finding, assessment);
  const isInTheWay = isMustTell && (isGraver(level, 'near') || shapes.length === 0);
  const sequelRole = isInTheWay && sequel?.isNeeded && (level === 'danger' || !threat.isLesser) ? 'also' : 'more';
  return {
    finding,
    fact: new Fact(role, (words) => sentenceOfFinding(finding, assessment, words), {
      key: keyOfFinding(finding.key, standing.subject),
      about: finding.key,
      standing,
      sequel: sequel && sequelFact(sequel, sequelRole),
    }),
  };
}

export function sentenceOfFinding(finding: Finding, assessment: Assessment, words: Words): string {
  const sentence = `${finding.hazard.sentence(finding, assessment, words)}.`;
  return [sentence, offListSentence(finding, assessment, words)].filter(Boolean).join(' ');
}

export function offListSentence(
  { lastListedAt, unlistedAt }: Pick<Recalled | Finding, 'lastListedAt' | 'unlistedAt'>,
  { now }: { now: number },
  words: Words,
): string | undefined {
  if (!lastListedAt) return undefined;
  return (unlistedAt ? words.leftItsList : words.lastListed)(words.ago(now - Date.parse(lastListedAt)));
}

export function isAtFire({ hazard, at }: Finding): boolean {
  return hazard === FIRE && (at.surrounded || at.milesFromPerson <= AT_HAND_MILES);
}

export const OLD_POSITION = 'old position';

function oldPositionFact(assessment: Assessment): Fact | undefined {
  const { spot, hiker, positionAge } = assessment.subject;
  if (!spot || positionAge === undefined) return undefined;
  const say = (words: Words): string =>
    words.oldPosition(
      inSentence(spot.name),
      positionAge === null ? undefined : words.ago(positionAge),
      hiker && milesChecked(assessment),
    );
  return new Fact('danger', say, { key: OLD_POSITION });
}

function mileFact(subject: Subject): Fact | undefined {
  const { hiker, trail, spot } = subject;
  if (!hiker || !trail || !spot) return undefined;
  const mile = trail.toTrailMile(hiker.mile);
  const miles = milesBetween(spot.point, trail.route.pointAt(hiker.mile));
  if (miles < AT_MILE) return undefined;
  return new Fact('answer', (words) =>
    words.placeByMile(inSentence(spot.name), words.distance(miles), mileName(mile, subject, words)),
  );
}

/** A script cannot text MORE, so it is told at least this many findings. */
const TOLD_TO_SCRIPTS = 5;

/** What a phone would be told, with the count in place of MORE, and any other findings that are wanted. */
export function reportText(report: Report, isWanted: (finding: Finding) => boolean = () => false): string {
  const { all, told, count } = reportFacts(report);
  const first = told.filter(({ finding }, at) => at < TOLD_TO_SCRIPTS || isWanted(finding));
  const isSaid = (fact: Fact): boolean =>
    first.some((each) => each.fact === fact || (each.fact.sequel === fact && each.finding.isMustTell)) ||
    (fact.role !== 'more' && !(fact.role === 'further' && fact.standing));
  const [closing, body] = [true, false].map((is) => all.filter((fact) => isSaid(fact) && isClosing(fact) === is));
  const sentences = (facts: Fact[]): string[] => facts.map((fact) => toPlainSms(fact.sentence(PLAIN_ENGLISH)));
  return [
    ...sentences([...stampOf(report.origin), ...body]),
    sentences([
      ...(count && !body.includes(count) ? [count] : []),
      ...withSeriesJoined(closing.filter(({ key }) => key !== count?.key)),
    ]).join(' '),
  ]
    .join('\n')
    .trim();
}
