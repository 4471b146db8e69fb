// Fits a reply to a device: which of its lines go, and where the parts break. A line goes whole or not at all.
import { isGsm, smsLength, toPlainSms } from './plain.ts';

export const DEVICES = ['phone', 'sat'] as const;
export type Device = (typeof DEVICES)[number];

const CAPACITY = {
  phone: { gsm: 1600, ucs2: 1600, parts: 1, newLine: '\n' },
  sat: { gsm: 160, ucs2: 70, parts: 3, newLine: ' ' },
};

/**
 * On a phone, optional lines are added only up to this length. With its closing line, the reply is then about as long
 * as a public emergency alert.
 */
const BRIEF_CHARACTERS = 310;
/** Characters to reserve for a stamp or a "Text MORE" hint: the longest that either can be. */
const STAMP_OR_HINT = 32;
const NUMBERING = '(1/3) ';
const A_FEW_WORDS = /.{1,30}(?:\s|$)|\S{1,30}\s?/gsu;

/** The roles that a line can have in a reply, in the order in which they get room. */
export const ROLES = [
  /** A few words that open the reply, such as a label for data that is not live. */
  'stamp',
  /** An immediate threat to the sender, or the failure of a vital source. */
  'danger',
  /** Says that a warning found no room. */
  'overflow',
  'answer',
  /** What else must be told: silence about it would read as an all-clear. */
  'also',
  /** What was not checked. This role and those below are sent only if every warning found room. */
  'scope',
  /** A lesser finding, which goes if the reply stays brief. */
  'further',
  /** Held back until the sender texts MORE. */
  'more',
  /** Housekeeping, which is sent only if it needs no extra part. */
  'aside',
] as const;
export type Role = (typeof ROLES)[number];

const OPENING: readonly Role[] = ['stamp', 'danger'];

export interface Line {
  text: string;
  role: Role;
}

export interface Fitted<L> {
  parts: string[];
  /** In the order of the parts. */
  sent: L[];
  /** The lines that were not sent. */
  left: L[];
}

/** A whole line, or a piece of one that is too long for a part. The pieces of a line keep the spaces between them. */
interface LinePiece<L> {
  text: string;
  line: L;
}

export function isWarning({ role }: Pick<Line, 'role'>): boolean {
  return role === 'danger' || role === 'also';
}

/** The lines are in the order of the reply. Parts are numbered, as they may arrive in any order. */
export function toParts<L extends Line>(lines: L[], device: Device): Fitted<L> {
  const pieces = lines.map((line) => ({ text: toPlainSms(line.text), line })).filter(({ text }) => text);
  const taken = new Set<L>();
  const refused: L[] = [];
  let parts: LinePiece<L>[][] = [];
  for (const { line } of pieces.toSorted((a, b) => ROLES.indexOf(a.line.role) - ROLES.indexOf(b.line.role))) {
    // A 'more' line is sent now only to fill a last part that would otherwise hold just the closing line.
    const isWanted = mayFollow(line, refused) && (line.role !== 'more' || endsWithClosingOnly(parts));
    const tried =
      isWanted &&
      withLastPartShared(
        pack(
          pieces.filter((each) => each.line === line || taken.has(each.line)),
          device,
        ),
        device,
      );
    if (tried && hasRoom(line, tried, parts, device)) {
      taken.add(line);
      parts = tried;
    } else refused.push(line);
  }
  const numbering = (at: number): string => (parts.length > 1 ? `(${at + 1}/${parts.length}) ` : '');
  return {
    parts: parts.map((part, at) => numbering(at) + textOf(part, device)),
    sent: [...new Set(parts.flat().map(({ line }) => line))],
    left: lines.filter((line) => refused.includes(line)),
  };
}

function mayFollow({ role }: Line, refused: Line[]): boolean {
  // Nothing may be missing from the middle of an answer, nor a finding be passed over for a lesser one.
  if ((role === 'answer' || role === 'further') && refused.some((line) => line.role === role)) return false;
  return ROLES.indexOf(role) < ROLES.indexOf('scope') || !refused.some(isWarning);
}

function hasRoom({ role }: Line, tried: LinePiece<Line>[][], before: LinePiece<Line>[][], device: Device): boolean {
  if (ROLES.indexOf(role) < ROLES.indexOf('further')) return tried.length <= CAPACITY[device].parts;
  const isBrief =
    role === 'aside' ||
    device === 'sat' ||
    textOf(
      tried[0].filter(({ line }) => !isClosing(line)),
      device,
    ).length <= BRIEF_CHARACTERS;
  return (
    isBrief &&
    tried.length <= Math.max(1, before.length) &&
    (endsWithClosingOnly(before) || !endsWithClosingOnly(tried))
  );
}

/** Packs lines into parts. While the first part holds only `opening` roles, a line may be broken to fill it. */
function pack<L extends Line>(
  pieces: LinePiece<L>[],
  device: Device,
  opening: readonly Role[] = OPENING,
): LinePiece<L>[][] {
  if (fitsAlone(textOf(pieces, device), device)) return [pieces];
  const parts: LinePiece<L>[][] = [[]];
  const takes = (part: LinePiece<L>[], piece: LinePiece<L>): boolean =>
    fitsAsPart(textOf([...part, piece], device), device);
  let answerEndsIn = 0;
  for (const piece of pieces) {
    const { role } = piece.line;
    const keepsItsPlace = role === 'stamp' || role === 'danger' || role === 'answer';
    const last = parts[parts.length - 1];
    // What code adds may fill any gap after the answer, and the closing line takes the last gap that it fits.
    const open = keepsItsPlace ? [last] : parts.slice(isClosing(piece.line) ? 0 : answerEndsIn);
    const part = (isClosing(piece.line) ? open.toReversed() : open).find((each) => takes(each, piece));
    if (part) part.push(piece);
    else if (takes([], piece) && (isClosing(piece.line) || !isBarelyBegun(parts, opening, device))) parts.push([piece]);
    else
      for (const text of splitToFit(piece.text, (text) => takes(parts[0].filter(isStamp), { ...piece, text }))) {
        const end = parts[parts.length - 1];
        if (takes(end, { ...piece, text })) end.push({ ...piece, text });
        else parts.push([{ ...piece, text }]);
      }
    if (keepsItsPlace) answerEndsIn = parts.length - 1;
  }
  return parts.length > CAPACITY[device].parts && opening === OPENING ? pack(pieces, device, ROLES) : parts;
}

/**
 * Whether the only part so far is under half full, and holds only these roles. The first part may be all that is read
 * in time, so the next line is then broken to fill it.
 */
function isBarelyBegun([first, ...rest]: LinePiece<Line>[][], roles: readonly Role[], device: Device): boolean {
  const isShort = first.every(isStamp) || textOf(first, device).length < roomOn(device).part / 2;
  return rest.length === 0 && isShort && first.every(({ line }) => roles.includes(line.role));
}

/** A part that would hold only the closing line takes the line before it too. */
function withLastPartShared<L extends Line>(parts: LinePiece<L>[][], device: Device): LinePiece<L>[][] {
  if (!endsWithClosingOnly(parts)) return parts;
  const [before, last] = parts.slice(-2);
  const at = before.findLastIndex(({ line }) => !isClosing(line));
  const [kept, moved] = [before.toSpliced(at, 1), [before[at], ...last]];
  const isFit =
    kept.some((each) => !isStamp(each) && !isClosing(each.line)) &&
    !isBarelyBegun([...parts.slice(0, -2), kept], OPENING, device) &&
    fitsAsPart(textOf(moved, device), device);
  return isFit ? [...parts.slice(0, -2), kept, moved] : parts;
}

/** Whether the last of several parts holds only the closing line. */
function endsWithClosingOnly(parts: LinePiece<Line>[][]): boolean {
  return parts.length > 1 && parts[parts.length - 1].every(({ line }) => isClosing(line));
}

function isStamp({ line }: LinePiece<Line>): boolean {
  return line.role === 'stamp';
}

/** Whether a line belongs to the closing line, which these roles share at the end of a reply. */
export function isClosing({ role }: Pick<Line, 'role'>): boolean {
  return role === 'scope' || role === 'aside' || role === 'overflow';
}

function textOf(pieces: LinePiece<Line>[], device: Device): string {
  const joint = ({ line }: LinePiece<Line>, before?: Line): string => {
    if (!before || before === line) return '';
    return isClosing(before) && isClosing(line) ? ' ' : CAPACITY[device].newLine;
  };
  return pieces
    .reduce((text, piece, at) => {
      const between = joint(piece, pieces[at - 1]?.line);
      return (between ? text.trimEnd() + between : text) + piece.text;
    }, '')
    .trim();
}

function fitsAlone(text: string, device: Device): boolean {
  return smsLength(text) <= CAPACITY[device][isGsm(text) ? 'gsm' : 'ucs2'];
}

function fitsAsPart(text: string, device: Device): boolean {
  return fitsAlone(CAPACITY[device].parts > 1 ? NUMBERING + text.trim() : text.trim(), device);
}

/** How many characters one part holds, and a whole reply. */
export function roomOn(device: Device): { part: number; reply: number } {
  const { gsm, parts } = CAPACITY[device];
  const part = gsm - (parts > 1 ? NUMBERING.length : 0);
  return { part, reply: part * parts };
}

/** A text as one line or, if no reply could hold that, as shorter lines that can be spread over several replies. */
export function inLines(text: string, device: Device): string[] {
  const around = (role: Role): Line => ({ text: 'x'.repeat(STAMP_OR_HINT), role });
  const fits = (piece: string): boolean =>
    toParts([around('stamp'), { text: piece, role: 'answer' }, around('overflow')], device).left.length === 0;
  return fits(text) ? [text] : splitToFit(toPlainSms(text), fits).map((piece) => piece.trim());
}

/** Splits text between sentences. A sentence that is too long splits between its clauses, or failing that its words. */
function splitToFit(text: string, fits: (piece: string) => boolean): string[] {
  const unlessItFits = (split: (piece: string) => string[]) => (piece: string) =>
    fits(piece) ? [piece] : split(piece);
  return sentencesOf(text)
    .flatMap(unlessItFits((sentence) => sentence.split(/(?<=[,;:] |[、，；])/)))
    .flatMap(unlessItFits((clause) => clause.match(A_FEW_WORDS) ?? []));
}

/** Splits text into sentences. Each keeps the space or line break that follows it. */
export function sentencesOf(text: string): string[] {
  const end = /(?<=\n|(?<!\b(?:Mt|St|Ft|No|vs|approx|Hwy))[.!?] |[。！？] |[。！？](?! ))/;
  return text ? `${text} `.split(end).filter(Boolean) : [];
}
