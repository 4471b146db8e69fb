// The one grammar of dates and times, for a table's cells and for the timestamps that start a log's lines.
import { UserError } from '../../base/errors.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../base/time.ts';
import { fixedOffset, ZONE } from './zones.ts';

export type DateOrder = 'day-first' | 'month-first';

/** A date and time as written, before any order, year or zone is assumed. */
export interface DateParts {
  text: string;
  /** Empty if none is written, as in syslog. */
  year: string;
  /** The day and the month, in the order written. A month may be a name. */
  first: string;
  second: string;
  /** Set if the layout leaves only one order possible. */
  order?: DateOrder;
  /** Milliseconds since midnight, or NaN for a time that does not exist. */
  clock: number;
  zone?: string;
}

export const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

const WEEKDAY = '(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6},? ';
const NAME = '[A-Za-z]{3,9}';
const DAY_NUMBER = String.raw`(\d\d?)(?:st|nd|rd|th)?`;
const GAP = String.raw`(?:[-/.]|\.?,? )`;
const [YEAR_LAST, MONTH_NAME_FIRST] = [1, 2];
const LAYOUTS = [
  String.raw`(\d{4})${GAP}(\d\d?|${NAME})${GAP}(\d\d?)`,
  String.raw`${DAY_NUMBER}${GAP}(\d\d?|${NAME})${GAP}(\d{4}|\d\d(?!:\d\d:\d\d[ .,]))`,
  String.raw`(${NAME})${GAP} ?${DAY_NUMBER}(?:${GAP}(\d{4}|\d\d(?![:\d])))?`,
  String.raw`((?:19|20)\d\d)(\d\d)(\d\d)`,
];
const BEFORE_CLOCK = '(?:[Tt_:-]|,? {1,2}|\t| at )';
const CLOCK = String.raw`(\d\d?):?(\d\d)(?::?(\d\d)(?:[.,:](\d{1,9}))?)?(?:[ \u202f]?([AaPp])[Mm]\b)?`;
/** A zone given by its region, as PHP writes it. */
const REGION = '(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)/[A-Za-z_/]{2,30}';
// Go adds a name after the offset, and Java a region.
const ZONE_SUFFIX = String.raw`(?: ?(${ZONE}|${REGION})(?![\w-])(?: (?!CRT)[A-Z]{2,3}T\b| UTC\b|\[[A-Z][a-z]+/[\w/]{1,30}\])?)?`;
/** ctime writes the year last of all. */
const CTIME_YEAR = String.raw`(?: ((?:19|20)\d\d)(?!\w))?`;

function patterns(build: (date: string, time: string) => RegExp): RegExp[] {
  return LAYOUTS.map((date, layout) =>
    build(date, BEFORE_CLOCK + CLOCK + ZONE_SUFFIX + (layout === MONTH_NAME_FIRST ? CTIME_YEAR : '')),
  );
}

const TIMESTAMPS = patterns((date, time) => new RegExp(String.raw`^(?:${WEEKDAY})?${date}${time}(?!\d)`));
// In a cell the time is optional, and must have a colon or a T, as 20260814-0001 is an order number.
// JavaScript adds the zone's name in brackets.
const CELLS = patterns(
  (date, time) =>
    new RegExp(String.raw`^(?:${WEEKDAY}|${NAME}, )?${date}(?:(?=T|\D+\d\d?:)${time}(?: \([a-z ]+\))?)?$`, 'i'),
);
/** A quick test that rules out most text before the slower patterns run. */
const COULD_BE_TIMESTAMP = /^(?:\d|[A-Za-z]{3,9},? {1,2}(?:\d|[A-Z][a-z]{2}))/;
const LONGEST_CELL = 100;

/** Excel counts days from here. */
const SERIAL_EPOCH = Date.UTC(1899, 11, 30);

/** The date and time that the text starts with. */
export function leadingTimestamp(text: string): DateParts | undefined {
  return COULD_BE_TIMESTAMP.test(text) ? partsOf(text, TIMESTAMPS) : undefined;
}

/** Epoch milliseconds. A time with no zone is UTC. Without an order, a date that could be either way round is undefined. */
export function toTime(text: string, fallback?: DateOrder): number | undefined {
  const parts = text.length <= LONGEST_CELL ? partsOf(text, CELLS) : undefined;
  if (!parts?.year) return undefined;
  const { first, second, year, clock, zone } = parts;
  const order =
    parts.order ?? provenOrder(first, second) ?? (Number(first) === Number(second) ? 'day-first' : fallback);
  const offset = zone ? fixedOffset(zone) : 0;
  if (!order || offset === undefined) return undefined;
  const time = midnightOf(parts, fullYear(year), order) + clock - offset;
  return Number.isNaN(time) ? undefined : time;
}

function partsOf(text: string, layouts: RegExp[]): DateParts | undefined {
  for (let layout = 0; layout < layouts.length; layout++) {
    const match = layouts[layout].exec(text);
    if (!match || (layout === MONTH_NAME_FIRST && monthOf(match[1]) === 0)) continue;
    // By index, as destructuring a match through its iterator is slow.
    const { 0: whole, 1: a, 2: b, 3: c = match[10] ?? '', 9: zone } = match;
    const clock = clockOf(match);
    if (layout !== YEAR_LAST && layout !== MONTH_NAME_FIRST)
      return { text: whole, year: a, first: b, second: c, order: 'month-first', clock, zone };
    const order = layout === MONTH_NAME_FIRST ? 'month-first' : isName(b) ? 'day-first' : undefined;
    return { text: whole, year: c, first: a, second: b, order, clock, zone };
  }
  return undefined;
}

function clockOf(match: RegExpExecArray): number {
  const { 4: hours = '0', 5: minutes = '0', 6: seconds = '0', 7: fraction, 8: half } = match;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const minute = Number(minutes);
  const second = Number(seconds);
  // 24:00 ends a day, and second 60 is a leap second.
  if (hour > (minute + second === 0 ? 24 : 23) || minute > 59 || second > 60) return Number.NaN;
  const milliseconds = fraction ? Math.floor((Number(fraction) * SECOND) / 10 ** fraction.length) : 0;
  return hour * HOUR + minute * MINUTE + second * SECOND + milliseconds;
}

/** The start of the day in UTC. NaN for a day that does not exist. */
export function midnightOf({ first, second }: DateParts, year: number, order: DateOrder): number {
  const month = monthOf(order === 'day-first' ? second : first);
  const day = Number(order === 'day-first' ? first : second);
  const time = Date.UTC(year, month - 1, day);
  return month >= 1 && month <= 12 && day >= 1 && time < Date.UTC(year, month) ? time : Number.NaN;
}

export function fullYear(digits: string): number {
  const year = Number(digits);
  return digits.length > 2 ? year : year + (year < 70 ? 2000 : 1900);
}

/** A number over 12 can only be the day. */
export function provenOrder(first: string, second: string): DateOrder | undefined {
  if (Number(first) > 12 === Number(second) > 12) return undefined;
  return Number(first) > 12 ? 'day-first' : 'month-first';
}

/** Only day-first countries write dots. */
export function customaryOrder({ text, second }: DateParts): DateOrder | undefined {
  return text.includes(`.${second}.`) ? 'day-first' : undefined;
}

function isName(month: string): boolean {
  return month.length > 2;
}

/** From 1, or 0 for a name that is no month's. */
function monthOf(month: string): number {
  return isName(month) ? MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1 : Number(month);
}

/**
 * Reads a column of dates. A date such as 25/10/2026 settles the order for the rest; an unsettled order is an error.
 */
export function dateReader(values: Iterable<string>, column: string): (text: string) => number | undefined {
  const distinct = [...new Set(values)];
  const numeric = distinct.flatMap((text) => {
    const parts = /^\d{4}/.test(text) ? undefined : partsOf(text, CELLS);
    if (!parts || parts.order) return [];
    return [{ text, order: provenOrder(parts.first, parts.second) ?? customaryOrder(parts) }];
  });
  const orders = new Set(numeric.flatMap(({ order }) => order ?? []));
  const [order] = orders.size === 1 ? orders : [];
  const ambiguous = numeric.find(
    ({ text }) => toTime(text, order) === undefined && toTime(text, 'day-first') !== undefined,
  );
  if (ambiguous) {
    throw new UserError(
      'ambiguous-date',
      `${column} has the date ${ambiguous.text}, which could be day first or month first.`,
      {
        hint: 'Write its dates as 2026-08-14.',
      },
    );
  }
  const times = new Map(distinct.map((text) => [text, toTime(text, order) ?? fromSerial(text)]));
  return (text) => times.get(text);
}

function fromSerial(text: string): number | undefined {
  return /^[3-6]\d{4}(\.\d+)?$/.test(text)
    ? Math.round((SERIAL_EPOCH + Number(text) * DAY) / SECOND) * SECOND
    : undefined;
}
