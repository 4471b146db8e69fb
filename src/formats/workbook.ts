// An Excel workbook. Each sheet becomes delimited text, so that titles, totals and notes are found as in a CSV.
import type { CellValue, Sheet as Worksheet } from 'hucre/xlsx';
import { LIMITS } from '../base/limits.ts';
import { oneLine, plural, truncate } from '../base/text.ts';
import { DAY } from '../base/time.ts';
import { tooLarge } from './refusals.ts';
import { toAmount } from './values/amounts.ts';
import { cannotRead, openWorkbook } from './workbook-file.ts';

export interface Sheet {
  name: string;
  csv: Buffer;
  /** Whether it has more than a title or a column of notes. */
  isTable: boolean;
  isHidden: boolean;
  /** Its fractional numbers, as spelled in `csv`. Unlike text cells, these have no ambiguous decimal mark. */
  numbers: Set<string>;
  /** Warnings about cells that may not read as they look in Excel. */
  doubts: string[];
}

interface WorkbookReading {
  label: string;
  /** Whether a cell that shows 45% is that text, or the 0.45 that it stores. */
  percents: 'shown' | 'stored';
  /** Excel counts days from here, so a time of day or a duration is a date just after it. */
  dayZero: number;
}

const DAY_ZERO = { 1900: Date.UTC(1899, 11, 31), 1904: Date.UTC(1904, 0, 1) };
/** The 1900 system counts a 29 February that never was. */
const AFTER_FALSE_LEAP_DAY = Date.UTC(1900, 2, 1);
/** The literal text, colours and conditions in a number format. [h], [m] and [s] are kept, as they mark a duration. */
const LITERALS = /"[^"]*"|[\\_*].|\[(?!h+\]|m+\]|s+\])[^[\]]*\]/gi;
const LONGEST_FORMAT = 255;

/** The sheets with anything in them, hidden ones last. */
export async function readWorkbook(
  bytes: Buffer,
  label: string,
  percents: WorkbookReading['percents'],
): Promise<Sheet[]> {
  const { sheets, dateSystem = '1900' } = await openWorkbook(bytes, label);
  return sheets
    .map((sheet) => toSheet(sheet, { label, percents, dayZero: DAY_ZERO[dateSystem] }))
    .filter((sheet) => sheet !== undefined)
    .sort((a, b) => Number(a.isHidden) - Number(b.isHidden));
}

/** As in: the sheets "A", "B". */
export function describeSheets(sheets: Sheet[]): string {
  const names = truncate(sheets.map(({ name }) => `"${name}"`).join(', '), 100);
  return sheets.length === 1 ? `the sheet ${names}` : `the ${sheets.length} sheets ${names}`;
}

function toSheet(sheet: Worksheet, reading: WorkbookReading): Sheet | undefined {
  const { label } = reading;
  const name = truncate(oneLine(sheet.name), 40);
  const uncalculated = applyFormats(sheet, reading);
  const unspread = spreadMerges(sheet, label);
  const rows = sheet.rows.filter((row) => row.some(isFilled));
  if (rows.length === 0) return undefined;
  const numbers = new Set<string>();
  const hasTimes = rows[0].map((_, at) =>
    rows.some((row) => row[at] instanceof Date && roundedTime(row[at]) % DAY !== 0),
  );
  const textOf = (cell: CellValue, at: number): string => {
    if (cell instanceof Date) return dateText(roundedTime(cell), hasTimes[at]);
    if (typeof cell !== 'number') return cell === null ? '' : `"${String(cell).replaceAll('"', '""')}"`;
    const text = numberText(cell);
    if (!Number.isInteger(cell)) numbers.add(text);
    return text;
  };
  let size = 0;
  const lines = rows.map((row) => {
    // One long shared string can fill every cell.
    for (const cell of row) if (typeof cell === 'string') size += cell.length;
    if (size > LIMITS.unzippedBytes) throw tooLarge(label, 'unzippedBytes');
    return row.map(textOf).join();
  });
  return {
    name,
    csv: Buffer.from(`sep=,\n${lines.join('\n')}`),
    isTable: rows.filter((row) => row.filter(isFilled).length > 1).length > 1,
    isHidden: Boolean(sheet.hidden || sheet.veryHidden),
    numbers,
    doubts: [
      uncalculated > 0 &&
        `${label} has ${plural(uncalculated, 'formula')} with no result, left empty. Open it and save it again.`,
      unspread > 0 &&
        `${label} has ${plural(unspread, 'merged value')} in "${name}" that only the first row or column keeps. Unmerge to repeat.`,
    ].filter((doubt) => doubt !== false),
  };
}

/** Turns percentages and lengths of time into the text that they show. Gives how many formulas have no result. */
function applyFormats({ rows, cells }: Worksheet, { percents, dayZero }: WorkbookReading): number {
  let uncalculated = 0;
  for (const [place, { value, formula, style }] of cells ?? []) {
    if (formula !== undefined && value === null) uncalculated++;
    if (!style?.numFmt) continue;
    const format = style.numFmt.slice(0, LONGEST_FORMAT).replace(LITERALS, '');
    const [row, column] = place.split(',').map(Number);
    if (typeof value === 'number' && percents === 'shown' && format.includes('%'))
      rows[row][column] = `${numberText(value * 100)}%`;
    else if (value instanceof Date && isTimeAlone(roundedTime(value) - dayZero, format)) {
      const leapDay = dayZero < AFTER_FALSE_LEAP_DAY && value.getTime() >= AFTER_FALSE_LEAP_DAY ? DAY : 0;
      rows[row][column] = clockText(roundedTime(value) - dayZero + leapDay);
    }
  }
  return uncalculated;
}

/** Whether a value is a time of day or a duration. A full date that is only formatted as a time is still a date. */
function isTimeAlone(sinceDayZero: number, format: string): boolean {
  return format.includes('[') || Math.abs(sinceDayZero) < (/[dy]/i.test(format) ? DAY : 60 * DAY);
}

/**
 * A label or a date that is merged down several rows is true of each. A number there would be summed several times,
 * and a heading across columns would pass for a header, so those stay in their first cell. Gives how many did.
 */
function spreadMerges({ rows, merges = [] }: Worksheet, label: string): number {
  const width = rows[0]?.length ?? 0;
  let room = rows.length * width;
  const areas = merges
    .filter(({ startRow, startCol, endRow }) => endRow >= startRow && rows[startRow]?.[startCol] !== undefined)
    .map(({ startRow, startCol: first, endRow, endCol }) => {
      const [covered, end] = [rows.slice(startRow, endRow + 1), Math.min(endCol + 1, width)];
      room -= covered.length * Math.max(1, end - first);
      if (room < 0) throw cannotRead(label, 'its merged cells overlap');
      const value = covered[0][first];
      // LibreOffice keeps what a merge covers.
      for (const row of covered) row.fill(null, first, end);
      covered[0][first] = value;
      return { covered, first, end, value };
    });
  const filledRows = new Set(areas.length > 0 ? rows.filter((row) => row.some(isFilled)) : []);
  let unspread = 0;
  for (const { covered, first, end, value } of areas.filter(({ value }) => isFilled(value))) {
    const below = covered.slice(1).filter((row) => filledRows.has(row));
    const isAmount = typeof value === 'number' || (typeof value === 'string' && toAmount(value) !== undefined);
    if (!isAmount) for (const row of below) row[first] = value;
    const isAcross = end - first > 1 && covered[0].some((cell, at) => at !== first && isFilled(cell));
    if (isAcross || (isAmount && below.length > 0)) unspread++;
  }
  return unspread;
}

function isFilled(cell: CellValue): boolean {
  return cell !== null && cell !== '';
}

/** Excel shows 15 digits, and keeps the noise of its arithmetic beyond them. */
function numberText(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
}

/** To the nearest second, as Excel stores a time as an inexact fraction of a day. */
function roundedTime(date: Date): number {
  return Math.round(date.getTime() / 1000) * 1000;
}

/** A workbook's times have no zone, and are given none. */
function dateText(moment: number, hasTime: boolean): string {
  return Number.isNaN(moment) ? '' : new Date(moment).toISOString().slice(0, hasTime ? 19 : 10);
}

function clockText(milliseconds: number): string {
  if (Number.isNaN(milliseconds)) return '';
  const seconds = Math.abs(milliseconds) / 1000;
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return (milliseconds < 0 ? '-' : '') + parts.map((part) => String(part).padStart(2, '0')).join(':');
}
