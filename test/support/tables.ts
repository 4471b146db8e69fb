import { readDataset } from '../../src/tables/read.ts';
import { Table } from '../../src/tables/table.ts';

export const tableOf = (columns) =>
  new Table(Object.keys(columns), Object.values(columns), Object.values(columns)[0].length);
export const rowsOf = (table) => Array.from({ length: table.rowCount }, (_, row) => table.row(row));

/** A file's columns by name, and the codes of its warnings. */
export async function read(contents, options) {
  const { table, warnings } = await readDataset(Buffer.from(contents), 'file', options);
  const columns = Object.fromEntries(table.columns.map((name, at) => [name, table.column(at)]));
  return { table, columns, codes: warnings.map(({ code }) => code) };
}
