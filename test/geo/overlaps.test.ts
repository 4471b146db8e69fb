import { expect, test } from 'vitest';
import { acresWithin } from '../../src/geo/area.ts';
import { ringsContain } from '../../src/geo/rings.ts';
import { read } from '../support/files.ts';
import { collection, feature, pairs, perimeter } from '../support/geo.ts';
import { liveSandbox } from '../support/live.ts';

/** In hundredths of a degree, so that areas can be counted in cells. */
const at = (x, y) => [-121.4 + x / 100, 47.4 + y / 100];
const ring = (...flat) => pairs(...flat, flat[0], flat[1]).map(([x, y]) => at(x, y));
const box = (west, south, east, north) => ring(west, south, east, south, east, north, west, north);
const CELL = acresWithin([Float64Array.from(box(0, 2, 1, 3).flat())]);
const [SHELL, HOLE] = [box(0, 0, 4, 4), box(1, 1, 2, 2)];

const readParts = (rings) =>
  read(
    feature(
      'MultiPolygon',
      rings.map((each) => [each]),
    ),
  );

test.each([
  ['corners overlap', [SHELL, box(3, 3, 5, 5)], 19, [3.5, 3.5]],
  ['parts make a cross', [box(0, 2, 5, 3), box(2, 0, 3, 5)], 9, [2.5, 2.5]],
  ['parts share two edges', [SHELL, box(3, 0, 5, 4)], 20, [3.5, 2]],
  ['an earlier outline is kept too', [SHELL, box(0, 0, 2, 4)], 16, [1, 2]],
  ['a ring is repeated', [SHELL, SHELL], 16, [2, 2]],
  ['a ring is repeated backwards', [SHELL, SHELL.toReversed()], 16, [2, 2]],
  ['a ring is repeated a few metres off', [SHELL, box(0.005, 0.005, 4.005, 4.005)], 16, [2, 2]],
  ['a part is repeated with its hole', [SHELL, HOLE, SHELL, HOLE], 15, [3, 3]],
  ['an island fills a hole', [SHELL, HOLE, HOLE], 16, [1.5, 1.5]],
  ['a hole lies beside the overlap', [SHELL, HOLE, box(3, 3, 5, 5)], 18, [3.5, 3.5]],
  ['a part covers half of a hole', [SHELL, box(1, 1, 3, 3), box(2, 0.5, 5, 3.5)], 17, [2.5, 2]],
])('where %s, the overlap is fire', async (_, rings, cells, burned) => {
  const { features, warnings } = await readParts(rings);
  expect([features.count, warnings[0].code]).toEqual([1, 'parts-overlap']);
  expect(acresWithin(features.parts(0)) / CELL).toBeCloseTo(cells, 0.9);
  expect(ringsContain(features.parts(0), at(...burned))).toBe(true);
});

test.each([
  ['a hole stored as a part', [SHELL, HOLE], 15],
  ['a hole that sticks out by 11 m', [SHELL, ring(2, 4.01, 1, 3, 2, 2, 3, 3)], 14],
  ['an island in a hole', [SHELL, box(1, 1, 3, 3), box(1.5, 1.5, 2.5, 2.5)], 13],
  ['parts side by side', [SHELL, box(4, 0, 5, 4)], 20],
])('%s is left as it is', async (_, rings, cells) => {
  const { features, warnings } = await readParts(rings);
  expect([features.parts(0).length, warnings]).toEqual([rings.length, []]);
  expect(acresWithin(features.parts(0)) / CELL).toBeCloseTo(cells, 1);
});

test('a heap of rings too deep to unite loses no ground', async () => {
  const rings = Array.from({ length: 200 }, (_, step) => box(step / 100, step / 100, 4 + step / 100, 4 + step / 100));
  const { features } = await readParts(rings);
  expect(features.indices().filter((index) => ringsContain(features.parts(index), at(3, 3)))).toHaveLength(200);
});

test('someone in the overlap of a live perimeter is inside it', async () => {
  const live = await liveSandbox({ perimeters: collection(perimeter('Twin', [SHELL, box(2, 2, 6, 6)])) });
  expect((await live.json('report', '--near', '47.43,-121.37')).fires).toMatchObject([{ name: 'Twin', inside: true }]);
});
