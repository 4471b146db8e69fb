// Filter, group, aggregate, sort, limit, select: always in that order.
import type { Warning } from '../base/errors.ts';
import { type Aggregate, aggregateRows } from './aggregate.ts';
import { type Condition, filterRows } from './filter.ts';
import { ranksOf } from './order.ts';
import type { Table } from './table.ts';

export interface Sort {
  column: string;
  order?: 'asc' | 'desc';
}

export interface Query {
  filter?: Condition[];
  group?: string[];
  aggregate?: Aggregate[];
  sort?: Sort[];
  offset?: number;
  limit?: number;
  select?: string[];
}

export interface QueryResult {
  table: Table;
  /** How many rows there were before the limit. */
  total: number;
  warnings: Warning[];
}

export function runQuery(source: Table, query: Query): QueryResult {
  const { filter = [], group = [], sort = [], offset = 0, limit, select = [] } = query;
  const kept = filter.length > 0 ? source.pick(filterRows(source, filter)) : source;
  const aggregates: Aggregate[] = query.aggregate?.length ? query.aggregate : [{ op: 'count' }];
  const isGrouped = group.length > 0 || !!query.aggregate?.length;
  const { table, warnings } = isGrouped ? aggregateRows(kept, group, aggregates) : { table: kept, warnings: [] };

  // After {"op":"sum","column":"ports"}, both "ports" and "sum" can only mean sum_ports.
  const indexOf = (name: string): number => {
    const meant = aggregates.filter(({ op, column }) => [op, column?.toLowerCase()].includes(name.toLowerCase()));
    const isOwn = table.columns.some((column) => column.toLowerCase() === name.toLowerCase());
    if (!isGrouped || isOwn || meant.length !== 1) return table.indexOf(name);
    return table.columns.length - aggregates.length + aggregates.indexOf(meant[0]);
  };
  const rows = sortedRows(
    table,
    sort.map(({ column, order }) => ({ at: indexOf(column), sign: order === 'desc' ? -1 : 1 })),
  );
  const columns = select.length > 0 ? [...new Set(select.map(indexOf))] : undefined;
  return { table: table.pick(rows.slice(offset).slice(0, limit), columns), total: rows.length, warnings };
}

/** The rows that pass the filter, as numbered in the table, in the order of the sort. */
export function matchingRows(table: Table, { filter = [], sort = [] }: Pick<Query, 'filter' | 'sort'>): number[] {
  const kept = filterRows(table, filter);
  const by = sort.map(({ column, order }) => ({ at: table.indexOf(column), sign: order === 'desc' ? -1 : 1 }));
  return sortedRows(table.pick(kept), by).map((row) => kept[row]);
}

/** Ties keep their order, and empty cells come last either way. */
function sortedRows(table: Table, by: { at: number; sign: number }[]): number[] {
  const rows = Array.from({ length: table.rowCount }, (_, row) => row);
  const keys = by.map(({ at, sign }) => ({ ranks: ranksOf(table.column(at), table.columns[at]), sign }));
  return rows.sort((first, second) => {
    for (const { ranks, sign } of keys) {
      const a = ranks[first];
      const b = ranks[second];
      if (a !== b) return a === null ? 1 : b === null ? -1 : a < b ? -sign : sign;
    }
    return 0;
  });
}
