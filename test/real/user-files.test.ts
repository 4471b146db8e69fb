// Files as real apps export them, against what GDAL reads.
import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { dataJson, dataPath } from './data.ts';

const DIFFERENCES = {
  // GDAL's box is a plain minimum and maximum. Ours goes the short way, across the date line.
  'antimeridian-line.geojson': { bbox: [170, -10, -170, 10] },
  'antimeridian-polygon-with-hole.geojson': { bbox: [170, 40, -170, 60] },
  // GPSBabel joins the recording across two pauses of about a mile each. A gap is not trail.
  'garmin-forerunner-305.tcx': { line_miles: 0.108 },
  // Five points in a row lie a degree to the west. GDAL counts the 106 miles there and back.
  'gx-multitrack.kml': { bbox: [-71.353544, -40.157777, -71.324739, -40.139527], line_miles: 0.016 },
  // GDAL makes a polygon of a picture of Etna. We skip pictures, and say so.
  'google-earth-samples.kml': { bbox: [-122.086016, 36.07955, -77.053155, 38.87291] },
};

test.each(dataJson('truth/user-files.json').files)('$file', async (gdal) => {
  const truth = { ...gdal, ...DIFFERENCES[gdal.file.split('/')[1]] };
  const box = sandbox();
  const queued = await box.json('queue', 'file', dataPath(truth.file));
  if (!truth.bbox) return expect(queued.error.code).toBe('no-geometry');
  const [layer] = (await box.session()).queue;
  expect(layer.bbox).toEqual(truth.bbox.map((edge) => expect.closeTo(edge, 5)));
  expect(Math.abs(layer.lengthMiles - truth.line_miles)).toBeLessThan(0.001);
});

test("a section's GPX is measured along its main line, without its side trails", async () => {
  const files = ['trails/WA_Sec_J_tracks.gpx', 'fires/wfigs-wa-cascades-2022.esri.json'].map(dataPath);
  const { trail, fires, text } = await sandbox().json('report', ...files);
  expect(trail.miles).toBeCloseTo(69.365, 1);
  expect(fires).toHaveLength(6);
  expect(text).toContain('Only the main line has miles');
});

test('the eleven legs of a race course are one line in each of its three exports', async () => {
  for (const extension of ['gpx', 'json', 'kmz']) {
    const files = [`user-files/caltopo-dark-divide-100.${extension}`, 'fires/wfigs-section-j-2022.geojson'].map(
      dataPath,
    );
    expect((await sandbox().json('report', ...files)).trail.miles).toBeCloseTo(99.944, 2);
  }
});
