import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../src/base/errors.ts';
import { queryDataset } from '../../src/data/tools/query.ts';
import { runQuery } from '../../src/tables/query.ts';
import { mutatedJson, seeded } from '../support/mutate.ts';
import { rowsOf, tableOf } from '../support/tables.ts';

const TABLE = tableOf({
  id: [1, 2, 3, 4],
  city: ['Seattle', 'SEATTLE', 'Yakima', null],
  zip: ['01545', '98101-1234', '98101', null],
  price: [0.1, 0.2, 10, null],
  opened: ['12/25/2025 09:00', '1/2/2026 18:30', '10/1/2025 00:00', null],
  ports: ['9', '10', 'closed', 'n/a'],
});
const ask = (query, table = TABLE) =>
  rowsOf(runQuery(table, queryDataset.input.parse({ datasetId: 'd', ...query })).table);
const ids = (query) => ask({ ...query, select: 'id' }).flat();
const where = (column, op, value) => ({ column, op, value });

test.each([
  [where('City', '=', 'seattle'), [1, 2]],
  [where('city', '!=', 'seattle'), [3, 4]],
  [where('city', 'contains', '.*'), []],
  [where('city', 'startsWith', 'ya'), [3]],
  [where('city', 'is_null'), [4]],
  [where('zip', 'in', [1545, '98101']), [1, 2, 3]],
  [where('price', '<', '1'), [1, 2]],
  [where('price', 'between', [0.2, 10]), [2, 3]],
  [where('opened', 'gt', '2025-12-25'), [2]],
  [where('opened', 'lte', '2025-12-25'), [1, 3]],
  [where('opened', 'eq', '2026-01-02'), [2]],
  [[where('ports', 'ne', 'closed'), where('ports', 'gt', 9)], [2]],
  [{ city: 'Yakima', price: { gte: 10 } }, [3]],
])('filter %j', (filter, expected) => {
  expect(ids({ filter })).toEqual(expected);
});

test("a spreadsheet's day counts compare with dates", () => {
  expect(ask({ filter: where('day', 'gte', '2026-07-09') }, tableOf({ day: [46211, 46212] }))).toEqual([[46212]]);
});

test('groups ignore case, sums are exact, and nothing known is not zero', () => {
  const aggregate = ['count', { sum: 'price' }, { fn: 'mean', field: 'price' }, { op: 'max', column: 'opened' }];
  expect(ask({ groupBy: 'city', aggregate })).toEqual([
    ['Seattle', 2, 0.3, 0.15, '1/2/2026 18:30'],
    ['Yakima', 1, 10, 10, '10/1/2025 00:00'],
    [null, 1, null, null, null],
  ]);
  expect(ask({ aggregate: [{ median: 'id' }, { distinct: 'city' }, { count: 'price' }] })).toEqual([[2.5, 2, 3]]);
  expect(ask({ filter: { id: 99 }, aggregate: 'count' })).toEqual([[0]]);
});

test('sorts dates by time and empty cells last, and by an aggregate under its plain name', () => {
  expect(ids({ sort: 'opened' })).toEqual([3, 1, 2, 4]);
  expect(ids({ sort: { column: 'price', direction: 'DESC' }, offset: 1, limit: 2 })).toEqual([2, 1]);
  expect(ask({ group: 'city', aggregate: { price: 'sum' }, sort: '-price', limit: 1 })).toEqual([['Yakima', 10]]);
});

test.each([
  [{ aggregate: { sum: 'ports' } }, 'not-a-number'],
  [{ aggregate: { max: 'ports' } }, 'not-a-number'],
  [{ aggregate: { sum: 'n' } }, 'ambiguous-number', tableOf({ n: ['1.234'] })],
  [{ sort: 'day' }, 'ambiguous-date', tableOf({ day: ['01/02/2026'] })],
  [{ filter: where('price', 'gt', 'cheap') }, 'bad-input'],
  [{ filter: where('price', 'gt') }, 'bad-input'],
  [{ group: 'constructor' }, 'column-not-found'],
])('%j is refused as %s', (query, code, table = TABLE) => {
  expect(() => ask(query, table)).toThrow(expect.objectContaining({ code }));
});

test('a damaged query is answered, refused by the schema, or a named error', () => {
  const query = {
    datasetId: 'd',
    filter: [where('price', 'gt', 0), where('opened', 'in', ['2026-01-02'])],
    group: ['city'],
    aggregate: [{ op: 'sum', column: 'price', as: 'total' }],
    sort: [{ column: 'total', order: 'desc' }],
    limit: 2,
  };
  const attempt = (run) => {
    try {
      return run();
    } catch (error) {
      return error;
    }
  };
  fc.assert(
    fc.property(mutatedJson(query), (bytes) => {
      const { data } = queryDataset.input.safeParse(attempt(() => JSON.parse(bytes)));
      const outcome = data && attempt(() => rowsOf(runQuery(TABLE, data).table));
      expect(!data || Array.isArray(outcome) || outcome instanceof UserError).toBe(true);
    }),
    seeded(1500),
  );
});
