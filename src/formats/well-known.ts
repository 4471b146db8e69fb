// Geometry as databases write it: well-known text and binary.
import { Geometry } from 'wkx';
import type { Properties } from '../geo/features.ts';
import type { Collector } from './collector.ts';
import { collectGeometry } from './geojson.ts';
import { unprojectionFor } from './projection/systems.ts';

const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:E[-+]?\d+)?$/;
const KEYWORD = /^((?:MULTI)?(?:POINT|LINESTRING|POLYGON)|GEOMETRYCOLLECTION) ?(?:ZM|Z|M)?( EMPTY)?$/;

/** False, with nothing added, if the text cannot be read. */
export function collectWkt(text: string, properties: Properties, into: Collector): boolean {
  const [prefix = '', code] = /^SRID=(\d+);/i.exec(text) ?? [];
  const plain = plainWkt(text.slice(prefix.length));
  const geometry = plain && parsed(plain);
  if (!geometry) return false;
  into.unproject = unprojectionFor(code === '0' ? undefined : code, into);
  collectGeometry(geometry, properties, into);
  return true;
}

/** False, with nothing added, if the bytes cannot be read. */
export function collectWkb(bytes: Buffer, properties: Properties, into: Collector): boolean {
  const geometry = parsed(bytes);
  if (geometry) collectGeometry(geometry, properties, into);
  return geometry !== undefined;
}

function parsed(source: string | Buffer): object | undefined {
  try {
    // The public way to its size, toWkb, makes Node print a deprecation warning.
    const geometry = Geometry.parse(source) as Geometry & { _getWkbSize(): number };
    // The parser stops where a count tells it to, so a damaged count would lose the rest of a line.
    return typeof source === 'string' || geometry._getWkbSize() === source.length ? geometry.toGeoJSON() : undefined;
  } catch {
    return undefined;
  }
}

/** In capitals and two dimensions. The parser takes "47,4" for 47 and ignores what follows a shape, so those are refused here. */
function plainWkt(text: string): string | undefined {
  const pieces = text
    .toUpperCase()
    .replace(/\s+/g, ' ')
    .split(/([(),])/)
    .map((piece) => piece.trim())
    .filter(Boolean);
  let depth = 0;
  let dimensions: number | undefined;
  for (const [at, piece] of pieces.entries()) {
    if (piece === '(') depth++;
    else if (piece === ')') {
      if (--depth === 0 && at < pieces.length - 1) return undefined;
    } else if (KEYWORD.test(piece)) {
      pieces[at] = piece.replace(KEYWORD, '$1$2');
      dimensions = undefined;
    } else if (piece !== ',') {
      const numbers = piece.split(' ');
      // A lost comma joins two positions.
      dimensions ??= Math.min(Math.max(numbers.length, 2), 4);
      if (numbers.length !== dimensions || !numbers.every((number) => NUMBER.test(number))) return undefined;
      pieces[at] = `${numbers[0]} ${numbers[1]}`;
    }
  }
  // The space keeps the parser's pattern for a number from running on past a bracket.
  return depth === 0 ? pieces.join(' ') : undefined;
}
