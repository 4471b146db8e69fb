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

/** The rank of what must be said. */
export const VITAL = 0;

export function vital(text: string): Line {
  return { text, rank: VITAL };
}

/** The most that one numbered part holds. */
export function roomInPart(device: Device): number {
  const { characters, parts } = CAPACITY[device];
  return parts > 1 ? characters - NUMBERING : characters;
}

/** Splits between sentences, so that no fire is parted from its distance. Parts are numbered, as they may arrive in any order. */
export function toParts(lines: Line[], device: Device): string[] {
  const room = roomInPart(device);
  const pieces = lines.flatMap(({ text, rank }) => piecesOf(text, room).map((piece) => ({ text: piece, rank })));
  const kept = new Set<Line>();
  const fullRanks = new Set<number>();
  let parts: string[] = [];
  for (const piece of pieces.toSorted((a, b) => a.rank - b.rank)) {
    if (fullRanks.has(piece.rank)) continue;
    kept.add(piece);
    const grown = shape(
      pieces.filter((each) => kept.has(each)).map(({ text }) => text),
      device,
    );
    if (grown) parts = grown;
    else {
      kept.delete(piece);
      fullRanks.add(piece.rank);
    }
  }
  return parts;
}

/** Undefined when the device cannot take so much. */
function shape(pieces: string[], device: Device): string[] | undefined {
  const { characters, parts: most } = CAPACITY[device];
  const whole = pieces.join('').trim();
  if (smsLength(whole) <= characters) return [whole];
  const parts = pack(pieces, roomInPart(device));
  return parts.length <= most ? parts.map((part, at) => `(${at + 1}/${parts.length}) ${part}`) : undefined;
}

/** Each keeps the space or line break that follows it. */
export function sentencesOf(text: string): string[] {
  return text ? `${text} `.split(/(?<=\n|(?<!\b(?:Mt|St|Ft|No|vs|approx|Hwy))[.!?] )/).filter(Boolean) : [];
}

/** A sentence longer than a part has to break: between its clauses, or failing that its words. */
function piecesOf(text: string, room: number): string[] {
  const unlessTooLong = (split: (piece: string) => string[]) => (piece: string) =>
    smsLength(piece.trim()) > room ? split(piece) : [piece];
  const word = new RegExp(`\\S{1,${Math.floor(room / 2)}}\\s?`, 'g');
  return sentencesOf(toPlainSms(text))
    .flatMap(unlessTooLong((sentence) => sentence.split(/(?<=; )/)))
    .flatMap(unlessTooLong((clause) => clause.match(word) ?? []));
}

function pack(pieces: string[], room: number): string[] {
  const parts = [''];
  for (const piece of pieces) {
    if (smsLength((parts[parts.length - 1] + piece).trim()) > room) parts.push('');
    parts[parts.length - 1] += piece;
  }
  return parts.map((part) => part.trim());
}
