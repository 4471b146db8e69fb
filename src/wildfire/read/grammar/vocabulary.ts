// Looks up the grammar's phrases, in any language.

import { simplify } from '../../../base/text.ts';
import type { PhraseMeaning } from '../../languages/en/phrases.ts';
import { LANGUAGES } from '../../languages/list.ts';

export type Vocabulary = Map<string, PhraseMeaning>;

export const LONGEST_PHRASE_WORDS = 5;

/** These count only as the whole text, and are ordinary words anywhere else. */
const WHOLE_TEXT: PhraseMeaning[] = ['help', 'more', 'reaction'];

export function phrasesOf(language: string, meaning: PhraseMeaning): string[] {
  return (LANGUAGES.get(language)?.phrases[meaning] ?? '').split(',').map(simplify).filter(Boolean);
}

/** The language in which the words are that phrase. `preferred` wins when several have it. */
export function languageSaying(words: string, meaning: PhraseMeaning, preferred?: string): string | undefined {
  return languagesFrom(preferred).find((language) => phrasesOf(language, meaning).includes(words));
}

/** Every language's tag, the preferred one first. */
export function languagesFrom(preferred = 'en'): string[] {
  return [...LANGUAGES.keys()].sort((a, b) => Number(b === preferred) - Number(a === preferred));
}

const vocabularies = new Map<string, Vocabulary>();

export function vocabularyOf(language: string): Vocabulary {
  const known = vocabularies.get(language);
  if (known) return known;
  const meanings = Object.keys(LANGUAGES.get(language)?.phrases ?? {}) as PhraseMeaning[];
  const entries = meanings
    .filter((meaning) => !WHOLE_TEXT.includes(meaning))
    .flatMap((meaning) => phrasesOf(language, meaning).map((phrase) => [phrase, meaning] as const));
  vocabularies.set(language, new Map(entries));
  return vocabularyOf(language);
}
