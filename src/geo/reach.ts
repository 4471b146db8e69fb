// The shortest way to an outline from a route.
import type { LonLat } from './box.ts';
import { course } from './measure.ts';
import { closestApproach, type Outline, stretchesInside } from './proximity.ts';
import type { Route } from './route.ts';

export interface Reach {
  miles: number;
  /** Null at no distance. */
  bearing: number | null;
  from: LonLat;
  to: LonLat;
}

/** `mile` and `stretches` are measured along the route, and are not official miles. */
export type RouteReach = Reach & { mile: number; stretches: [from: number, to: number][] };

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
