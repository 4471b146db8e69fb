// The shortest way to a fire from a route, or from the waypoints and shapes of a file.
import type { Box, LonLat } from '../../geo/box.ts';
import { type Features, vertexOf } from '../../geo/features.ts';
import { course } from '../../geo/measure.ts';
import { describePoint } from '../../geo/point.ts';
import { closestApproach, gapMiles, type Outline, stretchesInside } from '../../geo/proximity.ts';
import { ringsContain } from '../../geo/rings.ts';
import { Route } from '../../geo/route.ts';

export interface Reach {
  miles: number;
  /** Null at no distance. */
  bearing: number | null;
  from: LonLat;
  to: LonLat;
}

/** Its miles are measured along the route. */
export type RouteReach = Reach & { mile: number; stretches: [from: number, to: number][] };

export interface PlaceReach {
  reach: Reach;
  /** Whether all of the place is within the outline. */
  inside: boolean;
  fromPlace: string;
  /** Set when that place is a shape: a boundary must not hide how near a camp within it is. */
  waypoint?: { name: string; miles: number };
}

export type GivenPlace = { name: string; box: Box } & ({ point: LonLat } | { edge: Route; rings: Float64Array[] });

const ROUNDING_MILES = 1e-6;

export function between(from: LonLat, to: LonLat): Reach {
  const { miles, bearing } = course(from, to);
  return { miles, bearing: miles > 0 ? bearing : null, from, to };
}

export function reachFromRoute(route: Route, outline: Outline, radiusMiles: number): RouteReach | undefined {
  const stretches = stretchesInside(route, outline);
  if (stretches.length > 0) {
    const entry = route.pointAt(stretches[0][0]);
    return { ...between(entry, entry), mile: stretches[0][0], stretches };
  }
  const approach = closestApproach(route, outline, radiusMiles);
  return approach && { ...between(approach.onRoute, approach.onOutline), mile: approach.routeMile, stretches };
}

export function placesIn(features: Features): GivenPlace[] {
  return features.indices().flatMap((index): GivenPlace[] => {
    const nameAt = (point: LonLat): string => String(features.properties[index].name ?? describePoint(point));
    const parts = features.parts(index);
    const [west, south, east, north] = features.box(index);
    if (features.shape(index) !== 'Point' && (west < east || south < north)) {
      const rings = features.shape(index) === 'Polygon' ? parts : [];
      return [{ name: nameAt(vertexOf(parts[0], 0)), box: features.box(index), edge: new Route(parts), rings }];
    }
    return parts
      .flatMap((part) => Array.from({ length: part.length / 2 }, (_, at) => vertexOf(part, at)))
      .map((point) => ({ name: nameAt(point), box: [...point, ...point], point }));
  });
}

/** From the nearest place, if one is within the radius. */
export function reachFromPlaces(places: GivenPlace[], outline: Outline, radiusMiles: number): PlaceReach | undefined {
  const [point, shape] = [true, false].map((arePoints) => nearestOf(places, arePoints, outline, radiusMiles));
  if (!point || !shape) return point ?? shape;
  if (point.reach.miles <= shape.reach.miles) return point;
  return { ...shape, waypoint: { name: point.fromPlace, miles: point.reach.miles } };
}

function nearestOf(
  places: GivenPlace[],
  arePoints: boolean,
  outline: Outline,
  radiusMiles: number,
): PlaceReach | undefined {
  let best: PlaceReach | undefined;
  for (const place of places) {
    if ('point' in place !== arePoints) continue;
    const bound = best?.reach.miles ?? radiusMiles;
    const found = gapMiles(place.box, outline.box) <= bound && reachFromPlace(place, outline, bound);
    if (found) best = { ...found, fromPlace: place.name };
    if (best?.inside) break;
  }
  return best;
}

function reachFromPlace(place: GivenPlace, outline: Outline, miles: number): Omit<PlaceReach, 'fromPlace'> | undefined {
  if ('point' in place) {
    const inside = outline.contains(place.point);
    const edge = inside ? place.point : outline.nearestWithin(place.point, miles);
    return edge && { reach: between(place.point, edge), inside };
  }
  const corner = vertexOf(outline.coords, 0);
  const reach = reachFromRoute(place.edge, outline, miles);
  if (!reach?.stretches.length && ringsContain(place.rings, corner))
    return { reach: between(corner, corner), inside: false };
  const milesInside = reach?.stretches.reduce((sum, [from, to]) => sum + to - from, 0) ?? 0;
  return reach && { reach, inside: milesInside > place.edge.miles - ROUNDING_MILES };
}
