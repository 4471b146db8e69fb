// Puts a reply together: danger first, then the answer in its own order, then whatever else must be told.
import { Fact, housekeeping } from '../languages/fact.ts';
import { inSentence } from '../languages/words.ts';
import { isSameSpot } from '../lookup/place.ts';
import { describePoint } from '../places/coordinates.ts';
import { PCT_MILES } from '../places/pct.ts';
import type { Report } from '../report/report.ts';
import { reportFacts, stampOf } from '../report/wording/facts.ts';
import { type Line, RANKS } from '../sms/parts.ts';
import { HOUR } from '../time.ts';
import { DATA_MISSING } from '../tools/failures.ts';
import type { Answer, FireTurn } from './answer.ts';
import { STOCK } from './draft.ts';
import { closeToHiker, isFireSearch, isReported, milesToDanger, reportsOfSearches } from './unasked.ts';

export const FIRES_NOT_CHECKED = new Fact('mustTell', (words) => words.firesNotChecked);
const NOT_UNDERSTOOD = housekeeping('danger', (words) => words.notUnderstood);

export async function compose(answer: Answer, turn: FireTurn): Promise<{ lines: Line[]; checks: Report[] }> {
  const { reading, outcomes, words } = turn;
  const called = outcomes.flatMap(({ details }) => details.report ?? []);
  const gathered = answer.by === 'model' ? await reportsOfSearches(turn, called) : [];
  const reports = [...called, ...gathered];
  const close = await closeToHiker(turn, reports);

  // A report words the faults of its own sources better than the search or the map that had them too.
  const covered = outcomes.filter((outcome) => isFireSearch(outcome) && isReported(outcome, reports));
  const kept = outcomes.filter((outcome) => !covered.includes(outcome));
  const isCovered = (fact: Fact): boolean =>
    covered.some(({ details }) => details.facts.includes(fact)) &&
    !kept.some(({ details }) => details.facts.includes(fact) && !details.map);
  const byNearness = (a?: Report, b?: Report): number => dangerToHiker(a) - dangerToHiker(b) || 0;
  const available = [
    ...kept.map(({ details }) => details),
    ...gathered.map((report) => ({ report, facts: reportFacts(report).all, map: undefined })),
  ]
    .sort((a, b) => byNearness(a.report, b.report))
    .flatMap(({ facts, map }) =>
      facts.filter((fact) => !(map && fact === DATA_MISSING && reports.some(({ status }) => status !== 'ok'))),
    )
    .filter((fact) => !isCovered(fact));
  const said = [...answer.said, ...((!close && answer.otherwise) || [])].filter(
    (piece) => typeof piece === 'string' || !isCovered(piece),
  );

  const danger = available.filter(({ rank }) => rank === RANKS.danger);
  const closeFacts = (close?.facts ?? []).filter(
    ({ isHousekeeping, rank }) => !isHousekeeping || rank === RANKS.danger,
  );
  const isCloseFirst =
    !!close && (milesToDanger(close.report) === 0 || reports.every((report) => milesToDanger(report) > 0));
  const lineOf = (piece: Fact | string, most = Infinity): Line =>
    typeof piece === 'string'
      ? { forms: [piece], rank: RANKS.answer }
      : { ...piece.line(words), rank: Math.min(piece.rank, most) };
  const closeLines = closeFacts.map((fact, at) => lineOf(fact, at === 0 ? RANKS.danger : undefined));
  const lines = [
    ...(mayBeInTrouble(answer, turn) ? [lineOf(NOT_UNDERSTOOD)] : []),
    ...stampOf(turn.origin).map((fact) => lineOf(fact)),
    ...(isCloseFirst ? closeLines : []),
    ...danger.map((fact) => lineOf(fact)),
    ...(isCloseFirst ? [] : closeLines),
    ...(reading.seesFire ? [lineOf(STOCK.trust_eyes)] : []),
    ...said.map((piece) => lineOf(piece, answer.by === 'model' ? RANKS.answer : undefined)),
    ...available.map((fact) => ({
      ...lineOf(fact),
      ...(!fact.isAlwaysTold && !answer.wantsAllFacts && { rank: Math.max(fact.rank, RANKS.onRequest) }),
    })),
    ...[
      ...(close?.facts ?? []),
      ...notesOn(turn, reports, close?.report),
      ...(answer.signature ? [answer.signature] : []),
    ].map((fact) => lineOf(fact)),
  ];
  return { lines: toldOnce(lines), checks: gathered };
}

/** Unless both models have heard it, a text may be a call for help if the grammar does not know it, or knows it as alarming. */
function mayBeInTrouble({ by }: Answer, { reading: { isRead, isInGrammar, request } }: FireTurn): boolean {
  return !(isRead && by === 'model') && (!isInGrammar || request.says('sos', 'sighting', 'danger'));
}

function dangerToHiker(report?: Report): number {
  return report?.found.spot?.isReader ? Math.min(milesToDanger(report), Number.MAX_VALUE) : Infinity;
}

/** A sentence keeps its first place, and its best rank. */
function toldOnce(lines: Line[]): Line[] {
  const told = new Map<string, Line>();
  for (const line of lines) {
    const earlier = told.get(line.forms[0]) ?? line;
    told.set(line.forms[0], { ...earlier, rank: Math.min(earlier.rank, line.rank) });
  }
  return [...told.values()];
}

/** A position that was misread, or a question that went unchecked, must be plain to see. */
function notesOn({ reading, placing, session, outcomes, now }: FireTurn, reports: Report[], close?: Report): Fact[] {
  const { hiker, assumed, hasUnreadLink, isPctAssumed, asksAboutFires } = reading;
  const { position, heading, trail } = session.memory;
  const isMeasuredFrom = [...reports, close].some((report) => isSameSpot(report?.found.spot?.point, position?.point));
  const age = now - (position?.at ?? now);
  const mile = hiker && 'mile' in hiker && position?.name ? hiker.mile : undefined;
  const lastCheck = outcomes.findLast((outcome) => isFireSearch(outcome) || outcome.name === 'fire_report');
  const hasLooked =
    reports.length > 0 || !!close || outcomes.some(({ name, details }) => details.map || name === 'nearest_places');
  const note = (say: ConstructorParameters<typeof Fact>[1]): Fact => new Fact('scope', say);
  return [
    !hasLooked && (asksAboutFires || !!lastCheck) && FIRES_NOT_CHECKED,
    hasUnreadLink && isMeasuredFrom && note((words) => words.onlyALink),
    placing.isUnplaced && isMeasuredFrom && note((words) => words.notPlaced),
    !!hiker &&
      placing.isNew &&
      !!position &&
      !isMeasuredFrom &&
      note((words) => words.using(inSentence(position.name ?? describePoint(position.point)))),
    isPctAssumed && mile !== undefined && note((words) => words.assumedPct),
    !!assumed && note((words) => words.assumed[assumed]),
    isMeasuredFrom && age > HOUR && note((words) => words.oldPosition(words.ago(age))),
    mile !== undefined &&
      mile < PCT_MILES &&
      heading === 'south' &&
      trail === 'pct' &&
      note((words) => words.countedFromMexico(mile, Math.round(PCT_MILES - mile))),
  ].filter((fact) => fact !== false);
}
