// Opens an .xlsx. The library would inflate and allocate anything, so it gets only what has passed our limits.
import { posix } from 'node:path';
import { zipSync } from 'fflate';
import { Parser } from 'htmlparser2';
import { cellRef, parseCellRef, readXlsx, type Workbook } from 'hucre/xlsx';
import { messageOf } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { oneLine, truncate } from '../base/text.ts';
import { type Entries, unzip } from './archive.ts';
import { toUtf8 } from './encoding.ts';
import { memoryCheck } from './memory.ts';
import { tooLarge, unreadable } from './refusals.ts';

interface SheetExtent {
  rows: number;
  columns: number;
}

const WORKBOOK = 'xl/workbook.xml';
const RELATIONS = 'xl/_rels/workbook.xml.rels';
const REQUIRED_PARTS = ['[Content_Types].xml', '_rels/.rels', WORKBOOK, RELATIONS];
const ROW_OR_CELL = /<(?:\w{1,20}:)?(row|c)(?=[\s/>])([^<>]*)>(<\/)?/g;
const ADDRESS = /\sr\s*=\s*["']([^"']*)/;
/** The library takes a format such as [$€-de-DE] for a date, by its letters. */
const CURRENCY = /\[\$[^\]"]{0,40}\]/g;
/** A cell with a format is an object and an entry in a map, besides its value. */
const VALUES_IN_CELL = 4;

export async function openWorkbook(bytes: Buffer, label: string): Promise<Workbook> {
  const entries = await unzip(bytes, /\.(xml|rels)$/i, label);
  if (!entries.has(WORKBOOK))
    throw unreadable(label, 'is a spreadsheet or a document, but not an .xlsx workbook', 'Save it as .xlsx or CSV.');
  const { parts, worksheets } = neededParts(entries, label);
  const extents = [...worksheets].map(([name, xml]) => extentsOf(name, xml, label));
  // People format whole rows and columns. The range keeps the library from filling those out.
  const rows = extents.reduce((most, { filled }) => Math.max(most, filled.rows), 1);
  const columns = extents.reduce((most, { filled }) => Math.max(most, filled.columns), 1);
  const cells = extents.reduce((sum, { all }) => sum + Math.min(all.rows, rows) * Math.min(all.columns, columns), 0);
  if (cells > LIMITS.values) throw tooLarge(label, 'values');
  const zip = zipSync(Object.fromEntries(parts), { level: 0 });
  memoryCheck(Buffer.alloc(0), label)(zip.length, VALUES_IN_CELL * cells);
  return readXlsx(zip, {
    sheets: ({ name }) => worksheets.has(name),
    range: `A1:${cellRef(rows - 1, columns - 1)}`,
    readStyles: true,
  }).catch((error) => {
    throw cannotRead(label, messageOf(error));
  });
}

/** The fault may be the library's, so the file is not called damaged. */
export function cannotRead(label: string, reason: string): Error {
  const problem = `is a workbook that RidgeText cannot read (${truncate(oneLine(reason), 100)})`;
  return unreadable(label, problem, 'Open it and save it again, as .xlsx or CSV.');
}

/**
 * Keeps only the parts that cells need: no drawings, pivots or links. Chart tabs go too, as the library stops at one.
 */
function neededParts(entries: Entries, label: string): { parts: Entries; worksheets: Entries } {
  const anyCase = new Map([...entries].map(([path, part]) => [path.toLowerCase(), part]));
  const parts: Entries = new Map();
  const need = (path: string): Buffer => {
    const part = anyCase.get(path.toLowerCase());
    if (!part) throw cannotRead(label, `it lacks ${path}`);
    // Each part may be used only once, or a small file could list one large sheet a million times.
    anyCase.delete(path.toLowerCase());
    const utf8 = toUtf8(part);
    parts.set(path, utf8);
    return utf8;
  };
  const [, , workbook, relations] = REQUIRED_PARTS.map(need);
  const related = elementsOf(relations, 'Relationship').map(({ Id, Type = '', Target = '' }) => ({
    id: Id,
    kind: posix.basename(Type),
    path: posix.resolve('/xl', Target).slice(1),
  }));
  const byId = new Map(related.map((each) => [each.id, each]));
  const worksheets: Entries = new Map();
  for (const sheet of elementsOf(workbook, 'sheet')) {
    const tab = byId.get(sheet[Object.keys(sheet).find((key) => key.endsWith(':id')) ?? 'id']);
    if (!tab || !sheet.name || worksheets.has(sheet.name)) throw cannotRead(label, 'its list of sheets is wrong');
    if (tab.kind === 'worksheet') worksheets.set(sheet.name, need(tab.path));
  }
  for (const { kind, path } of related.filter((each) => anyCase.has(each.path.toLowerCase()))) {
    if (kind === 'sharedStrings') need(path);
    if (kind === 'styles') parts.set(path, Buffer.from(need(path).toString().replace(CURRENCY, '')));
  }
  // Without the shared strings, the library would read text cells as empty.
  const hasStrings = related.some(({ kind, path }) => kind === 'sharedStrings' && parts.has(path));
  if (!hasStrings && [...worksheets.values()].some((xml) => xml.includes(' t="s"')))
    throw cannotRead(label, 'it lacks its table of text');
  return { parts, worksheets };
}

/** The attributes of each element with this name. */
function elementsOf(xml: Buffer, name: string): Record<string, string>[] {
  const found: Record<string, string>[] = [];
  const onopentag = (tag: string, attributes: Record<string, string>): void => {
    if (tag.split(':').at(-1) === name) found.push(attributes);
  };
  new Parser({ onopentag }, { xmlMode: true }).end(xml.toString());
  return found;
}

/**
 * The extent of all a sheet's cells, and of its filled ones. Two cells far apart would make the library allocate
 * gigabytes.
 */
function extentsOf(name: string, bytes: Buffer, label: string): { all: SheetExtent; filled: SheetExtent } {
  const xml = bytes.toString('latin1');
  if (!/<\/(\w+:)?worksheet\s*>|<(\w+:)?worksheet\b[^<>]*\/>/.test(xml.slice(-1000)))
    throw cannotRead(label, `the sheet "${name}" is cut short`);
  const all = { rows: 0, columns: 0 };
  const filled = { ...all };
  let [lastRow, column] = [0, 0];
  for (const [, tag, attributes, closing] of xml.matchAll(ROW_OR_CELL)) {
    const address = ADDRESS.exec(attributes)?.[1];
    if (tag === 'row') {
      [lastRow, column] = [Number(address) || lastRow + 1, 0];
      continue;
    }
    const { row, col } = address ? parseCellRef(address) : { row: lastRow - 1, col: column };
    if (!(row >= 0 && col >= 0)) throw cannotRead(label, `the sheet "${name}" has a cell with a bad address`);
    column = col + 1;
    for (const extent of closing || attributes.endsWith('/') ? [all] : [all, filled]) {
      extent.rows = Math.max(extent.rows, row + 1);
      extent.columns = Math.max(extent.columns, column);
    }
  }
  return { all, filled };
}
