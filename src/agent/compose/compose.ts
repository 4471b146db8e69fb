// Puts a reply together: danger first, then the answer in its own order, then whatever else must be told.

import { DATA_MISSING, type Fact, fixedFact } from '../../languages/fact.ts';
import type { Words } from '../../languages/words.ts';
import { isSameSpot } from '../../places/hiker.ts';
import { IN_DANGER, reportFacts, stampOf } from '../../report/facts.ts';
import type { Report } from '../../report/report.ts';
import { type Line, RANKS } from '../../sms/parts.ts';
import type { Outcome } from '../../tools/dispatch/dispatch.ts';
import type { Answer, FireTurn } from '../answer.ts';
import { STOCK } from '../model/draft.ts';
import { notesOn } from './notes.ts';
import {
  closeToHiker,
  isFireSearch,
  isReported,
  milesToDanger,
  reportOfHiker,
  reportsOfSearches,
} from './own-checks.ts';
import { smokeAndAir } from './smoke-and-air.ts';

const NOT_UNDERSTOOD = fixedFact('danger', 'notUnderstood', { isHousekeeping: true });

/** `checks` are the reports that code gathered because the model had not. */
export async function compose(answer: Answer, turn: FireTurn): Promise<{ lines: Line[]; checks: Report[] }> {
  const { reading, outcomes, words } = turn;
  const called = outcomes.flatMap(({ details }) => details.report ?? []);
  const checks = answer.by === 'model' ? await reportsOfSearches(turn, called) : [];
  if (answer.by === 'model') checks.push(...(await reportOfHiker(turn, [...called, ...checks])));
  const reports = [...called, ...checks];
  const [close, smoke] = await Promise.all([closeToHiker(turn, reports), smokeAndAir(turn, reports)]);
  const { known, superseded } = factsOf(outcomes, checks, reports);
  const said = [...answer.said, ...((!close && answer.otherwise) || [])].filter((piece) => !superseded.has(piece));

  const dangers = linesOf(
    known.filter(({ rank }) => rank === RANKS.danger),
    words,
  );
  const nearby = close ? [...linesOf(close.leads, words, RANKS.danger), ...linesOf(close.beside, words)] : [];
  const isAnswerInside = reports.some((report) => milesToDanger(report) === 0);
  const lines = [
    ...linesOf(stampOf(turn.origin), words),
    ...(isAnswerInside && close && milesToDanger(close.report) > 0 ? [...dangers, ...nearby] : [...nearby, ...dangers]),
    ...linesOf(reading.seesFire ? [STOCK.trust_eyes] : [], words),
    ...(answer.by === 'model'
      ? [...linesOfModel(said, words), ...linesOf(smoke, words)]
      : linesOf([...smoke, ...said], words)),
    ...linesOf(known, words).map((line) => (answer.wantsAllFacts ? line : onlyIfNeeded(line))),
    ...linesOf([...notesOn(turn, reports, close?.report), ...(answer.signature ? [answer.signature] : [])], words),
  ];
  if (!mayBeInTrouble(answer, turn)) return { lines: toldOnce(lines), checks };
  const rest = lines.filter(({ key }) => key !== IN_DANGER.key);
  return { lines: toldOnce([NOT_UNDERSTOOD.line(words), ...rest]), checks };
}

/** Unless both models have heard it, a text may be a call for help if the grammar does not know it, or knows it as alarming. */
function mayBeInTrouble({ by }: Answer, { reading }: FireTurn): boolean {
  const { isReadByModel, isInGrammar, opensWithCallForHelp, request } = reading;
  if (isReadByModel && by === 'model') return opensWithCallForHelp;
  return !isInGrammar || request.says('sos', 'sighting', 'danger');
}

/** The turn's facts, those about the hiker first. A report's warning supersedes that of the search or map behind it. */
function factsOf(
  outcomes: Outcome[],
  checks: Report[],
  reports: Report[],
): { known: Fact[]; superseded: Set<unknown> } {
  const isWarnedOf = (outcome: Outcome): boolean =>
    isFireSearch(outcome)
      ? isReported(outcome, reports)
      : !!outcome.details.map && reports.some(({ status }) => status !== 'ok');
  const isSuperseded = (fact: Fact, outcome: Outcome): boolean =>
    repeatsReport(outcome, reports)
      ? ![...outcome.refs.values()].includes(fact)
      : isWarnedOf(outcome) && (isFireSearch(outcome) || fact === DATA_MISSING);
  const groups = [
    ...outcomes.map((outcome) => ({
      report: outcome.details.report,
      facts: outcome.details.facts.filter((fact) => !isSuperseded(fact, outcome)),
    })),
    ...checks.map((report) => ({ report, facts: reportFacts(report).all })),
  ];
  const isOfHiker = ({ report }: { report?: Report }): number => Number(!!report?.subject.spot?.isHiker);
  const known = groups.sort((a, b) => isOfHiker(b) - isOfHiker(a)).flatMap(({ facts }) => facts);
  const all = outcomes.flatMap(({ details }) => details.facts);
  return { known, superseded: new Set(all.filter((fact) => !known.includes(fact))) };
}

/** A new watch makes a report of its own, which need not be told beside another of the same spot. */
function repeatsReport({ name, details: { report } }: Outcome, reports: Report[]): boolean {
  const isAsWide = ({ subject }: Report): boolean =>
    isSameSpot(subject.spot?.point, report?.subject.spot?.point) &&
    subject.radiusMiles >= Number(report?.subject.radiusMiles);
  return name === 'start_watch' && reports.slice(0, reports.indexOf(report as Report)).some(isAsWide);
}

/** None is ranked below `least`. */
function linesOf(said: (Fact | string)[], words: Words, least = Infinity): Line[] {
  return said.map((piece) =>
    typeof piece === 'string'
      ? { forms: [piece], rank: RANKS.answer }
      : { ...piece.line(words), rank: Math.min(piece.rank, least) },
  );
}

function linesOfModel(said: (Fact | string)[], words: Words): Line[] {
  return linesOf(said, words, RANKS.answer).map((line, at) => ({
    ...line,
    from: typeof said[at] === 'string' ? 'model' : 'ref',
  }));
}

/** What the responder passed over waits for MORE, unless it is always told. */
function onlyIfNeeded(line: Line): Line {
  return line.rank <= RANKS.answer ? line : { ...line, rank: Math.max(line.rank, RANKS.onRequest) };
}

/** A fact keeps its first place, and its best rank. */
function toldOnce(lines: Line[]): Line[] {
  const told = new Map<string | Line, Line>();
  for (const line of lines) {
    const gist = line.key ?? line;
    const earlier = told.get(gist) ?? line;
    told.set(gist, { ...earlier, from: earlier.from ?? (line.from && 'ref'), rank: Math.min(earlier.rank, line.rank) });
  }
  return [...told.values()];
}
