// Ordinary files that can give a wrong mile. The figures are from pyproj and shapely.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { METERS_PER_MILE, milesBetween } from '../../src/geo/measure.ts';
import { gpx, gpxPoints, read } from '../support/files.ts';
import { pairs } from '../support/geo.ts';
import { sandbox } from '../support/sandbox.ts';
import { casePath, dataPath, dataText } from './data.ts';

const SECTION_J = dataPath('trails/pct-wa-section-j.geojson');
const FIRES = dataPath('fires/wfigs-section-j-2022.geojson');
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const miles = (...each) => each.map((mile) => expect.closeTo(mile, 1.7));
const report = (trail, fires) => sandbox().json('report', casePath(trail), '--perimeters', casePath(fires));

test.each([
  ['plain.gpx', []],
  ['route-and-track.gpx', ['line-repeated']],
  ['zero-fix.gpx', ['bad-fixes']],
  ['blank-point.gpx', ['bad-fixes']],
  ['empty-coord.kml', ['features-skipped', 'bad-fixes']],
])('%s is the plain walk', async (file, codes) => {
  const found = await report(file, 'fire.geojson');
  expect([found.status, found.trail.miles]).toEqual(['ok', ...miles(10.42)]);
  expect(found.fires).toMatchObject([{ crossings: [miles(5.76, 7.5)], crossesSideTrack: false }]);
  expect(codesOf(found)).toEqual(codes);
});

test.each([1, 10, 100])('Section J with a route of one point in %i is measured once', async (every) => {
  const points = pairs(...(await read(dataText(SECTION_J))).features.geometry.coords);
  const route = points.filter((_, at) => at % every === 0 || at === points.length - 1);
  const box = sandbox();
  box.write('j.gpx', gpx(`<rte>${gpxPoints('rtept', route)}</rte><trk>${gpxPoints('trkpt', points)}</trk>`));
  const { trail, fires } = await box.json('report', 'j.gpx', FIRES);
  expect(trail.miles).toBeCloseTo(69.365, 1);
  expect(fires.find(({ name }) => name === 'Bolt Creek').trailMile).toBeCloseTo(53.9, 1);
});

test('Section J from two publishers is measured once', async () => {
  const { trail } = await sandbox().json('report', SECTION_J, dataPath('trails/WA_Sec_J_tracks.gpx'), FIRES);
  expect(trail.miles).toBeCloseTo(69.365, 1);
});

test("GDAL's KMZ is the plain fire", async () => {
  expect(await report('plain.gpx', 'gdal-made.kmz')).toMatchObject({
    status: 'ok',
    fires: [{ crossings: [miles(5.76, 7.5)] }],
  });
});

test('a walk on NAD27 starts within 15 m of where it is', async () => {
  const [lon, lat] = (await read(readFileSync(casePath('nad27-utm10.zip')))).features.geometry.coords;
  expect(milesBetween([lon, lat], [-121.4, 47.4]) * METERS_PER_MILE).toBeLessThan(15);
});

test('overlapping parts are one crossing', async () => {
  const { fires } = await report('straight.gpx', 'overlapping-parts.geojson');
  expect(fires).toMatchObject([{ crossings: [miles(1.39, 6.22)], mappedAcres: expect.closeTo(12_016, -0.5) }]);
});

test("CAL FIRE's incident has its size, containment and age", async () => {
  const { fires } = await sandbox().json('report', casePath('calfire-incident.geojson'), '--near', '36.9,-119');
  expect(fires).toMatchObject([
    { acres: 36_000, containedPercent: 14, mappedAt: expect.stringMatching(/^2025-09-07T12:40:44/) },
  ]);
});

test.each(['current-2022-11-18', 'current-2024-12-30', 'daily-wa-or-2024'])(
  'WFIGS %s says the same as a Shapefile',
  async (name) => {
    const box = sandbox();
    const source = dataPath(`fires/wfigs-${name}.geojson`);
    execFileSync('ogr2ogr', ['-lco', 'ENCODING=UTF-8', 'fires.shp.zip', source], { cwd: box.cwd, stdio: 'ignore' });
    const factsOf = async (file) =>
      (await box.json('report', '--perimeters', file)).fires
        .map(({ name, id, acres, containedPercent, category, state, mappedAt, discoveredAt }) =>
          // A Shapefile's dates may have no time of day.
          [
            name,
            id,
            acres?.toFixed(2),
            containedPercent,
            category,
            state,
            mappedAt?.slice(0, 10),
            discoveredAt?.slice(0, 10),
          ].join(),
        )
        .sort();
    // Of a fire's two names, only the outline's can be told from the other fields once they are cut short.
    const outlinesNames = readFileSync(source, 'utf8').replace(/"(attr|irwin)_IncidentName"/g, '"unread"');
    writeFileSync(join(box.cwd, 'fires.geojson'), outlinesNames);
    expect(await factsOf('fires.shp.zip')).toEqual(await factsOf('fires.geojson'));
  },
);

test('a race course and Section J each keep their own miles', async () => {
  const found = await sandbox().json('report', dataPath('user-files/caltopo-dark-divide-100.gpx'), SECTION_J, FIRES);
  expect([found.trail.miles, found.otherTrails[0].miles]).toEqual(miles(99.944, 69.365));
  expect(found.fires.find(({ name }) => name === 'Bolt Creek').otherTrails[0].trailMile).toBeCloseTo(53.9, 1);
  expect(found.text).toMatch(/Bolt Creek Fire is [\d.]+ mi \w+ of [^,]*J[^,]* mi 53.9/);
});
