// A table as the text of a file. Whatever a cell holds, the program that opens the file must see only text.
import { toNumber } from '../formats/values/numbers.ts';
import type { Cell, Table } from './table.ts';

export const FORMATS = { csv: toCsv, json: toJson, md: toMarkdown, markdown: toMarkdown };

const FORMULA = /^(?:[\t\r]|[\s\p{Cc}\p{Cf}]*[=+\-@＝＋－＠])/u;
/** A spreadsheet that splits on semicolons or tabs ignores our quotes, and starts new cells inside ours. */
const INNER_EQUALS = /([;\t\r\n])(?=[ "]{0,64}=)/g;
const INNER_SIGN = /([;\t\r\n])(?=[ "]{0,64}[=+\-@])/g;
const CALL = /[(|!]/;

function* toCsv(table: Table): Generator<string> {
  // A blank line would be no row at all.
  const line = (cells: Cell[]): string => `${cells.map(csvCell).join(',') || '""'}\n`;
  yield line(table.columns);
  for (let row = 0; row < table.rowCount; row++) yield line(table.row(row));
}

function csvCell(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const isNegative = cell[0] === '-' && toNumber(cell) !== undefined;
  const inert = cell.replace(CALL.test(cell) ? INNER_SIGN : INNER_EQUALS, "$1'");
  const text = FORMULA.test(cell) && !isNegative ? `'${inert}` : inert;
  return /[",;\t\r\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Written by hand, because an object would move a column named 2024 to the front. */
function* toJson(table: Table): Generator<string> {
  const keys = table.columns.map((name) => JSON.stringify(name));
  yield '[';
  for (let row = 0; row < table.rowCount; row++) {
    const fields = table.row(row).map((cell, at) => `${keys[at]}:${JSON.stringify(cell)}`);
    yield `${row > 0 ? ',' : ''}\n{${fields.join(',')}}`;
  }
  yield '\n]\n';
}

function* toMarkdown(table: Table): Generator<string> {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |\n`;
  const isNumeric = (at: number): boolean => table.column(at).some((cell) => typeof cell === 'number');
  yield line(table.columns.map(markdownCell));
  yield line(table.columns.map((_, at) => (isNumeric(at) ? '---:' : '---')));
  for (let row = 0; row < table.rowCount; row++) yield line(table.row(row).map(markdownCell));
}

/** No markup, image, link or line break. An underscore inside a word is not markup. */
function markdownCell(cell: Cell): string {
  return String(cell ?? '')
    .replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, ' ')
    .replace(/[\\`*[\]<>|~&$@]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\./giu, '\\$&');
}
