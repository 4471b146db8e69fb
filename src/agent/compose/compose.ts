// Puts a reply together. The draft goes whole and in its own order; code adds only what is before and after it:
//   danger   what is upon them, and a source of fires that failed
//   answer   the draft
//   also     what must be told, was not cited, and is news to this person
//   scope    what was not checked

import { LEVELS } from '../../assess/levels.ts';
import { isDaysOff } from '../../assess/order.ts';
import { NONE_CROSS } from '../../hazards/fire/scope.ts';
import type { Fact } from '../../languages/fact.ts';
import { fixedFact, INSIDE, withSeriesJoined } from '../../languages/fact.ts';
import { IN_DANGER, OLD_POSITION, reportFacts, stampOf } from '../../report/facts.ts';
import { isNews } from '../../report/ledger.ts';
import type { Report } from '../../report/report.ts';
import type { Fitted } from '../../sms/parts.ts';
import { isClosing, isWarning } from '../../sms/parts.ts';
import type { Answer, FireTurn } from '../answer.ts';
import { STOCK } from '../model/draft.ts';
import { hazardsIn } from '../read/reading.ts';
import type { Ground } from './grounds.ts';
import { groundsOf } from './grounds.ts';
import type { ReplyLine } from './more.ts';
import { fitReply } from './more.ts';
import { ASSUMED_TRAIL, FIRES_NOT_CHECKED, notesOn, SAID_BACK } from './notes.ts';
import type { Checked } from './own-checks.ts';

export interface Composed extends Fitted<ReplyLine> {
  /** Those that the reply speaks for. */
  reports: Report[];
  /** The others that it may tell something of. */
  unasked: Report[];
}

const NOT_UNDERSTOOD = fixedFact('stamp', 'notUnderstood');

export async function compose(answer: Answer, turn: FireTurn): Promise<Composed> {
  const { reading, session, words, now } = turn;
  const isByModel = answer.by === 'model';
  const { spoken, unasked, lacksFires } = await groundsOf(answer, turn);
  const reports = spoken.flatMap(({ report }) => report ?? []);
  const isFresh = (fact: Fact): boolean => isNews(fact, session, now);

  const news = unasked
    .map((check) => ({ ...check, facts: newsOf(check, turn) }))
    .filter(({ facts }) => facts.length > 0);
  const said = [...answer.said, ...((news.length === 0 && answer.otherwise) || [])];
  const draft = said.map((piece) => (typeof piece === 'string' || !isByModel ? piece : piece.as('answer')));
  const added = [
    ...news.flatMap(({ facts }) => facts),
    ...spoken.flatMap((source) =>
      isByModel || source.isUncited || source.report ? besideDraft(source, isFresh) : source.facts.filter(isNeeded),
    ),
    ...(lacksFires ? [FIRES_NOT_CHECKED] : []),
    ...notesOn(turn, [...reports, ...news.map(({ report }) => report)]),
  ];
  const isTheirs = (fact: Fact): boolean =>
    !fact.standing || fact.standing.isOfHiker || news.some(({ facts }) => facts.includes(fact));
  const isCited = (fact: Fact): boolean => draft.some((piece) => typeof piece !== 'string' && piece.key === fact.key);
  const lead = [
    ...(mayBeInTrouble(answer, turn) ? [NOT_UNDERSTOOD] : []),
    ...stampOf(turn.origin),
    ...added.filter((fact) => fact.role === 'danger' && isTheirs(fact)).sort((a, b) => gravityOf(a) - gravityOf(b)),
    ...uncheckedTopics(reports, turn),
    ...(reading.seesFire ? [STOCK.trust_eyes.as('danger')] : []),
  ].filter((fact, _, all) => !(fact === IN_DANGER && all.includes(NOT_UNDERSTOOD)));

  const pieces = toldOnce(
    [...lead, ...draft],
    added.toSorted((a, b) => Number(b.role === 'answer') - Number(a.role === 'answer')),
    isTheirs,
  );
  const lines = withClosingLine(pieces, turn).map((piece): ReplyLine => {
    if (typeof piece === 'string') return { text: piece, role: 'answer', from: 'model' };
    const isRepeated = !!piece.standing && piece.role === 'danger' && !isFresh(piece) && !isCited(piece);
    const { role, key, standing, isRoutine, needsScope } = piece;
    const text = piece.sentence(isRepeated ? { ...words, isBrief: true } : words);
    return {
      text,
      role,
      isMustTell: added.some((fact) => fact.key === key && !!standing && isWarning(fact)),
      key,
      standing,
      isRoutine,
      needsScope,
      ...(isByModel && isCited(piece) && { from: 'ref' }),
    };
  });
  const isEmpty = lines.every(({ role }) => role === 'stamp' || role === 'more' || role === 'aside');
  const usage = { text: STOCK.usage.sentence(words), role: 'answer' as const };
  return {
    ...fitReply(isEmpty ? [...lines, usage] : lines, turn),
    reports,
    unasked: unasked.map(({ report }) => report),
  };
}

/** Unless both models have heard it, a text may be a call for help if the grammar does not know it, or knows it as alarming. */
function mayBeInTrouble({ by }: Answer, { reading }: FireTurn): boolean {
  const { isReadByModel, isInGrammar, opensWithCallForHelp, request } = reading;
  if (isReadByModel && by === 'model') return opensWithCallForHelp;
  return !isInGrammar || request.says('sos', 'sighting', 'danger');
}

/** A position that is old or in doubt comes first, as it colours all the rest; then being inside something, wherever that is. */
function gravityOf({ key, standing }: Fact): number {
  if (key === OLD_POSITION || key === SAID_BACK) return 0;
  return standing?.miles[0] === INSIDE || key === IN_DANGER.key ? 1 : standing ? 2 : 3;
}

function isNeeded(fact: Fact): boolean {
  return isWarning(fact) || fact.role === 'scope';
}

/** What a look-up adds to a draft that speaks of it. Its lesser findings, and what was told lately, wait for MORE. */
function besideDraft({ facts, isUncited }: Ground, isFresh: (fact: Fact) => boolean): Fact[] {
  if (isUncited) return facts;
  return facts.flatMap((fact) => {
    const isTold = fact.role !== 'danger' && (fact.standing || fact.isRoutine) && !isFresh(fact);
    if (isTold) return [];
    if (fact.standing && (fact.role === 'further' || fact.role === 'answer'))
      return fact.as(fact.role === 'answer' ? 'also' : 'more');
    return isNeeded(fact) || (fact.role === 'more' && !NONE_CROSS.is(fact)) ? fact : [];
  });
}

/** What is told of a place where the sender may be, though the reply is about something else. */
export function newsOf(
  { facts, told, report, warning, oldPosition }: Checked,
  { reading, placing, session, now }: FireTurn,
): Fact[] {
  const isFresh = (fact: Fact): boolean => isNews(fact, session, now);
  const findings = told
    .filter(
      ({ fact, finding }) =>
        fact.role === 'danger' || (fact.role === 'also' && isFresh(fact) && !isDaysOff(finding, report.subject)),
    )
    .map(({ fact }) => fact);
  const sequels = findings.flatMap(({ sequel }) => (sequel && isFresh(sequel) ? sequel : []));
  return [
    findings.length > 0 && oldPosition,
    ...facts.filter((fact) => fact === IN_DANGER || (fact.standing && fact.role === 'danger')),
    // Whoever has just said where they are would take silence for good news.
    (reading.asksAboutFires || (placing.isNew && !!reading.hiker) || findings.length > 0) && warning,
    ...findings,
    ...sequels,
  ].filter((fact) => !!fact);
}

/** Silence about the very thing that was asked for would read as "none". */
export function uncheckedTopics(reports: Report[], { reading }: FireTurn): Fact[] {
  return reports
    .flatMap((report) => hazardsIn(reading).flatMap((hazard) => reportFacts(report).scope.get(hazard) ?? []))
    .filter((fact) => isWarning(fact) || fact.series?.of === 'notChecked')
    .map((fact) => fact.as('danger'));
}

/** Each fact once. Code adds no finding that the reply already tells, unless it is graver for the sender than as told. */
function toldOnce(first: (Fact | string)[], added: Fact[], isTheirs: (fact: Fact) => boolean): (Fact | string)[] {
  const kept: (Fact | string)[] = [];
  const facts = (): Fact[] => kept.filter((piece) => typeof piece !== 'string');
  const isSaid = ({ key }: Fact): boolean => facts().some((fact) => fact.key === key);
  const isGraver = ({ standing }: Fact, told: Fact): boolean =>
    Number(standing?.level) < (told.standing?.level ?? LEVELS.length);
  const isCovered = (fact: Fact): boolean =>
    facts().some(
      (told) =>
        told.about &&
        told.about === fact.about &&
        told.role !== 'more' &&
        !(isTheirs(fact) && isWarning(fact) && isGraver(fact, told)),
    );
  for (const piece of first) if (typeof piece === 'string' || !isSaid(piece)) kept.push(piece);
  for (const fact of added.toSorted((a, b) => Number(a.role === 'more') - Number(b.role === 'more')))
    if (!isSaid(fact) && !isCovered(fact)) kept.push(fact);
  return kept;
}

/** The scope goes last, in one line. What is routine in it is not repeated, unless "none listed" would stand alone. */
function withClosingLine(pieces: (Fact | string)[], { session, now }: FireTurn): (Fact | string)[] {
  const isLast = (piece: Fact | string): piece is Fact => typeof piece !== 'string' && isClosing(piece);
  const body = pieces.filter((piece) => !isLast(piece));
  const hasCount = body.some((piece) => typeof piece !== 'string' && piece.role !== 'more' && piece.needsScope);
  const closing = withSeriesJoined(pieces.filter(isLast))
    .filter((fact) => !fact.isRoutine || (hasCount && fact.role === 'scope') || isNews(fact, session, now))
    // Beside a hazard, it need not be said at a price that a list can miss others.
    .map((fact) => (fact.series?.of === 'listsCanMiss' && !hasCount ? fact.as('aside') : fact));
  return [...body, ...closing.filter((fact) => !(hasCount && fact.key === ASSUMED_TRAIL))];
}
