// The limits are the ones that are stated.
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/base/limits.ts';
import { readTable } from '../../src/formats/table.ts';
import { afterTest } from '../support/cleanup.ts';

test("a table's limits are its rows times its columns, and its rows, exactly", () => {
  const { values, rows } = LIMITS;
  afterTest(() => Object.assign(LIMITS, { values, rows }));
  Object.assign(LIMITS, { values: 10_000, rows: 5000 });
  const read = (columns, count) => () => {
    const row = (cell) => `${Array.from({ length: columns }, (_, at) => cell + at)}\n`;
    return readTable(Buffer.from(`${row('c')}${row('1').repeat(count)}`), 'a.csv').rows.length;
  };
  expect([read(2, 5000)(), read(10, 1000)()]).toEqual([5000, 1000]);
  expect(read(10, 1001)).toThrow('over the limit of 10,000 values');
  expect(read(1, 5001)).toThrow('over the limit of 5,000 rows');
});
