import { UserError } from '../base/errors.ts';
import { isEitherWay, toAmount } from '../formats/values/amounts.ts';
import { toNumber } from '../formats/values/numbers.ts';
import { areNumbers, cellKey, folded } from './keys.ts';
import { namesZip } from './names.ts';
import { isDate, isTimeOfDay, numbersOf, serialTimes, textRank, timeRangeOf, timesOf } from './order.ts';
import { type Cell, quoteCell, type Table } from './table.ts';

export const OPERATORS = [
  'eq',
  'ne',
  'gt',
  'gte',
  'lt',
  'lte',
  'in',
  'not_in',
  'contains',
  'not_contains',
  'starts_with',
  'ends_with',
  'empty',
  'not_empty',
] as const;

export interface Condition {
  column: string;
  op: (typeof OPERATORS)[number];
  value?: Cell | Cell[];
}

type Test = (row: number) => boolean;
/** Whether a row is below a value, at it or above: -1, 0 or 1, and NaN when it is empty. */
type RowComparison = (row: number) => number;

const OPPOSITES = { ne: 'eq', not_in: 'in', not_contains: 'contains', not_empty: 'empty' } as const;
const TEXT_TESTS = { contains: 'includes', starts_with: 'startsWith', ends_with: 'endsWith' } as const;
const SIDES = { gt: [1], gte: [0, 1], lt: [-1], lte: [-1, 0] };

/** The rows that meet every condition. Each sees only what the earlier ones left. */
export function filterRows(table: Table, conditions: Condition[]): number[] {
  let rows = Array.from({ length: table.rowCount }, (_, row) => row);
  for (const condition of conditions) {
    const at = table.indexOf(condition.column);
    const test = testOf(table.pick(rows, [at]).column(0), { ...condition, column: table.columns[at] });
    rows = rows.filter((_, row) => test(row));
  }
  return rows;
}

function testOf(cells: Cell[], condition: Condition): Test {
  const { column, op, value } = condition;
  if (op === 'ne' || op === 'not_in' || op === 'not_contains' || op === 'not_empty') {
    const test = testOf(cells, { ...condition, op: OPPOSITES[op] });
    return (row) => !test(row);
  }
  if (op === 'empty') return (row) => cells[row] === null || cells[row] === '';
  if (value === undefined) throw badValue(column, 'needs a value');
  const values = [value].flat();
  if (op === 'eq' || op === 'in') return equalsAny(cells, column, values);
  if (op === 'contains' || op === 'starts_with' || op === 'ends_with') {
    const wanted = values.map(folded);
    return (row) => {
      const text = folded(cells[row]);
      return cells[row] !== null && wanted.some((part) => text[TEXT_TESTS[op]](part));
    };
  }
  if (values.length !== 1 || values[0] === null) throw badValue(column, `needs one value for "${op}"`);
  const side = comparerFor(cells, column, timesOf(cells, column))(values[0]);
  return (row) => SIDES[op].includes(side(row));
}

function equalsAny(cells: Cell[], column: string, values: Cell[]): Test {
  const isNumeric = areNumbers(cells);
  const matching = {
    // A whole ZIP+4 asks for just that one.
    isZip: namesZip(column) && values.every((value) => String(value).length <= 5),
    isNumeric: isNumeric || values.some((value) => typeof value === 'number'),
  };
  const key = (cell: Cell): string => cellKey(cell, matching) ?? folded(cell);
  const wanted = new Set(values.map((value) => key(isNumeric ? (numberIn(value) ?? value) : value)));
  const areDays = values.every((value) => !isTimeOfDay(value) && timeRangeOf(String(value)));
  const written = areDays ? timesOf(cells, column) : undefined;
  const sides = written ? values.map(comparerFor(cells, column, written)) : [];
  return (row) => wanted.has(key(cells[row])) || sides.some((side) => side(row) === 0);
}

function comparerFor(cells: Cell[], column: string, written?: (number | null)[]): (value: Cell) => RowComparison {
  const areClocks = !!written && cells.some(isTimeOfDay);
  return (value) => {
    const times = written ?? (isDate(value) ? serialTimes(cells, column) : undefined);
    if (times) {
      const span = isTimeOfDay(value) === areClocks ? timeRangeOf(String(value)) : undefined;
      if (span) return against(times, ...span);
      throw badValue(
        column,
        `needs ${areClocks ? 'a time such as 3:00 PM' : 'a date such as 2026-08-14'}, not ${quoteCell(value)}`,
      );
    }
    const number = numberIn(value);
    if (number !== undefined) return against(numbersOf(cells, column), number);
    if (areNumbers(cells)) throw badValue(column, `needs a plain number, not ${quoteCell(value)}`);
    // Compared as text, dates would be put in a wrong order with nothing to show for it.
    const text = cells.find((cell) => cell !== null);
    if (text !== undefined && isDate(value)) {
      throw new UserError(
        'not-a-date',
        `${quoteCell(column)} holds ${quoteCell(text)}, which is not a date that can be compared.`,
        {
          hint: 'Use op "contains" or "starts_with", or write its dates as 2026-08-14.',
        },
      );
    }
    const ranks = cells.map((cell) => (cell === null ? null : textRank(cell)));
    return against(ranks, textRank(value));
  };
}

function against<T extends number | string>(ranks: (T | null)[], low: T, high = low): RowComparison {
  return (row) => {
    const rank = ranks[row];
    return rank === null ? Number.NaN : rank < low ? -1 : Number(rank > high);
  };
}

function numberIn(value: Cell): number | undefined {
  if (typeof value !== 'string') return typeof value === 'number' ? value : undefined;
  const amount = toAmount(value.trim());
  return toNumber(value) ?? (amount && !isEitherWay(amount) ? (amount['.'] ?? amount[',']) : undefined);
}

function badValue(column: string, problem: string): UserError {
  return new UserError('bad-input', `The filter on ${quoteCell(column)} ${problem}.`, {
    hint: 'A filter looks like {"column":"ports","op":"gte","value":4}.',
  });
}
