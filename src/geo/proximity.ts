// How a shape lies in relation to a point or a route.

import { type Box, boxAt, expand, type LonLat, turnsToward } from './box.ts';
import { type Features, perShape, type Span, vertexOf } from './features.ts';
import { gapAt, gapTo, leastScale } from './gap.ts';
import { ringsContain, stretchesBetween } from './rings.ts';
import type { Route } from './route.ts';
import { type Nearest, nearestOnRun, type Run, toRuns } from './segment-index.ts';

/** One feature, moved by whole turns of the globe to lie beside what it is compared with. */
export class Outline {
  readonly coords: Float64Array;
  /** Empty unless it is a polygon. */
  readonly rings: Float64Array[];
  readonly box: Box;
  readonly #spans: Span[];
  #runs?: Run[];

  constructor(features: Features, index: number, besideLongitude: number) {
    const spans = features.spans(index);
    const first = spans[0].start;
    const [west, south, east, north] = features.box(index);
    const shift = turnsToward((west + east) / 2, besideLongitude);
    const own = features.coordsOf(index);
    const parts = spans.map(({ start, end }) => ({ start: start - first, end: end - first }));
    const shape = features.shape(index);
    this.coords = shift ? own.map((value, at) => (at % 2 ? value : value + shift)) : own;
    this.box = [west + shift, south, east + shift, north];
    this.#spans =
      shape === 'Point' ? Array.from({ length: own.length / 2 }, (_, start) => ({ start, end: start + 1 })) : parts;
    this.rings = shape === 'Polygon' ? parts.map(({ start, end }) => this.coords.subarray(start * 2, end * 2)) : [];
  }

  /** Built on first use, as most outlines are ruled out by their box. */
  get runs(): Run[] {
    this.#runs ??= toRuns(this.coords, this.#spans);
    return this.#runs;
  }

  /** The first vertex of each part. */
  get starts(): LonLat[] {
    return this.#spans.map(({ start }) => vertexOf(this.coords, start));
  }

  nearestTo(point: LonLat): LonLat {
    return this.nearestWithin(point, Infinity) as LonLat;
  }

  nearestWithin(point: LonLat, miles: number): LonLat | undefined {
    const scale = leastScale(boxAt(point), this.box);
    let best: Nearest | undefined;
    for (const run of this.runs) {
      const bound = best?.miles ?? miles;
      const candidate = gapTo(scale, point, run.box) <= bound && nearestOnRun(this.coords, run, point);
      if (candidate && candidate.miles <= bound) best = candidate;
    }
    return best?.point;
  }

  contains(point: LonLat): boolean {
    return this.rings.length > 0 && ringsContain(stretchesBetween(this.coords, this.runs, point[1], point[1]), point);
  }

  /** Whether the point is inside the polygon or one of its holes. */
  surrounds(point: LonLat): boolean {
    return this.rings.some((ring) => ringsContain([ring], point));
  }
}

/** A feature's outline at its own longitude, cached. */
export const outlineOf = perShape((features, index) => new Outline(features, index, features.box(index)[0]));

export interface Approach {
  miles: number;
  onRoute: LonLat;
  routeMile: number;
  onOutline: LonLat;
}

/** Where a route and an outline that it does not cross come closest, if that is within reach. */
export function closestApproach(route: Route, outline: Outline, reachMiles: number): Approach | undefined {
  const { index } = route;
  // Most fires are out of reach, and this is the quickest way to tell.
  if (reachMiles < Infinity && !index.hasRunIn(expand(outline.box, reachMiles))) return undefined;
  // A first guess bounds the search.
  const first = vertexOf(outline.coords, 0);
  const guess = index.roughlyNearest(first);
  const searchMiles = Math.min(reachMiles, guess.miles);
  if (outline.coords.length === 2) {
    const nearest = index.nearestWithin(first, searchMiles) ?? (guess.miles <= reachMiles ? guess : undefined);
    return (
      nearest && { miles: nearest.miles, onRoute: nearest.point, routeMile: route.mileAt(nearest), onOutline: first }
    );
  }
  let best: Approach | undefined;
  // With a little slack, so that the guess itself is found again.
  const firstBound = Math.min(reachMiles, guess.miles * 1.01 + 1e-9);
  const bound = (): number => best?.miles ?? firstBound;
  const searched = expand(outline.box, firstBound);
  const scale = leastScale(searched, searched);

  function compare(own: Run, other: Run): void {
    for (let vertex = own.first; vertex <= own.last; vertex++) {
      const onOutline = vertexOf(outline.coords, vertex);
      if (gapTo(scale, onOutline, other.box) > bound()) continue;
      const nearest = nearestOnRun(index.coords, other, onOutline);
      if (nearest.miles <= bound())
        best = { miles: nearest.miles, onRoute: nearest.point, routeMile: route.mileAt(nearest), onOutline };
    }
    for (let vertex = other.first; vertex <= other.last; vertex++) {
      const onRoute = vertexOf(index.coords, vertex);
      if (gapTo(scale, onRoute, own.box) > bound()) continue;
      const nearest = nearestOnRun(outline.coords, own, onRoute);
      if (nearest.miles < bound())
        best = {
          miles: nearest.miles,
          onRoute,
          routeMile: route.mileAt({ vertex, fraction: 0 }),
          onOutline: nearest.point,
        };
    }
  }

  function byGap(runs: Run[], box: Box): { run: Run; gap: number }[] {
    const within: { run: Run; gap: number }[] = [];
    for (const run of runs) {
      const gap = gapAt(scale, run.box, box);
      if (gap <= bound()) within.push({ run, gap });
    }
    return within.sort((a, b) => a.gap - b.gap);
  }
  // Nearest boxes first, so that the bound soon rules out the rest.
  for (const stretch of byGap(index.runsIn(searched), outline.box)) {
    if (stretch.gap > bound()) break;
    for (const edge of byGap(outline.runs, stretch.run.box)) {
      if (edge.gap > bound()) break;
      compare(edge.run, stretch.run);
    }
  }
  return best;
}

/** The stretches of a route that lie inside an outline, as measured miles. */
export function stretchesInside(route: Route, outline: Outline): [from: number, to: number][] {
  const { index } = route;
  if (outline.rings.length === 0 || index.runsIn(outline.box).length === 0) return [];
  const ends = route.spans.map(({ end }) => route.mileAt({ vertex: end - 1, fraction: 0 }));
  const cuts = [0, ...ends, ...crossingsOf(route, outline)].sort((a, b) => a - b);

  // Testing between cuts, rather than counting them, is not fooled by a line that only touches a corner.
  const stretches: [number, number][] = [];
  for (let at = 1; at < cuts.length; at++) {
    const [from, to] = [cuts[at - 1], cuts[at]];
    if (to - from < 1e-9 || !outline.contains(route.pointAt((from + to) / 2))) continue;
    const last = stretches.at(-1);
    if (last && from - last[1] < 1e-6) last[1] = to;
    else stretches.push([from, to]);
  }
  return stretches;
}

/** The miles at which a route crosses an outline's edge, in no order. */
export function crossingsOf(route: Route, outline: Outline): number[] {
  return outline.runs.flatMap((edge) =>
    route.index.runsIn(edge.box).flatMap((stretch) => crossingMiles(route, stretch, outline.coords, edge)),
  );
}

function crossingMiles(route: Route, stretch: Run, ring: Float64Array, edge: Run): number[] {
  const line = route.index.coords;
  const miles: number[] = [];
  for (let vertex = stretch.first; vertex < stretch.last; vertex++) {
    const [x, y] = vertexOf(line, vertex);
    const dx = line[vertex * 2 + 2] - x;
    const dy = line[vertex * 2 + 3] - y;
    for (let at = edge.first * 2; at < edge.last * 2; at += 2) {
      const ex = ring[at + 2] - ring[at];
      const ey = ring[at + 3] - ring[at + 1];
      const cross = dx * ey - dy * ex;
      const fraction = ((ring[at] - x) * ey - (ring[at + 1] - y) * ex) / cross;
      const alongEdge = ((ring[at] - x) * dy - (ring[at + 1] - y) * dx) / cross;
      if (fraction >= 0 && fraction <= 1 && alongEdge >= 0 && alongEdge <= 1)
        miles.push(route.mileAt({ vertex, fraction }));
    }
  }
  return miles;
}
