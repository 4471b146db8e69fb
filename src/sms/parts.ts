// Fits a reply to a device: what is kept, how fully it is said, and where the parts break.
import { isGsm, smsLength, toPlainSms } from './plain.ts';

export const DEVICES = ['phone', 'sat'] as const;
export type Device = (typeof DEVICES)[number];

const CAPACITY = {
  phone: { gsm: 1600, ucs2: 1600, parts: 1 },
  sat: { gsm: 160, ucs2: 70, parts: 3 },
} satisfies Record<Device, { gsm: number; ucs2: number; parts: number }>;

const NUMBERING = '(1/3) ';
const A_FEW_WORDS = /.{1,30}(?:\s|$)|\S{1,30}\s?/gsu;

/** Who gets room first. */
export const RANKS = {
  /** Being inside a fire, and a source that failed. */
  danger: 0,
  /** The rest of what must be told: silence about it would read as an all-clear. */
  mustTell: 1,
  /** What was searched, and from where. */
  scope: 2,
  /** What answers the question. Everything up to here is added to a model's reply, and shortened before it is cut. */
  answer: 3,
  signature: 4,
  urgent: 5,
  change: 6,
  caveat: 7,
  /** A finding that is told where there is room. */
  further: 8,
  detail: 9,
  /** Sent only if the model cites it, or the hiker texts MORE. */
  onRequest: 10,
  ifCited: 11,
};

export interface Line {
  /** Ways to say the same thing, the fullest first. */
  forms: string[];
  rank: number;
  /** That of its fact. */
  key?: string;
  isOfFinding?: boolean;
  /** Not worth a paid message of its own, nor worth asking for. */
  isHousekeeping?: boolean;
  /** Set for the model's own words, and for a fact that it chose by its ref. */
  from?: 'model' | 'ref';
}

export interface Fitted {
  parts: string[];
  /** The same words, sentence by sentence. */
  sent: { text: string; line: Line }[];
  /** What found no room. A line that was sent in part leaves its end here. */
  left: Line[];
}

/** A sentence, or as much of a long one as a part holds. It keeps the space or line break that follows it. */
interface Piece {
  text: string;
  line: Line;
  isSentence: boolean;
  /** Whether a reply may stop here: at the end of a sentence, or inside one that could never be sent whole. */
  mayBeLast: boolean;
}

/** What is being sent of each line. */
type Choice = Map<Line, Piece[]>;

/** Parts break between sentences, so no fire is parted from its distance. They are numbered, as they may arrive in any order. */
export function toParts(lines: Line[], device: Device): Fitted {
  const roomy = choose(lines, device, CAPACITY[device].parts);
  if (roomy.packed.length < 2 || roomy.packed.at(-1)?.some(({ line }) => !line.isHousekeeping)) return roomy;
  const tight = choose(lines, device, roomy.packed.length - 1);
  const matters = ({ rank, isHousekeeping }: Line): boolean => rank <= RANKS.answer || !isHousekeeping;
  return tight.left.filter(matters).length > roomy.left.filter(matters).length ? roomy : tight;
}

function choose(lines: Line[], device: Device, mostParts: number): Fitted & { packed: Piece[][] } {
  const forms = new Map(lines.map((line) => [line, formsOf(line, device)]));
  const shortest = (line: Line): Piece[] => forms.get(line)?.at(-1) ?? [];
  const byRank = lines.toSorted((a, b) => a.rank - b.rank);
  const first = byRank.filter(({ rank }) => rank <= RANKS.answer);
  let choice: Choice = new Map();
  let isInOrder = true;
  const packedWith = (tried: Choice): Piece[][] =>
    pack(
      lines.flatMap((line) => tried.get(line) ?? []),
      device,
      isInOrder,
    );
  /** No line is lengthened at the price of its place: the key fact belongs in the first part. */
  function take(line: Line, pieces: Piece[]): boolean {
    const tried = new Map(choice).set(line, pieces);
    const packed = packedWith(tried);
    const partOf = (parts: Piece[][]): number => parts.findIndex((part) => part.some((piece) => piece.line === line));
    if (packed.length > mostParts || (choice.has(line) && partOf(packed) > partOf(packedWith(choice)))) return false;
    choice = tried;
    return true;
  }
  const takeFullest = (line: Line): boolean => !!forms.get(line)?.some((pieces) => take(line, pieces));

  // Order is given up before a warning is, and where that saves the whole answer.
  const warnings = first.filter(({ rank }) => rank <= RANKS.scope);
  const allFit = (some: Line[], keepsOrder: boolean): boolean =>
    pack(
      lines.flatMap((line) => (some.includes(line) ? shortest(line) : [])),
      device,
      keepsOrder,
    ).length <= mostParts;
  isInOrder = allFit(first, true) || (allFit(warnings, true) && !allFit(first, false));
  let isCut = false;
  for (const line of first) {
    // Once part of the answer is cut, the rest goes too, so that nothing is missing from its middle.
    if (isCut || take(line, shortest(line))) continue;
    isCut = line.rank === RANKS.answer;
    const ends = shortest(line).flatMap(({ mayBeLast }, at) => (mayBeLast ? at + 1 : []));
    if (isCut) ends.every((end) => take(line, shortest(line).slice(0, end)));
  }
  for (const line of first) if (choice.get(line) === shortest(line)) takeFullest(line);
  for (const line of byRank.slice(first.length)) takeFullest(line);

  const packed = packedWith(choice).filter((part) => part.length > 0);
  const left = lines.flatMap((line): Line[] => {
    const sent = choice.get(line);
    if (!sent) return [line];
    return forms.get(line)?.includes(sent) ? [] : [{ ...line, forms: [textOf(shortest(line).slice(sent.length))] }];
  });
  const numbering = (at: number): string => (packed.length > 1 ? `(${at + 1}/${packed.length}) ` : '');
  const hasText = ({ forms: [text] }: Line): boolean => !!text;
  return {
    parts: packed.map((part, at) => numbering(at) + textOf(part)),
    sent: packed.flat().map(({ text, line }) => ({ text: text.trim(), line })),
    left: left.filter(hasText),
    packed,
  };
}

function pack(pieces: Piece[], device: Device, isInOrder: boolean): Piece[][] {
  if (fitsAlone(textOf(pieces), device)) return [pieces];
  const parts: Piece[][] = [[]];
  for (const piece of pieces) {
    const mayMove = !isInOrder && piece.isSentence && piece.line.rank <= RANKS.scope;
    const open = mayMove ? parts : parts.slice(-1);
    const part = open.find((each) => fitsAsPart(textOf([...each, piece]), device));
    if (part) part.push(piece);
    else parts.push([piece]);
    if (parts.length > CAPACITY[device].parts) break;
  }
  return parts;
}

function textOf(pieces: Piece[]): string {
  return pieces.reduce((joined, { text }) => joined + text, '').trim();
}

function fitsAlone(text: string, device: Device): boolean {
  return smsLength(text) <= roomFor(text, device);
}

function roomFor(text: string, device: Device): number {
  return CAPACITY[device][isGsm(text) ? 'gsm' : 'ucs2'];
}

function fitsAsPart(text: string, device: Device): boolean {
  return fitsAlone(CAPACITY[device].parts > 1 ? NUMBERING + text.trim() : text.trim(), device);
}

/** A form with a sentence that no part could hold is used only if there is no shorter one. */
function formsOf(line: Line, device: Device): Piece[][] {
  const forms = line.forms.map((form) => piecesOf(toPlainSms(form), line, device));
  return forms.filter((pieces, at) => at === forms.length - 1 || pieces.every(({ isSentence }) => isSentence));
}

/** A sentence longer than a part has to break: between its clauses, or failing that its words. */
function piecesOf(text: string, line: Line, device: Device): Piece[] {
  const unlessTooLong = (split: (piece: string) => string[]) => (piece: string) =>
    fitsAsPart(piece, device) ? [piece] : split(piece);
  return sentencesOf(text).flatMap((sentence) => {
    const pieces = [sentence]
      .flatMap(unlessTooLong((whole) => whole.split(/(?<=; |[、，；])/)))
      .flatMap(unlessTooLong((clause) => clause.match(A_FEW_WORDS) ?? []));
    const isEndless = sentence.length > 2 * roomFor(sentence, 'sat');
    return pieces.map((piece, at) => ({
      text: piece,
      line,
      isSentence: pieces.length === 1,
      mayBeLast: isEndless || at === pieces.length - 1,
    }));
  });
}

/** Each keeps the space or line break that follows it. */
export function sentencesOf(text: string): string[] {
  const end = /(?<=\n|(?<!\b(?:Mt|St|Ft|No|vs|approx|Hwy))[.!?] |[。！？] |[。！？](?! ))/;
  return text ? `${text} `.split(end).filter(Boolean) : [];
}
