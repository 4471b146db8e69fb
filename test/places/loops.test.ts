import { expect, test } from 'vitest';
import { collection, line, perimeter, replay, square } from '../support/geo.ts';
import { sandbox } from '../support/sandbox.ts';

test.each([
  ['passes mile 0', '47.1,-121.5 to 47,-121.3', ['Corner']],
  ['does not', '47.1,-121.5 to 47.4,-121.3', []],
])('a stretch of a loop holds the shorter way when that %s', async (_, ends, crossing) => {
  const box = replay(sandbox(), {
    'trails/Ring Trail.geojson': collection(line(-121.5, 47, -121.5, 47.4, -121, 47.4, -121, 47, -121.5, 47)),
    'perimeters.geojson': collection(perimeter('Corner', [square(-121.4, 47, 0.01)])),
    'incidents.geojson': collection(),
  });
  const { fires } = await box.json('report', '--trail', `Ring Trail ${ends}`);
  expect(fires.filter(({ crossings }) => crossings.length > 0).map(({ name }) => name)).toEqual(crossing);
});
