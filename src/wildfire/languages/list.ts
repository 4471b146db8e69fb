// Every language, listed once. Each is a folder: the sentences that code says, and the phrases that the grammar reads.
import { GERMAN_PHRASES } from './de/phrases.ts';
import { GERMAN } from './de/sentences.ts';
import { ENGLISH_PHRASES, type Phrases } from './en/phrases.ts';
import { ENGLISH, type Language } from './en/sentences.ts';
import { SPANISH_PHRASES } from './es/phrases.ts';
import { SPANISH } from './es/sentences.ts';
import { FRENCH_PHRASES } from './fr/phrases.ts';
import { FRENCH } from './fr/sentences.ts';

/** By the first part of a BCP 47 tag. */
export const LANGUAGES: ReadonlyMap<string, { sentences: Language; phrases: Phrases }> = new Map([
  ['en', { sentences: ENGLISH, phrases: ENGLISH_PHRASES }],
  ['es', { sentences: SPANISH, phrases: SPANISH_PHRASES }],
  ['fr', { sentences: FRENCH, phrases: FRENCH_PHRASES }],
  ['de', { sentences: GERMAN, phrases: GERMAN_PHRASES }],
]);
