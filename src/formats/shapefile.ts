// The geometry is read here because shpjs drops, without a word, rings that are wound the wrong way.
import parseDbf from 'parsedbf';
import { LIMITS } from '../base/limits.ts';
import { plural } from '../base/text.ts';
import type { Properties, Shape } from '../geo/features.ts';
import type { Entries } from './archive.ts';
import type { Collector } from './collector.ts';
import { encodingOf, toUtf8 } from './encoding.ts';
import { fromDefinition } from './projection/systems.ts';
import { tooLarge, unreadable } from './refusals.ts';

const HEADER_BYTES = 100;
/** Stands for a deleted row. An editor may only mark the row with a star, and leave its shape in the .shp. */
const DELETED: Properties = {};
const STAR = 0x2a;

/** By the type's last digit: a type with heights is numbered ten more, and one with measures twenty more. */
const SHAPE_OF_TYPE: Record<number, Shape> = { 1: 'Point', 3: 'LineString', 5: 'Polygon', 8: 'Point' };

export function collectShapefiles(entries: Entries, into: Collector): string | undefined {
  const byName = new Map([...entries].map(([name, bytes]) => [name.toLowerCase(), bytes]));
  const names = [...entries.keys()].filter((name) => /\.shp$/i.test(name));
  for (const name of names) {
    const part = (extension: string): Buffer | undefined => byName.get(name.toLowerCase().replace(/shp$/, extension));
    const [prj, dbf] = [part('prj'), part('dbf')];
    const definition = prj && toUtf8(prj).toString().trim();
    into.unproject = definition ? fromDefinition(definition, into) : undefined;
    // Without its fields, a fire is only a shape.
    if (!dbf) into.warn('sidecar-missing', `${into.label} has no .dbf file, so its shapes have no names or fields.`);
    try {
      const rows = dbf && readRows(dbf, part('cpg'), into.label);
      let index = 0;
      for (const record of recordsOf(entries.get(name) as Buffer)) {
        const row = rows?.[index++];
        if (row !== DELETED) collectRecord(record, row ?? {}, into);
      }
      if (rows && rows.length !== index) {
        const counts = `${plural(index, 'shape')} but ${plural(rows.length, 'row')}`;
        throw unreadable(into.label, `has ${counts} in its .dbf, so one is damaged or they do not belong together`);
      }
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      throw unreadable(into.label, 'holds a Shapefile that is damaged or cut short');
    }
  }
  return names.length === 1 ? /([^/]*)\.shp$/i.exec(names[0])?.[1] : undefined;
}

function readRows(dbf: Buffer, cpg: Buffer | undefined, label: string): Properties[] {
  const [count, headerBytes, rowBytes] = [dbf.readUInt32LE(4), dbf.readUInt16LE(8), dbf.readUInt16LE(10)];
  if (rowBytes === 0 || headerBytes + count * rowBytes > dbf.length + 1) throw new RangeError('cut short');
  if (count * (headerBytes / 32) > LIMITS.values) throw tooLarge(label, 'values');
  // A .cpg may name no code page at all, as with "System".
  const declared = cpg?.toString().trim() ?? '';
  const encoding = /utf|\d{4}/i.test(declared) ? declared : encodingOf(dbf.subarray(headerBytes));
  const rows: Properties[] = parseDbf(new DataView(dbf.buffer, dbf.byteOffset, dbf.length), encoding);
  return rows.map((row, at) => {
    if (dbf[headerBytes + at * rowBytes] === STAR) return DELETED;
    return Object.fromEntries(Object.entries(row).map(([name, value]) => [name, toJsonValue(value)]));
  });
}

/** Undoes two habits of the parser: it reads a date as local midnight, and a blank number as NaN. */
function toJsonValue(value: unknown): unknown {
  if (Number.isNaN(value) || (value instanceof Date && !(value.getFullYear() > 1900))) return null;
  if (!(value instanceof Date)) return value;
  return new Date(Date.UTC(value.getFullYear(), value.getMonth(), value.getDate())).toISOString().slice(0, 10);
}

function* recordsOf(shp: Buffer): Generator<Buffer> {
  const end = shp.readUInt32BE(24) * 2;
  if (end > shp.length) throw new RangeError('cut short');
  for (let at = HEADER_BYTES; at < end; ) {
    const start = at + 8;
    at = start + shp.readUInt32BE(at + 4) * 2;
    if (at > shp.length) throw new RangeError('cut short');
    yield shp.subarray(start, at);
  }
}

function collectRecord(record: Buffer, properties: Properties, into: Collector): void {
  const type = record.readInt32LE();
  const shape = type < 30 ? SHAPE_OF_TYPE[type % 10] : undefined;
  const positions = (at: number, count: number): Float64Array => {
    if (count < 0 || at + count * 16 > record.length) throw new RangeError('cut short');
    return Float64Array.from({ length: count * 2 }, (_, index) => record.readDoubleLE(at + index * 8));
  };
  if (!shape) into.skip('feature', type === 0 ? 'with no geometry' : 'of a 3D type');
  else if (type % 10 === 1) into.add(shape, [positions(4, 1)], properties);
  else if (shape === 'Point') into.add(shape, [positions(40, record.readInt32LE(36))], properties);
  else {
    const [partCount, total] = [record.readUInt32LE(36), record.readInt32LE(40)];
    const all = positions(44 + partCount * 4, total);
    const starts = Array.from({ length: partCount }, (_, part) => record.readUInt32LE(44 + part * 4) * 2);
    if (starts.some((start, part) => (part === 0 ? start > 0 : start < starts[part - 1] || start > all.length)))
      throw new RangeError('parts out of order');
    into.add(
      shape,
      starts.map((start, part) => all.subarray(start, starts[part + 1])),
      properties,
    );
  }
}
