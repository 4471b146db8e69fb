// Time and memory grow with the input, and the limits are the ones that are stated.
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/base/limits.ts';
import { readFeatures } from '../../src/formats/read.ts';
import { readTable } from '../../src/formats/table.ts';
import { readDataset } from '../../src/tables/read.ts';
import { afterTest } from '../support/cleanup.ts';
import { sandbox } from '../support/sandbox.ts';

const LONG = 100_000;

test.each([
  ['1.', '0'],
  ['', '1'],
  ['1', ' '],
  ['', '1,'],
  ['2026-', '0'],
  ['47°', '1'],
  ['', 'a'],
  ['(', '-'],
  ['1e', '9'],
  ['', '1:'],
])('a cell of "%s", a long run of "%s" and an x is read at once, in any column', async (start, run) => {
  const cell = `"${start}${run.repeat(LONG)}x"`;
  const header = 'latitude,longitude,acq_date,acq_time,confidence,frp,name';
  const row = ['47.5', '-121.3', '2026-08-14', '0910', 'n', '3', 'a'];
  const rows = row.map((_, at) => row.with(at, cell));
  const began = performance.now();
  for (const text of [
    [header, row, ...rows],
    ['lat,lon,a,b,c,d,name', row, ...rows],
    [rows[6], row],
  ]) {
    const bytes = Buffer.from(text.join('\n'));
    await Promise.allSettled([readFeatures(bytes, 'a.csv'), readDataset(bytes, 'a.csv')]);
  }
  // This takes 0.3 s, or ten times that on a busy machine. A pattern that backtracks takes 26 s for one cell.
  expect(performance.now() - began).toBeLessThan(10_000);
});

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

test('a file that would fill the heap is refused, and does not abort', { timeout: 120_000 }, async () => {
  const box = sandbox({ NODE_OPTIONS: '--max-old-space-size=128' });
  const point = `{"type":"Feature","properties":{"name":"${'x'.repeat(70)}中","id":1234567890123456789},"geometry":{"type":"Point","coordinates":[-121.1,47.1]}}`;
  box.write('a.json', `{"type":"FeatureCollection","features":[${Array(200_000).fill(point)}]}`);
  for (const args of [
    ['tools', 'call', 'retrieve_dataset', '{"path":"a.json"}'],
    ['render', 'a.json'],
  ])
    expect(await box.start(args).done).toMatchObject({ code: 2, stderr: expect.stringContaining('would not fit') });
});
