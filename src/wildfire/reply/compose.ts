// Puts a reply together. The draft goes whole and in its own order; code adds only what is before and after it:
//   danger   what is upon them, and a source of fires that failed
//   answer   the draft
//   also     what must be told, was not cited, and is news to this person
//   scope    what was not checked

import type { Fact } from '../../engine/facts/fact.ts';
import { DATA_MISSING, fixedFact, stampOf } from '../../engine/facts/fact.ts';
import { isClosing, isWarning } from '../../engine/sms/parts.ts';
import type { Answer } from '../../engine/turn/assistant.ts';
import type { Composed, ReplyLine } from '../../engine/turn/compose.ts';
import { INSIDE, withSeriesJoined } from '../assess/fact-traits.ts';
import { listCanMiss } from '../assess/gaps.ts';
import { isWorse } from '../assess/news.ts';
import { IN_DANGER, OLD_POSITION } from '../report/facts.ts';
import { isNews } from '../report/ledger.ts';
import { besideDraft, besideQuery, unaskedNews, uncheckedTopics } from './additions.ts';
import type { FireTurn } from './fire-turn.ts';
import { groundsOf } from './grounds.ts';
import { composeLines } from './more.ts';
import { FIRES_NOT_CHECKED, notesOn, POSITION_ECHO } from './notes.ts';
import { STOCK } from './prompt.ts';
import { smokeAndAir } from './smoke-and-air.ts';

/** A string is the model's own words. */
type ReplyPiece = Fact | string;

const NOT_UNDERSTOOD = fixedFact('stamp', 'notUnderstood', { key: IN_DANGER.key });

export async function compose(answer: Answer, turn: FireTurn): Promise<Composed> {
  const isByModel = answer.by === 'model';
  const { spoken, unasked, lacksFires, queried } = await groundsOf(answer, turn);
  const reports = spoken.flatMap(({ report }) => report ?? []);
  const withNews = unasked.filter((check) => unaskedNews(check, turn).length > 0);
  const news = withNews.flatMap((check) => unaskedNews(check, turn));
  const toldReports = [...reports, ...withNews.map(({ report }) => report)];
  const draft = [...answer.said, ...((news.length === 0 && answer.otherwise) || [])].map((piece) =>
    isByModel && isFact(piece) ? piece.as('answer') : piece,
  );
  const isWarned = reports.some(({ status }) => status !== 'ok');
  const added = [
    ...news,
    ...queried.flatMap((check) => besideQuery(check, draft.filter(isFact), turn)),
    ...spoken.flatMap((ground) => besideDraft(ground, turn)).filter((fact) => !(isWarned && fact === DATA_MISSING)),
    ...(lacksFires ? [FIRES_NOT_CHECKED] : []),
    ...notesOn(turn, toldReports),
  ];
  const isTheirs = (fact: Fact): boolean => !fact.standing || fact.standing.isOfHiker || news.includes(fact);
  const upon = added.filter((fact) => fact.role === 'stamp' || (fact.role === 'danger' && isTheirs(fact)));
  const lead = [
    ...(mayBeInTrouble(answer, turn) ? [NOT_UNDERSTOOD] : []),
    ...stampOf(turn.origin),
    ...upon.sort((a, b) => gravityOf(a) - gravityOf(b)),
    ...uncheckedTopics(reports, turn),
  ];
  const isHazardTold = [...draft, ...added].some((piece) => isFact(piece) && piece.standing && piece.role !== 'more');
  const after = [
    ...(turn.reading.seesFire ? [STOCK.trust_eyes.as('danger'), IN_DANGER] : []),
    // To someone who asks about smoke, "no fire" alone would say that the air is good.
    ...(isByModel && !isHazardTold && reports.length > 0 ? await smokeAndAir(turn, reports[0]) : []).map((fact) =>
      fact.as('also'),
    ),
  ];
  const pieces = withClosingLine(withoutRepeats([...lead, ...draft, ...after], added, isTheirs), turn);
  const isEmpty = !pieces.some((piece) => !isFact(piece) || !['stamp', 'more', 'aside'].includes(piece.role));
  const cited = isByModel ? draft.filter(isFact) : [];
  const lines = (isEmpty ? [...pieces, STOCK.usage] : pieces).map((piece) => toLine(piece, { cited, added }, turn));
  const composed = composeLines(lines, turn, [
    ...toldReports,
    ...queried.map(({ report }) => ({ ...report, isQueried: true })),
  ]);
  // A reply with no report and nothing left over, as to "thanks", keeps the lines that already wait for MORE.
  const waiting = composed.left.length > 0 || reports.length > 0 ? composed.waiting : undefined;
  return { ...composed, waiting, statuses: reports.map(({ status }) => status) };
}

function isFact(piece: ReplyPiece): piece is Fact {
  return typeof piece !== 'string';
}

/**
 * Whether to lead with "In danger? Use SOS or 911." Unless both models have read the text, that goes with any text that
 * the grammar does not know, or finds alarming.
 */
function mayBeInTrouble({ by }: Answer, { reading, steps }: FireTurn): boolean {
  const { isReadByModel, isInGrammar, opensWithCallForHelp, request } = reading;
  const hasDraft = by === 'model' || steps.some(({ type }) => type === 'draft');
  if (isReadByModel && hasDraft) return opensWithCallForHelp;
  return !isInGrammar || request.says('sos', 'sighting', 'danger');
}

/**
 * Orders a reply's opening lines. An old or doubtful position comes first, as all the rest depends on it; then being
 * inside a hazard.
 */
function gravityOf({ key, role, standing }: Fact): number {
  if (key === OLD_POSITION || role === 'stamp') return 0;
  return standing?.miles[0] === INSIDE ? 1 : standing || key === IN_DANGER.key ? 2 : 3;
}

/** Drops repeated facts. Code adds no finding that the reply already tells, unless its own line says more. */
function withoutRepeats(first: ReplyPiece[], added: Fact[], isTheirs: (fact: Fact) => boolean): ReplyPiece[] {
  const kept: ReplyPiece[] = [];
  const covers = (told: Fact, fact: Fact): boolean =>
    !!told.about && told.about === fact.about && !(isWarning(fact) && saysMore(fact, told, isTheirs(fact)));
  const isRepeat = (fact: Fact): boolean =>
    kept.some((piece) => {
      if (!isFact(piece) || (piece.role === 'more' && fact.role !== 'more')) return false;
      if (piece.key === fact.key) return true;
      // The model may describe one fire from two places, but not twice from the hiker's.
      const areBothTheirs = piece.standing?.isOfHiker && fact.standing?.isOfHiker;
      return fact.role === 'answer' ? areBothTheirs && piece.about === fact.about : covers(piece, fact);
    });
  const placeOf = ({ role }: Fact): number => (role === 'answer' ? 0 : role === 'more' ? 2 : 1);
  for (const piece of [...first, ...added.toSorted((a, b) => placeOf(a) - placeOf(b))])
    if (!isFact(piece) || !isRepeat(piece)) kept.push(piece);
  return kept;
}

/** Whether a finding's line is a danger to another place, or is graver, nearer or across more of the way. */
function saysMore({ role, standing }: Fact, { standing: told, measuredFrom }: Fact, isTheirs: boolean): boolean {
  if (!standing) return false;
  if (role === 'danger' && standing.subject !== told?.subject) return true;
  return told ? isWorse(standing, told) : isTheirs || (!!standing.trail && standing.trail !== measuredFrom);
}

/**
 * Moves what was and was not checked to the end, as one line. Routine parts are not repeated, unless "none listed"
 * would then stand alone.
 */
function withClosingLine(pieces: ReplyPiece[], { session, now }: FireTurn): ReplyPiece[] {
  const isLast = (piece: ReplyPiece): piece is Fact => isFact(piece) && isClosing(piece);
  const body = pieces.filter((piece) => !isLast(piece));
  const hasCount = body.some((piece) => isFact(piece) && piece.role !== 'more' && piece.needsScope);
  const closing = withSeriesJoined(pieces.filter(isLast))
    .filter((fact) => !fact.isRoutine || (hasCount && fact.role === 'scope') || isNews(fact, session, now))
    // A count names the place itself.
    .filter((fact) => !(hasCount && fact.key === POSITION_ECHO))
    // When a fire is told, "lists can miss fires" is not worth another paid SMS part.
    .map((fact) => (fact.key === listCanMiss('fires').key && !hasCount ? fact.as('aside') : fact));
  return [...body, ...closing];
}

function toLine(piece: ReplyPiece, { cited, added }: Record<'cited' | 'added', Fact[]>, turn: FireTurn): ReplyLine {
  if (!isFact(piece)) return { text: piece, role: 'answer', from: 'model' };
  const { words, session, now } = turn;
  const { role, key, standing, isRoutine, needsScope } = piece;
  const isCited = cited.some((fact) => fact.key === key);
  const isRepeated = role === 'danger' && !isCited && !isNews(piece, session, now);
  return {
    text: piece.sentence(isRepeated ? { ...words, isBrief: true } : words),
    role,
    key,
    standing,
    isRoutine,
    needsScope,
    isMustTell: !!standing && added.some((fact) => fact.key === key && isWarning(fact)),
    from: isCited ? 'ref' : undefined,
  };
}
