import { centerOf } from '../../geo/box.ts';
import { boxOf } from '../../geo/features.ts';
import { ringsContain } from '../../geo/rings.ts';
import type { Pixel } from '../../geo/view.ts';
import type { Projected } from '../canvas/projected.ts';

/** Where a feature's symbol goes. */
export interface Anchor {
  at: Pixel;
  /** For a shape: its outermost pixels in view, so that a label can sit beside it instead of on it. */
  edges?: Record<'left' | 'right' | 'top' | 'bottom', Pixel>;
  /** Whether `at` lies outside the shape, as the middle of a crescent does. */
  isOutside?: boolean;
}

/** Each point of a set; the middle of a line; the middle of what is in view of a polygon. */
export function anchorsOf(projected: Projected, index: number): Anchor[] {
  const { features, projection } = projected;
  const { width, height } = projection.view;
  const shape = features.shape(index);
  const inView: Pixel[] = [];
  const keepInView = (x: number, y: number): unknown =>
    x >= 0 && x <= width && y >= 0 && y <= height && inView.push([x, y]);
  if (shape !== 'Polygon') {
    projected.eachVertex(index, keepInView);
    return (shape === 'Point' ? inView : inView.slice(inView.length >> 1).slice(0, 1)).map((at) => ({ at }));
  }

  const rings = features.parts(index);
  const extents = rings.map((ring) => boxOf(ring)).map(([west, south, east, north]) => (east - west) * (north - south));
  const largest = rings[extents.reduce((best, extent, at) => (extent > extents[best] ? at : best), 0)];
  for (let at = 0; at < largest.length; at += 2)
    keepInView(...projected.toPixel(index, [largest[at], largest[at + 1]]));
  if (inView.length === 0) return ringsContain(rings, projection.view.center) ? [{ at: [width / 2, height / 2] }] : [];

  const furthest = (axis: 0 | 1, sign: 1 | -1): Pixel =>
    inView.reduce((a, b) => (b[axis] * sign > a[axis] * sign ? b : a));
  const edges = { left: furthest(0, -1), right: furthest(0, 1), top: furthest(1, -1), bottom: furthest(1, 1) };
  const at = centerOf([edges.left[0], edges.top[1], edges.right[0], edges.bottom[1]]);
  return [{ at, edges, isOutside: !ringsContain(rings, projection.unproject(at)) }];
}
