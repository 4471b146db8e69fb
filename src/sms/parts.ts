import { smsLength, toPlainSms } from './plain.ts';

export const DEVICES = ['phone', 'sat'] as const;
export type Device = (typeof DEVICES)[number];

const CAPACITY = {
  phone: { characters: 1600, parts: 1 },
  sat: { characters: 160, parts: 3 },
} satisfies Record<Device, { characters: number; parts: number }>;

const NUMBERING = '(1/3) '.length;

/** A reply in three pieces. When it is too long, the end of the body gives way and the rest stays. */
export interface Draft {
  lead?: string;
  body: string;
  tail?: string;
}

/** Splits between sentences, so that no fire is parted from its distance. Parts are numbered, as they may arrive in any order. */
export function toParts({ lead = '', body, tail = '' }: Draft, device: Device): string[] {
  const { characters, parts: most } = CAPACITY[device];
  const room = most > 1 ? characters - NUMBERING : characters;
  // A sentence longer than a part has to break; small pieces let the tail share its last part.
  const pieces = (text: string): string[] =>
    sentencesOf(toPlainSms(text)).flatMap((sentence) =>
      smsLength(sentence.trim()) > room ? wordsOf(sentence, room) : [sentence],
    );
  const [first, middle, last] = [lead, body, tail].map(pieces);

  let kept = 0;
  for (let length = 0; kept < middle.length && length <= characters * most; kept++) length += middle[kept].length;
  for (; ; kept--) {
    const chosen = [...first, ...middle.slice(0, kept), ...last];
    const whole = chosen.join('').trim();
    if (smsLength(whole) <= characters) return whole ? [whole] : [];
    const parts = pack(chosen, room).slice(0, kept > 0 ? undefined : most);
    if (parts.length <= most) return parts.map((part, at) => (most > 1 ? `(${at + 1}/${parts.length}) ${part}` : part));
  }
}

/** Each keeps the space or line break that follows it. */
export function sentencesOf(text: string): string[] {
  return text ? `${text} `.split(/(?<=\n|(?<!\b(?:Mt|St|Ft|No|vs|approx|Hwy))[.!?] )/).filter(Boolean) : [];
}

function wordsOf(sentence: string, room: number): string[] {
  return sentence.match(new RegExp(`\\S{1,${Math.floor(room / 2)}}\\s?`, 'g')) ?? [];
}

function pack(pieces: string[], room: number): string[] {
  const parts = [''];
  for (const piece of pieces) {
    if (smsLength((parts[parts.length - 1] + piece).trim()) > room) parts.push('');
    parts[parts.length - 1] += piece;
  }
  return parts.map((part) => part.trim());
}
