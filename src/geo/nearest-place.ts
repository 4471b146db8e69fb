// The shortest way to an outline from the points and shapes of a layer.

import Flatbush from 'flatbush';
import { type Box, expand, type LonLat } from './box.ts';
import { type Features, vertexOf } from './features.ts';
import { gapMiles } from './gap.ts';
import { describePoint } from './point.ts';
import { crossingsOf, type Outline } from './proximity.ts';
import { between, type Reach, reachFromRoute } from './reach.ts';
import { ringsContain } from './rings.ts';
import { Route } from './route.ts';

export interface PlaceReach {
  reach: Reach;
  /** Whether all of the place is within the outline. */
  inside: boolean;
  fromPlace: string;
  /** The nearest waypoint, when the nearest place is a shape: a boundary must not hide how near a camp within it is. */
  waypoint?: { name: string; miles: number };
}

export type GivenPlace = { name: string; box: Box } & ({ point: LonLat } | { edge: Route; rings: Float64Array[] });

const ROUNDING_MILES = 1e-6;
const GUESS_SLACK = 1.01;

export function placesIn(features: Features): GivenPlace[] {
  return features.indices().flatMap((index): GivenPlace[] => {
    const nameAt = (point: LonLat): string =>
      String(features.properties[index].name ?? '').trim() || describePoint(point);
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

/** A file's waypoints and shapes, indexed: there may be thousands, and as many detections to measure from them. */
export class IndexedPlaces {
  readonly #points: PlaceIndex;
  readonly #shapes: PlaceIndex;

  constructor(places: GivenPlace[]) {
    this.#points = new PlaceIndex(places.filter((place) => 'point' in place));
    this.#shapes = new PlaceIndex(places.filter((place) => !('point' in place)));
  }

  /** The shortest way to the outline from the nearest place, if any is within the radius. */
  reach(outline: Outline, radiusMiles: number): PlaceReach | undefined {
    const [point, shape] = [this.#points, this.#shapes].map((index) => index.nearest(outline, radiusMiles));
    if (!point || !shape) return point ?? shape;
    if (point.reach.miles <= shape.reach.miles) return point;
    return { ...shape, waypoint: { name: point.fromPlace, miles: point.reach.miles } };
  }

  within(outline: Outline, miles = 0): { name: string; miles: number }[] {
    return [this.#points, this.#shapes].flatMap((index) => index.within(outline, miles));
  }
}

class PlaceIndex {
  readonly #places: GivenPlace[];
  readonly #tree?: Flatbush;

  constructor(places: GivenPlace[]) {
    this.#places = places;
    if (places.length === 0) return;
    this.#tree = new Flatbush(places.length);
    for (const { box } of places) this.#tree.add(...box);
    this.#tree.finish();
  }

  within(outline: Outline, miles: number): { name: string; miles: number }[] {
    return (this.#tree?.search(...expand(outline.box, miles)) ?? []).flatMap((at) => {
      const found = reachFromPlace(this.#places[at], outline, miles);
      return found ? { name: this.#places[at].name, miles: found.reach.miles } : [];
    });
  }

  nearest(outline: Outline, radiusMiles: number): PlaceReach | undefined {
    // The tree's nearest is in degrees, so it only bounds the search.
    const [guess] = this.#tree?.neighbors(...vertexOf(outline.coords, 0), 1) ?? [];
    if (guess === undefined) return undefined;
    const guessed = reachFromPlace(this.#places[guess], outline, radiusMiles)?.reach.miles ?? Infinity;
    const searched = expand(outline.box, Math.min(radiusMiles, guessed * GUESS_SLACK));
    let best: PlaceReach | undefined;
    for (const at of this.#tree?.search(...searched).sort((a, b) => a - b) ?? []) {
      const place = this.#places[at];
      const bound = best?.reach.miles ?? radiusMiles;
      const found = gapMiles(place.box, outline.box) <= bound && reachFromPlace(place, outline, bound);
      if (found) best = { ...found, fromPlace: place.name };
      if (best?.inside) break;
    }
    return best;
  }
}

function reachFromPlace(place: GivenPlace, outline: Outline, miles: number): Omit<PlaceReach, 'fromPlace'> | undefined {
  if ('point' in place) {
    const inside = outline.contains(place.point);
    const edge = inside ? place.point : outline.nearestWithin(place.point, miles);
    return edge && { reach: between(place.point, edge), inside };
  }
  const reach = reachFromRoute(place.edge, outline, miles);
  const shared = reach?.stretches.length ? undefined : sharedPoint(place, outline);
  if (shared) return { reach: between(shared, shared), inside: false };
  const milesInside = reach?.stretches.reduce((sum, [from, to]) => sum + to - from, 0) ?? 0;
  return reach && { reach, inside: milesInside > place.edge.miles - ROUNDING_MILES };
}

/** Where a line crosses the place's edge, or else where some part of the outline lies within it. */
function sharedPoint({ edge, rings }: { edge: Route; rings: Float64Array[] }, outline: Outline): LonLat | undefined {
  const [mile] = outline.rings.length === 0 ? crossingsOf(edge, outline) : [];
  return mile === undefined ? outline.starts.find((start) => ringsContain(rings, start)) : edge.pointAt(mile);
}
