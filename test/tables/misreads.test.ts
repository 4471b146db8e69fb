// Tables and questions that could get a wrong answer with nothing to show for it.
import { expect, test } from 'vitest';
import { runQuery } from '../../src/tables/query.ts';
import { sandbox } from '../support/sandbox.ts';
import { read, rowsOf, tableOf } from '../support/tables.ts';

const valuesOf = (cells, query) => rowsOf(runQuery(tableOf({ a: cells }), query).table).flat();

test('a loose name never picks another column', () => {
  const table = tableOf({ Margin: [350], 'Margin %': [25] });
  expect(['margin', 'margin %', 'MARGIN%'].map((name) => table.indexOf(name))).toEqual([0, 1, 1]);
  expect(() => table.indexOf('margin ($)')).toThrow('no column');
});

test.each([
  [['2026-01', '2026-02', '2026-03'], '2026-02-01', 2],
  [['Dec 2025', 'Feb 2026', 'Apr 2026'], '2026-02-01', 2],
  [['2026-03-01 09:00 PST', '2026-03-01 10:00 PST'], '2026-03-01T17:15:00Z', 1],
  [['Mon Jan 05 10:00:00 UTC 2026', 'Fri Aug 14 20:30:00 UTC 2026'], '2026-06-01', 1],
  [['9:30 AM', '10:15 AM', '1:00 PM'], '10:00 AM', 2],
])('%j compare as times', (cells, value, count) => {
  expect(valuesOf(cells, { filter: [{ column: 'a', op: 'gte', value }] })).toEqual(cells.slice(-count));
  expect(valuesOf(cells.toReversed(), { aggregate: [{ op: 'max', column: 'a' }] })).toEqual([cells.at(-1)]);
});

test('a date is not compared with words', () => {
  expect(() => valuesOf(['Q1 2026'], { filter: [{ column: 'a', op: 'gte', value: '2026-02-01' }] })).toThrow(
    'not a date',
  );
});

test('a stray word leaves numbers in order', () => {
  expect(valuesOf(['15.5', 'pending', '-3', '15.25', '-20'], { sort: [{ column: 'a' }] })).toEqual([
    '-20',
    '-3',
    '15.25',
    '15.5',
    'pending',
  ]);
});

test.each([
  [['1,5', '2,25', '10,5', '100,75', 'ask']],
  [['7', '20', '900.5', '1,500+']],
  [['101', '101A', '102', '103']],
  [['2011-12', '2012-13', '2013-14']],
  [['Apple 2021', 'Decision 2019', 'Marathon 2020']],
])('%j is the order, from either end', (cells) => {
  for (const given of [cells, cells.toReversed()]) expect(valuesOf(given, { sort: [{ column: 'a' }] })).toEqual(cells);
});

test('a month is all of that month, and a time of day is no date', () => {
  const days = ['2026-07-31', '2026-08-01', '2026-08-31', '2026-09-01'];
  const where = (op, value) => valuesOf(days, { filter: [{ column: 'a', op, value }] });
  expect(where('lte', '2026-08')).toEqual(days.slice(0, 3));
  expect(where('gt', 'Aug 2026')).toEqual(days.slice(3));
  expect(where('eq', 'August 2026')).toEqual(days.slice(1, 3));
  expect(valuesOf(['2011-12', '2012-13'], { filter: [{ column: 'a', op: 'eq', value: '2011-12' }] })).toEqual([
    '2011-12',
  ]);
  expect(() => where('gt', '3:00 PM')).toThrow('needs a date');
});

test.each([
  ['{"a":{"2023":5},"b":{"2023":6,"2024":9}}', { key: ['a', 'b'], 2023: [5, 6], 2024: [null, 9] }, []],
  ['{"a":{"2023":5,"2024":7},"b":{"2023":6,"2024":9}}', { index: [2023, 2024], a: [5, 7], b: [6, 9] }, []],
  ['{"a":{"0":1},"b":{"0":2,"1":3}}', { a: [1, null], b: [2, 3] }, []],
  ['{"columns":["n"],"index":["x","y"],"data":[[1],[2]]}', { index: ['x', 'y'], n: [1, 2] }, []],
  ['{"hourly":{"t":[1,2],"n":[3,4]},"daily":{"t":[5],"n":[6]},"lat":4}', { t: [1, 2], n: [3, 4] }, ['rows-skipped']],
])('nothing of %s is lost unsaid', async (json, columns, codes) =>
  expect(await read(json)).toMatchObject({ columns, codes }),
);

test('subtotals are warned of', async () => {
  expect((await read('Region,Sales\nWest,1\nWest Total,1\nEast,2\nEast Total,2\n')).codes).toEqual(['odd-table']);
});

test.each([
  '{"name":{"0":"x","1":"y"},"n":{"0":1,"1":2}}',
  '{"columns":["name","n"],"index":[0,1],"data":[["x",1],["y",2]]}',
  '{"a1":{"name":"x","n":1},"a2":{"name":"y","n":2}}',
  '{"place":"here","hourly":{"name":["x","y"],"n":[1,2]}}',
])('%s is two rows', async (json) => expect((await read(json)).columns).toMatchObject({ name: ['x', 'y'], n: [1, 2] }));

test('a bad line among JSON lines costs only itself', async () => {
  expect(await read('{"a":1}\n{"a":2}\nnot json\n{"a":4}\n{"a"')).toMatchObject({
    columns: { a: [1, 2, 4] },
    codes: ['rows-skipped'],
  });
});

test('one swapped row is left off a map, and ~ is the home folder', async () => {
  const box = sandbox();
  box.write('a.csv', 'lat,lon\n47,-121\n-121,47\n48,-120\n');
  await box.call('retrieve_dataset', { path: 'a.csv' });
  expect((await box.call('map_dataset', { datasetId: 'dataset-0' })).result).toMatchObject({
    featureCount: 2,
    rowsLeftOut: 1,
  });
  expect(
    (await box.json('tools', 'call', 'export_dataset', '{"datasetId":"dataset-0","path":"~/x.csv"}')).error.code,
  ).toBe('path-not-allowed');
});

test("a CSV's numbers reach a style as numbers, and its codes as text", async () => {
  const box = sandbox();
  await box.run('queue', 'file', box.write('a.csv', 'lat,lon,n,price,zip\n47,-121,10,2.50,01545\n'));
  expect((await box.json('layers', 'export', 'overlay-0')).features[0].properties).toEqual({
    n: 10,
    price: 2.5,
    zip: '01545',
  });
});
