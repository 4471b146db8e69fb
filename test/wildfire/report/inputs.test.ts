// Inputs that could make a report say "no fires" of land that it never looked at.
import { expect, test } from 'vitest';
import { LANDMARKS } from '../../../src/places/trails/list.ts';
import { send } from '../../support/chat.ts';
import { runHere } from '../../support/cli.ts';
import { gpx } from '../../support/files.ts';
import { ALDER, collection, feature, HOUR, line, NOW, perimeter, replay, square } from '../../support/geo.ts';
import { liveSandbox } from '../../support/live.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';

const named = (name, { geometry }) => feature(geometry.type, geometry.coordinates, { name });
const withAlder = (files = {}) => replay(sandbox(), { 'perimeters.geojson': collection(ALDER), ...files });
const report = async (box, ...args) => (await runHere(box, ['report', ...args])).json;
const queue = (box, ...args) => runHere(box, ['queue', ...args]);
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

/** Day 1 ends well short of Alder, and Day 2 goes through it. */
const DAY_1 = named('Day 1', line(-121.3, 47.1, -121.3, 47.3));
const DAY_2 = named('Day 2', line(-121.3, 47.3, -121.3, 47.6));

test('a queued file of other fires does not hide the feed from a question about a place', async () => {
  const box = sampleSandbox();
  await queue(box, 'file', box.write('far.geojson', perimeter('Far', [square(-120, 38, 0.1)])));
  for (const device of ['sat', 'phone', 'phone'])
    expect((await send(box, 'fires near PCT mile 2437', { device })).text).toContain('INSIDE the Alder Gap Fire');
});

test('asked for nothing else, fire_report measures a queued file, and names it', async () => {
  const box = sandbox();
  await queue(box, 'file', box.write('fires.geojson', ALDER));
  await queue(box, 'file', box.write('walk.geojson', DAY_2));
  expect((await box.call('fire_report')).result).toMatchObject({
    status: 'ok',
    fromFile: 'fires.geojson',
    fireCount: 1,
  });
});

test('several files are one walk, in whatever order and however often they are given', async () => {
  const box = withAlder();
  const [one, two] = [box.write('a.geojson', DAY_1), box.write('b.geojson', DAY_2)];
  for (const files of [
    [one, two],
    [two, one],
    [two, one, two],
  ]) {
    const { fires, trail } = await box.json('report', ...files, '--radius', '3');
    expect(trail.miles).toBeCloseTo(34.54, 1);
    expect(fires[0].crossings).toEqual([[expect.closeTo(26.25, 1), expect.closeTo(29.01, 1)]]);
  }
});

test('a trail that cannot be joined to the measured one is named as not measured', async () => {
  const box = sampleSandbox();
  const found = await report(box, box.write('b.geojson', DAY_2), '--trail', 'PCT miles 2396-2400', '--radius', '1');
  expect(found.text).toContain('Only PCT mi 2396-2400 was measured, NOT the other trail.');
  expect(codesOf(found)).toContain('trail-unmeasured');
  await queue(box, 'trail', 'PCT miles 2400-2410');
  await queue(box, 'trail', 'PCT');
  expect(codesOf(await report(box))).not.toContain('trail-unmeasured');
});

test('a track lost to blank points makes the report partial', async () => {
  const box = withAlder();
  const track = (...lats) =>
    `<trk><trkseg>${lats.map((lat) => `<trkpt lat="${lat}" lon="-121.3"/>`).join('')}</trkseg></trk>`;
  box.write('walk.gpx', gpx(track(47.1, 47.3) + track(47.3, '', '')));
  const { code, json } = await box.run('report', 'walk.gpx', '--radius', '3', '--json');
  expect([code, json().status]).toEqual([3, 'partial']);
  expect(json().text).toMatch(/INCOMPLETE: some trail or file data is missing.*not an all-clear/s);
});

test('a fire across a side track is told', async () => {
  const box = withAlder();
  box.write(
    'walk.geojson',
    collection(line(-121.5, 47.1, -121.5, 47.5, -121.5, 47.9), line(-121.5, 47.5, -121.25, 47.5)),
  );
  const { fires, text } = await box.json('report', 'walk.geojson');
  expect(fires).toMatchObject([{ crossings: [], crossesSideTrack: true }]);
  expect(text).toContain('crosses a side track');
  expect(text).not.toContain('mapped on the trail');
});

test('a fire in range of only a side track is told, with its distance from both', async () => {
  const box = withAlder();
  box.write('main.geojson', line(-121.9, 47.1, -121.9, 47.5, -121.9, 47.9));
  box.write('into.geojson', line(-121.9, 47.5, -121.3, 47.5));
  box.write('short.geojson', line(-121.9, 47.5, -121.34, 47.5));
  const within5 = (spur) => box.json('report', 'main.geojson', spur, '--radius', '5');
  expect((await within5('into.geojson')).fires).toMatchObject([{ crossesSideTrack: true, sideTrackMiles: 0 }]);
  const { fires, text } = await within5('short.geojson');
  expect(fires).toMatchObject([{ distanceMiles: expect.closeTo(27.1, 0), sideTrackMiles: expect.closeTo(0.94, 1) }]);
  expect(text).toMatch(/Alder Fire is 27 mi E of mile [\d.]+, 0.9\d? mi from a side track/);
});

test.each([
  ['holds the whole fire', square(-121.3, 47.5, 0.5), 'Alder Fire reaches into Zone'],
  ['has one corner in it', square(-121.2, 47.6, 0.1), 'Alder Fire reaches into Zone'],
  ['has a side near it', square(-121.3, 47.8, 0.2), 'Alder Fire is 5.5 mi S of Zone'],
  ['lies within it', square(-121.3, 47.5, 0.001), 'Zone is INSIDE the Alder Fire'],
])('a shape that %s is measured as a shape', async (_, ring, sentence) => {
  const box = withAlder();
  const trailhead = feature('Point', [-121.3, 47.2], { name: 'Trailhead' });
  box.write('plan.geojson', collection(trailhead, feature('Polygon', [ring], { name: 'Zone' })));
  expect((await box.json('report', 'plan.geojson')).text).toContain(sentence);
});

test('a boundary does not hide how near a camp is, and a shape of no size is a point', async () => {
  const box = withAlder();
  const shape = (name, lat, half) => feature('Polygon', [square(-121.3, lat, half)], { name });
  box.write(
    'plan.geojson',
    collection(feature('Point', [-121.3, 47.4], { name: 'Camp' }), shape('Wilderness', 47.5, 0.5)),
  );
  box.write('dots.geojson', collection(shape('Dot', 47.4, 0), shape('Lot', 47.2, 0.01)));
  expect((await box.json('report', 'plan.geojson')).text).toContain('reaches into Wilderness, 5.5 mi from Camp');
  expect((await box.json('report', 'dots.geojson')).fires).toMatchObject([{ from: 'Dot', inside: false }]);
});

test('a fire between waypoints, and out of range of each, is not counted as within it', async () => {
  const box = withAlder();
  box.write(
    'ends.geojson',
    feature('MultiPoint', [
      [-121.3, 47.2],
      [-121.3, 47.8],
    ]),
  );
  expect((await box.json('report', 'ends.geojson', '--radius', '10')).fires).toEqual([]);
  expect((await box.json('report', 'ends.geojson', '--radius', '20')).fires).toHaveLength(1);
});

test('of several waypoints, the nearest to a fire is measured from, and one inside it leads', async () => {
  const box = withAlder();
  const point = (name, lat) => feature('Point', [-121.3, lat], { name });
  box.write('near.geojson', collection(point('Car', 47.2), point('Spring', 47.4)));
  box.write('in.geojson', collection(point('Car', 47.2), point('Cabin', 47.5)));
  box.write('camp.geojson', feature('Polygon', [square(-121.3, 47.5, 0.001)], { name: 'Camp', poly_id: 7 }));
  const near = await box.json('report', 'near.geojson');
  expect(near.fires).toMatchObject([{ from: 'Spring', distanceMiles: expect.closeTo(5.527, 2), inside: false }]);
  expect(near.text).toContain('Alder Fire is 5.5 mi N of Spring');
  expect((await box.json('report', 'in.geojson')).text).toContain('Cabin is INSIDE the Alder Fire perimeter');
  expect((await box.json('report', 'camp.geojson')).fires).toMatchObject([
    { name: 'Alder', from: 'Camp', inside: true },
  ]);
});

test('a range of miles that the data holds in part goes by the part', async () => {
  const found = await report(sampleSandbox(), '--trail', 'PCT miles 2200-2400', '--radius', '1');
  expect(found).toMatchObject({ partlyChecked: true, trail: { name: 'PCT mi 2396-2400' } });
  expect(found.text).toContain('Not checked: part of that area.');
});

test('a mile is refused if it is not in the section named with it', async () => {
  const passes = LANDMARKS.map(({ point }) => point);
  const markers = LANDMARKS.map(({ point, mile }) => feature('Point', point, { Mile: mile }));
  const box = withAlder({
    'trails/pct.geojson': feature('LineString', passes),
    'trails/pct.markers.geojson': collection(...markers),
  });
  for (const text of ['fires near PCT Washington Section J mile 40', 'PCT in Washington mile 240'])
    expect((await send(box, text)).text).toMatch(/Fires NOT checked.*Mile \d+ is not in PCT Washington/s);
  expect((await send(box, 'fires near PCT section J mile 2410')).text).toContain('Alder Fire');
  expect((await box.json('report', '--near', 'PCT 2410')).place).toBe('PCT mi 2410');
  expect((await box.json('report', '--trail', 'PCT miles 2400 through 2450')).trail.name).toBe('PCT mi 2400-2450');
});

test('heat that was looked for elsewhere, or only lately, is not a count of none', async () => {
  for (const search of [
    ['North Bend WA', '--radius', '2'],
    ['Snoqualmie Pass', '--hours', '1'],
  ]) {
    const box = sampleSandbox();
    await queue(box, 'hotspots', ...search);
    await queue(box, 'wildfire', 'Stevens Pass');
    const { hotspots, text } = await report(box);
    expect(hotspots.count).toBeNull();
    expect(text).toMatch(/Not checked: [^.]*heat/);
    expect((await box.call('fire_report', { location: 'Stevens Pass' })).result.hotspots.count).toBe(30);
  }
});

test('a file of heat adds to the feed, and nothing is counted twice', async () => {
  const box = sampleSandbox();
  const old = box.write('old.csv', 'latitude,longitude,acq_date,acq_time\n38,-120,2020-08-01,1200\n');
  expect((await report(box, old, '--near', 'Stevens Pass')).hotspots.count).toBe(30);
  for (const kind of ['hotspots', 'hotspots', 'wildfire']) await queue(box, kind, 'Stevens Pass');
  expect((await report(box)).hotspots.count).toBe(30);
});

test('a search that failed elsewhere is a warning, and a trail that was not searched is named', async () => {
  const box = sampleSandbox();
  await queue(box, 'wildfire', 'Bend OR');
  await queue(box, 'wildfire', 'North Bend WA', '--radius', '5');
  const found = await report(box);
  expect([found.status, codesOf(found)]).toEqual(['ok', expect.arrayContaining(['not-checked'])]);
  await queue(box, 'trail', 'PCT miles 2430-2445');
  expect((await report(box)).text).toContain('NO COVERAGE: I have no fire data for PCT mi 2430-2445');
});

test("a feed's empty download lists no fires, if it is given as perimeters", async () => {
  const box = sandbox();
  box.write('none.geojson', collection());
  const found = await box.json('report', '--near', '47.5,121.3', '--perimeters', 'none.geojson', '--fires');
  expect(found).toMatchObject({ status: 'ok', fires: [], warnings: [{ code: 'position-assumed' }] });
  expect(found.text).toMatch(/^No fire listed .*\(none\.geojson\)/);
  expect((await box.json('report', 'none.geojson')).error.code).toBe('no-geometry');
});

test('the copy of a wider search stands in for one within it, and for no other', async () => {
  const box = await liveSandbox({ perimeters: collection(ALDER) });
  await queue(box, 'wildfire', '47.5,-121.3', '--radius', '80');
  box.wfigs.handler = () => new Reply(400, '');
  box.setClock(NOW + 1.5 * HOUR);
  const within = await report(box, '--near', '47.45,-121.4', '--radius', '10');
  expect(within).toMatchObject({ status: 'stale', fires: [{ name: 'Alder' }] });
  expect(within.text).toContain('OLD DATA from 90 min ago');
  expect((await report(box, '--near', '46.2,-121.4')).sources[0].status).toBe('unavailable');
});

test('the map frames the heat that the text leads with', async () => {
  const heat = 'latitude,longitude,acq_date,acq_time\n47.18,-121.3,2026-08-14,2000\n';
  const box = withAlder({ 'hotspots.csv': heat });
  const { center } = await box.json('render', '--near', '47.25,-121.3', '--fires', '--hotspots');
  expect(center.lat).toBeCloseTo(47.35, 1);
});

test('a redraw still says that a layer had expired', async () => {
  const box = sampleSandbox();
  box.setClock(NOW);
  await queue(box, 'wildfire', 'Stevens Pass');
  box.setClock(NOW + HOUR);
  await queue(box, 'trail', 'PCT');
  await runHere(box, ['render']);
  expect(codesOf((await runHere(box, ['render', '--from', 'last'])).json)).toEqual(['layer-expired']);
  await queue(box, 'wildfire', 'Stevens Pass');
  expect(codesOf((await runHere(box, ['render', '--from', 'last'])).json)).toEqual([]);
});
