// The geometry is read here because shpjs drops, without a word, rings that are wound the wrong way.
import parseDbf from 'parsedbf';
import proj4 from 'proj4';
import type { Properties, Shape } from '../geo/features.ts';
import { LIMITS } from '../limits.ts';
import { oneLine, truncate } from '../text.ts';
import type { Entries } from './archive.ts';
import type { Collector } from './collector.ts';
import { encodingOf, toUtf8 } from './encoding.ts';
import { tooLarge, unreadable } from './refusals.ts';
import type { Unprojection } from './web-mercator.ts';

const HEADER_BYTES = 100;

/** Each type has a twin with heights, numbered ten more, and one with measures, twenty more. */
const SHAPE_OF_TYPE: Record<number, Shape> = { 1: 'Point', 3: 'LineString', 5: 'Polygon', 8: 'Point' };

export function collectShapefiles(entries: Entries, into: Collector): string | undefined {
  const byName = new Map([...entries].map(([name, bytes]) => [name.toLowerCase(), bytes]));
  const names = [...entries.keys()].filter((name) => /\.shp$/i.test(name));
  for (const name of names) {
    const part = (extension: string): Buffer | undefined => byName.get(name.toLowerCase().replace(/shp$/, extension));
    into.unproject = readProjection(part('prj'), into.label);
    try {
      const rows = readRows(part('dbf'), part('cpg'), into.label);
      let index = 0;
      for (const record of recordsOf(part('shp') as Buffer)) collectRecord(record, rows[index++] ?? {}, into);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      throw unreadable(into.label, 'holds a Shapefile that is damaged or cut short');
    }
  }
  return names.length === 1 ? /([^/]*)\.shp$/i.exec(names[0])?.[1] : undefined;
}

function readProjection(prj: Buffer | undefined, label: string): Unprojection | undefined {
  const text = prj && toUtf8(prj).toString().trim();
  if (!text) return undefined;
  const refusal = (): Error =>
    unreadable(
      label,
      `has a projection that cannot be read (${truncate(oneLine(text), 50)})`,
      'Export it as WGS84 (EPSG:4326).',
    );
  try {
    const converter = proj4(text, 'WGS84');
    return (point) => {
      try {
        return converter.forward(point);
      } catch {
        return [Number.NaN, Number.NaN];
      }
    };
  } catch {
    throw refusal();
  }
}

function readRows(dbf: Buffer | undefined, cpg: Buffer | undefined, label: string): Properties[] {
  if (!dbf) return [];
  const [count, headerBytes, rowBytes] = [dbf.readUInt32LE(4), dbf.readUInt16LE(8), dbf.readUInt16LE(10)];
  if (rowBytes === 0 || headerBytes + count * rowBytes > dbf.length + 1) throw new RangeError('cut short');
  if (count * (headerBytes / 32) > LIMITS.values) throw tooLarge(label, 'values');
  // A .cpg may name no code page at all, as with "System".
  const declared = cpg?.toString().trim() ?? '';
  const encoding = /utf|\d{4}/i.test(declared) ? declared : encodingOf(dbf.subarray(headerBytes));
  const rows: Properties[] = parseDbf(new DataView(dbf.buffer, dbf.byteOffset, dbf.length), encoding);
  return rows.map((row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, plain(value)])));
}

/** The parser makes a date local midnight, and a blank number NaN. */
function plain(value: unknown): unknown {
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
    into.add(
      shape,
      starts.map((start, part) => all.subarray(start, starts[part + 1])),
      properties,
    );
  }
}
