// Finds the rows in JSON: a list of objects, an object around one, JSON lines, or GeoJSON.
import { UserError, type Warning } from '../base/errors.ts';
import { plural } from '../base/text.ts';
import { hasMorePages, isObject, type JsonObject, listAt } from '../formats/geojson.ts';
import { tableInObject } from '../formats/json/layouts.ts';
import { scanJson } from '../formats/json/scan.ts';
import { unreadable } from '../formats/refusals.ts';
import { quoteCell } from './table.ts';

const HINT = 'Give a list of objects, such as [{"id":1,"name":"A"}], or one object a line.';
const DEEPEST_WRAPPING = 4;
const HAS_LONG_INTEGER = /[:,[]\s{0,40}-?\d{16}/;
/** Matches strings only to skip them, and captures integers too long for a double. */
const LONG_INTEGERS =
  /"[^"\\]*(?:\\.[^"\\]*){0,10000}"|'[^'\\\n]*(?:\\.[^'\\\n]*){0,10000}'|(?<![\d.eE+-])(-?\d{16,})(?![\d.eE])/g;

export function readJsonRows(utf8: Buffer, label: string): { records: JsonObject[]; warnings: Warning[] } {
  const warnings: Warning[] = [];
  const warn = (code: string, message: string): number => warnings.push({ code, message });
  const { documents, badLines } = documentsIn(utf8, label);
  if (badLines.length > 0)
    warn('rows-skipped', `Left out ${plural(badLines.length, 'line')} that held no JSON, first line ${badLines[0]}.`);
  const [only] = documents;
  let items = documents.flatMap((each) =>
    isObject(each) && each.type === 'FeatureCollection' ? listAt(each.features) : each,
  );
  if (documents.length > 1 && documents.every(Array.isArray) && !items.some(isObject)) items = documents;
  if (documents.length === 1 && isObject(only)) {
    if (items[0] === only && only.type !== 'Feature') {
      // Esri's list of fields may be longer than its list of features.
      const wrapper = Array.isArray(only.features) && 'fields' in only ? { features: only.features } : only;
      const [list, ...others] = listsIn(wrapper).sort((a, b) => b.items.length - a.items.length);
      const laidOut = list ? undefined : tableInObject(only);
      if (!list && !laidOut && Object.values(only).every((value) => typeof value === 'object' && value !== null))
        throw unreadable(label, 'holds no list of rows', HINT);
      items = list?.items ?? laidOut?.rows ?? items;
      const unread = laidOut?.field ? Object.keys(only).filter((key) => key !== laidOut.field) : [];
      if (laidOut?.field && unread.length > 0)
        warn('rows-skipped', `Read the lists in ${quoteCell(laidOut.field)}, and not ${quoteCell(unread.join(', '))}.`);
      if (others[0]?.items.length)
        warn('rows-skipped', `Read the list ${quoteCell(list.name)}, and not ${quoteCell(others[0].name)}.`);
    }
    if (hasMorePages(only)) warn('file-cut-short', `${label} is only the first page of what its service holds.`);
  }
  if (items.length > 1 && items.every(Array.isArray)) items = underHeader(items, label);

  const objects = items.filter(isObject);
  if (objects.length === 0 && items.length > 0) throw unreadable(label, 'holds a list, but not of objects', HINT);
  if (objects.length < items.length)
    warn('rows-skipped', `Left out ${plural(items.length - objects.length, 'item')} that held no object.`);
  return { records: objects.map(withoutGeometry), warnings };
}

/** JSON lines are often a file still being written, so a few bad lines cost only themselves. */
function documentsIn(utf8: Buffer, label: string): { documents: unknown[]; badLines: number[] } {
  try {
    return { documents: parseDocuments(utf8, label), badLines: [] };
  } catch (error) {
    if (!(error instanceof UserError) || error.code !== 'bad-file') throw error;
    const lines = utf8.toString('latin1').split('\n');
    const good = lines.filter(isObjectLine);
    const badLines = lines.flatMap((line, at) => (line.trim() && !isObjectLine(line) ? at + 1 : []));
    if (good.length <= badLines.length) throw error;
    return { documents: parseDocuments(Buffer.from(good.join('\n'), 'latin1'), label), badLines };
  }
}

function isObjectLine(line: string): boolean {
  try {
    return line[0] === '{' && isObject(JSON.parse(line));
  } catch {
    return false;
  }
}

function parseDocuments(utf8: Buffer, label: string): unknown[] {
  return scanJson(withLongIntegersQuoted(utf8), label, { liftPositions: false }).documents;
}

/**
 * Quotes long integers, as parsing would round an id. Works on bytes: copies of a large file's text would fill the
 * heap.
 */
function withLongIntegersQuoted(utf8: Buffer): Buffer {
  const text = utf8.toString('latin1');
  if (!HAS_LONG_INTEGER.test(text)) return utf8;
  const cuts: number[] = [];
  for (const { index, 1: digits } of text.matchAll(LONG_INTEGERS)) if (digits) cuts.push(index, index + digits.length);
  // The gap left at each cut is a quotation mark.
  const quoted = Buffer.alloc(utf8.length + cuts.length, '"');
  for (const [at, start] of [0, ...cuts].entries()) utf8.copy(quoted, start + at, start, cuts[at]);
  return quoted;
}

/** An empty list counts only under a name that rows are usually given. */
function listsIn(wrapper: JsonObject, depth = 1): { name: string; items: unknown[] }[] {
  return Object.entries(wrapper).flatMap(([name, value]) => {
    if (isObject(value)) return depth < DEEPEST_WRAPPING ? listsIn(value, depth + 1) : [];
    if (!Array.isArray(value)) return [];
    const isRows = value.length > 0 ? value.some(isObject) : /^(data|rows|items|results|records|features)$/.test(name);
    return isRows ? [{ name, items: value }] : [];
  });
}

function underHeader([header, ...rows]: unknown[][], label: string): JsonObject[] {
  const areNames = header.every((name) => typeof name === 'string') && new Set(header).size === header.length;
  if (!areNames || rows.some((row) => row.length > header.length))
    throw unreadable(label, 'is a list of lists whose first does not name every column', HINT);
  return rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]])));
}

/** A feature is its properties and, if it is a point, its position. Esri's are the same but for their names. */
function withoutGeometry(record: JsonObject): JsonObject {
  const isEsri = isObject(record.attributes) && Object.keys(record).every((key) => /^(attributes|geometry)$/.test(key));
  if (record.type !== 'Feature' && !isEsri) return record;
  const given = record.properties ?? record.attributes;
  const fields = { ...(record.id !== undefined && { id: record.id }), ...(isObject(given) ? given : {}) };
  const { type, coordinates, x, y } = isObject(record.geometry) ? record.geometry : ({} as JsonObject);
  const [longitude, latitude] = type === 'Point' ? listAt(coordinates) : [x, y];
  if (longitude === undefined) return fields;
  // The geometry is the position. Properties of the same name are kept beside it.
  const others = Object.entries(fields).map(([key, value]) => [key.replace(/^(longitude|latitude)$/i, '$1_2'), value]);
  return { longitude, latitude, ...Object.fromEntries(others) };
}
