// A left join that never multiplies rows, and an account of what did not fit.
import { areNumbers, cellKey, hasZipPlusFour, type Matching } from './keys.ts';
import { freeName, namesZip } from './names.ts';
import { type Cell, Table } from './table.ts';

export interface JoinSide {
  table: Table;
  /** The indices of its key columns. */
  on: number[];
}

/** A count, with the first few distinct samples. */
export class Tally {
  count = 0;
  readonly samples: string[] = [];

  add(sample?: string): void {
    this.count++;
    if (sample !== undefined && this.samples.length < SAMPLES && !this.samples.includes(sample))
      this.samples.push(sample);
  }
}

export interface Joined {
  table: Table;
  matched: number;
  /** Left rows that matched only once case, zeros or a ZIP's +4 were set aside. */
  matchedLoosely: number;
  /** Left rows with no match, including those with empty keys. */
  unmatched: Tally;
  emptyKeys: number;
  /** Right rows whose key no left row has. */
  rightUnmatched: Tally;
  /** Keys that several right rows have. The first of those rows is used. */
  duplicates: Tally;
}

const SAMPLES = 3;
const SAMPLED_ROWS = 1000;

export function joinTables(left: JoinSide, right: JoinSide): Joined {
  const matchings = left.on.map((at, part) => matchingOf(left.table, at, right.table, right.on[part]));
  const [leftKeys, rightKeys] = [left, right].map((side) => keysOf(side, matchings));
  const [leftText, rightText] = [left, right].map(writtenKey);

  const first = new Map<string, number>();
  // Of several rows with one key, one spelled exactly as the left row's is the better match.
  const spellings = new Map<string, Map<string, number>>();
  const repeated = new Set<string>();
  rightKeys.forEach((key, row) => {
    if (key === undefined) return;
    const earlier = first.get(key);
    if (earlier === undefined) {
      first.set(key, row);
      return;
    }
    const known = spellings.get(key) ?? new Map([[rightText(earlier), earlier]]);
    spellings.set(key, known);
    if (known.has(rightText(row))) repeated.add(rightText(row));
    else known.set(rightText(row), row);
  });

  const [unmatched, rightUnmatched, duplicates] = [new Tally(), new Tally(), new Tally()];
  const isUsed = new Uint8Array(right.table.rowCount);
  let emptyKeys = 0;
  let matchedLoosely = 0;
  const partners = leftKeys.map((key, row) => {
    const found = key === undefined ? undefined : first.get(key);
    if (key === undefined) emptyKeys++;
    if (key === undefined || found === undefined) {
      unmatched.add(key && leftText(row));
      return -1;
    }
    const written = leftText(row);
    const partner = spellings.get(key)?.get(written) ?? found;
    if (written !== rightText(partner)) {
      matchedLoosely++;
      if (spellings.has(key)) repeated.add(rightText(partner));
    }
    isUsed[partner] = 1;
    return partner;
  });
  rightKeys.forEach((key, row) => {
    const stands = key === undefined ? row : (spellings.get(key)?.get(rightText(row)) ?? row);
    if (!isUsed[stands]) rightUnmatched.add(key && rightText(row));
  });
  for (const key of repeated) duplicates.add(key);

  const matched = left.table.rowCount - unmatched.count;
  const counts = { matched, matchedLoosely, unmatched, emptyKeys, rightUnmatched, duplicates };
  return { table: sideBySide(left, right, partners), ...counts };
}

/** The right column that holds the most of the left key's values, if one holds over half of them. */
export function likeliestKey(left: JoinSide, right: Table): string | undefined {
  const [at] = left.on;
  const sample = left.table.column(at).slice(0, SAMPLED_ROWS);
  const shares = right.columns.map((_, other) => {
    const matching = matchingOf(left.table, at, right, other);
    const wanted = new Set(sample.flatMap((cell) => cellKey(cell, matching) ?? []));
    const size = wanted.size;
    for (const cell of right.column(other)) wanted.delete(cellKey(cell, matching) ?? '');
    return size === 0 ? 0 : 1 - wanted.size / size;
  });
  const best = Math.max(...shares);
  return best > 0.5 ? right.columns[shares.indexOf(best)] : undefined;
}

function matchingOf(left: Table, leftAt: number, right: Table, rightAt: number): Matching {
  const both = [left.column(leftAt), right.column(rightAt)];
  const isNumeric = both.some(areNumbers);
  const isNamed = namesZip(left.columns[leftAt]) || namesZip(right.columns[rightAt]);
  // Part numbers can look like ZIP+4. When both sides are written so, the last four are part of the key.
  return { isNumeric, isZip: isNamed || both.filter(hasZipPlusFour).length === 1 };
}

function keysOf({ table, on }: JoinSide, matchings: Matching[]): (string | undefined)[] {
  const parts = on.map((at, part) => table.column(at).map((cell) => cellKey(cell, matchings[part])));
  if (parts.length === 1) return parts[0];
  return parts[0].map((_, row) => {
    const keys = parts.map((part) => part[row]);
    return keys.includes(undefined) ? undefined : JSON.stringify(keys);
  });
}

function writtenKey({ table, on }: JoinSide): (row: number) => string {
  const columns = on.map((at) => table.column(at));
  return columns.length === 1 ? (row) => String(columns[0][row]) : (row) => columns.map((c) => c[row]).join(' | ');
}

function sideBySide(left: JoinSide, right: JoinSide, partners: number[]): Table {
  const lower = (table: Table, at: number): string => table.columns[at].toLowerCase();
  const isSharedKey = (at: number): boolean =>
    right.on.some((key, part) => key === at && lower(right.table, at) === lower(left.table, left.on[part]));
  const kept = right.table.columns.map((_, at) => at).filter((at) => !isSharedKey(at));
  const added = right.table.pick(partners, kept);
  const leftNames = new Set(left.table.columns.map((name) => name.toLowerCase()));
  const taken = new Set([...leftNames, ...added.columns.map((name) => name.toLowerCase())]);
  const names = added.columns.map((name) =>
    leftNames.has(name.toLowerCase()) ? freeName(`${name}_right`, taken) : name,
  );
  const cells = [left.table, added].flatMap((table) => table.columns.map((_, at) => (): Cell[] => table.column(at)));
  return new Table([...left.table.columns, ...names], cells, left.table.rowCount);
}
