import { boxAt, centerOf, expand, type LonLat, overlaps } from '../geo/box.ts';
import type { Features } from '../geo/features.ts';
import { course } from '../geo/measure.ts';
import { describePoint } from '../geo/point.ts';
import { closestApproach, gapMiles, Outline, stretchesInside } from '../geo/proximity.ts';
import type { Route } from '../geo/route.ts';
import { ON_TRAIL_MILES, type Viewpoint } from './viewpoint.ts';

/** The shortest way from one thing to another. */
export interface Reach {
  miles: number;
  /** Null at no distance. */
  bearing: number | null;
  from: LonLat;
  to: LonLat;
}

/** One feature, as seen from a viewpoint. */
export interface Sighting {
  features: Features;
  index: number;
  /** To its edge: from the point if there is one, or else from the trail, or else from the area. */
  reach: Reach;
  inside: boolean;
  /** On unburned ground with the outline all around. */
  surrounded: boolean;
  crossesSideTrack: boolean;
  /** The given waypoint or shape that `reach` and `inside` are of. */
  fromPlace?: string;
  /** Miles here are measured along the route. */
  fromTrail?: Reach & { mile: number; stretches: [from: number, to: number][] };
}

/** Every feature within the radius of the point, or else of the trail, nearest first. With both, also those close to the trail. */
export function sight(sets: Features[], viewpoint: Viewpoint): Sighting[] {
  const { spot, trail, area, radiusMiles } = viewpoint;
  const isUnbounded = !spot && !trail && !area;
  const around = [spot && boxAt(spot.point), trail?.route.box, (area?.fire || (!spot && !trail)) && area?.box].flatMap(
    (box) => (box ? [expand(box, radiusMiles)] : []),
  );
  const sightings: Sighting[] = [];
  for (const features of sets) {
    for (let index = 0; index < features.count; index++) {
      const box = features.box(index);
      const sighting =
        (isUnbounded || around.some((searched) => overlaps(searched, box))) && sightOne(features, index, viewpoint);
      if (sighting) sightings.push(sighting);
    }
  }
  const firstMile = ({ fromTrail }: Sighting): number => fromTrail?.mile ?? 0;
  const acres = ({ features, index }: Sighting): number => Number(features.properties[index].acres ?? 0);
  return sightings.sort(
    (a, b) =>
      Number(b.inside) - Number(a.inside) ||
      a.reach.miles - b.reach.miles ||
      firstMile(a) - firstMile(b) ||
      acres(b) - acres(a),
  );
}

function sightOne(
  features: Features,
  index: number,
  { spot, trail, sideRoute, places, area, radiusMiles }: Viewpoint,
): Sighting | undefined {
  const anchor = spot?.point ?? centerOf(trail?.route.box ?? area?.box ?? features.box(index));
  const outline = new Outline(features, index, anchor[0]);
  const fromTrail = trail && reachFromRoute(trail.route, outline, radiusMiles);
  const crossesSideTrack = !!fromTrail && !!sideRoute && stretchesInside(sideRoute, outline).length > 0;
  const seen = { features, index, fromTrail, crossesSideTrack, inside: false, surrounded: false };
  if (spot) {
    const inside = outline.contains(anchor);
    const reach = between(anchor, inside ? anchor : outline.nearestTo(anchor));
    const isAskedAbout = !!area?.fire && features.properties[index].name === area.fire;
    return isAskedAbout || reach.miles <= radiusMiles || (fromTrail && fromTrail.miles <= ON_TRAIL_MILES)
      ? { ...seen, reach, inside, surrounded: !inside && outline.surrounds(anchor) }
      : undefined;
  }
  if (trail) return fromTrail && { ...seen, reach: fromTrail };
  const nearest = places && reachFromPlaces(places, outline);
  if (nearest) return { ...seen, ...nearest };
  const middle = centerOf(outline.box);
  return {
    ...seen,
    reach: { miles: area ? gapMiles(area.box, outline.box) : 0, bearing: null, from: middle, to: middle },
  };
}

/** From the nearest waypoint. A shape may hold a whole fire far from its corners, so it counts only with one inside. */
function reachFromPlaces(
  places: Features,
  outline: Outline,
): Pick<Sighting, 'reach' | 'inside' | 'fromPlace'> | undefined {
  let best: ReturnType<typeof reachFromPlaces>;
  for (let index = 0; index < places.count; index++) {
    const isPoint = places.shape(index) === 'Point';
    if (gapMiles(places.box(index), outline.box) > (isPoint ? (best?.reach.miles ?? Infinity) : 0)) continue;
    for (const { start, end } of places.spans(index)) {
      for (let vertex = start; vertex < end; vertex++) {
        const point = places.vertex(vertex);
        const inside = outline.contains(point);
        const edge = inside ? point : isPoint && outline.nearestWithin(point, best?.reach.miles ?? Infinity);
        if (!edge) continue;
        const fromPlace = String(places.properties[index].name ?? describePoint(point));
        best = { reach: between(point, edge), inside, fromPlace };
        if (inside) return best;
      }
    }
  }
  return best;
}

function reachFromRoute(route: Route, outline: Outline, radiusMiles: number): Sighting['fromTrail'] {
  const stretches = stretchesInside(route, outline);
  if (stretches.length > 0) {
    const entry = route.pointAt(stretches[0][0]);
    return { ...between(entry, entry), mile: stretches[0][0], stretches };
  }
  const approach = closestApproach(route, outline, radiusMiles);
  return approach && { ...between(approach.onRoute, approach.onOutline), mile: approach.routeMile, stretches };
}

function between(from: LonLat, to: LonLat): Reach {
  const { miles, bearing } = course(from, to);
  return { miles, bearing: miles > 0 ? bearing : null, from, to };
}
