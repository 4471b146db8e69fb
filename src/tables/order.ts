// A column as numbers or times, for sums, comparisons and sorting.
import { UserError } from '../base/errors.ts';
import { DAY } from '../base/time.ts';
import { isMissing, toAmount } from '../formats/values/amounts.ts';
import { dateReader, MONTHS, toTime } from '../formats/values/dates.ts';
import { areNumbers, folded } from './keys.ts';
import { type Cell, quoteCell } from './table.ts';
import { areMostlyNumbers, numbersFrom, onlyMark, surveyOf } from './typing.ts';

/** Text is read again here, so that a column is usable once a filter has removed its stray words. */
export function numbersOf(cells: Cell[], column: string): (number | null)[] {
  if (cells.every((cell) => cell === null || typeof cell === 'number')) return cells;
  const survey = surveyOf(cells);
  if (survey.stray !== undefined) {
    throw new UserError(
      'not-a-number',
      `${quoteCell(column)} holds ${quoteCell(survey.stray)}, which is not a number like the rest.`,
      { hint: 'Choose another column, or filter such rows out first with op "ne".' },
    );
  }
  const mark = onlyMark(survey.marks);
  if (survey.eitherWay !== undefined && !mark) {
    throw new UserError(
      'ambiguous-number',
      `${quoteCell(column)} holds ${quoteCell(survey.eitherWay)}, which could be thousands or decimals.`,
      { hint: 'Ask which, then call retrieve_dataset again with decimal "," or ".".' },
    );
  }
  return numbersFrom(cells, survey, mark);
}

const ISO_MONTH = /^(19|20)\d\d-(0[1-9]|1[0-2])$/;
const NAMED_MONTH = new RegExp(
  `^(${MONTHS.join('|')})(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?[ -](19|20)\\d\\d$`,
  'i',
);
const TIME_OF_DAY = /^\d\d?:\d\d(:\d\d)? ?[ap]m$/i;
/** "2012-13" shows that "2011-12" beside it is no month. */
const SEASON = /^\d{4}-(00|1[3-9]|[2-9]\d)$/;
const JUST_AFTER = 1e-6;

/** A month or a time of day, as a date that `toTime` reads. */
function asDate(text: string): string {
  if (ISO_MONTH.test(text)) return `${text}-01`;
  if (NAMED_MONTH.test(text)) return `1 ${text}`;
  return TIME_OF_DAY.test(text) ? `1970-01-01 ${text}` : text;
}

/** The first and last millisecond of what was typed: a month or a day is all of it. */
export function timeRangeOf(text: string): [number, number] | undefined {
  const start = toTime(asDate(text));
  if (start === undefined) return undefined;
  if (!ISO_MONTH.test(text) && !NAMED_MONTH.test(text)) return [start, text.includes(':') ? start : start + DAY - 1];
  const date = new Date(start);
  return [start, Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1) - 1];
}

export function isTimeOfDay(cell: Cell): boolean {
  return TIME_OF_DAY.test(String(cell));
}

export function isDate(cell: Cell): boolean {
  const text = typeof cell === 'string' ? asDate(cell) : '';
  return (toTime(text, 'day-first') ?? toTime(text, 'month-first')) !== undefined;
}

/** Undefined unless the first cell is a date. After that, one that is not is an error. */
export function timesOf(cells: Cell[], column: string): (number | null)[] | undefined {
  const isGiven = (cell: Cell): boolean => cell !== null && !isMissing(String(cell));
  if (!isDate(cells.find(isGiven) ?? null) || cells.some((cell) => SEASON.test(String(cell)))) return undefined;
  const read = dateReader(
    cells.filter(isGiven).map((cell) => asDate(String(cell))),
    quoteCell(column),
  );
  return cells.map((cell) => {
    const time = isGiven(cell) ? read(asDate(String(cell))) : null;
    if (time !== undefined) return time;
    throw new UserError('not-a-date', `${quoteCell(column)} holds ${quoteCell(cell)}, which is not a date.`, {
      hint: 'Filter such rows out first with op "ne".',
    });
  });
}

/** A spreadsheet may save its dates as counts of days. Undefined unless every cell could be one. */
export function serialTimes(cells: Cell[], column: string): (number | null)[] | undefined {
  if (!areNumbers(cells)) return undefined;
  const read = dateReader(cells.map(String), quoteCell(column));
  const times = cells.map((cell) => (cell === null ? null : read(String(cell))));
  return times.every((time) => time !== undefined) ? times : undefined;
}

/** Values that `<` puts in the order a person expects: numbers by size, dates by time, text without case. */
export function ranksOf(cells: Cell[], column: string): (number | string | null)[] {
  if (areNumbers(cells)) return numbersOf(cells, column);
  const times = timesOf(cells, column);
  if (times) return times;
  const { stray, count } = surveyOf(cells);
  if (stray === undefined && count > 0) return numbersOf(cells, column);
  if (areMostlyNumbers(cells)) return ranksAmongNumbers(cells);
  return cells.map((cell) => (cell === null ? null : textRank(cell)));
}

/** A stray word goes after the numbers and leaves their order as it is, but "101A" follows 101. */
function ranksAmongNumbers(cells: Cell[]): (number | null)[] {
  const mark = onlyMark(surveyOf(cells.filter((cell) => toAmount(String(cell)))).marks) ?? '.';
  return cells.map((cell) => {
    if (cell === null) return null;
    const text = String(cell);
    return toAmount(text)?.[mark] ?? (toAmount(text.replace(/(?<=\d)\D{1,20}$/, ''))?.[mark] ?? Infinity) + JUST_AFTER;
  });
}

/** Accents are set aside, and "Site 9" comes before "Site 10". */
export function textRank(cell: Cell): string {
  return folded(cell)
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/\d+/g, (digits) => digits.padStart(20, '0'));
}
