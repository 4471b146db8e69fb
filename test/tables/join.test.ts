import fc from 'fast-check';
import { expect, test } from 'vitest';
import { joinTables, likeliestKey } from '../../src/tables/join.ts';
import { seeded } from '../support/mutate.ts';
import { rowsOf, tableOf } from '../support/tables.ts';

const join = (left, right, on = [0]) => joinTables({ table: tableOf(left), on }, { table: tableOf(right), on });

test.each([
  ['id', '33351', 33351, 1],
  ['id', '33351.0', 33351, 1],
  ['id', '007', 7, 1],
  ['id', '007', '7', 0],
  ['id', '12345678901234567891', '12345678901234567892', 0],
  ['zip', '1545', '01545', 1],
  ['zip', '98101-1234', 98101, 1],
  ['zip', '015451234', '01545', 1],
  ['part', '12345-0001', '12345-0002', 0],
  ['city', 'CAFE\u0301  Row', 'Café row', 1],
  ['id', null, null, 0],
  ['id', 'N/A', 'N/A', 0],
  ['country', 'NA', 'NA', 1],
])('%s: %j against %j matches %i', (name, left, right, matched) => {
  expect(join({ [name]: [left] }, { [name]: [right] }).matched).toBe(matched);
});

test('leftovers, duplicates and clashing names are all accounted for', () => {
  const joined = join(
    { id: [1, 2, null], name: ['a', 'b', 'c'] },
    { id: [1, 1, 9], name: ['first', 'second', 'spare'], name_right: [7, 8, 9] },
  );
  expect(joined.table.columns).toEqual(['id', 'name', 'name_right_2', 'name_right']);
  expect(rowsOf(joined.table)[0]).toEqual([1, 'a', 'first', 7]);
  expect(joined).toMatchObject({
    matched: 1,
    emptyKeys: 1,
    unmatched: { count: 2, samples: ['2'] },
    rightUnmatched: { count: 1, samples: ['9'] },
    duplicates: { count: 1, samples: ['1'] },
  });
});

test('an exact spelling wins, and a loose match is counted', () => {
  const joined = join({ id: ['aB', 'Ab', 'AB'] }, { id: ['Ab', 'aB'], n: [1, 2] });
  expect(joined.table.column(1)).toEqual([2, 1, 1]);
  expect(joined).toMatchObject({ matchedLoosely: 1, duplicates: { count: 1 } });
});

test('the parts of a compound key do not run together', () => {
  const { table } = join({ a: ['x', 'xy'], b: ['yz', 'z'] }, { a: ['xy'], b: ['z'], n: [1] }, [0, 1]);
  expect(table.column(2)).toEqual([null, 1]);
});

test('finds the column that should have been the key', () => {
  expect(likeliestKey({ table: tableOf({ id: [5, 6] }), on: [0] }, tableOf({ id: [1, 2], site: ['6', '5'] }))).toBe(
    'site',
  );
});

test('agrees with a nested loop', () => {
  const keys = fc.array(fc.option(fc.nat(12)));
  fc.assert(
    fc.property(keys, keys, (left, right) => {
      const joined = join({ k: left }, { k: right.map((key) => key?.toString() ?? null), at: [...right.keys()] });
      const expected = left.map((key) => (key !== null && right.includes(key) ? right.indexOf(key) : null));
      expect(joined.table.column(1)).toEqual(expected);
      expect(joined.rightUnmatched.count).toBe(right.filter((key) => key === null || !left.includes(key)).length);
    }),
    seeded(300),
  );
});
