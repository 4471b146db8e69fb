import { expect, test } from 'vitest';
import { read } from '../support/files.ts';
import { pairs } from '../support/geo.ts';

const wkt = (shape) => `name,WKT\nA,"${shape}"`;
const esri = (geometry) => ({ features: [{ attributes: {}, geometry }] });
const path = (curve) => esri({ curvePaths: [[[9, 10], curve]] });

/** Each is a stretch of the circle of radius 1 round 10, 10. */
test.each([
  ['an arc', wkt('CIRCULARSTRING (9 10, 10 11, 11 10)'), [10, 11]],
  ['an arc the other way', wkt('MULTICURVE Z (CIRCULARSTRING Z (9 10 5, 10 9 5, 11 10 5))'), [9, 10]],
  ['a whole circle', wkt('CURVEPOLYGON (CIRCULARSTRING (9 10, 11 10, 9 10))'), [9, 11]],
  [
    'half a disc',
    wkt('MULTISURFACE (CURVEPOLYGON (COMPOUNDCURVE (CIRCULARSTRING (9 10, 10 11, 11 10), (11 10, 9 10))))'),
    [10, 11],
  ],
  [
    "Esri's arc through a point",
    path({
      c: [
        [11, 10],
        [10, 9],
      ],
    }),
    [9, 10],
  ],
  ["Esri's clockwise arc", path({ a: [[11, 10], [10, 10], 0, 1] }), [10, 11]],
  ["Esri's whole circle", esri({ curveRings: [[[9, 10], { a: [[9, 10], [10, 10], 0, 1] }]] }), [9, 11]],
])('%s is round', async (_, contents, [south, north]) => {
  const { features, warnings } = await read(contents);
  const points = pairs(...features.geometry.coords);
  const latitudes = points.map(([, lat]) => lat);
  expect(points.length).toBeGreaterThan(90);
  for (const [lon, lat] of points) expect(Math.hypot(lon - 10, lat - 10)).toBeCloseTo(1, 9);
  expect([Math.min(...latitudes), Math.max(...latitudes)]).toEqual([
    expect.closeTo(south, 3),
    expect.closeTo(north, 3),
  ]);
  expect(warnings).toEqual([]);
});

test('an arc through three points in a row is straight', async () => {
  const { features } = await read(wkt('CIRCULARSTRING (1 1, 2 2, 3 3)'));
  expect([...features.geometry.coords]).toEqual([1, 1, 2, 2, 3, 3]);
});

test('a Bézier curve rises three quarters of the way to its handles', async () => {
  const { features } = await read(
    path({
      b: [
        [11, 10],
        [9, 11],
        [11, 11],
      ],
    }),
  );
  expect(pairs(...features.geometry.coords)).toContainEqual([10, 10.75]);
});

test('an elliptical arc is named, and its line is lost', async () => {
  expect(await read(path({ a: [[11, 10], [10, 10], 0, 1, 0, 1, 0.5] }))).toMatchObject({
    hasLostLine: true,
    warnings: [{ message: expect.stringContaining('elliptical arcs') }],
  });
});
