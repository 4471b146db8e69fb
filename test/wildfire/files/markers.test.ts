import { expect, test } from 'vitest';
import { collection, feature, line, perimeter, square } from '../../support/geo.ts';
import { sandbox } from '../../support/sandbox.ts';

/** Due north for 6.9 miles, through a fire from 40% to 60% of the way. */
function withWalk(...coordinates) {
  const box = sandbox();
  box.write('walk.geojson', line(...(coordinates.length > 0 ? coordinates : [-121, 47, -121, 47.1])));
  box.write('fire.geojson', perimeter('Alder', [square(-121, 47.05, 0.01)]));
  const report = (...args) => box.json('report', 'walk.geojson', '--perimeters', 'fire.geojson', ...args);
  return { box, report };
}

const points = (field) =>
  collection(...[0, 1].map((at) => feature('Point', [-121, 47 + at / 10], field(1200 + at * 10))));
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const CROSSED = {
  trail: { mileage: 'official' },
  fires: [{ crossings: [[expect.closeTo(1204), expect.closeTo(1206)]] }],
};

test.each([
  ['a field', points((Mile) => ({ Mile }))],
  ['another spelling of it', points((mile) => ({ 'MILE MARKER': `${mile} mi`, name: '7' }))],
  ['a field with words', points((mile) => ({ Mileage: `MM ${mile}` }))],
  ['their names', points((mile) => ({ name: `Mile ${mile}` }))],
  ['a CSV with decimal commas', 'Miles;lat;lon\n1200,0;47,0;-121,0\n1210,0;47,1;-121,0\n'],
  ['a CSV with thousands', 'mile,lat,lon\n"1,200.0",47,-121\n"1,210",47.1,-121\n'],
])('markers give a file official miles, from %s', async (_, markers) => {
  const { box, report } = withWalk();
  box.write('markers', markers);
  expect(await report('--markers', 'markers')).toMatchObject(CROSSED);
});

test('a line drawn against its markers is turned, in the queue too', async () => {
  const { box, report } = withWalk(-121, 47.1, -121, 47.05, -121, 47);
  box.write(
    'markers',
    points((Mile) => ({ Mile })),
  );
  expect(await report('--markers', 'markers')).toMatchObject(CROSSED);
  await box.run('queue', 'file', 'walk.geojson', '--markers', 'markers');
  expect(await box.json('report', '--perimeters', 'fire.geojson')).toMatchObject(CROSSED);
});

test('markers that are not asked for, or that stop short, get a warning', async () => {
  const { box, report } = withWalk(-121, 47, -121, 47.2);
  box.write(
    'markers.json',
    points((Mile) => ({ Mile })),
  );
  expect(await report('markers.json')).toMatchObject({
    trail: { mileage: 'measured' },
    warnings: [{ code: 'markers-unused' }],
  });
  expect(codesOf(await report('--markers', 'markers.json'))).toEqual(['markers-partial']);
  expect(codesOf(await box.json('render', 'walk.geojson', '--markers', 'markers.json', '--bare'))).toEqual([
    'markers-partial',
  ]);
});

test.each([
  ['has no points with a mile', points(() => ({ name: 'Camp' }))],
  ['are not on this trail', 'mile,lat,lon\n1,40,-121\n2,40.1,-121\n'],
  ['could be thousands or decimals', 'mile;lat;lon\n1,200;47;-121\n1,210;47.1;-121\n'],
])('a file that %s is refused', async (problem, markers) => {
  const { box, report } = withWalk();
  box.write('markers', markers);
  expect((await report('--markers', 'markers')).error).toMatchObject({
    code: 'bad-markers',
    message: expect.stringContaining(problem),
  });
});

/** Markers at the start, the middle and the end of the walk, and then any others. */
const table = (miles, ...others) =>
  ['mile,lat,lon', ...miles.map((mile, at) => `${mile},${47 + at / 20},-121`), ...others].join('\n');

test.each([
  ['a typo', table([100, 103.5, 1069]), 'markers-uneven', 'miles 103.5 and 1069 are 3.5 mi apart'],
  ['kilometres', table([0], '11.2,47.1,-121'), 'markers-uneven', 'miles 0 and 11.2 are 6.9 mi apart'],
  ["waypoints' numbers", table([1, 2, 3]), 'markers-uneven', 'miles 1 and 2 are 3.5 mi apart'],
  ['a mile that is no number', table([100, '1O3.5', 106.9]), 'markers-skipped', '1 point with no mile'],
  ['one out of order', table([100, 103.5, 106.9], '130,47.02,-121'), 'markers-skipped', 'starting with mile 130'],
  ['one off the line', table([100, 103.5, 106.9], '102,47.03,-122'), 'markers-skipped', 'starting with mile 102'],
])('markers with %s get a warning', async (_, markers, code, words) => {
  const { box, report } = withWalk();
  box.write('markers', markers);
  expect((await report('--markers', 'markers')).warnings).toEqual([{ code, message: expect.stringContaining(words) }]);
});

test("markers past the line's ends get none", async () => {
  const { box, report } = withWalk();
  box.write('markers', table([100, 103.5, 106.9, 110.4], '96.5,46.95,-121'));
  expect((await report('--markers', 'markers')).warnings).toEqual([]);
});
