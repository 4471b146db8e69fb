import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../src/base/errors.ts';
import { mutatedBytes, mutatedJson, seeded } from '../support/mutate.ts';
import { read } from '../support/tables.ts';

const ROWS = [
  { id: 1, zip: '01545' },
  { id: 2, zip: '98101' },
];
const FEATURES = {
  type: 'FeatureCollection',
  features: [
    { type: 'Feature', properties: { n: 1 }, geometry: { type: 'Point', coordinates: [-121.123456, 47.123456, 900] } },
    { type: 'Feature', properties: { n: 2 }, geometry: null },
  ],
};

test.each([
  ['CSV', 'id,zip\n1,01545\n2,98101\n'],
  ['TSV with guarded zeros', 'id\tzip\r\n1\t="01545"\r\n2\t\'98101\r\n'],
  ['a list', JSON.stringify(ROWS)],
  ['a wrapped list', JSON.stringify({ count: 2, result: { errors: [], rows: ROWS } })],
  ['JSON lines', ROWS.map((row) => JSON.stringify(row)).join('\n')],
  ['lists under a header', '[["id","zip"],["1","01545"],["2","98101"]]'],
  ['Esri JSON', JSON.stringify({ fields: [{}, {}, {}], features: ROWS.map((attributes) => ({ attributes })) })],
  ['gzip', gzipSync(JSON.stringify(ROWS))],
])('reads %s', async (_, contents) => {
  const { columns, codes } = await read(contents);
  expect({ columns, codes }).toEqual({ columns: { id: [1, 2], zip: ['01545', '98101'] }, codes: [] });
});

test('GeoJSON gives its properties and points', async () => {
  const { columns } = await read(JSON.stringify(FEATURES));
  expect(columns).toEqual({ longitude: [-121.123456, null], latitude: [47.123456, null], n: [1, 2] });
});

test('nested fields, lists and long ids lose nothing', async () => {
  const { table } = await read(
    '[{"id":12345678901234567891,"a":{"b":0.12345678901234567},"paths":[1.000001,2.000002,3.000003],"__proto__":"x"}]',
  );
  expect(table.columns).toEqual(['id', 'a.b', 'paths', '__proto__']);
  expect(table.row(0)).toEqual(['12345678901234567891', 0.12345678901234566, '1.000001; 2.000002; 3.000003', 'x']);
});

test('long ids in JSON5 lose nothing, quoted or not', async () => {
  const { table } = await read("[{a: 12345678901234567891, b: '12345678901234567892', c: NaN,}]");
  expect(table.row(0)).toEqual(['12345678901234567891', '12345678901234567892', null]);
});

test.each([
  ['a,n\nx,1\ny,2\nTotal,3\n\nSource: invented\n', ['rows-skipped', 'rows-skipped'], 2],
  ['a,n\nx,1\nSubtotal,1\ny,2\n', ['odd-table'], 3],
  ['x,1\ny,2\n', ['odd-table'], 1],
  ['a,n\nx,1\ny', ['odd-table'], 2],
  ['[{"n":1},7]', ['rows-skipped'], 1],
  ['{"a":[{"n":1}],"b":[{"n":1},{"n":2}]}', ['rows-skipped'], 2],
])('what is left out or doubtful in %j is told', async (contents, warnings, rowCount) => {
  const { codes, table } = await read(contents);
  expect([codes, table.rowCount]).toEqual([warnings, rowCount]);
});

test.each(['', '<!doctype html><p>Sign in', '[1,2]', '[]', '[{"a":1}', '{"a":{"x":{}},"b":[]}', '\0\0\0\0'])(
  'refuses %j',
  async (contents) => {
    await expect(read(contents)).rejects.toMatchObject({ code: 'bad-file' });
  },
);

test('a damaged file is a sound table or a named error', async () => {
  const csv = Buffer.from('id;name;amount\n1;"A; b";1.234,5\n2;C;n/a\n');
  const files = fc.oneof(
    mutatedBytes(csv),
    mutatedBytes(gzipSync(csv)),
    mutatedJson({ rows: ROWS }),
    mutatedJson(FEATURES),
    fc.json(),
  );
  const isCell = (cell) => cell === null || /^(string|boolean)$/.test(typeof cell) || Number.isFinite(cell);
  await fc.assert(
    fc.asyncProperty(files, async (bytes) => {
      const { table, error } = await read(bytes).catch((error) => ({ error }));
      if (error) return void expect(error).toBeInstanceOf(UserError);
      expect(new Set(table.columns).size).toBe(table.columns.length);
      for (const at of table.columns.keys()) expect(table.column(at).filter(isCell)).toHaveLength(table.rowCount);
    }),
    seeded(2000),
  );
});
