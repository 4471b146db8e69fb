import { boxAt, type LonLat } from '../geo/box.ts';
import { describePoint } from '../geo/point.ts';
import type { Subject } from '../store/layer.ts';
import type { Memory } from '../store/session.ts';
import { HOUR } from '../time.ts';

export type Spot = Subject & { point: LonLat };

/** After this long a hiker has moved on, and is no longer put on a map of something else. */
const POSITION_HOLDS = 6 * HOUR;

export function recentHiker({ position }: Memory, now: number): Spot | undefined {
  if (!position || now - position.at > POSITION_HOLDS) return undefined;
  return hikerAt(position.point, position.name);
}

export function hikerAt(point: LonLat, name = describePoint(point)): Spot {
  return { name, point, box: boxAt(point), isHiker: true };
}

/** The remembered position, in words that a tool takes as a location. */
export function hikerLocation({ position }: Memory): string | undefined {
  return position && (position.name ?? pointLocation(position.point));
}

export function pointLocation([lon, lat]: LonLat): string {
  return `${lat.toFixed(5)},${lon.toFixed(5)}`;
}

/** Of a position named "PCT mi 2410". NaN for any other. */
export function mileOf(name = ''): number {
  return Number(/ mi ([\d.]+)$/.exec(name)?.[1]);
}
