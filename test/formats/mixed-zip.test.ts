import { expect, test } from 'vitest';
import { gpx, gpxPoints, POINTS_CSV, read, shapefile, WALK, zip } from '../support/files.ts';
import { ALDER, collection } from '../support/geo.ts';

const TRACK = gpx(`<trk><trkseg>${gpxPoints('trkpt', WALK)}</trkseg></trk>`);
const shapesOf = ({ features }) => features.indices().map((index) => features.shape(index));

test.each([
  ['a track', { 'walk.gpx': TRACK }],
  ['a Shapefile', shapefile(3, [WALK], 'Ridge')],
])('fires and points are read beside %s', async (_, files) => {
  const got = await read(zip({ ...files, 'fires.json': JSON.stringify(collection(ALDER)), 'water.csv': POINTS_CSV }));
  expect(shapesOf(got)).toEqual(['LineString', 'Polygon', 'Point', 'Point']);
  expect(got.warnings).toEqual([]);
});

test('notes beside a map are counted, and do not stop it', async () => {
  const got = await read(zip({ 'walk.gpx': TRACK, 'about.json': '{"by":"me"}', 'gear.csv': 'item,grams\ntent,900\n' }));
  expect(shapesOf(got)).toEqual(['LineString']);
  expect(got.warnings).toMatchObject([{ message: 'file: skipped 2 files that could not be read as a map.' }]);
});
