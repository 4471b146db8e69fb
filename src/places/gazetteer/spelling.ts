// How people write the names of places: abbreviated, misspelt, with or without a state.
import { distance } from 'fastest-levenshtein';
import { simplify } from '../../base/text.ts';
import { regionAt, statesAndRanges } from './table.ts';

/** One way to read some words: "Mount Washington" is also Mount, in Washington. */
export interface Spelling {
  key: string;
  /** The postal code of the state that was named. */
  region?: string;
}

const ABBREVIATIONS = new Map(
  Object.entries({
    ck: 'creek',
    e: 'east',
    ft: 'fort',
    hwy: 'highway',
    jct: 'junction',
    lk: 'lake',
    mt: 'mount',
    mtn: 'mountain',
    mtns: 'mountains',
    mts: 'mountains',
    n: 'north',
    pk: 'peak',
    rd: 'road',
    s: 'south',
    so: 'south',
    spgs: 'springs',
    st: 'saint',
    ste: 'sainte',
    th: 'trailhead',
    w: 'west',
  }),
);
const STATE_NICKNAMES = { calif: 'CA', newfoundland: 'NL', ore: 'OR', pei: 'PE', wash: 'WA', washingtonstate: 'WA' };
const LONGEST_STATE_WORDS = 3;
/** How long a name must be for one typo to be forgiven, and for two. */
const ONE_TYPO_LETTERS = 6;
const TWO_TYPO_LETTERS = 13;

let regionsByKey: Map<string, string> | undefined;

/** The same for every way of writing a name: "Mt. Shasta" and "mount shasta", "La Pine" and "Lapine". */
export function keyOf(name: string): string {
  // Most names are one plain word, and a search compares thousands.
  return /^[A-Za-z]{5,}$/.test(name) ? name.toLowerCase() : joinWords(wordsOf(name));
}

/** As GNIS writes names: "Mt. St. Mary's" is "mount saint Marys". Nothing is left that a query could take for syntax. */
export function spelledOut(name: string): string {
  const words = name.replace(/['’]/g, '').match(/[\p{L}\p{N}]+(-[\p{L}\p{N}]+)*/gu) ?? [];
  return words
    .map((word) => ABBREVIATIONS.get(word.toLowerCase()) ?? word)
    .join(' ')
    .replace(/^the /i, '');
}

function wordsOf(name: string): string[] {
  // Unicode's rules are slow to start, and plain names do not need them.
  const simple = /^[A-Za-z]+( [A-Za-z]+)*$/.test(name) ? name.toLowerCase() : simplify(name.replaceAll('ʻ', ''));
  return simple.replace(/^the /, '').split(' ');
}

function joinWords(words: string[]): string {
  return words.map((word) => ABBREVIATIONS.get(word) ?? word).join('');
}

/** The words as a whole first, then as a name and a state. */
export function spellingsOf(text: string): Spelling[] {
  const words = wordsOf(text.replace(/(?<=\S)[\s,]+(usa?|united states|canada)\W*$/i, ''));
  const spellings: Spelling[] = [{ key: keyOf(text) }, { key: joinWords(words) }];
  for (let cut = Math.max(1, words.length - LONGEST_STATE_WORDS); cut < words.length; cut++) {
    const region = regionNamed(words.slice(cut));
    const name = words.slice(0, cut > 1 && words[cut - 1] === 'in' ? cut - 1 : cut);
    if (!region) continue;
    const spelling = { key: joinWords(name), region };
    // A postal code at the end always means the state: "Stevens Pass OR" is not a misspelt "Stevens Pass".
    if (cut === words.length - 1 && words[cut].length === 2 && !text.endsWith(')')) return [spelling];
    spellings.push(spelling);
  }
  return spellings[0].key === spellings[1].key ? spellings.slice(1) : spellings;
}

function regionNamed(words: string[]): string | undefined {
  regionsByKey ??= new Map([
    ...Object.entries(STATE_NICKNAMES),
    ...statesAndRanges().flatMap(({ name, offset }): [string, string][] => {
      const region = regionAt(offset);
      return region ? [keyOf(name), region.toLowerCase()].map((key) => [key, region]) : [];
    }),
  ]);
  const key = joinWords(words);
  return (
    regionsByKey.get(words.join('')) ??
    regionsByKey.get(key) ??
    closestSpellings(key, regionsByKey, (entry) => entry[0])[0]?.[1]
  );
}

/** The items whose keys are the fewest typos away. Short words and first letters must be right. */
export function closestSpellings<T>(key: string, items: Iterable<T>, keyOfItem: (item: T) => string): T[] {
  if (key.length < ONE_TYPO_LETTERS) return [];
  let fewest = key.length < TWO_TYPO_LETTERS ? 1 : 2;
  let closest: T[] = [];
  for (const item of items) {
    const known = keyOfItem(item);
    if (known[0] !== key[0] || Math.abs(known.length - key.length) > fewest) continue;
    // "Highway 139" is another road, not a slip for "Highway 138".
    if (known.replace(/\D/g, '') !== key.replace(/\D/g, '')) continue;
    const typos = typosBetween(key, known);
    if (typos < fewest) [fewest, closest] = [typos, []];
    if (typos === fewest) closest.push(item);
  }
  return closest;
}

/** Two letters swapped are one slip of the thumb, though two edits. */
function typosBetween(typed: string, known: string): number {
  const edits = distance(typed, known);
  if (edits !== 2) return edits;
  const at = [...typed].findIndex((letter, index) => letter !== known[index]);
  return typed.slice(0, at) + typed[at + 1] + typed[at] + typed.slice(at + 2) === known ? 1 : 2;
}
