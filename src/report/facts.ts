// A report as facts: the gravest first, and each ranked by how much its absence would mislead.
import type { Assessment, Finding, Hazard } from '../assess/hazard.ts';
import { isGraver } from '../assess/levels.ts';
import type { Subject } from '../assess/subject.ts';
import { nameOfSubject } from '../assess/wording.ts';
import { changeFacts } from '../hazards/fire/changes.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { closingFacts, countFact } from '../hazards/fire/scope.ts';
import { cautionOn } from '../hazards/fire/status.ts';
import { HEAT } from '../hazards/heat/hazard.ts';
import type { Rank } from '../languages/fact.ts';
import { Fact, fixedFact, housekeeping } from '../languages/fact.ts';
import type { Words } from '../languages/words.ts';
import { inSentence, PLAIN_ENGLISH } from '../languages/words.ts';
import { RANKS, toParts } from '../sms/parts.ts';
import { airFact } from '../sources/air/air.ts';
import type { Origin } from '../status.ts';
import { describeOrigin, hasAnswered, wasAsked } from '../status.ts';
import type { Report } from './report.ts';

export interface Told {
  finding: Finding;
  fact: Fact;
  /** An agency's own text, or a link. */
  sequel?: Fact;
}

export interface ReportFacts {
  /** In the order of a text. */
  all: Fact[];
  /** The first few findings. */
  told: Told[];
  /** Set unless every source of fires answered in full. */
  warning?: Fact;
  count?: Fact;
  changes: Fact[];
  /** What was and was not checked besides fires. */
  scope: Map<Hazard, Fact[]>;
}

export const IN_DANGER = fixedFact('danger', 'inDanger', { isHousekeeping: true });

/** Besides those that must be told: how many go where there is room, and how many more wait for MORE. */
const OTHERS = { told: 3, waiting: 9 };

export function reportFacts(report: Report): ReportFacts {
  const { findings, checks, subject, air } = report;
  const others = findings.filter(({ isMustTell }) => !isMustTell).slice(0, OTHERS.told + OTHERS.waiting);
  const told = findings
    .filter((finding) => finding.isMustTell || others.includes(finding))
    .map((finding) => tell(finding, report, rankOf(finding, findings[0], others.indexOf(finding))));
  const key = `warning at ${nameOfSubject(subject)}`;
  const warning = report.status === 'ok' ? undefined : new Fact('danger', (words) => cautionOn(report, words), { key });
  const [count, changes] = [countFact(report), changeFacts(report.changes, report)];
  const scope = new Map(checks.map((check) => [check.hazard, check.hazard.scope?.(check, report) ?? []]));

  const dangers = told.filter(({ fact }) => fact.rank === RANKS.danger);
  const first = told.filter(({ finding }) => finding.isMustTell);
  // When not even fires could be checked, a list of what else was not would only bury that.
  const isAnythingChecked = checks.some(({ hazard, sources }) => hazard !== HEAT && sources.some(hasAnswered));
  const inOrder = [
    oldPositionFact(subject),
    ...dangers.flatMap(({ fact, finding }) => [fact, isInFire(finding, subject) && IN_DANGER]),
    ...dangers.map(({ sequel }) => sequel),
    warning,
    ...told.filter(({ finding }) => finding.isAskedAbout).map(({ fact }) => fact),
    ...first.map(({ fact }) => fact),
    ...first.map(({ sequel }) => sequel),
    ...told.flatMap(({ fact, sequel }) => [fact, sequel]),
    ...changes,
    count,
    ...closingFacts(report),
    ...(isAnythingChecked ? [...scope.values()].flat() : []),
    air?.sources.some(wasAsked) && airFact(air, 'detail'),
  ];
  return { all: [...new Set(inOrder)].filter((fact) => !!fact), told, warning, count, changes, scope };
}

/** `place` is among those that need not be told. */
function rankOf({ hazard, isMustTell, isAccountedFor, level }: Finding, gravest: Finding, place: number): Rank {
  // Beside a fire that is upon them, its heat must not take the room of a warning.
  if (isMustTell && hazard === HEAT && gravest.hazard === FIRE && gravest.level === 'danger') return 'answer';
  if (isMustTell) return level === 'danger' ? 'danger' : 'mustTell';
  if (level === 'background' || isAccountedFor || place >= OTHERS.told) return 'onRequest';
  return level === 'near' ? 'further' : 'urgent';
}

export function tell(finding: Finding, assessment: Assessment, rank: Rank): Told {
  const { hazard, level, isMustTell, threat } = finding;
  // The same fire has other figures from another place.
  const key = `${finding.key} from ${nameOfSubject(assessment.subject)}`;
  const sequel = hazard.sequel?.(finding, assessment);
  const isInTheWay = isMustTell && (isGraver(level, 'near') || finding.shapes.length === 0);
  return {
    finding,
    fact: new Fact(rank, (words) => sentencesOfFinding(finding, assessment, words), { key, isOfFinding: true }),
    sequel:
      sequel &&
      new Fact(isInTheWay ? (threat.isLesser ? 'urgent' : 'answer') : 'onRequest', sequel.say, { key: sequel.quoted }),
  };
}

/** The fullest first. */
export function sentencesOfFinding(finding: Finding, assessment: Assessment, words: Words): string[] {
  const doubt = offListSentence(finding, assessment, words);
  return finding.hazard
    .sentences(finding, assessment, words)
    .map((form) => [`${form}.`, doubt].filter(Boolean).join(' '));
}

export function offListSentence(
  { lastListedAt, unlistedAt }: Finding,
  { now }: Assessment,
  words: Words,
): string | undefined {
  if (!lastListedAt) return undefined;
  return (unlistedAt ? words.leftItsList : words.lastListed)(words.ago(now - Date.parse(lastListedAt)));
}

export function isInFire({ hazard, at }: Finding, { spot }: Subject): boolean {
  return hazard === FIRE && !!spot?.isHiker && (at.inside || at.surrounded);
}

export const OLD_POSITION = 'old position';

export function oldPositionFact({ spot, positionAge }: Subject): Fact | undefined {
  if (!spot || positionAge === undefined) return undefined;
  const say = (words: Words): string =>
    words.oldPosition(inSentence(spot.name), positionAge === null ? undefined : words.ago(positionAge));
  return new Fact('danger', say, { key: OLD_POSITION });
}

/** Marks data that is not live. */
export function stampOf(origin?: Origin): Fact[] {
  return origin ? [housekeeping('danger', () => `${describeOrigin(origin)}.`)] : [];
}

/** A script cannot text MORE, so it is told at least this many findings. */
const TOLD_TO_SCRIPTS = 5;

/** The whole text that a phone would get. */
export function reportText(report: Report): string {
  const { all, told } = reportFacts(report);
  const named = told
    .filter(({ finding }) => !finding.isAccountedFor)
    .slice(0, TOLD_TO_SCRIPTS)
    .map(({ fact }) => fact);
  const facts = [...stampOf(report.origin), ...all].filter(
    (fact) => fact.rank < RANKS.onRequest || named.includes(fact),
  );
  return toParts(
    facts.map((fact) => fact.line(PLAIN_ENGLISH)),
    'phone',
  ).parts.join(' ');
}
