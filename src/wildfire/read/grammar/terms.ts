// Joins tokens into the grammar's terms: a radius, a trail or section, a mile, and the names of fires and places.
import { METERS_PER_MILE } from '../../../geo/measure.ts';
import { landmarkNamed } from '../../../places/gazetteer/landmarks.ts';
import { FEATURE_WORD } from '../../../places/named-place.ts';
import { splitState } from '../../../places/states.ts';
import { initialsOf, type KnownTrail } from '../../../places/trails/known-trail.ts';
import { DEFAULT_TRAIL, knownTrail } from '../../../places/trails/list.ts';
import { toNumber } from '../../../places/trails/names/mile.ts';
import type { Token, TokenKind } from './tokens.ts';

/** A `fire`, an `otherTrail`, a `landform` and a `guess` are unknown words that stand where a name would. */
export interface Term extends Omit<Token, 'kind'> {
  kind: TokenKind | 'radius' | 'lastHours' | 'trailPart' | 'trailMiles' | 'fire' | 'otherTrail' | 'landform' | 'guess';
  numbers?: number[];
  isMetric?: boolean;
  /** For a part of a trail. */
  trailKey?: string;
  /** For a landform: a well-known place that is part of its name. */
  nearby?: string;
}

/** If the rule matches at the start of `next`, gives the new term and how many terms it replaces. */
type Rule = (next: Term[], before: Term[]) => [Partial<Term>, length: number] | undefined;

const SOUGHT: TokenKind[] = ['fires', 'fireAfterName', 'fireBeforeName', 'smoke', 'heat', 'evacuations', 'closures'];
const LOOKAHEAD = 8;
const LONGEST_TRAIL_MILES = 3200;
const LONGEST_NAME_WORDS = 4;

export function toTerms(tokens: Token[]): Term[] {
  const rules = [radius, inAsAt, lastHours, section, wholeState, miles, namedAfter, namedBefore, landform, guess];
  return rules.reduce(apply, tokens as Term[]);
}

function apply(terms: Term[], rule: Rule): Term[] {
  const joined: Term[] = [];
  for (let at = 0; at < terms.length; ) {
    const [change, length = 1] = rule(terms.slice(at, at + LOOKAHEAD), joined) ?? [];
    joined.push({ ...terms[at], ...change });
    at += length;
  }
  return joined;
}

export function is(term: Term | undefined, ...kinds: Term['kind'][]): boolean {
  return !!term && kinds.includes(term.kind);
}

const isUnit = (term?: Term): boolean => is(term, 'mile', 'miles', 'km');
const textOf = (terms: Term[]): string => terms.map(({ text }) => text).join(' ');

/** "Fires in 30 km" asks how far to look. "Camp in 5 miles" must not narrow the search. */
function isSearchedIn([word, ...rest]: Term[], before: Term[]): boolean {
  if (!is(word, 'in')) return false;
  if (before.length === 0) return rest.length === 2;
  const sought = before.findLastIndex((term) => is(term, ...SOUGHT));
  const between = [...before.slice(sought + 1), word];
  return sought >= 0 && !between.some((term) => term.startsClause || is(term, 'unknown', 'iAm', 'boundFor'));
}

/** "within 10 mi", "10 mi either side", "10 mile radius". */
const radius: Rule = (next, before) => {
  const isLed = is(next[0], 'within') || isSearchedIn(next, before);
  const [size, unit, after] = next.slice(Number(isLed));
  const isFollowed = is(after, 'eitherSide', 'within');
  if (!is(size, 'number') || !isUnit(unit) || !(isLed || isFollowed) || !(toNumber(size.text) > 0)) return undefined;
  const isMetric = is(unit, 'km');
  const inMiles = toNumber(size.text) * (isMetric ? 1000 / METERS_PER_MILE : 1);
  return [{ kind: 'radius', numbers: [inMiles], isMetric }, Number(isLed) + 2 + Number(isFollowed)];
};

/** Except before a radius, "in" is one more word for "at". */
const inAsAt: Rule = ([word]) => (is(word, 'in') ? [{ kind: 'at' }, 1] : undefined);

const lastHours: Rule = ([count, unit]) =>
  is(count, 'number') && is(unit, 'hours') ? [{ kind: 'lastHours', numbers: [toNumber(count.text)] }, 2] : undefined;

/** The trail that a term names, if that has sections. */
function dividedTrail(term?: Term): KnownTrail | undefined {
  const trail = is(term, 'knownTrail') ? knownTrail(term?.plain) : undefined;
  return trail?.sections && trail;
}

/** "section J", with "WA" before or after it. Beside a section, "or" is Oregon. */
const section: Rule = (next) => {
  const isState = (term?: Term): boolean => is(term, 'state') || term?.plain === 'or';
  const at = next.slice(0, 3).findIndex((term) => is(term, 'section'));
  const before = next.slice(0, at);
  if (at < 0 || !before.every((term) => isState(term) || dividedTrail(term)) || !/^[a-z]$/.test(next[at + 1]?.plain))
    return undefined;
  const after = next.slice(at + 2, at + (is(next[at + 2], 'at') ? 4 : 3));
  const hasStateAfter = is(after.at(-1), 'state') || after.at(-1)?.text === 'OR';
  const state = hasStateAfter ? after.at(-1) : before.find(isState);
  const trail = before.map(dividedTrail).find(Boolean) ?? DEFAULT_TRAIL;
  const text = `${initialsOf(trail)} ${state ? `${state.text} ` : ''}section ${next[at + 1].text.toUpperCase()}`;
  return [
    { kind: 'trailPart', text, plain: 'section', trailKey: trail.key },
    at + 2 + (hasStateAfter ? after.length : 0),
  ];
};

/** "Oregon PCT", "PCT in Oregon". */
const wholeState: Rule = (next) => {
  const length = is(next[1], 'at') ? 3 : 2;
  const ends = [next[0], next[length - 1]];
  const state = ends.find((term) => is(term, 'state'));
  const trail = ends.map(dividedTrail).find(Boolean);
  if (!state || !trail) return undefined;
  return [
    { kind: 'trailPart', text: `${initialsOf(trail)} ${state.text}`, plain: 'state', trailKey: trail.key },
    length,
  ];
};

/** "mile 2410", "pct 2410", "2410 nobo", "miles 2400-2450", "between 2400 and 2450". */
const miles: Rule = (next, before) => {
  const isBetween = is(next[0], 'between');
  const lead = Number(isBetween);
  // In "20 miles 3 days running" the word is the unit of the number before it.
  const isMarked = is(next[lead], 'mile', 'miles') && !is(before.at(-1), 'number');
  const at = lead + Number(isMarked);
  const mileAt = (index: number): number | undefined => {
    const isMeasure = isUnit(next[index + 1]) && !is(next[index + 2], 'number');
    const mile = is(next[index], 'number') && !isMeasure ? toNumber(next[index].text) : Number.NaN;
    return Number.isNaN(mile) ? undefined : mile;
  };
  const from = mileAt(at);
  if (from === undefined) return undefined;
  const isJoined = is(next[at + 1], 'to', 'boundFor', 'and');
  const second = at + 1 + Number(isJoined) + Number(is(next[at + 1 + Number(isJoined)], 'mile'));
  const to = isJoined || isBetween || is(next[lead], 'miles') ? mileAt(second) : undefined;
  const length = (to === undefined ? at : second) + 1;
  const neighbours = [before.at(is(before.at(-1), 'at') ? -2 : -1), next[length]];
  const isBesideTrail =
    from <= LONGEST_TRAIL_MILES && neighbours.some((term) => is(term, 'knownTrail', 'north', 'south'));
  if (!isMarked && !isBesideTrail && !(isBetween && Number(to) > 100)) return undefined;
  return [{ kind: 'trailMiles', numbers: to === undefined ? [from] : [from, to] }, length];
};

/** The words at the start that could be a name, and are in one clause. */
function nameAt(next: Term[]): Term[] {
  const end = next.findIndex((term, at) => !is(term, 'unknown', 'place', 'hamlet') || (at > 0 && term.startsClause));
  return end < 0 ? next : next.slice(0, end);
}

/** "the Bolt Creek fire", "the Wonderland trail". Without "the", "Leavenworth fire?" is about the town. */
const namedAfter: Rule = (next, before) => {
  const name = nameAt(next);
  const noun = next[name.length];
  if (name.length === 0 || name.length > LONGEST_NAME_WORDS || noun?.startsClause) return undefined;
  const isTown =
    name.length === 1 && is(name[0], 'place') && (!name[0].plain.includes(' ') || !!landmarkNamed(name[0].text));
  if (
    !is(before.at(-1), 'the') &&
    (isTown || (before.length > 0 && !is(before.at(-1), 'near', 'at', 'asks', 'howFar', 'and')))
  )
    return undefined;
  if (is(noun, 'trail')) return [{ kind: 'otherTrail', text: `${textOf(name)} trail` }, name.length + 1];
  if (!is(noun, 'fireAfterName')) return undefined;
  return [{ kind: 'fire', text: `${textOf(name)} ${noun.plain === 'complex' ? 'complex' : 'fire'}` }, name.length + 1];
};

/** "incendio Bolt Creek". */
const namedBefore: Rule = ([noun, ...rest]) => {
  const name = nameAt(rest);
  const isName =
    name.length > 0 && name.length <= LONGEST_NAME_WORDS && /^\p{Lu}/u.test(name[0].text) && !name[0].startsClause;
  return is(noun, 'fireBeforeName') && isName
    ? [{ kind: 'fire', text: `${textOf(name)} fire` }, name.length + 1]
    : undefined;
};

const STARTS_A_NAME = /^(mount|mt|lake|lk)$/;
const NUMBERED = /^(highway|hwy|road|rd)$/;

/** "Deep Lake", "Mt. Daniel", "Deception Creek trailhead", "Highway 2", and a state after any of them. */
const landform: Rule = (next, before) => {
  const lead = before.at(is(before.at(-1), 'the') ? -2 : -1);
  if (lead && !next[0].startsClause && !is(lead, 'near', 'at', 'asks', 'howFar', 'iAm', 'to', 'boundFor', 'and'))
    return undefined;
  const isPrefixed = STARTS_A_NAME.test(next[0].plain.split(' ')[0]);
  // The stop after "Mt" ends no clause, and the "North" of "North Lake" is no direction.
  const words = nameAt(
    next.map((term, at) => {
      if (at === 1 && /^(mt|lk)$/.test(next[0].plain)) return { ...term, startsClause: false };
      const isInName = at === 0 ? /^(north|south|east|west|clear)$/ : /^(trail|crossing)$/;
      const isWord = isInName.test(term.plain) && (term.plain !== 'trail' || next[at + 1]?.plain === 'head');
      return isWord || (is(term, 'number') && NUMBERED.test(next[at - 1]?.plain)) ? { ...term, kind: 'unknown' } : term;
    }),
  ).slice(0, LONGEST_NAME_WORDS + 1);
  const endsName = ({ plain }: Term, at: number): boolean =>
    plain.split(' ').some((word) => FEATURE_WORD.test(word)) ||
    (at > 0 && (/^(head|crossing|mouth)$/.test(plain) || (/^\d/.test(plain) && NUMBERED.test(words[at - 1].plain))));
  const name = isPrefixed ? words : words.slice(0, words.findLastIndex(endsName) + 1);
  if (
    name.length < 2 ||
    !(isPrefixed || name.some(({ plain }) => plain.split(' ').some((word) => FEATURE_WORD.test(word))))
  )
    return undefined;
  const after = next[name.length];
  const whole = after && namesState(after) ? [...name, after] : name;
  const nearby = name.find((term) => is(term, 'place'))?.text;
  return [{ kind: 'landform', text: textOf(whole), nearby }, whole.length];
};

/** A code that is also a word is a state only in capitals. */
function namesState(term: Term): boolean {
  const isCode = term.text.length === 2;
  if (
    isCode &&
    !is(term, 'state') &&
    (term.text !== term.text.toUpperCase() || /^(IN|ME|ON|OK|HI|MI)$/.test(term.text))
  )
    return false;
  return is(term, 'state', 'place', 'hamlet', 'unknown') && !!splitState(`x ${term.text}`).state;
}

/** What follows "near" may be a misspelling, or a place that only the geocoder knows. */
const guess: Rule = (next, before) => {
  const name = nameAt(next);
  const isLed = is(before.at(is(before.at(-1), 'the') ? -2 : -1), 'near');
  if (!isLed || name.length === 0 || is(name[0], 'place') || (name.length === 1 && is(name[0], 'hamlet')))
    return undefined;
  const text = textOf(name.slice(0, LONGEST_NAME_WORDS));
  return text.length > 2 ? [{ kind: 'guess', text }, Math.min(name.length, LONGEST_NAME_WORDS)] : undefined;
};
