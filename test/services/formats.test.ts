// Files that ogr2ogr and gpsbabel write, read as they read them.
import { execFileSync } from 'node:child_process';
import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { NamedError } from '../../src/base/errors.ts';
import { Collector } from '../../src/formats/collector.ts';
import { catalog } from '../../src/formats/projection/catalog.ts';
import { unprojectionFor } from '../../src/formats/projection/systems.ts';
import { readMapFile } from '../../src/formats/read.ts';
import { METERS_PER_MILE, milesBetween } from '../../src/geo/measure.ts';
import { readDataset } from '../../src/tables/read.ts';
import { dataPath } from '../real/data.ts';
import { gpx, read, WALK, zip } from '../support/files.ts';
import { ALDER, collection, feature, pairs } from '../support/geo.ts';
import { mutatedBytes, seeded } from '../support/mutate.ts';
import { sandbox } from '../support/sandbox.ts';
import { rowsOf } from '../support/tables.ts';

const SECTION_J = dataPath('trails/pct-wa-section-j.geojson');
const FIRES = dataPath('fires/wfigs-section-j-2022.geojson');
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const pointsOf = ({ features }) => pairs(...features.geometry.coords);
const metersOff = (got, wanted) =>
  got.length === wanted.length ? Math.max(...got.map((at, i) => milesBetween(at, wanted[i]))) * METERS_PER_MILE : 1e9;

function workshop() {
  const box = sandbox();
  box.write('walk.geojson', collection(feature('LineString', WALK, { name: 'Cañón' })));
  return {
    ...box,
    make: (program, ...args) =>
      execFileSync(program, args, { cwd: box.cwd, stdio: 'pipe', encoding: 'utf8', maxBuffer: 1e9 }),
    read: (name) => readMapFile(name, { cwd: box.cwd }),
    bytes: (name) => readFileSync(join(box.cwd, name)),
  };
}

test.each([
  ['shp', '-t_srs EPSG:26910'],
  ['gpkg', ''],
  ['gpkg', '-t_srs EPSG:2926 -dim XYZM'],
  ['geojson', '-t_srs EPSG:5070'],
  ['geojson', '-t_srs EPSG:3310'],
  ['csv', '-lco GEOMETRY=AS_WKT'],
  ['csv', '-lco GEOMETRY=AS_WKT -lco SEPARATOR=SEMICOLON -dim XYZ'],
])('Section J and its fires as .%s %s give the same report', async (extension, options) => {
  const shop = workshop();
  const [trail, fires] = [`j.${extension}`, `fires.${extension}`];
  shop.make('ogr2ogr', ...options.split(' ').filter(Boolean), trail, SECTION_J);
  shop.make('ogr2ogr', ...options.split(' ').filter(Boolean), fires, FIRES);
  const wanted = await shop.json('report', SECTION_J, FIRES);
  const got = await shop.json('report', trail, fires);
  expect([got.status, codesOf(got)]).toEqual([wanted.status, codesOf(wanted)]);
  expect(got.trail.miles).toBeCloseTo(69.365, 1);
  expect(got.fires).toMatchObject(
    wanted.fires.map(({ name, acres, trailMile, distanceMiles }) => ({
      name,
      acres,
      trailMile: expect.closeTo(trailMile, 1),
      distanceMiles: expect.closeTo(distanceMiles, 1),
    })),
  );
});

test('a .shp finds its sidecars in any letter case, and says what it lacks', async () => {
  const shop = workshop();
  shop.make('ogr2ogr', '-t_srs', 'EPSG:32610', '-lco', 'ENCODING=UTF-8', 'Walk.shp', 'walk.geojson');
  renameSync(join(shop.cwd, 'Walk.prj'), join(shop.cwd, 'WALK.PRJ'));
  const whole = await shop.read('Walk.shp');
  expect(metersOff(pointsOf(whole), WALK)).toBeLessThan(0.01);
  expect([whole.features.properties[0].name, whole.warnings]).toEqual(['Cañón', []]);
  rmSync(join(shop.cwd, 'Walk.dbf'));
  expect(codesOf(await shop.read('Walk.shp'))).toEqual(['sidecar-missing']);
  rmSync(join(shop.cwd, 'WALK.PRJ'));
  await expect(shop.read('Walk.shp')).rejects.toMatchObject({ code: 'projected-coordinates' });
});

test('a GeoPackage is read with nothing printed by Node', async () => {
  const shop = workshop();
  shop.make('ogr2ogr', 'walk.gpkg', 'walk.geojson');
  expect(await shop.run('queue', 'file', 'walk.gpkg')).toMatchObject({ stderr: '' });
});

test('every layer of a GeoPackage is read, each in its own projection', async () => {
  const shop = workshop();
  shop.write('fire.geojson', collection(ALDER));
  shop.make('ogr2ogr', '-t_srs', 'EPSG:3857', 'all.gpkg', 'walk.geojson');
  shop.make('ogr2ogr', '-update', '-t_srs', 'EPSG:26910', 'all.gpkg', 'fire.geojson');
  const got = await shop.read('all.gpkg');
  expect(got.features.properties).toMatchObject([{ name: 'Cañón' }, { attr_IncidentName: 'Alder' }]);
  expect(metersOff(pointsOf(got), [...WALK, ...ALDER.geometry.coordinates[0]])).toBeLessThan(0.01);
});

test.each([
  ['shp', 26710],
  ['gpkg', 26710],
  ['geojson', 4267],
])('NAD27 in a .%s is shifted, with a warning', async (extension, code) => {
  const shop = workshop();
  shop.make('ogr2ogr', '-t_srs', `EPSG:${code}`, `old.${extension}`, 'walk.geojson');
  const got = await shop.read(`old.${extension}`);
  expect(metersOff(pointsOf(got), WALK)).toBeLessThan(15);
  expect(codesOf(got)).toEqual(['datum-approximate']);
});

test('each kind of coordinate system in the catalog is within 25 m of PROJ, or gets a warning', () => {
  const script = `
import json, sys
from osgeo import osr
def system(code):
    each = osr.SpatialReference()
    each.SetFromUserInput(('EPSG:' if int(code) <= 32767 else 'ESRI:') + code)
    each.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return each
wgs84 = system('4326')
def project(code, point):
    try: return osr.CoordinateTransformation(wgs84, system(code)).TransformPoint(*point)[:2]
    except Exception: return None
print(json.dumps([project(*each) for each in json.load(open('points.json'))]).replace('-Infinity', 'null').replace('Infinity', 'null'))`;
  const shop = workshop();
  // PROJ takes minutes over them all, so this takes one of each method with each set of parameters, and every 20th.
  const systems = Object.entries(catalog().systems).filter(([, [, , [west, , east]]]) => west < east);
  const kinds = new Map(systems.map((each) => [each[1][0].replace(/=[-\d.]+/g, ''), each]));
  const points = [...kinds.values(), ...systems.filter((_, at) => at % 20 === 0)].map(
    ([code, [, , [west, south, east, north]]]) => [code, [west * 0.6 + east * 0.4, south * 0.4 + north * 0.6]],
  );
  shop.write('points.json', points);
  const projected = JSON.parse(shop.make('/usr/bin/python3', '-c', script));
  const compared = points.flatMap(([code, point], at) => {
    if (typeof projected[at]?.[0] !== 'number') return [];
    const into = new Collector('file');
    const got = unprojectionFor(code, into)?.(projected[at]) ?? projected[at];
    return into.finish().warnings.length > 0 ? [] : [[code, Math.round(metersOff([got], [point]))]];
  });
  expect(compared.length).toBeGreaterThan(250);
  expect(compared.filter(([, meters]) => !(meters <= 25)).join(' ')).toBe('');
}, 300_000);

const fitOf = (shop, source) =>
  shop.make('gpsbabel', '-t', '-i', 'gpx', '-f', source, '-o', 'garmin_fit', '-F', 'walk.fit');

test('a FIT file has the points that gpsbabel reads in it', async () => {
  const shop = workshop();
  fitOf(shop, dataPath('trails/WA_Sec_J_tracks.gpx'));
  shop.make('gpsbabel', '-t', '-i', 'garmin_fit', '-f', 'walk.fit', '-o', 'gpx', '-F', 'back.gpx');
  const linesOf = ({ features }) =>
    features.indices('LineString').flatMap((at) => features.parts(at).flatMap((part) => pairs(...part)));
  const got = linesOf(await shop.read('walk.fit'));
  expect(got.length).toBeGreaterThan(1000);
  expect(metersOff(got, linesOf(await shop.read('back.gpx')))).toBeLessThan(0.1);
});

function workbook(shop) {
  shop.write(
    'camps.csv',
    'name,lat,lon,seen,at,rate\nCañón,47.4,-121.4,2024-02-01,2024-02-01 13:45:00,1.234\n01545,47.5,-121.3125,2024-03-02,2024-03-02 00:00:00,850\n',
  );
  shop.write('camps.csvt', 'String,Real,Real,Date,DateTime,Real');
  shop.write('costs.csv', 'item,each\nfuel,7\nfood,9\n');
  shop.write('costs.csvt', 'String,Integer');
  shop.make('ogr2ogr', 'book.xlsx', 'camps.csv');
  shop.make('ogr2ogr', '-update', 'book.xlsx', 'costs.csv');
  return shop.bytes('book.xlsx');
}

test('a workbook is points on a map, and names the sheet that it skipped', async () => {
  const got = await read(workbook(workshop()));
  expect(pointsOf(got)).toEqual([WALK[0], WALK[2]]);
  expect(got.features.properties[0]).toMatchObject({ name: 'Cañón', seen: '2024-02-01' });
  expect(got.warnings).toEqual([{ code: 'sheets-skipped', message: expect.stringContaining('"costs"') }]);
});

test('a workbook is a dataset, with its dates as dates and its numbers as numbers', async () => {
  const bytes = workbook(workshop());
  const first = await readDataset(bytes, 'book.xlsx');
  expect(rowsOf(first.table).map(Object.values)).toEqual([
    ['Cañón', 47.4, -121.4, '2024-02-01', '2024-02-01T13:45:00', 1.234],
    ['01545', 47.5, -121.3125, '2024-03-02', '2024-03-02T00:00:00', 850],
  ]);
  expect(codesOf(first)).toEqual(['sheets-skipped']);
  const second = await readDataset(bytes, 'book.xlsx', { sheet: 'COSTS' });
  expect([second.table.rowCount, Object.values(second.table.row(0)), second.warnings]).toEqual([2, ['fuel', 7], []]);
  await expect(readDataset(bytes, 'book.xlsx', { sheet: 'other' })).rejects.toMatchObject({ code: 'bad-input' });
});

/** A zip's checksums refuse nearly every edit, so its parts are edited instead. */
function withMutatedPart(bytes) {
  const parts = unzipSync(bytes);
  return fc.oneof(
    ...Object.entries(parts).map(([name, part]) =>
      mutatedBytes(part).map((edited) => zip({ ...parts, [name]: edited })),
    ),
  );
}

const converted =
  (name, ...options) =>
  (shop) => {
    shop.make('ogr2ogr', ...options, name, 'walk.geojson');
    return shop.bytes(name);
  };

function fit(shop) {
  const points = WALK.map(
    ([lon, lat], at) => `<trkpt lat="${lat}" lon="${lon}"><time>2024-08-01T1${at}:00:00Z</time></trkpt>`,
  );
  fitOf(shop, shop.write('walk.gpx', gpx(`<trk><trkseg>${points.join('')}</trkseg></trk>`)));
  return shop.bytes('walk.fit');
}

test.each([
  ['FIT', fit, mutatedBytes],
  ['GeoPackage', converted('walk.gpkg', '-t_srs', 'EPSG:26910'), mutatedBytes],
  ['WKT', converted('walk.csv', '-lco', 'GEOMETRY=AS_WKT'), mutatedBytes],
  ['projected GeoJSON', converted('utm.geojson', '-t_srs', 'EPSG:26710'), mutatedBytes],
  ['projected Shapefile', converted('walk.shp.zip', '-t_srs', 'EPSG:26710'), withMutatedPart],
  ['workbook', workbook, withMutatedPart],
])('a damaged %s is places on the globe or a named error', async (_, make, mutated) => {
  const original = make(workshop());
  const ends = new Set();
  const property = fc.asyncProperty(
    fc.oneof({ arbitrary: mutated(original), weight: 30 }, fc.constant(original)),
    async (bytes) => {
      const got = await read(bytes).catch((error) => error);
      ends.add(got instanceof Error ? 'refusal' : 'result');
      if (got instanceof Error && !(got instanceof NamedError)) throw got;
      if (got.features)
        expect(pointsOf(got).filter(([lon, lat]) => !(Math.abs(lon) <= 540 && Math.abs(lat) <= 90))).toEqual([]);
    },
  );
  await fc.assert(property, { ...seeded(400), endOnFailure: true });
  expect([...ends].sort()).toEqual(['refusal', 'result']);
});
