// Whether initials that are also a word name their trail: "AT mile 1000" does, and "at mile 1000" does not.
import { TRAILS } from '../list.ts';

export interface Mention {
  key: string;
  name: string;
  /** As typed, and where. */
  text: string;
  index: number;
  /** False when the only evidence is capitals, which may be shouting or stress. */
  isCertain: boolean;
}

const WORDS = TRAILS.filter(({ initialsAreAWord }) => initialsAreAWord);
const SPELLINGS = WORDS.flatMap(({ key }) => [key, String.raw`${[...key].join('\\.')}\.?`]);
const CANDIDATE = new RegExp(String.raw`(?<![\p{L}'’])(?:${SPELLINGS.join('|')})(?![\p{L}&'’])`, 'giu');
const OTHERS = TRAILS.filter((trail) => !WORDS.includes(trail)).flatMap(({ key, name }) => [key, name]);
const OTHER_TRAIL = new RegExp(String.raw`\b(?:${OTHERS.join('|')})(?![a-z])`, 'i');
const CLAUSE_END = /[.,](?!\d)|[!?;\n]/;
const LOWER_CASE = /\p{Ll}/u;

/** Each place where such initials may name their trail, in order. The ordinary word is left out. */
export function mentionsIn(text: string): Mention[] {
  return [...text.matchAll(CANDIDATE)].flatMap(({ 0: typed, index }) => {
    const [{ key, name }] = WORDS.filter((trail) => trail.key === typed.replaceAll('.', '').toLowerCase());
    const sides = [text.slice(0, index), text.slice(index + typed.length)];
    const [before, after] = [sides[0].split(CLAUSE_END).at(-1) ?? '', sides[1].split(CLAUSE_END)[0]];
    const wordBefore = before.split(/\s+/).findLast((word) => /\p{L}/u.test(word));
    const follows = (word: string): boolean => before.trim().toLowerCase().split(/\s+/).at(-1) === word;
    const isCapitals = !LOWER_CASE.test(typed);
    // No preposition is spelt with points, follows "the" or itself, or is a whole text.
    const cannotBeWord =
      typed.includes('.') || follows('the') || (isCapitals && follows(key)) || !/[\p{L}\d]/u.test(sides.join(''));
    if (!cannotBeWord && !isCapitals) return [];
    // The nearest words decide, as a phone may add its own to a shouted text.
    const standsOut = LOWER_CASE.test(wordBefore ?? (/\p{L}/u.test(after) ? after : text));
    // In "fires AT mile 300 of the PCT" the capitals are stress.
    const isCertain = cannotBeWord || (standsOut && !OTHER_TRAIL.test(`${before} ${after}`));
    return { key, name, text: typed, index, isCertain };
  });
}

/** Replaces each certain mention with the trail's name, so that any "at" that is left is the word. */
export function withTrailNames(text: string): string {
  const spell = (rest: string, { name, index, text: typed }: Mention): string =>
    `${rest.slice(0, index)}${name} ${rest.slice(index + typed.length).replace(/^(?: trail\b)? */i, '')}`;
  return mentionsIn(text)
    .filter(({ isCertain }) => isCertain)
    .reduceRight(spell, text);
}
