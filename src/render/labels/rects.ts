import type { Pixel } from '../../geo/view.ts';
import type { Rect } from '../scene.ts';

export function collide(a: Rect, b: Rect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function grown({ left, top, right, bottom }: Rect, by: number): Rect {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

export function rectAround(x: number, y: number, width: number, height: number): Rect {
  return { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
}

export function middleOf({ left, top, right, bottom }: Rect): Pixel {
  return [(left + right) / 2, (top + bottom) / 2];
}

export function holds({ left, top, right, bottom }: Rect, [x, y]: Pixel): boolean {
  return x >= left && x <= right && y >= top && y <= bottom;
}

export function nearestIn({ left, top, right, bottom }: Rect, [x, y]: Pixel): Pixel {
  return [Math.max(left, Math.min(right, x)), Math.max(top, Math.min(bottom, y))];
}

/** Whether a segment touches a rectangle: their boxes meet, and it has corners on both sides of the segment. */
export function crosses({ left, top, right, bottom }: Rect, from: Pixel, to: Pixel): boolean {
  const x1 = from[0];
  const y1 = from[1];
  const x2 = to[0];
  const y2 = to[1];
  if (Math.max(x1, x2) < left || Math.min(x1, x2) > right || Math.max(y1, y2) < top || Math.min(y1, y2) > bottom)
    return false;
  const sides = [left, right].flatMap((x) => [top, bottom].map((y) => (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)));
  return Math.min(...sides) <= 0 && Math.max(...sides) >= 0;
}

/** Both ends of a segment, and points between them at most `spacing` apart. */
export function stepsAlong([x1, y1]: Pixel, [x2, y2]: Pixel, spacing: number): Pixel[] {
  const steps = Math.ceil(Math.hypot(x2 - x1, y2 - y1) / spacing) || 1;
  return Array.from({ length: steps + 1 }, (_, step) => [
    x1 + ((x2 - x1) * step) / steps,
    y1 + ((y2 - y1) * step) / steps,
  ]);
}
