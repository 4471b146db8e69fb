// The trail and mile in a name such as "PCT mile 2410".

import { simplify } from '../../../base/text.ts';
import { findCoordinates } from '../../coordinates/coordinates.ts';
import { blankGridReferences } from '../../coordinates/grid.ts';
import { blankLinks } from '../../coordinates/links.ts';
import { TRAILS } from '../list.ts';
import { mentionsIn, withTrailNames } from './word-initials.ts';

export interface TrailMile {
  /** A known trail's key, if the text names one. */
  trail?: string;
  /** One mile, or the two ends of a range in the order typed. */
  miles: [number] | [number, number];
  /** The characters the miles were read from. */
  text: string;
}

const NUMBER = String.raw`(?:\d,\d{3}(?:\.\d{1,6})?|\d{1,5}(?:\.\d{1,6}|,\d{1,2})?)`;
const UNIT = '(?:miles?|mi|millas?|kms?|kil[oó]met(?:er|re|ro)s?)';
const OTHER_UNIT = 'ft|feet|acres?|days?|d[ií]as?|nights?|hours?|hrs?|horas?|min(?:ute)?s?|mph|[ap]m|people|hikers';

const MARKER = `(?:mile ?(?:marker|post)s?|miles?|mi|mm|mp|millas?|marker)[.:]? {0,2}#?`;
/** Not the start of a time, a date or a longer number. */
const MILE = String.raw`(${NUMBER})(?![.:/]?\d|,\d{3}\b(?!\.)|°|%|(?!nobo|sobo|[ns]b|ish|to)[a-z])`;
const NO_UNIT = String.raw`(?! ?(?:${UNIT}(?!\.? ?\d| marker)|${OTHER_UNIT})\b)`;
const THROUGH = '(?:[-–—]|to|thru|through|and|&|a(?: la)?|hasta(?: la)?|y(?: la)?)';
const ONE_OR_TWO = `${MILE}${NO_UNIT}(?: ?${THROUGH} ?(?:${MARKER})?${MILE}${NO_UNIT})?`;
const INITIALS = TRAILS.filter(({ initialsAreAWord }) => !initialsAreAWord).map(({ key }) => key);
const LEADS_TO_MILE = [...INITIALS, ...TRAILS.map(({ name }) => name), 'nobo', 'sobo', 'northbound', 'southbound'];

const BETWEEN = new RegExp(
  String.raw`\b(?:between|btwn?|entre|from) (${MARKER})?${MILE} ?(?:,|${THROUGH}) ?(?:${MARKER})?${MILE}${NO_UNIT}`,
  'i',
);
/** In "did 20 miles 3 days running" the word is the unit of the number before it. */
const AFTER_MARKER = new RegExp(
  String.raw`\b(?<!\d ?(?=miles|millas))(?:miles ${MILE}, ?${MILE}${NO_UNIT}|${MARKER}${ONE_OR_TWO})`,
  'i',
);
const AFTER_TRAIL = new RegExp(String.raw`\b(?:${LEADS_TO_MILE.join('|')})(?: at| near| ?@)? {0,2}${ONE_OR_TWO}`, 'i');
const AFTER_MENTION = new RegExp(`^[a-z.]+ {0,2}${ONE_OR_TWO}`, 'i');
const BEFORE_MILE = new RegExp(`^[a-z]+ {0,2}(?:(?:[ns]obo|(?:nor|sou)thbound) )?(?:${MARKER})?${MILE}`, 'i');
/** No trail we know is this long, so a larger number after its name is something else. */
const LONGEST_TRAIL_MILES = 3200;

export function findTrailMile(text: string): TrailMile | undefined {
  const words = withOnlyMileNumbers(text);
  const trail = findTrailKey(text);
  const between = BETWEEN.exec(words);
  if (between && (between[1] || trail || toNumber(between[3]) > 100)) {
    return { trail, miles: [toNumber(between[2]), toNumber(between[3])], text: between[0] };
  }

  const marked = AFTER_MARKER.exec(words);
  const match = marked ?? AFTER_TRAIL.exec(words) ?? afterMention(words);
  if (!match) return undefined;
  const [from, to] = match.slice(1).filter(Boolean).map(toNumber);
  if (!marked && from > LONGEST_TRAIL_MILES) return undefined;
  return { trail, miles: to === undefined ? [from] : [from, to], text: match[0] };
}

function afterMention(words: string): RegExpExecArray | undefined {
  return mentionsIn(words)
    .map(({ index }) => AFTER_MENTION.exec(words.slice(index)))
    .find((match) => !!match);
}

/** The first known trail that the text names, by its initials or in full. */
export function findTrailKey(text: string): string | undefined {
  return findTrailKeys(text)[0];
}

export function findTrailKeys(text: string): string[] {
  const words = simplify(withTrailNames(blankLinks(text))).replaceAll('national scenic ', '');
  return TRAILS.map(({ key, name, initialsAreAWord }) => {
    const spellings = initialsAreAWord ? simplify(name) : `${key}|${simplify(name)}`;
    return { key, at: words.search(new RegExp(String.raw`\b(?:${spellings})(?![a-z])`)) };
  })
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at)
    .map(({ key }) => key);
}

/** The trail in "AT MILE 1000", where the capitals may be initials or only shouting. */
export function findDoubtfulTrailKey(text: string): string | undefined {
  if (findTrailKey(text)) return undefined;
  const typed = blankLinks(text);
  const leadsToMile = (index: number): boolean => BEFORE_MILE.test(typed.slice(index));
  return mentionsIn(typed).find(({ index }) => leadsToMile(index))?.key;
}

function withOnlyMileNumbers(text: string): string {
  const position = findCoordinates(text)?.text;
  const rest = position ? text.replace(position, ' '.repeat(position.length)) : text;
  return blankGridReferences(blankLinks(rest));
}

/** "2,410" has a thousands comma; "652,5" has a decimal one. */
export function toNumber(text: string): number {
  return Number(text.replace(/,(?=\d{3})/, '').replace(',', '.'));
}
