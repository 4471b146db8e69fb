import { type Box, boxAt, type LonLat, union } from './box.ts';
import { FeaturesBuilder } from './builder.ts';
import type { Geometry } from './features.ts';
import { boxOf, type Features, type Span } from './features.ts';
import { milesBetween, stepMiles } from './measure.ts';
import { onRecentGeometry } from './recent-geometry.ts';
import { type OnLine, pointAlong, SegmentIndex } from './segment-index.ts';

export interface OnRoute {
  mile: number;
  milesOff: number;
  point: LonLat;
}

const routes = new WeakMap<Geometry, Route>();

/** Lines walked one after another, measured from the first vertex. A gap between two adds no miles. */
export class Route {
  /** The route as a single feature. */
  readonly line: Features;
  readonly spans: Span[];
  readonly #milesAtVertex: Float64Array;
  #index?: SegmentIndex;

  constructor(parts: ArrayLike<number>[]) {
    this.line = new FeaturesBuilder().add('LineString', parts).build();
    this.spans = this.line.spans(0);
    const { coords } = this.line.geometry;
    this.#milesAtVertex = new Float64Array(coords.length / 2);
    let miles = 0;
    for (const { start, end } of this.spans) {
      this.#milesAtVertex[start] = miles;
      for (let at = start * 2 + 2; at < end * 2; at += 2) {
        miles += stepMiles(coords[at - 2], coords[at - 1], coords[at], coords[at + 1]);
        this.#milesAtVertex[at / 2] = miles;
      }
    }
  }

  /** The route along a layer's one line. Working out its miles is slow, so it is shared while its geometry lives. */
  static along(line: Features): Route {
    const { geometry } = onRecentGeometry(line);
    const route = routes.get(geometry) ?? new Route(line.parts(0));
    routes.set(geometry, route);
    return route;
  }

  get miles(): number {
    return this.#milesAtVertex[this.#milesAtVertex.length - 1];
  }

  get box(): Box {
    return this.line.box(0);
  }

  get index(): SegmentIndex {
    this.#index ??= new SegmentIndex(this.line.geometry.coords, this.spans);
    return this.#index;
  }

  mileAt({ vertex, fraction }: Pick<OnLine, 'vertex' | 'fraction'>): number {
    const miles = this.#milesAtVertex;
    return fraction === 0 ? miles[vertex] : miles[vertex] + (miles[vertex + 1] - miles[vertex]) * fraction;
  }

  /** The nearest place on the route, and how far off it the point lies. */
  locate(point: LonLat): OnRoute {
    const nearest = this.index.nearestTo(point);
    return { mile: this.mileAt(nearest), milesOff: milesBetween(point, nearest.point), point: nearest.point };
  }

  /** Much quicker than `locate` for a point that is far away. */
  locateWithin(point: LonLat, miles: number): OnRoute | undefined {
    const nearest = this.index.nearestWithin(point, miles);
    return nearest && { mile: this.mileAt(nearest), milesOff: nearest.miles, point: nearest.point };
  }

  pointAt(mile: number): LonLat {
    return this.#at(mile, 0, this.#milesAtVertex.length - 1).point;
  }

  /** The parts that lie between two miles. */
  between(fromMile: number, toMile: number): Float64Array[] {
    const { coords } = this.line.geometry;
    const miles = this.#milesAtVertex;
    return this.spans
      .filter(({ start, end }) => miles[start] < toMile && miles[end - 1] > fromMile)
      .map(({ start, end }) => {
        const from = this.#at(fromMile, start, end - 1);
        const to = this.#at(toMile, start, end - 1);
        const part = coords.slice(from.vertex * 2, to.vertex * 2 + (to.fraction > 0 ? 4 : 2));
        part.set(from.point);
        if (to.fraction > 0) part.set(to.point, part.length - 2);
        return part;
      });
  }

  /** The box around those parts, found without copying them. */
  boxBetween(fromMile: number, toMile: number): Box {
    const [from, to] = [fromMile, toMile].map((mile) => this.#at(mile, 0, this.#milesAtVertex.length - 1));
    const ends = union(boxAt(from.point), boxAt(to.point));
    return to.vertex > from.vertex
      ? union(ends, boxOf(this.line.geometry.coords, from.vertex * 2 + 2, to.vertex * 2 + 2))
      : ends;
  }

  #at(mile: number, first: number, last: number): OnLine {
    const miles = this.#milesAtVertex;
    const vertex = lastAtMost(mile, first, last, (at) => miles[at]);
    const fraction =
      vertex === last || mile <= miles[vertex] ? 0 : (mile - miles[vertex]) / (miles[vertex + 1] - miles[vertex]);
    return { vertex, fraction, point: pointAlong(this.line.geometry.coords, vertex, fraction) };
  }
}

/** Binary search of ascending values: the last index whose value is at most the target, or else `first`. */
export function lastAtMost(target: number, first: number, last: number, valueAt: (index: number) => number): number {
  let [low, high] = [first, last];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (valueAt(middle) <= target) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** An official mile, and where it falls on our line. */
export type Milepost = [measured: number, official: number];
