import { LIMITS } from '../../base/limits.ts';
import { tooLarge } from '../refusals.ts';

const OPEN = 0x5b;
const CLOSE = 0x5d;
const COMMA = 0x2c;
const MINUS = 0x2d;
const DOT = 0x2e;
const ZERO = 0x30;
const NINE = 0x39;
const SPACE = 0x20;

/** The rings of a MultiPolygon hold their positions four lists deep. */
const DEEPEST = 4;
/** Whole numbers of this many digits are exact in a float64, so dividing one rounds as JSON.parse would. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
const NOT_READ = -1;

/** Reads JSON lists of positions straight into one flat array. Heights and times are dropped. */
export class PositionReader {
  readonly #bytes: Buffer;
  readonly #label: string;
  #coords?: Float64Array;
  #length = 0;

  constructor(bytes: Buffer, label: string) {
    this.#bytes = bytes;
    this.#label = label;
  }

  /** Each innermost list of positions is a part. Undefined for a single position, and for anything irregular. */
  read(start: number): { parts: Float64Array[]; end: number } | undefined {
    const bytes = this.#bytes;
    let depth = 0;
    for (let at = skipSpace(bytes, start); bytes[at] === OPEN; at = skipSpace(bytes, at + 1)) depth++;
    if (depth < 2 || depth > DEEPEST) return undefined;
    // A position takes at least six bytes. Over-allocating is free, as the OS commits only pages that are written.
    this.#coords ??= new Float64Array(2 * Math.min(LIMITS.vertices, Math.ceil(bytes.length / 6)) + 3);
    const parts: Float64Array[] = [];
    const length = this.#length;
    const end = this.#list(start, depth, this.#coords, parts);
    if (end !== NOT_READ) return { parts, end };
    this.#length = length;
    return undefined;
  }

  /** Reads one list. Like the functions below, returns the offset where it stopped, or NOT_READ. */
  #list(start: number, depth: number, coords: Float64Array, parts: Float64Array[]): number {
    const bytes = this.#bytes;
    const first = this.#length;
    let at = skipSpace(bytes, start);
    if (bytes[at] !== OPEN) return NOT_READ;
    do {
      if (depth > 2) at = this.#list(at + 1, depth - 1, coords, parts);
      else {
        if (this.#length === LIMITS.vertices * 2) throw tooLarge(this.#label, 'vertices');
        at = readPosition(bytes, at + 1, coords, this.#length);
        this.#length += 2;
      }
      if (at === NOT_READ) return NOT_READ;
      at = skipSpace(bytes, at);
    } while (bytes[at] === COMMA);
    if (depth === 2) parts.push(coords.subarray(first, this.#length));
    return bytes[at] === CLOSE ? at + 1 : NOT_READ;
  }
}

/** A height is written just past the pair, where the next position overwrites it. */
function readPosition(bytes: Buffer, start: number, into: Float64Array, slot: number): number {
  let at = skipSpace(bytes, start);
  if (bytes[at] !== OPEN) return NOT_READ;
  let count = 0;
  do {
    at = readNumber(bytes, skipSpace(bytes, at + 1), into, slot + Math.min(count++, 2));
    if (at === NOT_READ) return NOT_READ;
    at = skipSpace(bytes, at);
  } while (bytes[at] === COMMA);
  return count >= 2 && bytes[at] === CLOSE ? at + 1 : NOT_READ;
}

/** Stops at an exponent, so a list that has one falls back to JSON.parse. */
function readNumber(bytes: Buffer, start: number, into: Float64Array, slot: number): number {
  const isNegative = bytes[start] === MINUS;
  const first = isNegative ? start + 1 : start;
  let at = first;
  let whole = 0;
  let byte = bytes[at];
  for (; byte >= ZERO && byte <= NINE; byte = bytes[++at]) whole = whole * 10 + byte - ZERO;
  const wholeDigits = at - first;
  let fraction = 0;
  let decimals = 0;
  if (byte === DOT) {
    for (byte = bytes[++at]; byte >= ZERO && byte <= NINE; byte = bytes[++at]) {
      if (decimals === EXACT_DIGITS) continue;
      fraction = fraction * 10 + byte - ZERO;
      decimals++;
    }
  }
  const scale = POWERS_OF_TEN[decimals];
  // With more digits the last bit may differ, which is a nanometre.
  const size = wholeDigits + decimals <= EXACT_DIGITS ? (whole * scale + fraction) / scale : whole + fraction / scale;
  into[slot] = isNegative ? -size : size;
  return wholeDigits > 0 ? at : NOT_READ;
}

function skipSpace(bytes: Buffer, start: number): number {
  let at = start;
  while (bytes[at] <= SPACE) at++;
  return at;
}
