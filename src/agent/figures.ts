// The distances, sizes and trail miles that a text states, and those that tools returned.
import { METERS_PER_MILE } from '../geo/measure.ts';

export type Kind = 'distance' | 'radius' | 'mile' | 'acres' | 'percent';

export interface Figure {
  kind: Kind;
  value: number;
  /** The unit of its last digit: 0.1 for "4.2", 100 for "4,100". */
  step: number;
  text: string;
}

const NUMBER_WORDS =
  'one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const SPANISH_WORDS = 'una dos tres cuatro cinco seis siete ocho nueve diez'.split(' ');
const SPELLED = new Map([
  ...[NUMBER_WORDS, SPANISH_WORDS].flatMap((words) => words.map((word, at): [string, number] => [word, at + 1])),
  ...TENS.map((word, at): [string, number] => [word, 20 + at * 10]),
]);

const NUMBER = String.raw`(?:\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:[.,]\d+)?|\.\d+)`;
const TO = '(?: ?- ?| to | and | a | y )';
const RANGE = `${NUMBER}(?:${TO}${NUMBER})?`;
const AMOUNT = `(?<![\\d.,])(?<numbers>${RANGE}|\\b(?:${[...SPELLED.keys()].join('|')}))`;
const UNITS = String.raw`mi\b|miles?\b|millas?\b|km\b|kilomet|acres?\b|ac\b|hect|ha\b|%|percent|por ciento`;

const MILE_MARKERS = new RegExp(
  String.raw`(?<!\d[ -]?)\b(?:mi|miles?|mm|millas?|mile ?(?:marker|post)s?)\.? ?(?<numbers>${RANGE}(?:(?:,| and| y|, and) ${NUMBER} ?- ?${NUMBER})*)(?![\d.,]*\d| ?(?:${UNITS}|h\b|hours?|min|days?))`,
  'gi',
);
const MEASURES = new RegExp(`${AMOUNT}(?<thousands>k)?\\+?[ -]?(?:more |trail |air )?(?<unit>${UNITS})`, 'gi');
const OF_A_SEARCH = /\b(within|radius|checked|searched|next|menos de|radio|revis\w+)\b/i;

export function figuresIn(text: string): Figure[] {
  const miles = [...text.matchAll(MILE_MARKERS)].flatMap((match) => toFigures(match, 'mile'));
  const rest = text.replace(MILE_MARKERS, (marker) => '_'.repeat(marker.length));
  const measures = [...rest.matchAll(MEASURES)].flatMap((match) => {
    const unit = match.groups?.unit.toLowerCase() ?? '';
    const scale = match.groups?.thousands ? 1000 : 1;
    if (/^(%|p)/.test(unit))
      return /contain|conten/i.test(around(rest, match, 24, 14)) ? toFigures(match, 'percent') : [];
    if (/^[ah]/.test(unit)) return toFigures(match, 'acres', scale * (unit[0] === 'h' ? 2.47105 : 1));
    const kind = OF_A_SEARCH.test(around(rest, match, 16, 8)) ? 'radius' : 'distance';
    return toFigures(match, kind, unit[0] === 'k' ? 1000 / METERS_PER_MILE : 1);
  });
  return [...miles, ...measures];
}

function around(text: string, { index, 0: found }: RegExpExecArray, before: number, after: number): string {
  return text.slice(Math.max(0, index - before), index + found.length + after);
}

function toFigures({ 0: text, groups }: RegExpExecArray, kind: Kind, scale = 1): Figure[] {
  const spelled = SPELLED.get(groups?.numbers.toLowerCase() ?? '');
  const numbers = spelled ? [String(spelled)] : (groups?.numbers.match(new RegExp(NUMBER, 'g')) ?? []);
  return numbers.map((written) => {
    const digits = written.replace(/,(?=\d{3}\b)/g, '').replace(',', '.');
    const decimals = digits.split('.')[1]?.length ?? 0;
    // Only sizes are rounded to hundreds: "20 mi" is not a way to say 16.
    const zeros = kind === 'acres' && decimals === 0 ? (/0*$/.exec(digits)?.[0].length ?? 0) : 0;
    return { kind, value: Number(digits) * scale, step: 10 ** (zeros - decimals) * scale, text: text.trim() };
  });
}

const KINDS_BY_KEY: [RegExp, Kind][] = [
  [/^(radiusMiles|checkedMilesAhead)$/, 'radius'],
  [/^(trailMile|crossings|onlyChecked)$/, 'mile'],
  [/miles/i, 'distance'],
  [/acres/i, 'acres'],
  [/percent/i, 'percent'],
];

/** A number's kind is read from its key, and words are read as any text is. */
export function figuresOf(value: unknown, key = ''): Pick<Figure, 'kind' | 'value'>[] {
  if (typeof value === 'string') return figuresIn(value);
  if (typeof value === 'number') {
    const kind = KINDS_BY_KEY.find(([pattern]) => pattern.test(key))?.[1];
    return kind ? [{ kind, value: Math.abs(value) }] : [];
  }
  if (Array.isArray(value)) return value.flatMap((each) => figuresOf(each, key));
  return Object.entries(value ?? {}).flatMap(([name, each]) => figuresOf(each, name));
}

/** Whether a stated figure is a fair rounding of a true one. A distance may be rounded down, or to the nearest. */
export function isRoundingOf({ kind, value, step }: Figure, actual: number): boolean {
  const error = value - actual;
  const slack = 1e-9;
  if (kind === 'acres') return Math.abs(error) < step + slack && Math.abs(error) <= Math.max(1, actual * 0.1);
  if (kind === 'mile') return Math.abs(error) < step;
  return error > -step + slack && error <= step / 2 + slack;
}
