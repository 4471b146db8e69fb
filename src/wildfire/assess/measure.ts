// Measures each shape of a hazard against a subject. Everything else reads these figures.
import { type Box, boxAt, centerOf, expand, overlaps } from '../../geo/box.ts';
import type { Features, Geometry, Properties } from '../../geo/features.ts';
import { gapMiles } from '../../geo/gap.ts';
import type { PlaceReach } from '../../geo/nearest-place.ts';
import { Outline } from '../../geo/proximity.ts';
import { between, type Reach, type RouteReach, reachFromRoute } from '../../geo/reach.ts';
import { Route } from '../../geo/route.ts';
import { type Hiker, ON_TRAIL_MILES } from './hiker.ts';
import type { Subject } from './subject.ts';

export interface FeatureRef {
  features: Features;
  index: number;
}

/** One feature, as seen from a subject. */
export interface Measured extends FeatureRef {
  /**
   * The shortest line to the feature's edge: from the point if there is one, or else from the trail, the given places
   * or the area.
   */
  reach: Reach;
  inside: boolean;
  /** Set when the point is outside the feature, but has its outline all around. */
  surrounded: boolean;
  /** The name of the user's waypoint or shape that `reach` and `inside` are measured from. */
  fromPlace?: string;
  waypoint?: PlaceReach['waypoint'];
  /** From the main trail. This and the next three are unset when the feature is out of range. */
  fromTrail?: RouteReach;
  /** From the hiker's way ahead or, with no hiker, from the whole trail. */
  fromWay?: RouteReach;
  /** From the side tracks and the other trails together. */
  fromSide?: RouteReach;
  /** One for each of the other trails. */
  fromOthers: (RouteReach | undefined)[];
}

export function propertiesOf<Fields = Properties>({ features, index }: FeatureRef): Fields {
  return features.properties[index] as Fields;
}

export function boxOfShape({ features, index }: FeatureRef): Box {
  return features.box(index);
}

/** Every feature within the radius of the point, or within `wayMiles` of a hiker's way. The nearest is first. */
export function measureAll(sets: Features[], subject: Subject, wayMiles = subject.radiusMiles): Measured[] {
  const { spot, trail, hiker, sideRoute, area, radiusMiles } = subject;
  const isUnbounded = !spot && !trail && !area;
  const around = [
    spot && boxAt(spot.point),
    hiker ? trail?.route.boxBetween(...hiker.stretch) : trail?.route.box,
    sideRoute?.box,
    trail && subject.places && area?.box,
    (area?.fire || (!spot && !trail)) && area?.box,
  ].flatMap((box) => (box ? [expand(box, radiusMiles)] : []));
  const found: Measured[] = [];
  const firstSeenIn = new Map<string, Features>();
  for (const features of sets) {
    for (let index = 0; index < features.count; index++) {
      const box = features.box(index);
      if (!isUnbounded && !around.some((searched) => overlaps(searched, box))) continue;
      // Two searches that overlap both hold what lies between them.
      const copy = sets.length > 1 && `${JSON.stringify(features.properties[index])} ${box}`;
      if (copy && (firstSeenIn.get(copy) ?? features) !== features) continue;
      if (copy) firstSeenIn.set(copy, features);
      const measured = measure(features, index, subject, wayMiles);
      if (measured) found.push(measured);
    }
  }
  return found.sort(byNearness(subject));
}

/** For sorting. In an area nothing is nearer than anything else, and the largest comes first. */
export function byNearness(subject: Subject): (a: Measured, b: Measured) => number {
  const { spot, radiusMiles } = subject;
  const milesTo = ({ reach, fromSide }: Measured): number =>
    spot ? reach.miles : Math.min(reach.miles, fromSide?.miles ?? Infinity);
  const acresOf = (shape: Measured): number => Number(propertiesOf(shape).acres ?? 0);
  return (a, b) =>
    Number(b.inside) - Number(a.inside) ||
    milesTo(a) - milesTo(b) ||
    Number(isAskedAbout(b, subject)) - Number(isAskedAbout(a, subject)) ||
    (a.waypoint?.miles ?? radiusMiles) - (b.waypoint?.miles ?? radiusMiles) ||
    (a.fromTrail?.mile ?? 0) - (b.fromTrail?.mile ?? 0) ||
    acresOf(b) - acresOf(a);
}

export function isAskedAbout(shape: FeatureRef, { area }: Subject): boolean {
  return !!area?.fire && propertiesOf(shape).name === area.fire;
}

function measure(features: Features, index: number, subject: Subject, wayMiles: number): Measured | undefined {
  const { spot, trail, hiker, sideRoute, otherTrails = [], places, area, radiusMiles } = subject;
  const anchor = spot?.point ?? centerOf(trail?.route.box ?? area?.box ?? features.box(index));
  const outline = new Outline(features, index, anchor[0]);
  const fromSide = sideRoute && reachFromRoute(sideRoute, outline, radiusMiles);
  const isWanted = isAskedAbout({ features, index }, subject);
  // What is in range of a side track, or was asked for by name, is still placed by the main line's miles.
  const fromTrail =
    trail && sharedReach(trail.route, { features, index, outline }, fromSide || isWanted ? Infinity : radiusMiles);
  const seen = {
    features,
    index,
    fromTrail,
    fromSide,
    fromWay: trail && hiker && fromTrail ? reachFromWay(trail.route, hiker, fromTrail, outline, wayMiles) : fromTrail,
    fromOthers: otherTrails.map(({ route }) => fromSide && reachFromRoute(route, outline, radiusMiles)),
    inside: false,
    surrounded: false,
  };
  if (spot) {
    const isOfTrail = isWanted || concernsTrail(seen, subject, wayMiles);
    const gap = gapMiles(boxAt(anchor), outline.box);
    if (!isOfTrail && gap > radiusMiles) return undefined;
    const inside = gap === 0 && outline.contains(anchor);
    const reach = between(anchor, inside ? anchor : outline.nearestTo(anchor));
    return isOfTrail || reach.miles <= radiusMiles
      ? { ...seen, reach, inside, surrounded: gap === 0 && !inside && outline.surrounds(anchor) }
      : undefined;
  }
  const nearest = places?.reach(outline, radiusMiles);
  const offLines = Math.min(fromTrail?.miles ?? Infinity, fromSide?.miles ?? Infinity);
  if (nearest && nearest.reach.miles < offLines) return { ...seen, ...nearest };
  if (trail) return fromTrail && { ...seen, reach: fromTrail };
  if (places) return undefined;
  const middle = centerOf(outline.box);
  return {
    ...seen,
    reach: { miles: area ? gapMiles(area.box, outline.box) : 0, bearing: null, from: middle, to: middle },
  };
}

/**
 * Whether a feature is near the part of the trail that matters. A hiker in Washington is not told of a fire on the same
 * trail in California.
 */
function concernsTrail(
  { fromTrail, fromWay, fromSide }: Omit<Measured, 'reach'>,
  { hiker, otherTrails = [] }: Subject,
  wayMiles: number,
): boolean {
  const offSide = fromSide?.miles ?? Infinity;
  if (otherTrails.length > 0 && offSide <= ON_TRAIL_MILES) return true;
  if (hiker && fromWay && fromWay.miles <= wayMiles) return true;
  if (!fromTrail || Math.min(fromTrail.miles, offSide) > ON_TRAIL_MILES) return false;
  const [from, to] = hiker?.stretch ?? [0, Infinity];
  return fromTrail.mile <= to && (fromTrail.stretches.at(-1)?.[1] ?? fromTrail.mile) >= from;
}

const wayRoutes = new WeakMap<Hiker, Route>();

/**
 * Measures from the way ahead alone. A trail bends, so a feature that is nearest to it behind the hiker can still lie
 * beside it ahead.
 */
function reachFromWay(
  route: Route,
  hiker: Hiker,
  fromTrail: RouteReach,
  outline: Outline,
  miles: number,
): RouteReach | undefined {
  const [from, to] = hiker.way;
  const stretches = fromTrail.stretches.filter(([first, last]) => first <= to && last >= from);
  if (stretches.length > 0) return { ...fromTrail, mile: stretches[0][0], stretches };
  if (fromTrail.miles > miles || from === to) return undefined;
  if (fromTrail.mile >= from && fromTrail.mile <= to) return fromTrail;
  const way = wayRoutes.get(hiker) ?? new Route(route.between(from, to));
  wayRoutes.set(hiker, way);
  const reach = reachFromRoute(way, outline, miles);
  return reach && { ...reach, mile: reach.mile + from, stretches: [] };
}

const reaches = new WeakMap<Geometry, WeakMap<Route, Map<string, RouteReach | undefined>>>();

/** Cached, as a fire's distance from a trail is the same for every hiker on it. */
function sharedReach(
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
