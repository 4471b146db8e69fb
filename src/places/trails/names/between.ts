// The trail and the two ends in a name such as "PCT from Etna Summit to Seiad Valley".
import { TRAILS } from '../list.ts';
import { LONGEST_NAME, parseTrailRequest } from './request.ts';
import { withTrailNames } from './word-initials.ts';

export interface Between {
  /** The whole name, as typed. */
  words: string;
  trail: string;
  /** Each way to split the words into two ends, since a place's own name may hold "and" or "to". */
  readings: [from: string, to: string][];
  /** Whether the words leave no doubt that a trail is meant. */
  isCertain: boolean;
}

const KNOWN = TRAILS.flatMap(({ key, name, initialsAreAWord }) => [
  name.replace(/ Trail$/, '(?: National Scenic)? Trail'),
  ...(initialsAreAWord ? [] : [`${key}(?: trail)?`]),
]).join('|');
const LEAD = '(?:from|between|btwn?) ';
/** With no "from", only a known name or the word "trail" shows where the first end starts. */
const FORMS = [
  `^(?:${LEAD})?(?<ends>.+) (?:on|along|via) (?:the )?(?<trail>${KNOWN}|.+ (?:trail|loop))$`,
  `^(?<trail>.+?)[,:]? ${LEAD}(?<ends>.+)$`,
  `^(?:the )?(?<trail>${KNOWN}|.+? (?:trail|loop))(?:[,:]| -)? (?<ends>.+)$`,
].map((form) => new RegExp(form, 'i'));
const JOINER = / (?:to|thru|through|and|&|[-–—→]|->) /gi;
const MOST_READINGS = 3;

export function parseBetween(words: string): Between | undefined {
  const text = withTrailNames(words.slice(0, LONGEST_NAME)).replace(/\s+/g, ' ').trim();
  const { trail, ends } = FORMS.map((form) => form.exec(text)?.groups).find(Boolean) ?? {};
  if (!trail) return undefined;
  // A range of miles is left to `findNamedTrail`, which allows for one that runs past the data.
  if (parseTrailRequest(words).miles?.length === 2) return undefined;
  const readings = [...ends.matchAll(JOINER)]
    .slice(0, MOST_READINGS)
    .map(({ 0: joiner, index }): [string, string] => [ends.slice(0, index), ends.slice(index + joiner.length)]);
  return readings.length > 0 ? { words, trail, readings, isCertain: parseTrailRequest(trail).isCertain } : undefined;
}
