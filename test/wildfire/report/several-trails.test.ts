import { expect, test } from 'vitest';
import { ALDER, collection, feature, pairs, perimeter, replay, square } from '../../support/geo.ts';
import { sandbox } from '../../support/sandbox.ts';

const BIRCH = perimeter('Birch', [square(-122.2, 46.6, 0.02)]);
const track = (name, ...flat) => feature('LineString', pairs(...flat), { name });
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const miles = (...each) => each.map((mile) => expect.closeTo(mile, 1));

/** Ridge goes through Alder, and Creek, 70 miles away, through Birch. */
function twoTrails(files = {}) {
  const box = replay(sandbox(), { 'perimeters.geojson': collection(ALDER, BIRCH), ...files });
  box.write('ridge.geojson', track('Ridge', -121.3, 47.4, -121.3, 47.6));
  box.write('creek.geojson', track('Creek', -122.2, 46.55, -122.2, 46.7));
  return box;
}

test('files that do not meet keep their own miles, in either order', async () => {
  const box = twoTrails();
  const report = await box.json('report', 'ridge.geojson', 'creek.geojson', '--radius', '5');
  expect(report).toMatchObject({
    trail: { name: 'Ridge', miles: expect.closeTo(13.82, 1) },
    otherTrails: [{ name: 'Creek', miles: expect.closeTo(10.36, 1) }],
    fires: [
      { name: 'Alder', crossings: [miles(5.53, 8.29)], otherTrails: [] },
      { name: 'Birch', crossings: [], otherTrails: [{ name: 'Creek', crossings: [miles(2.07, 4.84)] }] },
    ].toSorted((a) => (a.name === report.fires[0].name ? -1 : 1)),
  });
  expect(codesOf(report)).toContain('separate-trails');
  for (const { text } of [report, await box.json('report', 'creek.geojson', 'ridge.geojson', '--radius', '5')]) {
    expect(text).toContain('Alder Fire crosses Ridge at mi 5.5-8.3. ');
    expect(text).toContain('Birch Fire crosses Creek at mi 2-4.9. ');
    expect(text).toMatch(/2 fires listed within 5 mi of \w+ \/ \w+.*Each trail has its own miles/);
    expect(text.match(/fires listed/g), text).toHaveLength(1);
  }
});

test('a fire and heat beside only the second trail are told from it', async () => {
  const box = twoTrails({ 'hotspots.csv': 'latitude,longitude,acq_date,acq_time\n46.6,-122.31,2026-08-14,2000\n' });
  box.write('west.geojson', track('West', -122.3, 46.5, -122.3, 46.6));
  const { text } = await box.json('report', 'ridge.geojson', 'west.geojson', '--radius', '5');
  expect(text).toMatch(/Birch Fire is 3.8 mi E of West mi [56]/);
  expect(text).toMatch(/heat 0.4\d? mi W of West mi 6.9/);
});

test('a position picks its own trail, and a fire across the other is still told', async () => {
  const report = await twoTrails().json('report', 'ridge.geojson', 'creek.geojson', '--near', '46.56,-122.2');
  expect(report.trail).toMatchObject({ name: 'Creek', positionMile: expect.closeTo(0.69, 1) });
  expect(report.text).toContain('crosses Ridge at mi 5.5-8.3');
});

test('trails of one name go by their files', async () => {
  const box = twoTrails();
  box.write('other.geojson', track('Ridge', -122.2, 46.55, -122.2, 46.7));
  const { trail, otherTrails } = await box.json('report', 'ridge.geojson', 'other.geojson');
  expect([trail.name, otherTrails[0].name]).toEqual(['ridge.geojson', 'other.geojson']);
});

test('a day that starts a little way out of camp is the same walk, in either order', async () => {
  const box = twoTrails();
  box.write('before.geojson', track('Approach', -121.3, 47.297, -121.3, 47.397));
  const { fires, otherTrails } = await box.json('report', 'ridge.geojson', 'before.geojson', '--radius', '5');
  expect([fires[0].crossings, otherTrails]).toEqual([[miles(12.44, 15.2)], undefined]);
});

test('the same walk in a second file, reversed, counts once and says so', async () => {
  const box = twoTrails();
  box.write('copy.geojson', track('Plan', -121.3, 47.6, -121.3, 47.4));
  const report = await box.json('report', 'ridge.geojson', 'copy.geojson', '--radius', '5');
  expect(report.fires).toMatchObject([{ crossings: [miles(5.53, 8.29)], crossesSideTrack: false }]);
  expect(codesOf(report)).toContain('line-repeated');
});
