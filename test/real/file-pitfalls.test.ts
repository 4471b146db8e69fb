// Ordinary files from spreadsheets, geodatabases and watches. The crossing is pyproj's.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { read as readMap, zip } from '../support/files.ts';
import { sandbox } from '../support/sandbox.ts';
import { read } from '../support/tables.ts';
import { workbookParts } from '../support/workbook.ts';
import { casePath, dataPath, dataText } from './data.ts';

const CREWS = { crew: ['A', 'B', 'C'], hours: [10, 20, 30] };

test('percent.xlsx is 45% and 100% contained', async () => {
  const { fires } = await sandbox().json('report', '--perimeters', casePath('percent.xlsx'));
  expect(Object.fromEntries(fires.map((fire) => [fire.name, fire.containedPercent]))).toEqual({
    Cinder: 45,
    Pumice: 100,
  });
});

test('merged.xlsx sums by district', async () => {
  const box = sandbox();
  box.write('merged.xlsx', readFileSync(casePath('merged.xlsx')));
  const call = (tool, input) => box.json('tools', 'call', tool, JSON.stringify(input));
  const { datasetId } = await call('retrieve_dataset', { path: 'merged.xlsx' });
  const { rows } = await call('query_dataset', {
    datasetId,
    group: ['district'],
    aggregate: [{ op: 'sum', column: 'acres' }],
  });
  expect(rows).toEqual([
    ['North', 600],
    ['South', 90],
  ]);
});

test.each([
  ['dates-1904.xlsx', { crew: ['A', 'B'], day: ['2026-08-13', '2026-08-14'] }],
  ['cdata.xlsx', CREWS],
  ['hidden-sheet.xlsx', CREWS],
  ['chart-tab.xlsx', CREWS],
  ['no-addresses.xlsx', CREWS],
])('%s has the rows that it shows', async (file, columns) => {
  expect((await read(readFileSync(casePath(file)))).columns).toEqual(columns);
});

test('a workbook of 900,000 rows is read whole', async () => {
  const rows = Array.from({ length: 900_000 }, (_, at) =>
    [...'ABC'].map((column) => `<c r="${column}${at + 2}" s="0"><v>${at}</v></c>`),
  );
  const { table } = await read(zip(workbookParts([{ rows: [['a', 'b', 'c'], ...rows] }])));
  expect([table.rowCount, table.row(899_999)]).toEqual([900_000, [899_999, 899_999, 899_999]]);
}, 180_000);

test.each([
  ['ridge.geojson', 'multisurface.gpkg', []],
  ['ridge.geojson', 'with-view.gpkg', ['features-skipped']],
  ['ridge.geojson', 'curve-rings.json', []],
  ['extra-bytes.fit', 'cinder.geojson', []],
  ['unfinished.fit', 'cinder.geojson', ['file-cut-short']],
])('%s crosses %s', async (trail, perimeters, codes) => {
  const { status, fires, warnings } = await sandbox().json(
    'report',
    casePath(trail),
    '--perimeters',
    casePath(perimeters),
  );
  expect(fires[0].crossings).toEqual([[expect.closeTo(6.904, 1.7), expect.closeTo(8.285, 1.7)]]);
  expect([status, warnings.map(({ code }) => code)]).toEqual(['ok', codes]);
});

test('the whole PCT is read from one cell of WKT', async () => {
  const { cwd } = sandbox();
  execFileSync('ogr2ogr', ['-lco', 'GEOMETRY=AS_WKT', 'pct.csv', dataPath('trails/pct-full.geojson')], { cwd });
  const got = await readMap(readFileSync(join(cwd, 'pct.csv')));
  const wanted = await readMap(dataText('trails/pct-full.geojson'));
  expect(got.features.geometry.coords).toEqual(wanted.features.geometry.coords);
});

test.each(['XY', 'XYZM'])(
  "a GeoPackage's arcs in %s give the report that GDAL's straightening does",
  async (dimensions) => {
    const box = sandbox();
    const ring =
      'COMPOUNDCURVE (CIRCULARSTRING (594000 4883000, 596500 4885500, 598000 4883000), (598000 4883000, 594000 4883000))';
    box.write('arc.csv', `FIRE_NAME,ACRES,WKT\nRound,2000,"MULTISURFACE (CURVEPOLYGON (${ring}))"\n`);
    const ogr2ogr = (...args) =>
      execFileSync('ogr2ogr', args, { cwd: box.cwd, env: { ...process.env, OGR_ARC_STEPSIZE: '0.5' } });
    ogr2ogr('-a_srs', 'EPSG:26910', '-dim', dimensions, '-oo', 'KEEP_GEOM_COLUMNS=NO', 'arc.gpkg', 'arc.csv');
    ogr2ogr('-nlt', 'CONVERT_TO_LINEAR', 'straight.gpkg', 'arc.gpkg');
    const fireIn = async (file) => (await box.json('report', casePath('ridge.geojson'), '--perimeters', file)).fires[0];
    const [got, wanted] = [await fireIn('arc.gpkg'), await fireIn('straight.gpkg')];
    expect(got.mappedAcres / wanted.mappedAcres).toBeCloseTo(1, 3);
    expect(got.crossings).toEqual([wanted.crossings[0].map((mile) => expect.closeTo(mile, 1.7))]);
  },
);
