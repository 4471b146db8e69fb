// A column as numbers or times, for sums, comparisons and sorting.
import { UserError } from '../errors.ts';
import { isMissing } from './amounts.ts';
import { dateReader, toTime } from './dates.ts';
import { areNumbers, folded } from './keys.ts';
import { type Cell, quoteCell } from './table.ts';
import { numbersFrom, onlyMark, surveyOf } from './typing.ts';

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

export function isDate(cell: Cell): boolean {
  return typeof cell === 'string' && (toTime(cell, 'day-first') ?? toTime(cell, 'month-first')) !== undefined;
}

/** Undefined unless the first cell is a date. After that, one that is not is an error. */
export function timesOf(cells: Cell[], column: string): (number | null)[] | undefined {
  const isGiven = (cell: Cell): boolean => cell !== null && !isMissing(String(cell));
  if (!isDate(cells.find(isGiven) ?? null)) return undefined;
  const read = dateReader(cells.filter(isGiven).map(String), quoteCell(column));
  return cells.map((cell) => {
    const time = isGiven(cell) ? read(String(cell)) : null;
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
  return cells.map((cell) => (cell === null ? null : textRank(cell)));
}

/** Accents are set aside, and "Site 9" comes before "Site 10". */
export function textRank(cell: Cell): string {
  return folded(cell)
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/\d+/g, (digits) => digits.padStart(20, '0'));
}
