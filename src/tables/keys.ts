// When two cells are the same value, though written differently.
import type { Cell } from './table.ts';

export interface Matching {
  /** Only the first five digits count. */
  isZip?: boolean;
  /** One side is numbers, so it has lost any leading zeros. */
  isNumeric?: boolean;
}

const PLAIN = /^[!-~]*$/;
/** Text that means a missing key. Not "NA", which is Namibia, nor "None", which may be a real category. */
const NO_KEY = /^(?:|#?n\/a|null|nan|-+)$/;

/** A cell's text in a form that ignores case, spacing and how accents are encoded. */
export function folded(cell: Cell): string {
  const text = String(cell ?? '');
  if (PLAIN.test(text)) return text.toLowerCase();
  return text.normalize('NFKC').replace(/[‘’]/g, "'").replace(/\s+/g, ' ').trim().toLowerCase();
}

/** Undefined for a cell that holds no key, and so matches nothing. */
export function cellKey(cell: Cell, { isZip, isNumeric }: Matching): string | undefined {
  if (typeof cell === 'number' && !isZip) return String(cell);
  const text = folded(cell);
  if (NO_KEY.test(text)) return undefined;
  if (isZip) {
    const [, five] = /^(\d{3,5})(?:[- ]\d{4}|-|\.0+)?$/.exec(text) ?? /^(\d{4,5})\d{4}$/.exec(text) ?? [];
    return five?.padStart(5, '0') ?? text.replace(' ', '');
  }
  // Numbers are normalised as text, so that no long id is rounded into its neighbour.
  const [, sign, whole, fraction = ''] = (isNumeric && text.length < 40 && /^(-?)0*(\d+)(\.\d*)?$/.exec(text)) || [];
  return whole === undefined ? text : sign + whole + fraction.replace(/\.?0*$/, '');
}

export function areNumbers(cells: Cell[]): boolean {
  return typeof cells.find((cell) => cell !== null) === 'number';
}

export function hasZipPlusFour(cells: Cell[]): boolean {
  return cells.some((cell) => typeof cell === 'string' && cell.length === 10 && /^\d{5}-\d{4}$/.test(cell));
}
