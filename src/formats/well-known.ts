// Geometry as databases write it: well-known text and binary, with the curves that a geodatabase has.

import { LIMITS } from '../base/limits.ts';
import type { Properties, Shape } from '../geo/features.ts';
import type { Collector } from './collector.ts';
import { extendThrough } from './curves.ts';
import { unprojectionFor } from './projection/systems.ts';
import { tooLarge } from './refusals.ts';
import { toNumber } from './values/numbers.ts';

/** A geometry has either positions, as x, y, x, y..., or members. A plain ring or line within another has no type. */
interface WellKnownGeometry {
  type?: GeometryType;
  positions: number[];
  members: WellKnownGeometry[];
}

interface GeometryType {
  code: number;
  name: string;
  shape?: Shape;
  /** What its binary form holds. */
  holds: 'position' | 'positions' | 'rings' | 'members';
}

const TYPES: GeometryType[] = [
  { code: 1, name: 'POINT', shape: 'Point', holds: 'position' },
  { code: 2, name: 'LINESTRING', shape: 'LineString', holds: 'positions' },
  { code: 3, name: 'POLYGON', shape: 'Polygon', holds: 'rings' },
  { code: 4, name: 'MULTIPOINT', shape: 'Point', holds: 'members' },
  { code: 5, name: 'MULTILINESTRING', shape: 'LineString', holds: 'members' },
  { code: 6, name: 'MULTIPOLYGON', shape: 'Polygon', holds: 'members' },
  { code: 7, name: 'GEOMETRYCOLLECTION', holds: 'members' },
  { code: 8, name: 'CIRCULARSTRING', shape: 'LineString', holds: 'positions' },
  { code: 9, name: 'COMPOUNDCURVE', shape: 'LineString', holds: 'members' },
  { code: 10, name: 'CURVEPOLYGON', shape: 'Polygon', holds: 'members' },
  { code: 11, name: 'MULTICURVE', shape: 'LineString', holds: 'members' },
  { code: 12, name: 'MULTISURFACE', shape: 'Polygon', holds: 'members' },
];

/** The types for 3D surfaces, such as a geodatabase's multipatch. They are skipped. */
const SOLID_CODES = [15, 16, 17];
/** PostGIS's flags. The standard adds 1000 for heights and 2000 for measures instead. */
const [HAS_Z, HAS_M, HAS_SRID] = [0x80000000, 0x40000000, 0x20000000];

class Malformed extends Error {}

/** False, with nothing added, if the text cannot be read. */
export function collectWkt(text: string, properties: Properties, into: Collector): boolean {
  const [prefix = '', code] = /^SRID=(\d+);/i.exec(text) ?? [];
  const geometry = wellFormed(() => fromText(text.slice(prefix.length), into));
  if (!geometry?.type) return false;
  into.unproject = unprojectionFor(code === '0' ? undefined : code, into);
  collect(geometry, properties, into);
  return true;
}

/** False, with nothing added, if the bytes cannot be read. */
export function collectWkb(bytes: Buffer, properties: Properties, into: Collector): boolean {
  if (bytes.length > 4 && SOLID_CODES.includes((bytes[0] ? bytes.readUInt32LE(1) : bytes.readUInt32BE(1)) % 1000)) {
    into.skip('feature', 'in the form of a 3D surface');
    return true;
  }
  const geometry = wellFormed(() => fromBinary(bytes, into));
  if (geometry) collect(geometry, properties, into);
  return geometry !== undefined;
}

function wellFormed(read: () => WellKnownGeometry): WellKnownGeometry | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Malformed) return undefined;
    throw error;
  }
}

function collect(geometry: WellKnownGeometry, properties: Properties, into: Collector): void {
  const shape = geometry.type?.shape;
  if (shape) {
    const parts = partsOf(geometry);
    into.add(shape, shape === 'Point' ? [parts.flat()] : parts, properties);
  } else if (geometry.members.length === 0) into.skip('feature', 'with no geometry');
  else for (const member of geometry.members) collect(member, properties, into);
}

function partsOf({ type, positions, members }: WellKnownGeometry): number[][] {
  if (positions.length > 0) return [positions];
  const parts = members.flatMap(partsOf);
  // Each piece starts where the last one ended.
  return type?.name === 'COMPOUNDCURVE' ? [parts.flatMap((part, at) => (at ? part.slice(2) : part))] : parts;
}

/**
 * Returns a function that finishes each geometry of one shape: counts it against the limit, and straightens its arcs.
 */
function geometryMaker(into: Collector): (geometry: WellKnownGeometry) => WellKnownGeometry {
  let count = 0;
  return (geometry) => {
    if (++count > LIMITS.vertices) throw tooLarge(into.label, 'vertices');
    const { type, positions } = geometry;
    if (type?.name !== 'CIRCULARSTRING' || positions.length === 0) return geometry;
    if (positions.length % 4 !== 2) throw new Malformed();
    const line = positions.slice(0, 2);
    for (let at = 2; at < positions.length; at += 4)
      extendThrough(line, [positions[at], positions[at + 1]], [positions[at + 2], positions[at + 3]], into);
    return { ...geometry, positions: line };
  };
}

function fromText(text: string, into: Collector): WellKnownGeometry {
  const makeGeometry = geometryMaker(into);
  const tokens = /\s*([(),]|[^\s(),]+|$)/y;
  let token = '';
  const take = (): string => {
    const taken = token;
    token = tokens.exec(text)?.[1].toUpperCase() ?? '';
    return taken;
  };
  const takeIf = (pattern: RegExp): boolean => pattern.test(token) && take() !== '';
  let dimensions: number | undefined;

  function readPosition(positions: number[]): void {
    const numbers: number[] = [];
    for (let number = toNumber(token); number !== undefined && numbers.length < 4; number = toNumber(token)) {
      numbers.push(number);
      take();
    }
    // Every position must have as many numbers: a lost comma joins two positions, and a decimal comma splits one.
    dimensions ??= Math.max(numbers.length, 2);
    if (numbers.length !== dimensions) throw new Malformed();
    into.extend(positions, numbers[0], numbers[1]);
  }

  function read(depth: number): WellKnownGeometry {
    const type = TYPES.find(({ name }) => name === token.replace(/(ZM|Z|M)$/, ''));
    const geometry: WellKnownGeometry = { type, positions: [], members: [] };
    if (type) {
      take();
      takeIf(/^(ZM|Z|M)$/);
      dimensions = undefined;
    }
    if (takeIf(/^EMPTY$/)) return makeGeometry(geometry);
    if (take() !== '(' || depth > LIMITS.nesting) throw new Malformed();
    const hasPositions = toNumber(token) !== undefined;
    do {
      if (hasPositions) readPosition(geometry.positions);
      else geometry.members.push(read(depth + 1));
    } while (type?.holds !== 'position' && takeIf(/^,$/));
    if (take() !== ')') throw new Malformed();
    return makeGeometry(geometry);
  }

  take();
  const geometry = read(0);
  if (token) throw new Malformed();
  return geometry;
}

function fromBinary(bytes: Buffer, into: Collector): WellKnownGeometry {
  const makeGeometry = geometryMaker(into);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let end = 0;
  /** Consumes `size` bytes, and returns their offset. */
  const take = (size: number): number => {
    end += size;
    if (end > bytes.length) throw new Malformed();
    return end - size;
  };

  function read(depth: number): WellKnownGeometry {
    const isLittle = bytes[take(1)] === 1;
    const readCount = (): number => view.getUint32(take(4), isLittle);
    const flags = readCount();
    const code = flags % HAS_SRID;
    const type = TYPES.find((each) => each.code === code % 1000);
    if (!type || code >= 4000 || depth > LIMITS.nesting) throw new Malformed();
    if (flags & HAS_SRID) take(4);
    const dimensions = [2, 3, 3, 4][Math.floor(code / 1000)] + (flags & HAS_Z ? 1 : 0) + (flags & HAS_M ? 1 : 0);
    const readPositions = (count: number): number[] => {
      const positions: number[] = [];
      for (let left = count; left > 0; left--) {
        const at = take(8 * dimensions);
        into.extend(positions, view.getFloat64(at, isLittle), view.getFloat64(at + 8, isLittle));
      }
      return positions;
    };
    const { holds } = type;
    if (holds === 'position' || holds === 'positions')
      return makeGeometry({ type, positions: readPositions(holds === 'position' ? 1 : readCount()), members: [] });
    const members: WellKnownGeometry[] = [];
    for (let left = readCount(); left > 0; left--)
      members.push(
        holds === 'rings' ? makeGeometry({ positions: readPositions(readCount()), members: [] }) : read(depth + 1),
      );
    return makeGeometry({ type, positions: [], members });
  }

  const geometry = read(0);
  // Bytes left over mean a damaged count, which would lose the rest of a line.
  if (end < bytes.length) throw new Malformed();
  return geometry;
}
