import { smsLength, toPlainSms } from './plain.ts';

export const DEVICES = ['phone', 'sat'] as const;
export type Device = (typeof DEVICES)[number];

const CAPACITY = {
  phone: { characters: 1600, parts: 1 },
  sat: { characters: 160, parts: 3 },
} satisfies Record<Device, { characters: number; parts: number }>;

const NUMBERING = '(1/3) '.length;

/** Some of a reply. When the reply is too long the highest rank gives way first, from its end. */
export interface Line {
  text: string;
  rank: number;
}

/** The rank of the key fact and of every warning. */
export const VITAL = 0;

/** The rank of what gives way to nothing but those. */
export const NEEDED = 0.5;

export function vital(text: string): Line {
  return { text, rank: VITAL };
}

export function needed(text: string): Line {
  return { text, rank: NEEDED };
}

interface Piece extends Line {
  /** Once a piece does not fit, the rest of its group goes too, so that nothing is missing from the middle. */
  group: Line | number;
  /** Whether it makes sense in any part. */
  standsAlone: boolean;
}

/** The most that one numbered part holds. */
export function roomInPart(device: Device): number {
  const { characters, parts } = CAPACITY[device];
  return parts > 1 ? characters - NUMBERING : characters;
}

/** Splits between sentences, so that no fire is parted from its distance. Parts are numbered, as they may arrive in any order. */
export function toParts(lines: Line[], device: Device): string[] {
  const pieces = lines.flatMap((line) => piecesOf(line, roomInPart(device)));
  // Order is given up before a warning is.
  const essentials = pieces.filter(({ rank }) => rank <= NEEDED);
  const fillsGaps = !shape(essentials, device, false);
  const kept = new Set<Piece>();
  const cut = new Set<Piece['group']>();
  let parts: string[] = [];
  for (const piece of pieces.toSorted((a, b) => a.rank - b.rank)) {
    if (cut.has(piece.group)) continue;
    const tried = pieces.filter((each) => each === piece || kept.has(each));
    const grown = shape(tried, device, fillsGaps);
    if (grown) {
      parts = grown;
      kept.add(piece);
    } else cut.add(piece.group);
  }
  return parts;
}

/** Undefined when the device cannot take so much. */
function shape(pieces: Piece[], device: Device, fillsGaps: boolean): string[] | undefined {
  const { characters, parts: most } = CAPACITY[device];
  const whole = pieces.reduce((joined, { text }) => joined + text, '').trim();
  if (smsLength(whole) <= characters) return [whole];
  const parts = pack(pieces, roomInPart(device), fillsGaps);
  return parts.length <= most ? parts.map((part, at) => `(${at + 1}/${parts.length}) ${part}`) : undefined;
}

/** Each keeps the space or line break that follows it. */
export function sentencesOf(text: string): string[] {
  return text ? `${text} `.split(/(?<=\n|(?<!\b(?:Mt|St|Ft|No|vs|approx|Hwy))[.!?] )/).filter(Boolean) : [];
}

/** A sentence longer than a part has to break: between its clauses, or failing that its words. */
function piecesOf(line: Line, room: number): Piece[] {
  const unlessTooLong = (split: (piece: string) => string[]) => (piece: string) =>
    smsLength(piece.trim()) > room ? split(piece) : [piece];
  const word = new RegExp(`\\S{1,${Math.floor(room / 2)}}\\s?`, 'g');
  const sentences = sentencesOf(toPlainSms(line.text));
  const { rank } = line;
  const isEssential = rank <= NEEDED;
  return sentences
    .flatMap(unlessTooLong((sentence) => sentence.split(/(?<=; )/)))
    .flatMap(unlessTooLong((clause) => clause.match(word) ?? []))
    .map((text) => ({
      text,
      rank,
      group: isEssential ? line : rank,
      standsAlone: isEssential && sentences.includes(text),
    }));
}

function pack(pieces: Piece[], room: number, fillsGaps: boolean): string[] {
  const parts = [''];
  for (const { text, standsAlone } of pieces) {
    const first = fillsGaps && standsAlone ? 0 : parts.length - 1;
    const at = parts.findIndex((part, index) => index >= first && smsLength((part + text).trim()) <= room);
    if (at < 0) parts.push(text);
    else parts[at] += text;
  }
  return parts.map((part) => part.trim());
}
