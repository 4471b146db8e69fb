// Any file of rows, as a typed table. Its format is told by its content, never by its name.
import type { Warning } from '../base/errors.ts';
import { gunzipped, isZip, unzip } from '../formats/archive.ts';
import { isBinary, NOT_TEXT, SAVE_AS_UTF8, toUtf8, unwrapped } from '../formats/encoding.ts';
import { refuseOldWorkbook, unreadable } from '../formats/refusals.ts';
import { readTable } from '../formats/table.ts';
import type { DecimalMark } from '../formats/values/amounts.ts';
import { readJsonRows } from './json-rows.ts';
import { columnsOfRecords } from './records.ts';
import type { Table } from './table.ts';
import { typeColumns } from './typing.ts';

export interface DatasetOptions {
  decimal?: DecimalMark;
  /** Of a workbook. By default, the first visible one that holds a table. */
  sheet?: string;
  /** Keys to blank out of the data, in case a server echoes them. */
  secrets?: string[];
}

interface LoadedTable {
  table: Table;
  warnings: Warning[];
}

const HINT = 'Give CSV, TSV, .xlsx, JSON, JSON lines or GeoJSON, gzipped or not.';
const IN_A_ZIP = /\.([ct]sv|(geo|nd)?jsonl?)$|^(\[Content_Types\]\.xml|mimetype)$/i;
/** A header may start with a bracket too: [id],[name]. */
const JSON_START = /^[\s\p{Cc}]*(?:\{\s*(?:["'}/]|\w+\s*:|$)|\[\s*(?:[[\]{"\d/-]|null|$))/u;

export async function readDataset(bytes: Buffer, label: string, options: DatasetOptions = {}): Promise<LoadedTable> {
  const plain = gunzipped(bytes, label);
  refuseOldWorkbook(plain, label);
  if (!isZip(plain)) return fromText(plain, label, options);
  const entries = await unzip(plain, IN_A_ZIP, label);
  if (entries.has('[Content_Types].xml') || entries.has('mimetype')) {
    const { sheet, warnings } = await (await import('./sheet.ts')).chooseSheet(plain, label, options.sheet);
    const read = fromDelimited(withoutSecrets(sheet.csv, options), label, options.decimal, sheet.numbers);
    return { table: read.table, warnings: [...warnings, ...read.warnings] };
  }
  if (entries.size !== 1)
    throw unreadable(label, `is a zip file with ${entries.size} tables in it`, 'Unzip it, and give one table.');
  return fromText([...entries.values()][0], label, options);
}

function withoutSecrets(utf8: Buffer, { secrets = [] }: DatasetOptions): Buffer {
  return secrets.reduce(
    (text, secret) => (text.includes(secret) ? Buffer.from(text.toString().replaceAll(secret, '[key]')) : text),
    utf8,
  );
}

function fromText(bytes: Buffer, label: string, options: DatasetOptions): LoadedTable {
  const { decimal } = options;
  const utf8 = withoutSecrets(unwrapped(toUtf8(bytes)), options);
  if (isBinary(utf8)) throw unreadable(label, NOT_TEXT, `${SAVE_AS_UTF8} ${HINT}`);
  if (!utf8.some((byte) => byte > 0x20)) throw unreadable(label, 'is empty', HINT);
  const start = utf8.toString('utf8', 0, 4000);
  if (/^\s*<(?:[?!]|html|head|body|table|kml|gpx)/i.test(start))
    throw unreadable(label, 'is a web page or XML, not a table', HINT);

  if (JSON_START.test(start)) {
    const { records, warnings } = readJsonRows(utf8, label);
    const { names, columns } = columnsOfRecords(records, label);
    if (names.length === 0) throw unreadable(label, 'holds no rows', 'Check that its source had something to give.');
    const typed = typeColumns(names, columns, { decimal });
    return { table: typed.table, warnings: [...typed.warnings, ...warnings] };
  }
  return fromDelimited(utf8, label, decimal);
}

/** `numbers` are cells known to be numbers, as a workbook's are, so that 1.234 is not treated as ambiguous. */
function fromDelimited(utf8: Buffer, label: string, decimal?: DecimalMark, numbers?: Set<string>): LoadedTable {
  const { columns, rows, delimiter, leftOut, doubts } = readTable(utf8, label);
  if (columns.length === 0) throw unreadable(label, 'is empty', HINT);
  const cells = columns.map((_, at) => rows.map((row) => (numbers?.has(row[at]) ? Number(row[at]) : row[at] || null)));
  const { table, warnings } = typeColumns(columns, cells, { delimiter, decimal });
  for (const what of new Set(leftOut)) {
    const count = leftOut.filter((each) => each === what).length;
    warnings.push({ code: 'rows-skipped', message: `Left out ${count === 1 ? 'a row' : `${count} rows`} ${what}.` });
  }
  return { table, warnings: [...warnings, ...doubts.map((message) => ({ code: 'odd-table', message }))] };
}
