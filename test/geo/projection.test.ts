import fc from 'fast-check';
import { expect, test } from 'vitest';
import { turnsToward } from '../../src/geo/box.ts';
import { fitView, MAX_ZOOM, Projection } from '../../src/geo/view.ts';
import { tilesInView } from '../../src/maps/base/tiles.ts';
import { seeded } from '../support/mutate.ts';

/** In steps of a millionth: fc.double spends most of its runs near zero. */
const between = (min, max) => fc.integer({ min: min * 1e6, max: max * 1e6 }).map((steps) => steps / 1e6);
const point = fc.tuple(between(-180, 180), between(-85, 85));
const side = fc.integer({ min: 16, max: 4096 });
const view = fc.record({ center: point, zoom: between(0, MAX_ZOOM), width: side, height: side });

test('a point lands where the textbook formula puts it, and comes back', () => {
  const inWorld = ([lon, lat]) => [lon / 360, -Math.asinh(Math.tan((lat * Math.PI) / 180)) / (2 * Math.PI)];
  const property = fc.property(view, point, (view, point) => {
    const projection = new Projection(view);
    const pixel = projection.project(point);
    for (const [axis, length] of [view.width, view.height].entries()) {
      const fromCenter = (inWorld(point)[axis] - inWorld(view.center)[axis]) * 512 * 2 ** view.zoom;
      expect(pixel[axis]).toBeCloseTo(length / 2 + fromCenter, 2);
      expect(projection.unproject(pixel)[axis]).toBeCloseTo(point[axis], 8);
    }
  });
  fc.assert(property, seeded(500));
});

test('a fitted box is inside the margins and fills them, across the date line too', () => {
  const margin = fc.nat(100);
  const margins = fc.record({ top: margin, right: margin, bottom: margin, left: margin });
  const size = fc.record({ width: fc.integer({ min: 400, max: 4096 }), height: fc.integer({ min: 400, max: 4096 }) });
  const corner = fc.tuple(between(-180, 180), between(-70, 50));
  const span = between(0.01, 20);
  const property = fc.property(corner, span, span, size, margins, ([west, south], across, up, size, margins) => {
    const fitted = fitView([west, south, west + across, south + up], size, margins, MAX_ZOOM);
    const projection = new Projection(fitted);
    const shifted = west + turnsToward(west, fitted.center[0]);
    const [left, bottom] = projection.project([shifted, south]);
    const [right, top] = projection.project([shifted + across, south + up]);
    const room = [
      left - margins.left,
      top - margins.top,
      size.width - margins.right - right,
      size.height - margins.bottom - bottom,
    ];
    expect(Math.min(...room)).toBeGreaterThan(-0.01);
    // Zooms are rounded down to a hundredth, which is 0.7% of the size.
    expect(Math.min(...room)).toBeLessThan(0.004 * Math.max(size.width, size.height));
  });
  fc.assert(property, seeded(500));
});

test("a view's tiles all exist, and one of them holds its centre", () => {
  const property = fc.property(view, (view) => {
    const z = Math.round(view.zoom);
    const tiles = tilesInView(view, z);
    expect(tiles.filter(({ x, y }) => Math.min(x, y) < 0 || Math.max(x, y) >= 2 ** z)).toEqual([]);
    const holds = (start, length, at) => start - 0.01 <= at && at <= start + length + 0.01;
    expect(
      tiles.some(
        (tile) => holds(tile.left, tile.width, view.width / 2) && holds(tile.top, tile.height, view.height / 2),
      ),
    ).toBe(true);
  });
  fc.assert(property, seeded(300));
});
