import { expect, test } from 'vitest';
import { at, closure, findingsOf, fire, heat, zone } from '../../support/assess.ts';
import { feature, HOUR, NOW } from '../../support/geo.ts';

const CONTAINED = { contained: 100 };
const ACROSS = { half: 0.3 };

test.each([
  ['inside a contained fire', fire('A', -0.3, 0, { ...ACROSS, ...CONTAINED }), 'danger'],
  ['an active speck 1.9 mi off', fire('A', 1.9, -0.1, { acres: 0.1 }), 'danger'],
  ['a contained fire 0.5 mi off', fire('A', 0.5, 0, CONTAINED), 'background'],
  ['a prescribed burn 0.5 mi off', fire('A', 0.5, 0, { attr_IncidentTypeCategory: 'RX' }), 'background'],
  ['a contained fire across the way', fire('A', -0.3, 80, { ...ACROSS, ...CONTAINED }), 'blocking'],
  ['an active fire 0.9 mi from the way', fire('A', 0.9, 80, { acres: 1 }), 'blocking'],
  ['a small fire across the trail behind', fire('A', -0.02, -8, { acres: 1 }), 'background'],
  ['9 acres, 2.9 mi from the way', fire('A', 2.9, 30, { acres: 9 }), 'near'],
  ['9 acres, 3.1 mi from it', fire('A', 3.1, 30, { acres: 9 }), 'background'],
  ['999 acres, 9.9 mi from it', fire('A', 9.9, 30, { acres: 999 }), 'near'],
  ['999 acres, 10.1 mi from it', fire('A', 10.1, 30, { acres: 999 }), 'background'],
  ['1,000 acres, 24 mi behind', fire('A', 0.1, -24, { acres: 1000 }), 'near'],
  ['a reported speck with a great outline', fire('A', 14, 0, { acres: 0.1, half: 1 }), 'near'],
  [
    'a point of unknown size 20 mi off',
    ['wildfire', feature('Point', at(20, 0), { IncidentName: 'A', IncidentSize: 0 })],
    'near',
  ],
  ['unknown containment', fire('A', 1.5, 0, { contained: null }), 'danger'],
  ['fresh heat 1.9 mi off', heat(1.9, 0), 'danger'],
  ['older heat 1.9 mi off', heat(1.9, 0, 30), 'near'],
  ['heat dated in the future', heat(1.9, 0, -30), 'danger'],
  ['older heat beside the way', heat(0.9, 60, 30), 'blocking'],
  ['heat 5.1 mi off', heat(5.1, 0), 'background'],
  ['inside a warning', zone('warning', 0, 0), 'danger'],
  ['a warning across the way', zone('warning', 0, 50), 'blocking'],
  ['an order 4 mi off', zone('order', 4.5, 0), 'near'],
  ['a warning 4 mi off', zone('warning', 4.5, 0), 'background'],
  ['inside a closure', closure(0, 0), 'blocking'],
  ['a closure behind', closure(0, -5), 'background'],
])('%s', (_, thing, level) => {
  expect(findingsOf([thing])).toMatchObject([{ level }]);
});

test('fresh heat on a contained fire makes it active, and old heat does not', () => {
  const levelWith = (hours) =>
    findingsOf([fire('A', 8, 0, CONTAINED), heat(8.1, 0, hours)]).find(({ name }) => name === 'A').level;
  expect([levelWith(3), levelWith(30)]).toEqual(['near', 'background']);
});

test('the gravest is first, and then what is met sooner; the nearest large fire must be told', () => {
  const found = findingsOf([
    fire('Contained', 3, 0, CONTAINED),
    fire('Large', 14, 0),
    fire('Larger', 20, 0, { acres: 9000 }),
    fire('Speck', 2.5, 0, { acres: 0.1 }),
    fire('Later', -0.3, 60, { ...ACROSS, acres: 300 }),
    fire('Sooner', -0.3, 30, { ...ACROSS, acres: 300 }),
  ]);
  expect(found.map(({ name }) => name)).toEqual(['Sooner', 'Later', 'Speck', 'Large', 'Larger', 'Contained']);
  expect(found.filter(({ isMustTell }) => isMustTell).map(({ name }) => name)).toEqual(['Sooner', 'Large']);
});

test('with no heading, both ways are the way ahead; after a possible turn, each for 100 mi', () => {
  const levelsAt = (north) => [null, 'either'].map((bound) => findingsOf([closure(0, north)], { bound })[0]?.level);
  expect(levelsAt(-40)).toEqual(['blocking', 'blocking']);
  expect(levelsAt(-90)).toEqual([undefined, 'blocking']);
});

test('each day adds 25 miles to the way, and an old position is told in trail miles', () => {
  const things = [fire('Far', -0.3, 240, ACROSS), fire('Beside', 3, 120)];
  expect(findingsOf(things, { age: 4 * 24 * HOUR }).map(({ name }) => name)).toEqual(['Beside']);
  const found = findingsOf(things, { age: 6 * 24 * HOUR });
  expect(found.map(({ forms }) => forms.at(-1))).toEqual([
    expect.stringMatching(/^Far Fire crosses the trail at mi 439\.\d-440\.\d\. 2,000 acres, mapped 9h ago\.$/),
    expect.stringMatching(/^Beside Fire is 2\.9 mi E of mile 3(19|20)[.\d]*\. 2,000 acres, mapped 9h ago\.$/),
  ]);
});

test('170 detections are one finding, dated by the newest', () => {
  const detections = Array.from({ length: 170 }, (_, n) => heat((n % 10) * 0.1, 0.5 + n * 0.01, n < 50 ? 13 : 1));
  const found = findingsOf(detections);
  expect(found).toHaveLength(1);
  expect(found[0].forms[0]).toMatch(/^Satellite heat 0\.\d+ mi N of you.*seen 60 min ago.*170 detections/);
});

test('heat on a fire that crosses the way adds nothing to it, unless it is near the hiker or by other miles', () => {
  const isTold = (north, detection) =>
    findingsOf([fire('A', -0.3, north, ACROSS), detection]).find(({ name }) => !name).isMustTell;
  expect([isTold(30, heat(0.1, 30)), isTold(4, heat(0.1, 4)), isTold(30, heat(0.1, 27))]).toEqual([false, true, true]);
});

test('adjoining zones of one order are one finding, whose key outlasts a new zone', () => {
  const dated = (north, day) => zone('order', 0, north, { datedAt: `2026-08-${day}T00:00:00Z` });
  const [before] = findingsOf([dated(10, 12), dated(11, 13)]);
  const after = findingsOf([dated(10, 12), dated(11, 13), dated(9, 14), dated(20, 14)]);
  expect(after.map(({ at }) => at.crossings.flat().map(Math.floor))).toEqual([
    [208, 211],
    [219, 220],
  ]);
  expect(after[0].key).toBe(before.key);
  expect(after[1].key).not.toBe(before.key);
});

test('an outline dated after the clock is of unknown age', () => {
  expect(findingsOf([fire('A', 4, 0, { poly_PolygonDateTime: NOW + HOUR })])[0].forms[0]).toContain('age unknown');
});

test('even the shortest sentence says that a far fire lies beside the trail ahead', () => {
  const shortest = (north) => findingsOf([fire('A', 1.9, north)])[0].forms.at(-1);
  expect(shortest(50)).toMatch(/1\.8 mi from mile 2(49|50)[.\d]*, (49|50) mi ahead/);
  expect(shortest(-20)).not.toMatch(/trail mi|mile \d|ahead/);
});
