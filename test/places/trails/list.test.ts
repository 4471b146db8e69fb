import { expect, test } from 'vitest';
import { Route } from '../../../src/geo/route.ts';
import { parseTrailRequest } from '../../../src/places/trails/names/request.ts';
import { stretchesOf } from '../../../src/places/trails/stretches.ts';
import { Trail } from '../../../src/places/trails/trail.ts';
import { hikerOn } from '../../../src/wildfire/assess/hiker.ts';

test("a trail's sections come from its record", () => {
  const [start, end] = [0, 40].map((mile) => ({
    name: `Gap ${mile}`,
    mile,
    point: [-110, 40 + mile / 69],
    region: 'UT',
  }));
  const sections = [{ name: 'XT Utah Section A', state: 'UT', letter: 'A', start, end }];
  const trail = { key: 'xt', name: 'Example Trail', states: { UT: 'Utah' }, sections };
  expect(stretchesOf(trail, { state: 'UT' })).toMatchObject([{ name: 'XT Utah', start, end }]);
  expect(() => stretchesOf(trail, { letter: 'B' })).toThrow('The XT has no Section B.');
});

test.each([
  ['north', 1],
  ['south', -1],
])('where official miles rise to the %s, a northbound hiker walks %i along them', (milesRise, direction) => {
  const trail = new Trail('Example Trail', new Route([Float64Array.of(-110, 40, -109, 40)]), [[0, 0]]);
  expect(hikerOn({ trail, milesRise }, { point: [-109.5, 40], bound: 'north' }).direction).toBe(direction);
});

test.each([
  ['WA J', 'pct WA J'],
  ['PCT OR B', 'pct OR B'],
  ['PCT N California', 'pct CA '],
  ['S. California PCT', 'pct CA '],
  ['PCT CA section C or D', 'pct CA C'],
  ['N California', 'N California  '],
  ['PCT Oregon or Washington', 'PCT Oregon or Washington  '],
])('%s is read as %s', (words, expected) => {
  const { trail, state, letter } = parseTrailRequest(words);
  expect([trail, state, letter].join(' ')).toBe(expected);
});
