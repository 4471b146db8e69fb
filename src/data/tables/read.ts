// Any file of rows, as a typed table. Its format is told by its content, never by its name.
import type { Warning } from '../../errors.ts';
import { gunzipped, isZip, unzip } from '../../formats/archive.ts';
import { isBinary, NOT_TEXT, SAVE_AS_UTF8, toUtf8, unwrapped } from '../../formats/encoding.ts';
import { unreadable } from '../../formats/refusals.ts';
import { readTable } from '../../formats/table.ts';
import type { DecimalMark } from '../../formats/values/amounts.ts';
import { readJsonRows } from './json-rows.ts';
import { columnsOfRecords } from './records.ts';
import type { Table } from './table.ts';
import { typeColumns } from './typing.ts';

export interface DatasetOptions {
  decimal?: DecimalMark;
  /** Blanked out, in case a server says them back. */
  secrets?: string[];
}

const HINT = 'Give CSV, TSV, JSON, JSON lines or GeoJSON, gzipped or not.';
/** A header may start with a bracket too: [id],[name]. */
const JSON_START = /^[\s\p{Cc}]*(?:\{\s*(?:["'}/]|\w+\s*:|$)|\[\s*(?:[[\]{"\d/-]|null|$))/u;

export async function readDataset(
  bytes: Buffer,
  label: string,
  { decimal, secrets = [] }: DatasetOptions = {},
): Promise<{ table: Table; warnings: Warning[] }> {
  let utf8 = unwrapped(toUtf8(await unpacked(bytes, label)));
  if (isBinary(utf8)) throw unreadable(label, NOT_TEXT, `${SAVE_AS_UTF8} ${HINT}`);
  for (const secret of secrets)
    if (utf8.includes(secret)) utf8 = Buffer.from(utf8.toString().replaceAll(secret, '[key]'));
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
  const { columns, rows, delimiter, leftOut, doubts } = readTable(utf8, label);
  if (columns.length === 0) throw unreadable(label, 'is empty', HINT);
  const cells = columns.map((_, at) => rows.map((row) => row[at] || null));
  const { table, warnings } = typeColumns(columns, cells, { delimiter, decimal });
  for (const what of new Set(leftOut)) {
    const count = leftOut.filter((each) => each === what).length;
    warnings.push({ code: 'rows-skipped', message: `Left out ${count === 1 ? 'a row' : `${count} rows`} ${what}.` });
  }
  return { table, warnings: [...warnings, ...doubts.map((message) => ({ code: 'odd-table', message }))] };
}

async function unpacked(bytes: Buffer, label: string): Promise<Buffer> {
  const plain = gunzipped(bytes, label);
  if (!isZip(plain)) return plain;
  const entries = await unzip(plain, /\.([ct]sv|(geo|nd)?jsonl?)$|^(\[Content_Types\]\.xml|mimetype)$/i, label);
  if (entries.has('[Content_Types].xml') || entries.has('mimetype'))
    throw unreadable(label, 'is a spreadsheet or a document', 'Save it as CSV.');
  if (entries.size !== 1)
    throw unreadable(label, `is a zip file with ${entries.size} tables in it`, 'Unzip it, and give one table.');
  return [...entries.values()][0];
}
