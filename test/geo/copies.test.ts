import { expect, test } from 'vitest';
import { mainLine } from '../../src/geo/main-line.ts';
import { feature, toFeatures } from '../support/geo.ts';

/** Winds north for some 9 miles. Another `count` gives other points on the same way. */
const winding = (count, east = 0) =>
  Array.from({ length: count + 1 }, (_, at) => [
    -121.4 + east + 0.004 * Math.sin((at / count) * 10 * Math.PI),
    47.4 + (0.1 * at) / count,
  ]);
const WALK = winding(400);
const BACK = WALK.toReversed();
const COARSE = WALK.filter((_, at) => at % 50 === 0);
const TOP = WALK.at(-1);
const LOOP = [TOP, [-121.38, 47.52], [-121.4, 47.54], [-121.42, 47.52], TOP];
const DAYS = [WALK.slice(0, 171), WALK.slice(170)];

const track = (points, name?) => feature('LineString', points, { name });
const measure = (...lines) => mainLine(toFeatures(...lines));
const milesOf = (points) => toFeatures(track(points)).lengthMiles();
const MILES = milesOf(WALK);

test.each([
  ['the same points', [track(WALK, 'Plan'), track(WALK, 'Hike')]],
  ['three copies', [track(WALK), track(WALK), track(WALK)]],
  ['a reversed copy', [track(WALK, 'Plan'), track(BACK, 'Hike')]],
  ['a far coarser route first', [track(COARSE), track(WALK)]],
  ['a coarser route, reversed', [track(WALK), track(COARSE.toReversed())]],
  ['a route of only its ends', [track([WALK[0], TOP], 'Ridge'), track(WALK, 'Ridge')]],
  ['a plan 30 m to one side', [track(winding(150, 0.0004), 'Plan'), track(WALK, 'Hike')]],
  ['one route over two days', [track(COARSE), track(DAYS[0], 'Day 1'), track(DAYS[1], 'Day 2')]],
  ['each day twice', [...DAYS, ...DAYS].map((day, at) => track(day, `Day ${1 + (at % 2)}`))],
  ['a copy of its first half', [track(WALK), track(DAYS[0])]],
  ['two parts of one feature', [feature('MultiLineString', [COARSE, WALK], { name: 'Ridge' })]],
])('a walk stored with %s counts once', (_, lines) => {
  const { route, copies, sideTracks } = measure(...lines);
  expect(route.miles).toBeCloseTo(MILES, 3);
  expect(route.pointAt(0)).toEqual(WALK[0]);
  expect([copies > 0, sideTracks]).toEqual([true, []]);
});

test.each([
  ['one track', [track([...WALK, ...BACK])]],
  ['two segments', [feature('MultiLineString', [WALK, BACK])]],
  ['numbered days', [track(WALK, 'Day 1'), track(BACK, 'Day 2')]],
  ['a leg named for the return', [track(WALK, 'Up'), track(BACK, 'Back down')]],
  ['two recordings', [track(WALK, 'Saturday'), track(winding(370, 0.0001).reverse(), 'Sunday')]],
  ['a track beside its one-way route', [track(winding(900)), track([...WALK, ...BACK])]],
])('an out-and-back as %s keeps its length', (_, lines) => {
  expect(measure(...lines).route.miles).toBeCloseTo(2 * MILES, 1);
});

test('a lollipop keeps both passes of its stick, as legs or beside its own route', () => {
  const whole = [...WALK, ...LOOP, ...BACK];
  const legs = measure(track(WALK), track(LOOP), track(BACK));
  expect([legs.route.miles, legs.isRetraced]).toEqual([expect.closeTo(milesOf(whole), 3), true]);
  const route = track([...COARSE, ...LOOP, ...COARSE.toReversed()]);
  expect(measure(route, track(whole)).route.miles).toBeCloseTo(milesOf(whole), 3);
});

test('a loop stored twice is one lap, unless the laps are numbered', () => {
  expect(measure(track(LOOP, 'Plan'), track(LOOP, 'Hike')).route.miles).toBeCloseTo(milesOf(LOOP), 3);
  expect(measure(track(LOOP, 'Lap 1'), track(LOOP, 'Lap 2')).route.miles).toBeCloseTo(2 * milesOf(LOOP), 3);
});

test('straight legs, a short link and a road that closes a loop are no copies', () => {
  const sides = LOOP.slice(1).map((corner, at) => track([LOOP[at], corner]));
  expect(measure(...sides).route.miles).toBeCloseTo(milesOf(LOOP), 3);
  const linked = [WALK.slice(0, 101), WALK.slice(100, 105), WALK.slice(104)];
  expect(measure(...linked.map((leg) => track(leg))).route.miles).toBeCloseTo(MILES, 3);
  expect(measure(track(WALK), track([TOP, WALK[0]])).route.miles).toBeCloseTo(MILES + 6.908, 2);
});

test('a copy with a detour is a side track, so that a fire there is still told', () => {
  const detour = winding(200).map(([lon, lat], at) => [at === 100 ? lon + 0.006 : lon, lat]);
  const { route, sideTracks } = measure(track(WALK), track(detour));
  expect([route.miles, sideTracks.length]).toEqual([expect.closeTo(MILES, 3), 1]);
});
