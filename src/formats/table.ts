// Delimited text, as people and spreadsheets save it.
import { CsvError, parse } from 'csv-parse/sync';
import { LIMITS } from '../base/limits.ts';
import { oneLine, plural } from '../base/text.ts';
import { memoryCheck } from './memory.ts';
import { tooLarge, unreadable } from './refusals.ts';
import { toNumber, toSmallNumber } from './values/numbers.ts';

/** Every cell is trimmed text, and every row as wide as the header. */
export interface TextTable {
  columns: string[];
  rows: string[][];
  delimiter: string;
  /** Rows that were left out for not being data, such as "of totals". */
  leftOut: string[];
  /** Warnings about rows that may have been misread. */
  doubts: string[];
}

const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE_BYTES = 64_000;
const SAMPLE_ROWS = 40;
/** Parsing stops only this far past a limit, as titles and notes do not count towards it. */
const LIMIT_SLACK = 1.01;
/** A row is split no further, which bounds its memory. A spreadsheet may pad it to 16,384 cells. */
const MOST_CELLS_IN_ROW = 20_000;

/** `isHeader` lets a caller that knows the columns find the header under any number of title rows. */
export function readTable(utf8: Buffer, label: string, isHeader?: (cells: string[]) => boolean): TextTable {
  // Excel reads, and some programs write, a first line that names the delimiter.
  const [hint = '', named] = /^"?sep=(.)"?\r?\n/i.exec(utf8.toString('latin1', 0, 10)) ?? [];
  const body = utf8.subarray(hint.length);
  const { delimiter, headerAt } = (named ? [named] : DELIMITERS)
    .map((each) => scoreDelimiter(body, each, isHeader))
    .reduce((best, layout) => (layout.score > best.score ? layout : best));

  const [header = [], ...records] = parseRows(body, delimiter, label).slice(headerAt);
  const leftOut: string[] = [
    isUnitsRow(records[0], records[1]) && records.shift() && 'of units',
    ...records.splice(notesStart(records, header)).map(() => 'of notes'),
    isTotalRow(records.at(-1)) && records.pop() && 'of totals',
  ].filter((what) => typeof what === 'string');
  const used = header.map((_, at) => at).filter((at) => header[at] || records.some((record) => record[at]));
  if (used.length > LIMITS.columns) throw tooLarge(label, 'columns');
  if (records.length > LIMITS.rows) throw tooLarge(label, 'rows');
  if (used.length * records.length > LIMITS.values) throw tooLarge(label, 'values');
  const isWhole = used.length === header.length;
  // Files joined end to end repeat their header.
  const data = records.filter((record) => record[0] !== header[0] || record.some((cell, at) => cell !== header[at]));
  for (let count = data.length; count < records.length; count++) leftOut.push('equal to the header');
  const rows = data.map((record, index) => {
    if (record.length > header.length && record.slice(header.length).some(Boolean)) {
      throw unreadable(
        label,
        `has ${record.length} cells in row ${index + 1} under a header of ${header.length}`,
        `Put quotes around any value with a "${oneLine(delimiter) || 'tab'}" in it, decimal commas included.`,
      );
    }
    return isWhole && record.length === header.length ? record : used.map((at) => record[at] ?? '');
  });
  const columns = distinctNames(used.map((at) => oneLine(header[at])));
  return { columns, rows, delimiter, leftOut, doubts: readingWarnings(header, records, headerAt) };
}

function readingWarnings(header: string[], records: string[][], headerAt: number): string[] {
  const width = header.findLastIndex(Boolean) + 1;
  const short = records.filter((record) => record.length < width).length;
  const totals = records.filter((row) => isTotalRow(row) || / (sub)?total$/i.test(row.find(Boolean) ?? '')).length;
  const isFigure = (cell: string): boolean => toSmallNumber(cell) !== undefined && !/^(19|20)\d\d$/.test(cell);
  return [
    header.some(isFigure) && 'The header holds numbers. If it is a row of data, add a header above it.',
    totals > 0 && `Kept ${plural(totals, 'row')} named as a total; a sum may count twice.`,
    short > 0 && `Filled ${plural(short, 'short row')} with empty cells.`,
    headerAt > 0 && `Skipped ${plural(headerAt, 'line')} above the header.`,
  ].filter((doubt) => doubt !== false);
}

/** Where the footnotes start: final rows that fill only their first cell, and begin like "Source" or "*". */
function notesStart(records: string[][], header: string[]): number {
  const isAlone = (row: string[]): boolean => !row.some((cell, at) => cell && at > 0);
  const start = records.findLastIndex((row) => !isAlone(row)) + 1;
  const isNote = ([text]: string[]): boolean =>
    /^[#*©]|^(sources?|notes?|generated|exported|printed|end of|page \d)\b|^\(?\d+ (rows?|records?)\b/i.test(text);
  const first = records.findIndex((row, at) => at >= start && isNote(row));
  return header.length > 1 && start > 0 && first >= 0 ? first : records.length;
}

/** Whether a row holds units: words wherever the next row has numbers. A row of only dashes counts too. */
function isUnitsRow(cells: string[] = [], next: string[] = []): boolean {
  const row = cells.map((cell) => cell.replace(/^-+$/, ''));
  if (row.length > 1 && !row.some(Boolean)) return true;
  const above = row.filter((_, at) => toSmallNumber(next[at] ?? '') !== undefined);
  const isUnit = (cell: string): boolean =>
    /^[([]?[\p{L}°%$][\p{L}°%$/ ]{0,15}[)\]]?$/u.test(cell) && !/^(n\/?a|nan|null|none)$/i.test(cell);
  return (
    above.some(isUnit) &&
    above.every((cell) => !cell || isUnit(cell)) &&
    row.every((cell) => !cell || above.includes(cell))
  );
}

function isTotalRow(row: string[] = []): boolean {
  return /^(grand |sub)?(totals?|sum):?$/i.test(row.find(Boolean) ?? '');
}

function parseRows(bytes: Buffer, delimiter: string, label: string): string[][] {
  try {
    return rowsIn(bytes, delimiter, { on_record: withinLimits(bytes, label) });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw unreadable(label, `has a quote that never closes (line ${error.lines})`);
  }
}

function rowsIn(
  bytes: Buffer,
  delimiter: string,
  options: { to?: number; skip_records_with_error?: boolean; on_record?: (row: string[]) => string[] | null },
): string[][] {
  const rows = parse(bytes, {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    skip_empty_lines: true,
    // A tab is white space too, so trimming would eat empty cells.
    ltrim: delimiter !== '\t',
    ignore_last_delimiters: MOST_CELLS_IN_ROW,
    ...options,
  });
  for (const row of rows) for (let at = 0; at < row.length; at++) row[at] = row[at].trim();
  return rows.filter((row) => row.some(Boolean));
}

/** How well the start of the file reads with this delimiter, and which row would then be the header. */
function scoreDelimiter(
  bytes: Buffer,
  delimiter: string,
  isHeader?: (cells: string[]) => boolean,
): { delimiter: string; headerAt: number; score: number } {
  const rows = rowsIn(bytes.subarray(0, SAMPLE_BYTES), delimiter, { to: SAMPLE_ROWS, skip_records_with_error: true });
  const filled = (row: string[]): number => row.filter(Boolean).length;
  const widest = Math.max(0, ...rows.map(filled));
  // A title or a note fills a cell or two, even when it is padded to the table's width.
  const looksLikeHeader = (row: string[]): boolean =>
    filled(row) > widest / 2 && (widest === 1 || !row[0].startsWith('# '));
  const known = isHeader ? rows.findIndex(isHeader) : -1;
  const headerAt = known >= 0 ? known : Math.max(0, rows.findIndex(looksLikeHeader));
  const [header = [], ...rest] = rows.slice(headerAt);
  const matching = rest.filter((row) => row.length === header.length).length;
  // If the header seems to be the last row, the delimiter is wrong.
  const regular = headerAt > 0 && rest.length === 0 ? 0 : (matching + 1) / (rest.length + 1);
  const words = header.filter((cell) => cell && toNumber(cell) === undefined).length;
  return { delimiter, headerAt, score: (known >= 0 ? 1e6 : 0) + (header.length > 1 ? regular * words : 0) };
}

/** Stops a parse that is well past a limit. The exact count comes once titles, notes and empty columns are gone. */
function withinLimits(bytes: Buffer, label: string): (row: string[]) => string[] | null {
  const checkMemory = memoryCheck(bytes, label);
  let [rows, values, text] = [0, 0, 0];
  return (row) => {
    const width = row.findLastIndex(Boolean) + 1;
    if (width === 0) return null;
    if (width === MOST_CELLS_IN_ROW) throw tooLarge(label, 'columns');
    values += width;
    for (const cell of row) text += cell.length;
    if (values > LIMITS.values * LIMIT_SLACK) throw tooLarge(label, 'values');
    if (++rows > LIMITS.rows * LIMIT_SLACK) throw tooLarge(label, 'rows');
    checkMemory(text / 2, values + 2 * rows);
    // Copying drops the array's spare capacity, which is most of a short row's memory.
    return row.slice();
  };
}

function distinctNames(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((given, at) => {
    let name = given || `column ${at + 1}`;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${given || 'column'} ${copy}`;
    taken.add(name.toLowerCase());
    return name;
  });
}
