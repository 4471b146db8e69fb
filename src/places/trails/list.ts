// Every trail that hikers call by its initials, listed once.
import { boxAt, expand, type LonLat, overlaps, union } from '../../geo/box.ts';
import { AT } from './at.ts';
import { CDT } from './cdt.ts';
import { courseOf, type KnownTrail, type Landmark } from './known-trail.ts';
import { PCT } from './pct.ts';

export const TRAILS: KnownTrail[] = [
  PCT,
  CDT,
  AT,
  { key: 'jmt', name: 'John Muir Trail' },
  { key: 'azt', name: 'Arizona Trail' },
  { key: 'ct', name: 'Colorado Trail' },
  { key: 'pnt', name: 'Pacific Northwest Trail' },
  { key: 'trt', name: 'Tahoe Rim Trail' },
];

/** The trail that a section, or a hiker's own mile, is taken to be on when no trail is named. */
export const DEFAULT_TRAIL = PCT;

export const LANDMARKS: Landmark[] = TRAILS.flatMap(({ landmarks = [] }) => landmarks);

/** No trail strays this far outside the box of two neighbouring places of its course. */
const WANDER_MILES = 35;

export function knownTrail(key: string | undefined): KnownTrail | undefined {
  return TRAILS.find((trail) => trail.key === key);
}

/** "PCT" for "pct". Any other trail is remembered by its name. */
export function shortNameOf(key: string): string {
  return knownTrail(key) ? key.toUpperCase() : key;
}

/** The known trails that may pass by a point, found without loading their lines. */
export function trailsPassing(point: LonLat): KnownTrail[] {
  return TRAILS.filter((trail) => {
    const boxes = courseOf(trail).map((place) => boxAt(place.point));
    return boxes.slice(1).some((box, at) => overlaps(expand(union(boxes[at], box), WANDER_MILES), boxAt(point)));
  });
}
