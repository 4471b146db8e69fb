import { DEFAULT_RADIUS_MILES } from '../../base/limits.ts';
import type { SourceReport } from '../../base/status.ts';
import type { Layer, PlaceRef } from '../../engine/store/layer.ts';
import { type Box, type LonLat, overlaps } from '../../geo/box.ts';
import type { IndexedPlaces } from '../../geo/nearest-place.ts';
import { type Bound, isSameSpot, type LastKnown, type Spot } from '../../places/hiker.ts';
import type { Trail } from '../../places/trails/trail.ts';
import { type Hiker, hikerOn, ON_TRAIL_MILES } from './hiker.ts';
import { type MeasuredTrail, measuredTrail } from './measured-trail.ts';

/** Who or what is asked about: a point, a trail, both, or failing those an area. */
export interface Subject extends MeasuredTrail {
  spot?: Spot;
  /** Set when the point is on the trail. */
  hiker?: Hiker;
  /** Set when the point is the hiker's last position, though it may be too old or doubtful to call "you". */
  isLastPosition?: boolean;
  /** Set when that position is old. Null when its age is unknown. */
  positionAge?: number | null;
  /** With neither point nor trail: the waypoints and shapes that were given. */
  places?: IndexedPlaces;
  area?: PlaceRef;
  radiusMiles: number;
  /** The name by which to look the trail up again. Unset if it came from a file or from the queue. */
  trailKey?: string;
  /** Set when a trail that the hiker may be on could not be loaded, so that their way ahead is not checked. */
  lostTrail?: SourceReport;
}

/** What is known of a subject besides its layers. */
export interface Circumstances {
  /** The place that was named. By default, the one that the layers are about. */
  asked?: PlaceRef;
  lastKnown?: LastKnown;
  /** By default, the way that the hiker is known to walk, if the point is theirs. */
  bound?: Bound;
  /** Places on the trail whose way is asked about. */
  walksTo?: LonLat[];
  /** The land that is searched. By default, that of the layers. */
  searched?: Box[];
}

export function subjectOf(layers: Layer[], circumstances: Circumstances = {}): Subject {
  const { asked, lastKnown, bound, walksTo, searched = searchedIn(layers) } = circumstances;
  const refs = asked ? [asked] : layers.toReversed().flatMap(({ subject }) => subject ?? []);
  const spots = refs.filter((ref): ref is Spot => ref.point !== undefined);
  const named = spots.find(({ isHiker }) => isHiker) ?? spots[0];
  const recent = lastKnown?.age === undefined ? lastKnown?.spot : undefined;
  const measured = measuredTrail(
    layers.filter(({ type }) => type === 'trail'),
    (named ?? recent)?.point,
  );
  // A remembered position counts only where the search reaches it, and never beats a place that was named.
  const isHikerHere =
    recent &&
    searched.some((box) => overlaps(box, recent.box)) &&
    (!measured.trail || measured.trail.route.locateWithin(recent.point, ON_TRAIL_MILES));
  const spot = named ?? (isHikerHere ? recent : undefined);
  const theirs = isSameSpot(spot?.point, lastKnown?.spot.point) ? lastKnown : undefined;
  const positionAge = theirs?.age;
  return {
    ...measured,
    spot: spot && positionAge !== undefined ? { ...spot, isHiker: false } : spot,
    hiker: spot && hikerOn(measured, { point: spot.point, bound: bound ?? theirs?.bound, age: positionAge, walksTo }),
    isLastPosition: !!theirs,
    positionAge,
    area: refs[0],
    radiusMiles: radiusOf(layers),
  };
}

export function searchedIn(layers: Layer[]): Box[] {
  return layers.map(({ searched }) => searched).filter((box) => box !== undefined);
}

function radiusOf(layers: Layer[]): number {
  const searches = layers.filter(({ radiusMiles }) => radiusMiles);
  return (
    (searches.findLast(({ type }) => type === 'wildfires') ?? searches.at(-1))?.radiusMiles ?? DEFAULT_RADIUS_MILES
  );
}

export function trailsOf({ trail, otherTrails = [] }: Subject): Trail[] {
  return trail ? [trail, ...otherTrails] : [];
}
