import Flatbush from 'flatbush';
import { type Box, boxAt, centerOf, expand, type LonLat, turnsToward } from './box.ts';
import { boxOf, type Span, vertexOf } from './features.ts';
import { gapTo, leastScale } from './gap.ts';
import { milesPerDegree } from './measure.ts';

/** A place on a line: this far from `vertex` towards the next. */
export interface OnLine {
  vertex: number;
  fraction: number;
  point: LonLat;
}

export interface Nearest extends OnLine {
  miles: number;
}

/** A few segments, from vertex `first` to vertex `last`. */
export interface Run {
  first: number;
  last: number;
  box: Box;
}

/** Indexing runs instead of single segments makes the index 16 times smaller and quicker to build. */
const SEGMENTS_IN_RUN = 16;

export function toRuns(coords: Float64Array, spans: Span[]): Run[] {
  const runs: Run[] = [];
  for (const { start, end } of spans) {
    for (let first = start; first === start || first < end - 1; first += SEGMENTS_IN_RUN) {
      const last = Math.min(first + SEGMENTS_IN_RUN, end - 1);
      runs.push({ first, last, box: boxOf(coords, first * 2, last * 2 + 2) });
    }
  }
  return runs;
}

/** A spatial index of the segments of some lines or rings. */
export class SegmentIndex {
  readonly coords: Float64Array;
  readonly box: Box;
  readonly #runs: Run[];
  readonly #tree: Flatbush;

  constructor(coords: Float64Array, spans: Span[]) {
    this.coords = coords;
    this.#runs = toRuns(coords, spans);
    this.#tree = new Flatbush(this.#runs.length);
    for (const { box } of this.#runs) this.#tree.add(...box);
    this.#tree.finish();
    this.box = [this.#tree.minX, this.#tree.minY, this.#tree.maxX, this.#tree.maxY];
  }

  runsIn(box: Box): Run[] {
    return this.#tree.search(...box).map((id) => this.#runs[id]);
  }

  hasRunIn(box: Box): boolean {
    return this.#tree.search(box[0], box[1], box[2], box[3]).length > 0;
  }

  nearestTo(point: LonLat): Nearest {
    const guess = this.roughlyNearest(point);
    return this.nearestWithin(point, guess.miles) ?? guess;
  }

  /** The tree's nearest is by boxes and in degrees, so it only bounds a search. */
  roughlyNearest(point: LonLat): Nearest {
    const [id] = this.#tree.neighbors(...this.#onThisSide(point), 1);
    return nearestOnRun(this.coords, this.#runs[id], this.#onThisSide(point));
  }

  nearestWithin(point: LonLat, miles: number): Nearest | undefined {
    const here = this.#onThisSide(point);
    let best: Nearest | undefined;
    const searched = expand(boxAt(here), miles);
    const scale = leastScale(searched, searched);
    for (const run of this.runsIn(searched)) {
      if (gapTo(scale, here, run.box) > (best?.miles ?? miles)) continue;
      const candidate = nearestOnRun(this.coords, run, here);
      if (candidate.miles <= (best?.miles ?? miles)) best = candidate;
    }
    return best;
  }

  #onThisSide([lon, lat]: LonLat): LonLat {
    return [lon + turnsToward(lon, centerOf(this.box)[0]), lat];
  }
}

/** Measures in the plane that touches the ellipsoid midway between the point and the run. */
export function nearestOnRun(coords: Float64Array, run: Run, [lon, lat]: LonLat): Nearest {
  const scale = milesPerDegree((lat + (run.box[1] + run.box[3]) / 2) / 2);
  let least = Infinity;
  // The 0.5s are placeholders. With whole numbers, Node 20 would deoptimise this function on every call.
  const nearest: Nearest = { vertex: run.first, fraction: 0.5, miles: 0.5, point: [lon, lat] };
  for (let vertex = run.first; vertex === run.first || vertex < run.last; vertex++) {
    const next = Math.min(vertex + 1, run.last);
    const x = (coords[vertex * 2] - lon) * scale.x;
    const y = (coords[vertex * 2 + 1] - lat) * scale.y;
    const dx = (coords[next * 2] - lon) * scale.x - x;
    const dy = (coords[next * 2 + 1] - lat) * scale.y - y;
    const fraction = Math.max(0, Math.min(1, -(x * dx + y * dy) / (dx * dx + dy * dy || 1)));
    const squared = (x + fraction * dx) ** 2 + (y + fraction * dy) ** 2;
    if (squared < least) {
      least = squared;
      nearest.vertex = vertex;
      nearest.fraction = fraction;
    }
  }
  nearest.point = pointAlong(coords, nearest.vertex, nearest.fraction);
  nearest.miles = Math.sqrt(least);
  return nearest;
}

export function pointAlong(coords: Float64Array, vertex: number, fraction: number): LonLat {
  const [lon, lat] = vertexOf(coords, vertex);
  if (fraction === 0) return [lon, lat];
  const [nextLon, nextLat] = vertexOf(coords, vertex + 1);
  return [lon + (nextLon - lon) * fraction, lat + (nextLat - lat) * fraction];
}
