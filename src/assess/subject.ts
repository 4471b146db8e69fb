import { type LonLat, overlaps } from '../geo/box.ts';
import { DEFAULT_RADIUS_MILES } from '../limits.ts';
import type { Spot } from '../places/hiker.ts';
import type { Layer, Subject } from '../store/layer.ts';
import type { Places } from './given-places.ts';
import { type MeasuredTrail, measuredTrail } from './measured-trail.ts';

export type Heading = 'north' | 'south';

/** What distances are measured from: a point, a trail, both, or failing those an area. */
export interface Viewpoint extends MeasuredTrail {
  spot?: Spot;
  /** With neither point nor trail: the waypoints and shapes that were given. */
  places?: Places;
  area?: Subject;
  radiusMiles: number;
  /** Whether a hiker is heading along the trail from the point, so that fires within the radius of either count. */
  isWalking?: boolean;
  /** Set when the way to some places on the trail is asked about. Its heading beats any other. */
  walk?: { to: LonLat[]; heading?: Heading };
}

/** Someone further from a trail than this is not walking it. */
export const ON_TRAIL_MILES = 5;

/** Read from the layers themselves, so that a map and a report of the same layers agree. */
export function viewpointOf(layers: Layer[], { asked, hiker }: { asked?: Subject; hiker?: Spot } = {}): Viewpoint {
  const subjects = asked ? [asked] : layers.toReversed().flatMap(({ subject }) => subject ?? []);
  const spots = subjects.filter((subject): subject is Spot => subject.point !== undefined);
  const named = spots.find(({ isHiker }) => isHiker) ?? spots[0];
  const { trail, ...besides } = measuredTrail(
    layers.filter(({ type }) => type === 'trail'),
    (named ?? hiker)?.point,
  );
  // A remembered position counts only where the layers reach it, and never beats a place that was named.
  const isHikerHere =
    hiker &&
    layers.some(({ searched }) => searched && overlaps(searched, hiker.box)) &&
    (!trail || trail.route.locateWithin(hiker.point, ON_TRAIL_MILES));
  return {
    spot: named ?? (isHikerHere ? hiker : undefined),
    trail,
    ...besides,
    area: subjects[0],
    radiusMiles: radiusOf(layers),
  };
}

function radiusOf(layers: Layer[]): number {
  const searches = layers.filter(({ radiusMiles }) => radiusMiles);
  return (
    (searches.findLast(({ type }) => type === 'wildfires') ?? searches.at(-1))?.radiusMiles ?? DEFAULT_RADIUS_MILES
  );
}
