// Objects as rows: each field that any of them has is a column.
import { UserError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { groupDigits, oneLine } from '../base/text.ts';
import { tooLarge } from '../formats/refusals.ts';
import { freeName } from './names.ts';
import type { Cell } from './table.ts';

/** A nested field is named by its path, as `address.city`. */
export function columnsOfRecords(records: object[], label: string): { names: string[]; columns: Cell[][] } {
  if (records.length > LIMITS.rows) throw tooLarge(label, 'rows');
  const fields = new Map<string, Cell[]>();
  function put(name: string, row: number, cell: Cell): void {
    let cells = fields.get(name);
    if (!cells) {
      // Objects that share no fields make a table far larger than their file.
      if (fields.size >= LIMITS.columns || (fields.size + 1) * records.length > LIMITS.values * 2) throw tooWide(label);
      cells = new Array<Cell>(records.length).fill(null);
      fields.set(name, cells);
    }
    // Both "a.b" and a: { b } may be given.
    if (cells[row] === null) cells[row] = cell;
    else if (cell !== null) put(`${name}_2`, row, cell);
  }
  function visit(record: object, prefix: string, row: number): void {
    for (const [key, value] of Object.entries(record)) {
      const name = prefix + key.trim();
      if (typeof value === 'object' && value !== null && !Array.isArray(value)) visit(value, `${name}.`, row);
      else put(name, row, toCell(value));
    }
  }
  for (const [row, record] of records.entries()) visit(record, '', row);
  const taken = new Set<string>();
  const names = [...fields.keys()].map((name, at) => freeName(oneLine(name) || `column ${at + 1}`, taken));
  return { names, columns: [...fields.values()] };
}

function toCell(value: unknown): Cell {
  if (typeof value === 'string') return value.trim() || null;
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
  if (!Array.isArray(value)) return typeof value === 'boolean' ? value : null;
  return value.some((item) => typeof item === 'object' && item !== null)
    ? JSON.stringify(value)
    : value.join('; ') || null;
}

function tooWide(label: string): UserError {
  const limits = `${groupDigits(LIMITS.columns)} columns or ${groupDigits(LIMITS.values * 2)} cells`;
  return new UserError('too-large', `${label} has so many different fields that it is over ${limits}.`, {
    hint: 'Cut it down to the fields you need.',
  });
}
