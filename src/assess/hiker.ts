// Where a hiker is along a trail, which way they walk, and how many miles ahead something lies.
import type { LonLat } from '../geo/box.ts';
import { milesBetween } from '../geo/measure.ts';
import type { Trail } from '../trails/trail.ts';
import { type Heading, ON_TRAIL_MILES, type Viewpoint } from './subject.ts';

/** Someone on a trail. */
export interface Hiker {
  /** Measured along the route. */
  mile: number;
  heading?: Heading;
  /** Whether they walk towards higher miles or lower. Unset without a heading, and on a loop. */
  direction?: 1 | -1;
  /** The measured miles that matter to them: a short trail whole, or what they could walk in a few days. */
  stretch: [from: number, to: number];
}

const LOOKAHEAD_MILES = 100;
const LOOKBACK_MILES = 10;
const MILES_EITHER_WAY = 50;
export const SHORT_TRAIL_MILES = 150;
/** The most that is checked of the way to a place. */
export const FURTHEST_WALK_MILES = 250;
const LOOP_GAP_MILES = 0.5;

export function hikerOn(
  { spot, trail, milesRise, walk }: Pick<Viewpoint, 'spot' | 'trail' | 'milesRise' | 'walk'>,
  heading?: Heading,
): Hiker | undefined {
  const located = spot && trail?.route.locateWithin(spot.point, ON_TRAIL_MILES);
  if (!trail || !located) return undefined;
  const north = northward(trail, milesRise);
  const direction = heading && north && ((heading === 'north' ? north : -north) as 1 | -1);
  const { mile } = located;
  const ends = [
    ...stretchAround(mile, direction, trail.route.miles),
    ...(walk?.to.map((point) => trail.route.locate(point).mile) ?? []),
  ];
  const [from, to] = [Math.min(...ends), Math.max(...ends)];
  return {
    mile,
    heading,
    direction,
    stretch: [Math.max(from, mile - FURTHEST_WALK_MILES), Math.min(to, mile + FURTHEST_WALK_MILES)],
  };
}

/** "Northbound" is towards the trail's northern end, whichever way the path points just here. */
function northward({ route, mileage }: Trail, milesRise?: Heading): 1 | -1 | undefined {
  // A section may run any way, but official miles count towards one end of the whole trail.
  if (mileage === 'official') return milesRise === 'south' ? -1 : 1;
  const [start, end]: LonLat[] = [route.pointAt(0), route.pointAt(route.miles)];
  if (milesBetween(start, end) < LOOP_GAP_MILES) return undefined;
  return end[1] >= start[1] ? 1 : -1;
}

function stretchAround(mile: number, direction: Hiker['direction'], length: number): Hiker['stretch'] {
  if (length <= SHORT_TRAIL_MILES) return [0, length];
  const reach = direction ? [LOOKBACK_MILES, LOOKAHEAD_MILES] : [MILES_EITHER_WAY, MILES_EITHER_WAY];
  const [below, above] = direction === -1 ? reach.reverse() : reach;
  return [Math.max(0, mile - below), Math.min(length, mile + above)];
}

/** Trail miles to the first of some stretches that lies ahead: 0 within one, and negative when all are behind. */
export function milesAhead(trail: Trail, { mile, direction }: Hiker, stretches: [number, number][]): number | null {
  if (!direction) return null;
  const here = trail.toTrailMile(mile);
  const distances = stretches.map((stretch) => {
    const [near, far] = stretch.map((end) => (trail.toTrailMile(end) - here) * direction).sort((a, b) => a - b);
    return far < 0 ? far : Math.max(0, near);
  });
  const ahead = distances.filter((miles) => miles >= 0);
  return ahead.length > 0 ? Math.min(...ahead) : Math.max(...distances);
}
