// Puts a reply together, and keeps what does not fit for MORE. An assistant may compose its own with these parts.

import type { Status } from '../../base/status.ts';
import { truncate } from '../../base/text.ts';
import type { LonLat } from '../../geo/box.ts';
import { DATA_MISSING, type Fact, fixedFact, ORIGIN_STAMP, stampOf } from '../facts/fact.ts';
import type { Device, Fitted, Line } from '../sms/parts.ts';
import { inLines, isClosing, isWarning, toParts } from '../sms/parts.ts';
import type { Memory, Session, WaitingLine } from '../store/session.ts';
import { withoutKeys } from '../tools/given-url.ts';
import type { Answer } from './assistant.ts';
import type { Turn } from './turn.ts';

export interface ReplyLine extends Line, WaitingLine {
  /** Set for the model's own words, and for a fact that it chose by its ref. */
  from?: 'model' | 'ref';
  /** Set for a fact that goes whether or not the draft cites it. */
  isMustTell?: boolean;
}

export interface Composed extends Fitted<ReplyLine> {
  /** What MORE will send. If unset, the lines that were already waiting are kept. */
  waiting?: WaitingLine[];
  /** The statuses of look-ups that code made itself, outside any tool call. */
  statuses?: Status[];
  /** Where the sender is taken to be. */
  position?: LonLat;
  /** Runs in the update that records the turn. */
  remember?(session: Session): void;
}

export const HELP = fixedFact('answer', 'help');
export const MOST_WAITING = 40;
const LONGEST_WAITING = 4000;

/** The draft goes whole and in its own order. Code adds that data is not live, and whatever a tool warns of. */
export async function composePlainly({ by, said }: Answer, turn: Turn): Promise<Composed> {
  const { outcomes, words, device } = turn;
  const details = outcomes.map((outcome) => outcome.details);
  const cited = said.filter((piece) => typeof piece !== 'string');
  // Only the tool calls that made a map or were cited add their scope. If the draft cites nothing, all do.
  const relevant = details.filter(
    ({ facts, map }) => map || cited.length === 0 || facts.some((fact) => cited.includes(fact)),
  );
  const added = [
    ...(details.some(({ status }) => status !== 'ok') ? [DATA_MISSING] : []),
    ...details.flatMap(({ facts }) => facts.filter(isWarning)),
    ...relevant.flatMap(({ facts }) => facts.filter(({ role }) => role === 'scope')),
  ].filter((fact, at, all) => ![...cited, ...all.slice(0, at)].some(({ key }) => key === fact.key));
  const toLine = ({ role, key, sentence }: Fact): ReplyLine => ({ text: sentence(words), role, key });
  const answer = (said.length > 0 ? [...new Set(said)] : [HELP]).flatMap((piece) => {
    const isOwn = typeof piece === 'string';
    const from = by !== 'model' ? undefined : isOwn ? 'model' : 'ref';
    return inLines(isOwn ? piece : piece.sentence(words), device).map(
      (text): ReplyLine => ({ text, role: 'answer', from }),
    );
  });
  const stamp = stampOf(details.find(({ layer }) => layer?.origin)?.layer?.origin);
  // A warning gets its room before the answer does.
  const warnings = added.filter(isWarning).map((fact) => toLine(fact.as('danger')));
  const composed = fitPlainly(
    [...stamp.map(toLine), ...warnings, ...answer, ...added.filter((fact) => !isWarning(fact)).map(toLine)],
    turn,
  );
  return composed.left.length > 0 || outcomes.length > 0 ? composed : { ...composed, waiting: undefined };
}

export async function composeMore(turn: Turn): Promise<Composed> {
  return fitPlainly(unsentLines(turn), turn);
}

function fitPlainly(lines: ReplyLine[], turn: Turn): Composed {
  const hint: ReplyLine = { text: turn.words.textMore, role: 'overflow' };
  const fitted = fitWithHint(lines, turn, ({ left }) => (left.length > 0 ? hint : undefined));
  return {
    ...fitted,
    waiting: toWaiting(
      fitted.left.map(({ text }) => ({ text })),
      turn.device,
    ),
  };
}

/** Fits lines to the device, with the hint that `hintAt` gives for the lines left over, such as "Text MORE." */
export function fitWithHint(
  lines: ReplyLine[],
  turn: Pick<Turn, 'device' | 'words'>,
  hintAt: (fitted: Fitted<ReplyLine>) => ReplyLine | undefined,
): Fitted<ReplyLine> {
  const withHint = (hint?: ReplyLine): Fitted<ReplyLine> => {
    const closing =
      hint?.text === turn.words.textMore ? lines.length : lines.findLastIndex((line) => !isClosing(line)) + 1;
    const { parts, sent, left } = toParts(hint ? lines.toSpliced(closing, 0, hint) : lines, turn.device);
    return { parts, sent, left: left.filter((line) => line !== hint && line.role !== 'aside') };
  };
  let fitted = withHint();
  let hint: ReplyLine | undefined;
  // The hint takes room too, and so may change what it has to say.
  for (let round = 0; round < 3; round++) {
    const next = hintAt(fitted);
    if (!next || next.text === hint?.text || (hint?.role === 'overflow' && next.role !== 'overflow')) break;
    hint = next;
    fitted = withHint(hint);
  }
  return fitted;
}

/**
 * Splits lines into pieces that a later reply can hold. Only a line's last piece keeps its key, so the line counts as
 * told only once all of it is sent.
 */
export function toWaiting(lines: WaitingLine[], device: Device): WaitingLine[] {
  return lines
    .slice(0, MOST_WAITING)
    .flatMap((line) =>
      inLines(withoutKeys(truncate(line.text, LONGEST_WAITING)), device).map((text, at, all) =>
        at === all.length - 1 ? { ...line, text } : { text },
      ),
    );
}

export function unsentLines({ session, words }: Turn): ReplyLine[] {
  const { stamp, lines = [{ text: words.nothingMore }] } = session.memory.unsent ?? {};
  const label: ReplyLine[] = stamp ? [{ text: stamp, role: 'stamp', key: ORIGIN_STAMP }] : [];
  return [...label, ...lines.map((line): ReplyLine => ({ ...line, role: 'answer' }))];
}

/** What waits for MORE keeps its reply's label, as the next text may be answered from other data. */
export function toUnsent(lines: WaitingLine[], sent: ReplyLine[], at: number): Memory['unsent'] {
  return lines.length > 0 ? { lines, at, stamp: sent.find(({ key }) => key === ORIGIN_STAMP)?.text } : undefined;
}
