import { round } from '../../base/text.ts';
import type { Packable, Packed } from '../../engine/turn/log/stored-values.ts';
import { backwards, chainLegs, type Leg } from '../../geo/chain.ts';
import { milesBetween, stepMiles } from '../../geo/measure.ts';
import type { Milepost } from '../../geo/route.ts';
import { lastAtMost, Route } from '../../geo/route.ts';

/** Where a trail's agency puts an official mile. */
export type Marker = [lon: number, lat: number, mile: number];

/** A marker further off than this belongs to a reroute that our line lacks. */
export const MARKER_REACH_MILES = 0.25;

/** How much of the trail past each end of a stretch is kept, for maps. */
const ONWARD_MILES = 120;

/** A trail whose ends are closer than this is a loop. */
const LOOP_GAP_MILES = 0.5;

/** A route with a name, and the miles that hikers know it by. */
export class Trail implements Packable {
  readonly name: string;
  readonly route: Route;
  /** Ascending. Without any, miles are measured from the first vertex. */
  readonly mileposts: Milepost[];
  /** The first mile of a stretch with no mileposts, so that it keeps the whole trail's numbering. */
  readonly startMile: number;
  /** For a stretch: how the whole trail goes on from each end, as lon, lat, lon, lat... */
  onward?: number[][];
  /** For a stretch named by a range of miles: the trail's name without them. */
  wholeName?: string;

  constructor(name: string, route: Route, mileposts: Milepost[] = [], startMile = 0) {
    this.startMile = startMile;
    this.name = name;
    this.route = route;
    this.mileposts = mileposts;
  }

  static unpack({ features, mileposts, fields }: Packed<Pick<Trail, 'name' | 'startMile'>>): Trail {
    return new Trail(fields.name, Route.along(features), mileposts, fields.startMile);
  }

  pack(): Packed {
    const { name, route, mileposts, startMile } = this;
    return { features: route.line, mileposts, fields: { name, startMile } };
  }

  get mileage(): 'official' | 'measured' {
    return this.mileposts.length > 0 ? 'official' : 'measured';
  }

  /** Its length in the miles that it is known by. */
  get miles(): number {
    return this.lastMile - this.firstMile;
  }

  get isLoop(): boolean {
    return milesBetween(this.route.pointAt(0), this.route.pointAt(this.route.miles)) < LOOP_GAP_MILES;
  }

  get firstMile(): number {
    return this.toTrailMile(0);
  }

  get lastMile(): number {
    return this.toTrailMile(this.route.miles);
  }

  toTrailMile(measured: number): number {
    return Math.max(0, convert(this.mileposts, 0, measured)) + this.startMile;
  }

  toMeasured(trailMile: number): number {
    return convert(this.mileposts, 1, trailMile - this.startMile);
  }

  /** The stretch between two measured miles. */
  cut(name: string, from: number, to: number, startMile = 0): Trail {
    const [start, end] = [Math.max(0, from), Math.min(this.route.miles, to)];
    const route = new Route(this.route.between(start, end));
    const onward = [this.#onwardLine(start, -1), this.#onwardLine(end, 1)].flat();
    if (this.mileage === 'measured') return Object.assign(new Trail(name, route, [], startMile), { onward });
    const inner = this.mileposts.filter(([measured]) => measured > start && measured < end);
    const posts: Milepost[] = [[start, this.toTrailMile(start)], ...inner, [end, this.toTrailMile(end)]];
    const fromStart = posts.map(([measured, official]): Milepost => [measured - start, official]);
    return Object.assign(new Trail(name, route, fromStart), { onward });
  }

  /** The name that is the same for a trail and for any miles cut from it. */
  get uncutName(): string {
    return this.wholeName ?? this.name;
  }

  /** As `cut`, named as in "PCT mi 2430-2440". */
  cutByMiles(wholeName: string, named: number[], [from, to]: number[], startMile: number): Trail {
    return Object.assign(this.cut(`${wholeName} mi ${named.join('-')}`, from, to, startMile), { wholeName });
  }

  /** The trail beyond a stretch's end, coarser with distance, as only a wide map shows the far part. Gaps stay gaps. */
  #onwardLine(from: number, direction: 1 | -1): number[][] {
    const [start, end] = [from, from + direction * ONWARD_MILES].map((mile) =>
      Math.max(0, Math.min(this.route.miles, mile)),
    );
    if (Math.abs(end - start) < MARKER_REACH_MILES) return [];
    const origin = this.route.pointAt(start);
    return this.route.between(Math.min(start, end), Math.max(start, end)).map((part) => {
      const kept = [part[0], part[1]];
      for (let at = 2; at < part.length; at += 2) {
        const step = stepMiles(kept[kept.length - 2], kept[kept.length - 1], part[at], part[at + 1]);
        const wanted = 0.03 + stepMiles(...origin, part[at], part[at + 1]) / 100;
        if (step >= wanted || at === part.length - 2) kept.push(part[at], part[at + 1]);
      }
      return kept.map((degrees) => round(degrees, 4));
    });
  }
}

/**
 * Interpolates between posts; beyond the first or last, a mile is a mile. On a test line of the AT that measures 2,016
 * miles for 2,197, the whole miles alone put over 96% of the half-mile markers within 0.1 mi.
 */
function convert(posts: Milepost[], from: 0 | 1, value: number): number {
  if (posts.length === 0) return value;
  const to = 1 - from;
  const at = lastAtMost(value, 0, posts.length - 1, (index) => posts[index][from]);
  const [post, next] = [posts[at], posts[at + 1]];
  const stretch = next && value > post[from] ? (next[to] - post[to]) / (next[from] - post[from]) : 1;
  return post[to] + (value - post[from]) * stretch;
}

/** Ties a line to its official markers, which also fix the order and direction of its pieces. */
export function withMarkers(name: string, route: Route, markers: Marker[]): Trail {
  const posts = snap(route, markers);
  const rising = longestRise(posts);
  if (rising.length >= posts.length * 0.99) return new Trail(name, route, rising);
  const ordered = new Route(inMarkerOrder(chainLegs(route.line.parts(0).map((part) => [part])), markers).flat());
  return new Trail(name, ordered, longestRise(snap(ordered, markers)));
}

function inMarkerOrder(chains: Leg[], markers: Marker[]): Leg[] {
  return chains
    .map((chain) => {
      const posts = snap(new Route(chain), markers);
      const runsBackwards = posts.length > 1 && posts[0][0] > posts[posts.length - 1][0];
      return {
        chain: runsBackwards ? backwards(chain) : chain,
        mile: posts[posts.length >> 1]?.[1] ?? Number.MAX_VALUE,
      };
    })
    .sort((a, b) => a.mile - b.mile)
    .map(({ chain }) => chain);
}

function snap(route: Route, markers: Marker[]): Milepost[] {
  const posts: Milepost[] = [];
  for (const [lon, lat, official] of markers) {
    const nearest = route.locateWithin([lon, lat], MARKER_REACH_MILES);
    if (nearest) posts.push([nearest.mile, official]);
  }
  return posts.sort((a, b) => a[1] - b[1]).filter((post, at) => post[1] !== posts[at - 1]?.[1]);
}

/** The longest sequence of posts that runs forwards along the line. The rest snapped to the wrong switchback. */
function longestRise(posts: Milepost[]): Milepost[] {
  const tips: number[] = [];
  const previous = posts.map(([measured], at) => {
    const below = lastAtMost(measured - 1e-9, -1, tips.length - 1, (length) => posts[tips[length]][0]);
    tips[below + 1] = at;
    return tips[below];
  });
  const rise: Milepost[] = [];
  for (let at = tips.at(-1); at !== undefined; at = previous[at]) rise.push(posts[at]);
  return rise.reverse();
}
