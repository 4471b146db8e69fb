// An Excel workbook. Each sheet becomes delimited text, so that titles, totals and notes are found as in a CSV.
import { zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { LIMITS } from '../limits.ts';
import { oneLine, plural, truncate } from '../text.ts';
import { DAY, HOUR } from '../time.ts';
import { unzip } from './archive.ts';
import { tooLarge, unreadable } from './refusals.ts';

export interface Sheet {
  name: string;
  csv: Buffer;
  /** Whether it has more than a title or a column of notes. */
  isTable: boolean;
  /** How its numbers are spelled in `csv`. Unlike text, these cannot be read two ways. */
  numbers: Set<string>;
}

export interface Workbook {
  /** Those with anything in them. */
  sheets: Sheet[];
  /** Sentences on what may not be as it looks in Excel. */
  doubts: string[];
}

/** Excel counts days from here, so a time of day or a duration is a date just after it. */
const DAY_ZERO = Date.UTC(1899, 11, 30);
const FIRST_DATE = Date.UTC(1900, 2, 1);
const PLACE = /(?<!xmlns)[\s:]r\s*=\s*["']([^"']{0,20})["']?(?=[^<>]{0,200}(\/>)|)/g;
const UNCALCULATED = /(?:<\/f>|<f\b[^<>]{0,200}\/>)(?:<v ?\/>|<v><\/v>)?<\/c>/g;

export async function readWorkbook(bytes: Buffer, label: string): Promise<Workbook> {
  // The library would inflate anything, and check nothing, so it gets the parts that passed our limits, uncompressed.
  const parts = await unzip(bytes, /^xl\/.*\.(xml|rels)$/, label);
  if (!parts.has('xl/workbook.xml'))
    throw unreadable(label, 'is a spreadsheet or a document, but not an .xlsx workbook', 'Save it as .xlsx or CSV.');
  const damaged = unreadable(label, 'is a workbook that is damaged', 'Open it and save it again, as .xlsx or CSV.');
  const texts = [...parts.values()].filter((part) => part.includes('sheetData')).map((part) => part.toString('latin1'));
  const cells = texts.reduce((sum, text) => sum + cellsIn(text), 0);
  const listed = String(parts.get('xl/workbook.xml')).match(/<(\w+:)?sheet\s/g) ?? [];
  if (Number.isNaN(cells) || listed.length > parts.size) throw damaged;
  if (cells > LIMITS.values) throw tooLarge(label, 'values');

  const sheets = await readXlsxFile(zipSync(Object.fromEntries(parts), { level: 0 })).catch(() => {
    throw damaged;
  });
  if (sheets.some(({ data }) => !data)) throw damaged;
  const uncalculated = texts.reduce((sum, text) => sum + uncalculatedIn(text), 0);
  return {
    sheets: sheets.map(({ sheet, data }) => toSheet(sheet, data, label)).filter((sheet) => sheet !== undefined),
    doubts:
      uncalculated > 0
        ? [`${label} has ${plural(uncalculated, 'formula')} with no result, left empty. Open it and save it again.`]
        : [],
  };
}

/** As in: the sheets "A", "B". */
export function namesOf(sheets: Sheet[]): string {
  const names = truncate(sheets.map(({ name }) => `"${name}"`).join(', '), 100);
  return sheets.length === 1 ? `the sheet ${names}` : `the ${sheets.length} sheets ${names}`;
}

/** The library fills the rectangle out to the furthest value, so two cells can cost gigabytes. NaN for a bad address. */
function cellsIn(xml: string): number {
  let [rows, columns, lastRow] = [0, 0, 0];
  for (const [, address, isEmpty] of xml.matchAll(PLACE)) {
    const [, letters, row] = /^([A-Z]{0,3})(\d{1,7})$/.exec(address) ?? [];
    if (!row) return Number.NaN;
    lastRow = Math.max(lastRow, Number(row));
    if (!letters || isEmpty) continue;
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  return rows * columns + lastRow - rows;
}

/** A script writes a formula with no result. One whose result is empty text has the type "str". */
function uncalculatedIn(xml: string): number {
  let count = 0;
  for (const { index } of xml.matchAll(UNCALCULATED))
    if (!xml.slice(xml.lastIndexOf('<c ', index), index).includes('t="str"')) count++;
  return count;
}

function toSheet(name: string, data: unknown[][], label: string): Sheet | undefined {
  const rows = data.filter((row) => row.some((cell) => cell !== null));
  if (rows.length === 0) return undefined;
  const numbers = new Set<string>();
  const hasTimes = rows[0].map((_, at) => rows.some((row) => row[at] instanceof Date && momentOf(row[at]) % DAY !== 0));
  const textOf = (cell: unknown, at: number): string => {
    if (cell instanceof Date) return dateText(momentOf(cell), hasTimes[at]);
    if (typeof cell !== 'number') return cell === null ? '' : `"${String(cell).replaceAll('"', '""')}"`;
    // Excel shows 15 digits, and keeps the noise of its arithmetic beyond them.
    const text = String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(15)));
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
    name: truncate(oneLine(name), 40),
    csv: Buffer.from(`sep=,\n${lines.join('\n')}`),
    isTable: rows.filter((row) => row.filter((cell) => cell !== null).length > 1).length > 1,
    numbers,
  };
}

/** A fraction of a day seldom lands on the second. */
function momentOf(date: Date): number {
  return Math.round(date.getTime() / 1000) * 1000;
}

/** A workbook's times have no zone, and are given none. */
function dateText(moment: number, hasTime: boolean): string {
  if (Number.isNaN(moment)) return '';
  const iso = new Date(moment).toISOString();
  if (moment < DAY_ZERO || moment >= FIRST_DATE) return iso.slice(0, hasTime ? 19 : 10);
  return String(Math.floor((moment - DAY_ZERO) / HOUR)).padStart(2, '0') + iso.slice(13, 19);
}
