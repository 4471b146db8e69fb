import { boxAt, centerOf, expand, overlaps } from '../geo/box.ts';
import type { Features, Geometry } from '../geo/features.ts';
import { gapMiles, Outline } from '../geo/proximity.ts';
import type { Route } from '../geo/route.ts';
import type { PlaceReach } from './given-places.ts';
import { between, type Reach, type RouteReach, reachFromRoute } from './reach.ts';
import { ON_TRAIL_MILES, type Viewpoint } from './subject.ts';

/** One feature, as seen from a viewpoint. */
export interface Nearby {
  features: Features;
  index: number;
  /** To its edge: from the point if there is one, or else from the trail, or else from the area. */
  reach: Reach;
  inside: boolean;
  /** On unburned ground with the outline all around. */
  surrounded: boolean;
  crossesSideTrack: boolean;
  /** Set when a side track comes nearer than the main line. */
  sideTrackMiles?: number;
  /** The given waypoint or shape that `reach` and `inside` are of. */
  fromPlace?: string;
  waypoint?: PlaceReach['waypoint'];
  fromTrail?: RouteReach;
}

/** Beside a fork, a side track is hardly nearer than the main line. */
const NEARER_BY_MILES = 0.1;

/** Every feature within the radius of the point, or else of the trail, nearest first. With both, also those close to the trail. */
export function findNearby(sets: Features[], viewpoint: Viewpoint): Nearby[] {
  const { spot, trail, sideRoute, area, radiusMiles } = viewpoint;
  const isUnbounded = !spot && !trail && !area;
  const around = [
    spot && boxAt(spot.point),
    trail?.route.box,
    sideRoute?.box,
    (area?.fire || (!spot && !trail)) && area?.box,
  ].flatMap((box) => (box ? [expand(box, radiusMiles)] : []));
  const found: Nearby[] = [];
  for (const features of sets) {
    for (let index = 0; index < features.count; index++) {
      const box = features.box(index);
      const nearby =
        (isUnbounded || around.some((searched) => overlaps(searched, box))) && measureOne(features, index, viewpoint);
      if (nearby) found.push(nearby);
    }
  }
  const isAskedAbout = ({ features, index }: Nearby): boolean =>
    !!area?.fire && features.properties[index].name === area.fire;
  const firstMile = ({ fromTrail }: Nearby): number => fromTrail?.mile ?? 0;
  const acres = ({ features, index }: Nearby): number => Number(features.properties[index].acres ?? 0);
  const miles = ({ reach, sideTrackMiles }: Nearby): number => (spot ? undefined : sideTrackMiles) ?? reach.miles;
  return found.sort(
    (a, b) =>
      Number(b.inside) - Number(a.inside) ||
      miles(a) - miles(b) ||
      Number(isAskedAbout(b)) - Number(isAskedAbout(a)) ||
      (a.waypoint?.miles ?? radiusMiles) - (b.waypoint?.miles ?? radiusMiles) ||
      firstMile(a) - firstMile(b) ||
      acres(b) - acres(a),
  );
}

function measureOne(
  features: Features,
  index: number,
  { spot, trail, sideRoute, places, area, radiusMiles, isWalking }: Viewpoint,
): Nearby | undefined {
  const anchor = spot?.point ?? centerOf(trail?.route.box ?? area?.box ?? features.box(index));
  const outline = new Outline(features, index, anchor[0]);
  const fromSide = sideRoute && reachFromRoute(sideRoute, outline, radiusMiles);
  const isAskedAbout = !!area?.fire && features.properties[index].name === area.fire;
  // What is in range of a side track, or was asked for by name, is still placed by the main line's miles.
  const fromTrail =
    trail && reachOnce(trail.route, { features, index, outline }, fromSide || isAskedAbout ? Infinity : radiusMiles);
  const crossesSideTrack = !!fromSide?.stretches.length;
  const sideTrackMiles =
    fromSide && fromTrail && fromSide.miles < fromTrail.miles - NEARER_BY_MILES ? fromSide.miles : undefined;
  const seen = { features, index, fromTrail, crossesSideTrack, sideTrackMiles, inside: false, surrounded: false };
  if (spot) {
    const isOfTrail =
      isAskedAbout || (fromTrail && (isWalking || (sideTrackMiles ?? fromTrail.miles) <= ON_TRAIL_MILES));
    const gap = gapMiles(boxAt(anchor), outline.box);
    if (!isOfTrail && gap > radiusMiles) return undefined;
    const inside = gap === 0 && outline.contains(anchor);
    const reach = between(anchor, inside ? anchor : outline.nearestTo(anchor));
    return isOfTrail || reach.miles <= radiusMiles
      ? { ...seen, reach, inside, surrounded: gap === 0 && !inside && outline.surrounds(anchor) }
      : undefined;
  }
  if (trail) return fromTrail && { ...seen, reach: fromTrail };
  if (places) {
    const nearest = places.reach(outline, radiusMiles);
    return nearest && { ...seen, ...nearest };
  }
  const middle = centerOf(outline.box);
  return {
    ...seen,
    reach: { miles: area ? gapMiles(area.box, outline.box) : 0, bearing: null, from: middle, to: middle },
  };
}

const reaches = new WeakMap<Geometry, WeakMap<Route, Map<string, RouteReach | undefined>>>();

/** A fire is as far from a trail for every hiker on it, and in a report as on its map. */
function reachOnce(
  route: Route,
  { features: { geometry }, index, outline }: { features: Features; index: number; outline: Outline },
  radiusMiles: number,
): RouteReach | undefined {
  const byRoute = reaches.get(geometry) ?? new WeakMap<Route, Map<string, RouteReach | undefined>>();
  const known = byRoute.get(route) ?? new Map<string, RouteReach | undefined>();
  reaches.set(geometry, byRoute.set(route, known));
  const key = `${index} ${radiusMiles} ${outline.box[0]}`;
  if (!known.has(key)) known.set(key, reachFromRoute(route, outline, radiusMiles));
  return known.get(key);
}
