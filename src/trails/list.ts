// Every trail that hikers call by its initials, listed once.
import { boxAt, expand, type LonLat, overlaps, union } from '../geo/box.ts';
import type { KnownTrail, Landmark } from './known-trail.ts';
import { PCT } from './pct.ts';

export const TRAILS: KnownTrail[] = [
  PCT,
  { key: 'cdt', name: 'Continental Divide Trail' },
  { key: 'at', name: 'Appalachian Trail' },
  { key: 'jmt', name: 'John Muir Trail' },
  { key: 'azt', name: 'Arizona Trail' },
  { key: 'ct', name: 'Colorado Trail' },
  { key: 'pnt', name: 'Pacific Northwest Trail' },
  { key: 'trt', name: 'Tahoe Rim Trail' },
];

/** The one that is meant by a section, or a hiker's own mile, when no trail is named. */
export const DEFAULT_TRAIL = PCT;

export const LANDMARKS: Landmark[] = TRAILS.flatMap(({ landmarks = [] }) => landmarks);

/** No trail strays this far outside the box of two neighbouring landmarks. */
const WANDER_MILES = 35;

export function knownTrail(key: string | undefined): KnownTrail | undefined {
  return TRAILS.find((trail) => trail.key === key);
}

/** Those that may pass by a point, found without loading their lines. */
export function trailsPassing(point: LonLat): KnownTrail[] {
  const passes = (start: Landmark, end: Landmark): boolean =>
    overlaps(expand(union(boxAt(start.point), boxAt(end.point)), WANDER_MILES), boxAt(point));
  return TRAILS.filter(({ landmarks = [] }) => landmarks.slice(1).some((end, at) => passes(landmarks[at], end)));
}
