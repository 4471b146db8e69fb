import { expect, test } from 'vitest';
import { FeaturesBuilder } from '../../src/geo/builder.ts';
import { onRecentGeometry } from '../../src/geo/recent-geometry.ts';

const line = (parts, name = '', shape = 'LineString') => new FeaturesBuilder().add(shape, parts, { name }).build();

test('equal shapes share a geometry and keep their own properties', () => {
  const first = onRecentGeometry(line([[1, 2, 3, 4]], 'first'));
  const second = onRecentGeometry(line([[1, 2, 3, 4]], 'second'));
  expect(second.geometry).toBe(first.geometry);
  expect(second.properties).toEqual([{ name: 'second' }]);
});

test('a shape that differs by a hair, in its parts or in its kind is never taken for another', () => {
  const vertices = [1, 2, 3, 4, 5, 6, 1, 2];
  onRecentGeometry(line([vertices]));
  for (const other of [
    line([vertices.with(2, 3 + 1e-12)]),
    line([vertices.slice(0, 4), vertices.slice(4)]),
    line([vertices], '', 'Polygon'),
  ])
    expect(onRecentGeometry(other)).toBe(other);
});

test('old geometries are let go', () => {
  const first = onRecentGeometry(line([[7, 7, 8, 8]]));
  for (let at = 0; at < 20; at++) onRecentGeometry(line([[at, 0, 9, 9]]));
  expect(onRecentGeometry(line([[7, 7, 8, 8]])).geometry).not.toBe(first.geometry);
});
