import { z } from 'zod';
import { UserError } from '../../base/errors.ts';
import { fits, mostThatFit, type ToolResult, warningField } from '../../base/result.ts';
import { clipped, simplify } from '../../base/text.ts';
import { action } from '../../engine/tools/tool.ts';
import { AGGREGATES } from '../../tables/aggregate.ts';
import { filterRows } from '../../tables/filter.ts';
import { type Query, runQuery } from '../../tables/query.ts';
import { columnName, FILTER, list, normaliseQuery, SORT } from '../../tables/query-input.ts';
import { type Cell, quoteCell, type Table } from '../../tables/table.ts';
import { datasetId, datasetOf, inheritedWarnings, storeDerived } from './datasets.ts';

const MOST_ROWS_TOLD = 50;
const MOST_COLUMNS_TOLD = 200;
const LONG_CELL_BYTES = 300;
const CELL_BYTES = 60;

const count = z.int().min(0).max(1e9).optional();

const QUERY_INPUT = z.preprocess(
  normaliseQuery,
  z.strictObject({
    datasetId,
    filter: FILTER.describe('All must hold'),
    group: list(columnName),
    aggregate: list(
      z.strictObject({ op: z.enum(AGGREGATES), column: columnName.optional(), as: columnName.optional() }),
    ).describe('Named like sum_COLUMN unless "as" is given. Default with group: count'),
    sort: SORT,
    limit: count,
    select: list(columnName),
    findColumns: z
      .string()
      .max(100)
      .optional()
      .describe('Instead, list the columns with this in their name; "" for all'),
    offset: count.describe('Rows or columns to skip'),
  }),
);

export const queryDataset = action({
  name: 'query_dataset',
  description:
    'Filter, group, aggregate, sort, limit and select, in that order. Stores the whole answer as a new dataset, and shows the first rows that fit.',
  input: QUERY_INPUT,
  effect: 'adds',
  isLocal: true,
  async run({ datasetId, findColumns, ...query }, context) {
    const from = await datasetOf(context, datasetId);
    if (findColumns !== undefined) return { result: listColumns(from.table, findColumns, query) };
    const answer = runQuery(from.table, query);
    const { table, total } = answer;
    const warnings = [...inheritedWarnings(from), ...answer.warnings];
    const dataset = {
      type: 'dataset',
      title: from.title,
      source: from.source,
      table,
      warnings,
      timeZone: from.timeZone,
    };
    const { result: counts, details } = await storeDerived(context, dataset);
    const summary = {
      ...(total > table.rowCount && { rowsBeforeLimit: total }),
      ...(total === 0 && whyEmpty(from.table, query)),
      ...warningField(warnings),
    };
    return { result: withFirstRows(table, (shown) => ({ ...counts, ...shown, ...summary })), details };
  },
});

/** Shows long cells if every row then fits. Otherwise shortens them, and shows as many columns as let one row fit. */
function withFirstRows(table: Table, resultOf: (shown: ToolResult) => ToolResult): ToolResult {
  const { columns, rowCount } = table;
  const rows = Array.from({ length: Math.min(rowCount, MOST_ROWS_TOLD) }, (_, row) => row);
  const width = Math.min(columns.length, MOST_COLUMNS_TOLD);
  const cut = (bytes: number): Cell[][] =>
    [columns, ...rows.map((row) => table.row(row))].map((cells) =>
      cells.slice(0, width).map((cell) => (typeof cell === 'string' ? clipped(cell, bytes) : cell)),
    );
  const showing = ([names, ...cells]: Cell[][], across: number, down: number): ToolResult =>
    resultOf({
      columns: names.slice(0, across),
      rows: cells.slice(0, down).map((row) => row.slice(0, across)),
      ...(down < rowCount && { moreRows: rowCount - down }),
      ...(across < columns.length && { moreColumns: 'select the ones you need; findColumns lists them' }),
    });
  const whole = showing(cut(LONG_CELL_BYTES), width, rows.length);
  if (fits(whole)) return whole;
  const short = cut(CELL_BYTES);
  const across = fits(showing(short, width, 1)) ? width : mostThatFit(width, (count) => showing(short, count, 1));
  const down = mostThatFit(rows.length, (count) => showing(short, across, count));
  return showing(short, across, down);
}

function listColumns({ columns }: Table, search: string, { offset = 0, limit, ...rest }: Query): ToolResult {
  if (Object.keys(rest).length > 0) {
    throw new UserError('bad-input', 'findColumns only lists columns, so the rest of this query would be ignored.', {
      hint: 'Make them two calls.',
    });
  }
  const words = simplify(search).split(' ');
  const found = columns.filter((name) => words.every((word) => simplify(name).replaceAll(' ', '').includes(word)));
  const page = found.slice(offset).map((name) => clipped(name, LONG_CELL_BYTES));
  const resultOf = (count: number): ToolResult => ({
    columnCount: columns.length,
    found: found.length,
    columns: page.slice(0, count),
    ...(count < page.length && { nextOffset: offset + count }),
  });
  return resultOf(mostThatFit(Math.min(page.length, limit ?? page.length), resultOf));
}

/** A misspelt value looks just like a true zero, unless the model sees what the column does hold. */
function whyEmpty(table: Table, { filter = [] }: Query): ToolResult {
  const at = filter.findIndex((_, index) => filterRows(table, filter.slice(0, index + 1)).length === 0);
  if (at < 0) return {};
  const culprit = filter[at];
  const left = table.pick(filterRows(table, filter.slice(0, at)), [table.indexOf(culprit.column)]);
  const values = [...new Set(left.column(0))].filter((cell) => cell !== null);
  const examples = values.slice(0, 4).map(quoteCell).join(', ') || 'nothing';
  return {
    hint: clipped(`The filter on ${quoteCell(culprit.column)} left no rows. It saw values like ${examples}.`, 200),
  };
}
