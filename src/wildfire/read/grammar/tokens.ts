// Cuts a text into the grammar's phrases, numbers, coordinates and names. What is left over is unknown.

import { simplify } from '../../../base/text.ts';
import type { Coordinates } from '../../../places/coordinates/coordinates.ts';
import { blankLinks } from '../../../places/coordinates/links.ts';
import { exactMatches } from '../../../places/gazetteer/gazetteer.ts';
import { landmarkShortened } from '../../../places/gazetteer/landmarks.ts';
import { isWellKnown } from '../../../places/known-places.ts';
import { TRAILS } from '../../../places/trails/list.ts';
import { mentionsIn } from '../../../places/trails/names/word-initials.ts';
import type { PhraseMeaning } from '../../languages/en/phrases.ts';
import type { Message } from '../message.ts';
import { LONGEST_PHRASE_WORDS, languagesFrom, type Vocabulary, vocabularyOf } from './vocabulary.ts';

/** A `place` is well known. A `hamlet` is only in the gazetteer, where many everyday words are too. */
export type TokenKind = PhraseMeaning | 'number' | 'pair' | 'knownTrail' | 'state' | 'place' | 'hamlet' | 'unknown';

export interface Token {
  kind: TokenKind;
  /** As typed. */
  text: string;
  /** Without case or accents. For a known trail, its short name. */
  plain: string;
  pair?: Coordinates;
  /** Whether punctuation parts it from the token before. */
  startsClause: boolean;
}

interface Word extends Omit<Token, 'kind'> {
  kind?: TokenKind;
  /** What comes between it and the word before. */
  gap: string;
}

const PAIR = '\ufffc';
const WORD = /\d+(?:[.,]\d+)*|[\p{L}\p{M}]+(?:['’][\p{L}\p{M}]+)*|(?<=\d ?)[-–—](?= ?\d)|[@&\p{So}\p{N}]/gu;
const SYMBOLS: Record<string, TokenKind> = {
  '@': 'at',
  '&': 'and',
  '-': 'to',
  '–': 'to',
  '—': 'to',
  '🔥': 'fires',
  '🆘': 'sos',
};

/** Words past this many are not parsed: no text in the grammar is so long, and each word costs a gazetteer search. */
const MOST_WORDS = 80;
const LONGEST_NAME_WORDS = 6;

const CODES_THAT_ARE_WORDS = ['OR', 'IN', 'ME', 'OK', 'HI'];

/** The names of trails and states, and "SOS", which are the same in every language. */
const PROPER_NAMES = new Map<string, Pick<Token, 'kind' | 'plain'>>([
  ...TRAILS.flatMap(({ key, name, initialsAreAWord }) =>
    [...(initialsAreAWord ? [] : [key]), simplify(name)].map(
      (phrase) => [phrase, { kind: 'knownTrail', plain: key }] as const,
    ),
  ),
  ...TRAILS.flatMap(({ states = {} }) => Object.entries(states).flat())
    .filter((state) => !CODES_THAT_ARE_WORDS.includes(state))
    .map((state) => [simplify(state), { kind: 'state', plain: state }] as const),
  ...['sos', 's o s'].map((phrase) => [phrase, { kind: 'sos', plain: 'sos' }] as const),
]);

/**
 * Tokenizes a text in the language that knows the most of its words. Without `findsNames` the gazetteer is not loaded.
 */
export function tokenize(
  message: Message,
  preferred: string | undefined,
  { findsNames = true } = {},
): { tokens: Token[]; language?: string } {
  const all = wordsOf(message);
  // Of a longer text, only the coordinates count.
  const rest = all.slice(MOST_WORDS);
  const words = [...all.slice(0, MOST_WORDS), ...rest.slice(0, 1).map(asUnknown), ...rest.filter(({ pair }) => pair)];
  const kindOfName = findsNames ? nameFinder() : () => undefined;
  const tries = languagesFrom(preferred).map((language) => {
    const tokens = toTokens(words, vocabularyOf(language), kindOfName);
    return { language, tokens, unknown: tokens.filter(({ kind }) => kind === 'unknown' || kind === 'hamlet').length };
  });
  // A stray "in" or "die" shows no language.
  const meaningful = ({ tokens }: { tokens: Token[] }): number =>
    tokens.filter(({ kind }) => !SMALL_WORDS.includes(kind)).length;
  const [best] = tries.toSorted(
    (a, b) => Number(a.unknown > 0) - Number(b.unknown > 0) || meaningful(b) - meaningful(a),
  );
  return { tokens: best.tokens, language: best === tries[0] && !isOnlyIn(best, tries) ? undefined : best.language };
}

const SMALL_WORDS: TokenKind[] = [
  'unknown',
  'hamlet',
  'place',
  'filler',
  'the',
  'at',
  'in',
  'asks',
  'to',
  'boundFor',
  'and',
  'iAm',
];

/**
 * Whether only one language knows every word. "2410" and "sos" fit them all, and must not switch a conversation away
 * from a language that has no folder here.
 */
function isOnlyIn(best: { unknown: number }, tries: { unknown: number }[]): boolean {
  return best.unknown === 0 && tries.every((other) => other === best || other.unknown > 0);
}

function asUnknown(word: Word): Word {
  return { ...word, kind: 'unknown', pair: undefined };
}

function wordsOf({ typed, pairs }: Message): Word[] {
  const typedPairs = pairs.filter(({ isAppended, text }) => !isAppended && typed.includes(text));
  const text = blankLinks(
    typedPairs.reduce((left, pair) => left.replace(pair.text, ` ${PAIR} `), typed.replaceAll(PAIR, ' ')),
  );
  const mentions = mentionsIn(text).filter(({ isCertain }) => isCertain);
  let end = 0;
  return [...text.matchAll(WORD)].flatMap(({ 0: letters, index }): Word | [] => {
    // "A.T." is one word.
    if (index < end) return [];
    const mention = mentions.find((each) => each.index === index);
    const word = mention?.text ?? letters;
    const gap = text.slice(end, index);
    end = index + word.length;
    const found = { text: word, plain: simplify(word), gap, startsClause: /[^\s'’/-]|\n/.test(gap) };
    if (word === PAIR) return { ...found, kind: 'pair', pair: typedPairs.shift() };
    if (mention) return { ...found, kind: 'knownTrail', plain: mention.key };
    if (/^\d/.test(word)) return { ...found, kind: 'number' };
    // An emoji has no letters, and would vanish into the name beside it.
    return { ...found, kind: SYMBOLS[word] ?? (found.plain ? undefined : 'unknown') };
  });
}

function toTokens(words: Word[], vocabulary: Vocabulary, kindOfName: (name: string) => TokenKind | undefined): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < words.length; ) {
    const { length, ...token } = longestAt(words, at, vocabulary, kindOfName);
    tokens.push(token);
    at += length;
  }
  return tokens;
}

function longestAt(
  words: Word[],
  at: number,
  vocabulary: Vocabulary,
  kindOfName: (name: string) => TokenKind | undefined,
): Token & { length: number } {
  const { gap: _, ...first } = words[at];
  // 911 is a call for help only where a text opens with it.
  const isFixed = first.kind && !(at === 0 && first.kind === 'number' && vocabulary.has(first.plain));
  const isKnown = ({ plain, kind }: Word): boolean => !!kind || vocabulary.has(plain) || PROPER_NAMES.has(plain);
  for (let length = isFixed ? 0 : Math.min(LONGEST_NAME_WORDS, words.length - at); length > 0; length--) {
    const span = words.slice(at, at + length);
    if (span.slice(1).some(({ gap, kind }) => /[!?;:+\n]/.test(gap) || (kind && kind !== 'number'))) continue;
    const text = span.map((word, index) => (index > 0 ? word.gap.slice(0, 2) : '') + word.text).join('');
    const plain = span.map((word) => word.plain).join(' ');
    const meaning = length <= LONGEST_PHRASE_WORDS ? vocabulary.get(plain) : undefined;
    const phrase = PROPER_NAMES.get(plain) ?? (meaning && { kind: meaning, plain });
    if (phrase) return { ...first, ...phrase, text, length };
    const kind = first.plain !== 'the' && !span.every(isKnown) && kindOfName(text);
    if (kind) return { ...first, kind, text, plain, length };
  }
  return { ...first, kind: first.kind ?? 'unknown', length: 1 };
}

/** Caches gazetteer look-ups, as the text is tokenized once for each language. */
function nameFinder(): (name: string) => TokenKind | undefined {
  const found = new Map<string, TokenKind | undefined>();
  return (name) => {
    if (!found.has(name)) {
      const isListed = name.length > 3 && (exactMatches(name).length > 0 || !!landmarkShortened(name));
      found.set(name, isWellKnown(name) ? 'place' : isListed ? 'hamlet' : undefined);
    }
    return found.get(name);
  };
}
