import { LIMITS } from '../../limits.ts';
import { tooLarge } from '../refusals.ts';

const [OPEN, CLOSE, COMMA, MINUS, DOT, ZERO, NINE, SPACE] = Buffer.from('[],-.09 ');
const EXPONENT = /^[eE][+-]?\d{1,4}/;

/** The rings of a MultiPolygon hold their positions four lists deep. */
const DEEPEST = 4;
/** Whole numbers of this many digits are exact in a float64, so dividing one rounds as JSON.parse would. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

/** Reads JSON lists of positions straight into one flat array. Heights and times are dropped. */
export class PositionReader {
  readonly #bytes: Buffer;
  readonly #label: string;
  #coords?: Float64Array;
  #length = 0;
  #at = 0;

  constructor(bytes: Buffer, label: string) {
    this.#bytes = bytes;
    this.#label = label;
  }

  /** Each innermost list of positions is a part. Undefined for a single position, and for anything irregular. */
  read(start: number): { parts: Float64Array[]; end: number } | undefined {
    this.#at = start;
    let depth = 0;
    while (this.#take(OPEN)) depth++;
    if (depth < 2 || depth > DEEPEST) return undefined;
    this.#at = start;
    const parts: Float64Array[] = [];
    const length = this.#length;
    if (this.#list(depth, parts)) return { parts, end: this.#at };
    this.#length = length;
    return undefined;
  }

  #list(depth: number, parts: Float64Array[]): boolean {
    // A position takes at least six bytes. Memory that is never written is never really taken.
    this.#coords ??= new Float64Array(2 * Math.min(LIMITS.vertices + 1, Math.ceil(this.#bytes.length / 6)));
    if (!this.#take(OPEN)) return false;
    const first = this.#length;
    do {
      if (!(depth === 2 ? this.#position(this.#coords) : this.#list(depth - 1, parts))) return false;
    } while (this.#take(COMMA));
    if (depth === 2) parts.push(this.#coords.subarray(first, this.#length));
    return this.#take(CLOSE);
  }

  #position(coords: Float64Array): boolean {
    if (!this.#take(OPEN)) return false;
    const x = this.#number();
    const y = this.#take(COMMA) ? this.#number() : Number.NaN;
    if (Number.isNaN(x + y)) return false;
    while (this.#take(COMMA)) if (Number.isNaN(this.#number())) return false;
    if (this.#length === LIMITS.vertices * 2) throw tooLarge(this.#label, 'vertices');
    coords[this.#length++] = x;
    coords[this.#length++] = y;
    return this.#take(CLOSE);
  }

  #number(): number {
    const bytes = this.#bytes;
    const sign = this.#take(MINUS) ? -1 : 1;
    const start = this.#at;
    let at = start;
    let whole = 0;
    let byte = bytes[at];
    for (; byte >= ZERO && byte <= NINE; byte = bytes[++at]) whole = whole * 10 + byte - ZERO;
    const wholeDigits = at - start;
    let fraction = 0;
    let decimals = 0;
    if (byte === DOT) {
      for (byte = bytes[++at]; byte >= ZERO && byte <= NINE; byte = bytes[++at]) {
        if (decimals === EXACT_DIGITS) continue;
        fraction = fraction * 10 + byte - ZERO;
        decimals++;
      }
    }
    this.#at = at;
    if (wholeDigits === 0) return Number.NaN;
    if (byte > CLOSE || (byte > NINE && byte < OPEN)) return sign * this.#withExponent(start);
    const scale = POWERS_OF_TEN[decimals];
    // With more digits the last bit may differ, which is a nanometre.
    return (
      sign * (wholeDigits + decimals <= EXACT_DIGITS ? (whole * scale + fraction) / scale : whole + fraction / scale)
    );
  }

  #withExponent(start: number): number {
    const exponent = EXPONENT.exec(this.#bytes.toString('latin1', this.#at, this.#at + 6))?.[0];
    if (!exponent) return Number.NaN;
    this.#at += exponent.length;
    return Number(this.#bytes.toString('latin1', start, this.#at));
  }

  /** Skips white space, and then that byte if it is next. */
  #take(byte: number): boolean {
    while (this.#bytes[this.#at] <= SPACE) this.#at++;
    if (this.#bytes[this.#at] !== byte) return false;
    this.#at++;
    return true;
  }
}
