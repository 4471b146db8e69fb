// Looks up the grammar's phrases, in any language.
import { simplify } from '../../../base/text.ts';
import { GERMAN_PHRASES } from '../../languages/de/phrases.ts';
import { ENGLISH_PHRASES, type Meaning, type Phrases } from '../../languages/en/phrases.ts';
import { SPANISH_PHRASES } from '../../languages/es/phrases.ts';
import { FRENCH_PHRASES } from '../../languages/fr/phrases.ts';

/** One for each language that replies are written in. */
export const PHRASES: ReadonlyMap<string, Phrases> = new Map([
  ['en', ENGLISH_PHRASES],
  ['es', SPANISH_PHRASES],
  ['fr', FRENCH_PHRASES],
  ['de', GERMAN_PHRASES],
]);

export type Vocabulary = Map<string, Meaning>;

export const LONGEST_PHRASE_WORDS = 5;

/** These count only as the whole text, and are ordinary words anywhere else. */
const WHOLE_TEXT: Meaning[] = ['help', 'more', 'reaction'];

export function phrasesOf(language: string, meaning: Meaning): string[] {
  return (PHRASES.get(language)?.[meaning] ?? '').split(',').map(simplify).filter(Boolean);
}

/** The language in which the words are that phrase. `preferred` wins when several have it. */
export function languageSaying(words: string, meaning: Meaning, preferred?: string): string | undefined {
  return languagesFrom(preferred).find((language) => phrasesOf(language, meaning).includes(words));
}

/** All of them, the preferred one first. */
export function languagesFrom(preferred = 'en'): string[] {
  return [...PHRASES.keys()].sort((a, b) => Number(b === preferred) - Number(a === preferred));
}

const vocabularies = new Map<string, Vocabulary>();

export function vocabularyOf(language: string): Vocabulary {
  const known = vocabularies.get(language);
  if (known) return known;
  const meanings = Object.keys(PHRASES.get(language) ?? {}) as Meaning[];
  const entries = meanings
    .filter((meaning) => !WHOLE_TEXT.includes(meaning))
    .flatMap((meaning) => phrasesOf(language, meaning).map((phrase) => [phrase, meaning] as const));
  vocabularies.set(language, new Map(entries));
  return vocabularyOf(language);
}
