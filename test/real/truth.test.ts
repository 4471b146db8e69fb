// Against figures computed independently with GDAL, shapely and pyproj.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readFeatures } from '../../src/formats/read.ts';
import { acresWithin } from '../../src/geo/area.ts';
import { sandbox } from '../support/sandbox.ts';
import { CASCADES, dataJson, dataPath, dataText } from './data.ts';

const truths = readdirSync(dataPath('truth'));
const near = (actual, wanted, tolerance, what) =>
  expect(Math.abs(actual - wanted), what).toBeLessThanOrEqual(tolerance);
const sameArea = (actual, wanted, what) => near(actual, wanted, Math.max(0.011, wanted * 0.005), `area of ${what}`);

test.each(truths.filter((name) => /^pct.*--/.test(name)))('every fire of %s agrees', async (name) => {
  const truth = dataJson(`truth/${name}`);
  const report = await sandbox().json('report', dataPath(truth.trail), '--perimeters', dataPath(truth.fires));
  near(report.trail.miles, truth.trail_miles, 0.01, 'trail length');
  expect(report.fires).toHaveLength(truth.crossing_count + truth.nearby_count);
  const unmatched = new Set(report.fires);
  const take = (wanted) => {
    const offBy = (fire) => Math.abs(fire.mappedAcres / wanted.area_acres - 1);
    const [fire] = [...unmatched]
      .filter((each) => each.name.toLowerCase() === wanted.name.trim().replace(/\s+/g, ' ').toLowerCase())
      .sort((a, b) => offBy(a) - offBy(b));
    expect(fire, wanted.name).toBeDefined();
    unmatched.delete(fire);
    sameArea(fire.mappedAcres, wanted.area_acres, wanted.name);
    return fire;
  };

  for (const wanted of truth.crossing) {
    const fire = take(wanted);
    expect(fire.distanceMiles).toBe(0);
    near(fire.milesInside, wanted.miles_inside, 0.02, `miles inside ${wanted.name}`);
    expect(fire.crossings, wanted.name).toHaveLength(wanted.intervals.length);
    for (const [at, mile] of wanted.intervals.flat().entries())
      near(fire.crossings.flat()[at], mile, 0.05, wanted.name);
  }
  for (const wanted of truth.nearby) {
    const fire = take(wanted);
    near(fire.distanceMiles, wanted.distance_miles, 0.02, `distance to ${wanted.name}`);
    expect(fire.crossings).toEqual([]);
    // Where two stretches of trail are almost equally near, either may be chosen.
    if (Math.abs(fire.trailMile - wanted.trail_mile) < 0.05)
      near((fire.bearing - wanted.bearing_from_trail + 540) % 360, 180, 2, `bearing to ${wanted.name}`);
  }
  const distances = report.fires.map((fire) => fire.distanceMiles);
  expect(distances).toEqual(distances.toSorted((a, b) => a - b));
});

test.each(truths.filter((name) => name.startsWith('areas--')))('every area of %s agrees', async (name) => {
  const truth = dataJson(`truth/${name}`);
  const { features } = await readFeatures(Buffer.from(dataText(truth.fires)), name);
  expect(features.count).toBe(truth.feature_count);
  for (const fire of truth.features) sameArea(acresWithin(features.parts(fire.index)), fire.area_acres, fire.name);
});

test.each(dataJson('truth/hotspots.json').pairs)('detections of $hotspots near $trail agree', async (truth) => {
  const files = [truth.trail, truth.hotspots, 'fires/wfigs-section-j-2022.geojson'].map(dataPath);
  for (const radius of ['1', '25']) {
    const { hotspots } = await sandbox().json('report', ...files, '--radius', radius);
    near(hotspots.count, truth.within_miles[radius], truth.within_miles[radius] * 0.001, `within ${radius}`);
    near(hotspots.nearest.distanceMiles, truth.nearest[0].distance_miles, 0.002, 'nearest');
    near(hotspots.nearest.trailMile, truth.nearest[0].trail_mile, 0.05, 'its mile');
  }
});

test("the replay folder's report leads with the heat 0.13 miles from Section J", async () => {
  const report = await sandbox().json('report', '--data', CASCADES, '--trail', 'PCT Washington Section J');
  expect(report).toMatchObject({ status: 'ok', trail: { mileage: 'official' } });
  near(report.hotspots.nearest.distanceMiles, 0.133, 0.002, 'heat');
  near(report.fires[0].distanceMiles, 9.75, 0.02, 'nearest perimeter');
  expect(report.text).toMatch(/^ARCHIVE 2022-10-21\.\nSatellite heat 0\.13 mi W of mile 2454\.7/);
});
