import { UserError, type Warning } from '../base/errors.ts';
import { areNumbers, folded } from './keys.ts';
import { freeName, namesId } from './names.ts';
import { numbersOf, ranksOf } from './order.ts';
import { type Cell, quoteCell, Table } from './table.ts';
import { surveyOf } from './typing.ts';

export const AGGREGATES = ['count', 'sum', 'avg', 'min', 'max', 'median', 'count_distinct'] as const;

export interface Aggregate {
  op: (typeof AGGREGATES)[number];
  /** Optional only for a count. */
  column?: string;
  as?: string;
}

/** One row for each group, in the order that they first appear. With no group columns, one row in all. */
export function aggregateRows(
  table: Table,
  group: string[],
  aggregates: Aggregate[],
): { table: Table; warnings: Warning[] } {
  const by = [...new Set(group.map((name) => table.indexOf(name)))];
  const groups = groupsOf(table, by);
  const firstRows = groups.map(([row]) => row);
  const labels = table.pick(firstRows, by);
  const taken = new Set(labels.columns.map((name) => name.toLowerCase()));
  const names = aggregates.map(({ op, column, as }) =>
    freeName(as ?? (column === undefined ? op : `${op}_${table.columns[table.indexOf(column)]}`), taken),
  );
  const cells = [
    ...by.map((_, at) => labels.column(at)),
    ...aggregates.map((aggregate) => groups.map(reducerOf(table, aggregate))),
  ];
  return {
    table: new Table([...labels.columns, ...names], cells, groups.length),
    warnings: by.flatMap((at) => mergedSpellings(table.column(at), groups)),
  };
}

/** As in a pivot table, "Seattle" and "SEATTLE" are one value. Ids that differ in case are not. */
function identityOf(column: string): (cell: Cell) => Cell {
  const isExact = namesId(column);
  return (cell) => (typeof cell === 'string' && !isExact ? folded(cell) : cell);
}

function groupsOf(table: Table, by: number[]): number[][] {
  const rows = Array.from({ length: table.rowCount }, (_, row) => row);
  if (by.length === 0) return [rows];
  const parts = by.map((at) => table.column(at).map(identityOf(table.columns[at])));
  const groups = new Map<Cell, number[]>();
  for (const row of rows) {
    const key = parts.length === 1 ? parts[0][row] : JSON.stringify(parts.map((part) => part[row]));
    const members = groups.get(key);
    if (members) members.push(row);
    else groups.set(key, [row]);
  }
  return [...groups.values()];
}

function mergedSpellings(cells: Cell[], groups: number[][]): Warning[] {
  for (const rows of groups) {
    const other = rows.find((row) => cells[row] !== cells[rows[0]]);
    if (other === undefined) continue;
    const message = `Spellings such as ${quoteCell(cells[rows[0]])} and ${quoteCell(cells[other])} are one group.`;
    return [{ code: 'groups-merged', message }];
  }
  return [];
}

function reducerOf(table: Table, { op, column }: Aggregate): (rows: number[]) => Cell {
  if (column === undefined) {
    if (op === 'count') return (rows) => rows.length;
    throw new UserError('bad-input', `"${op}" needs a column.`, {
      hint: `An aggregate looks like {"op":"${op}","column":"ports"}.`,
    });
  }
  const at = table.indexOf(column);
  const [name, cells] = [table.columns[at], table.column(at)];
  const filled = <T>(values: (T | null)[], rows: number[]): T[] =>
    rows.map((row) => values[row]).filter((value) => value !== null);
  if (op === 'count') return (rows) => filled(cells, rows).length;
  if (op === 'count_distinct') {
    const identities = cells.map(identityOf(name));
    return (rows) => new Set(filled(identities, rows)).size;
  }
  if (op === 'min' || op === 'max') return extremeOf(cells, name, op);
  const numbers = numbersOf(cells, name);
  return (rows) => {
    const values = filled(numbers, rows);
    // A group with no values gives an empty cell, and not zero.
    if (values.length === 0) return null;
    const result = op === 'median' ? medianOf(values) : sumOf(values) / (op === 'avg' ? values.length : 1);
    if (Number.isFinite(result)) return Number.isInteger(result) ? result : Number(result.toPrecision(15));
    throw new UserError('too-large', `The ${op} of ${quoteCell(name)} is too large to hold.`, {
      hint: 'Filter out its largest values.',
    });
  };
}

function extremeOf(cells: Cell[], name: string, op: 'min' | 'max'): (rows: number[]) => Cell {
  // The greatest of 5, 12 and "closed" is not "closed".
  const isAmount = areNumbers(cells) || surveyOf(cells.filter((cell) => cell !== null).slice(0, 1)).count > 0;
  const ranks = isAmount && !namesId(name) ? numbersOf(cells, name) : ranksOf(cells, name);
  return (rows) => {
    let best: { rank: number | string; cell: Cell } | undefined;
    for (const row of rows) {
      const rank = ranks[row];
      if (rank !== null && (!best || (op === 'min' ? rank < best.rank : rank > best.rank)))
        best = { rank, cell: cells[row] };
    }
    return best?.cell ?? null;
  };
}

/** Neumaier's sum, so that a million prices still add up to the cent. */
function sumOf(values: number[]): number {
  let sum = 0;
  let lost = 0;
  for (const value of values) {
    const next = sum + value;
    lost += Math.abs(sum) >= Math.abs(value) ? sum - next + value : value - next + sum;
    sum = next;
  }
  return sum + lost;
}

function medianOf(values: number[]): number {
  const sorted = Float64Array.from(values).sort();
  return sorted[(sorted.length - 1) >> 1] / 2 + sorted[sorted.length >> 1] / 2;
}
