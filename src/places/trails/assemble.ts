// Builds one ordered line from a centerline that comes in pieces, in no order or direction, with gaps and spurs.
import type { LonLat } from '../../geo/box.ts';
import { backwards, chainLegs, endOf, type Leg, startOf } from '../../geo/chain.ts';
import type { Features } from '../../geo/features.ts';
import { METERS_PER_MILE } from '../../geo/measure.ts';
import { lastAtMost, Route } from '../../geo/route.ts';
import { courseOf, type KnownTrail } from './known-trail.ts';
import { MARKER_REACH_MILES, type Marker, Trail, withMarkers } from './trail.ts';

/** Pieces between two junctions or gaps, and the markers that are nearer to them than to any others. */
interface Chain {
  leg: Leg;
  posts: { marker: Marker; vertex: number }[];
}

interface ChainWithMiles extends Chain {
  /** The official miles of its first and last marker or, with fewer than two, roughly those of its ends. */
  from: number;
  to: number;
  middle: number;
}

/** Only ends that are the same point are joined: any slack would jump a switchback, and strand the pieces in it. */
const SAME_POINT_MILES = 2 / METERS_PER_MILE;

/** A piece that is over this many times as long as the official miles that it spans is a side track. */
const MOST_STRETCH = 1.25;
/** A piece further than this from every marker is more likely a part of the trail that has none. */
const SIDE_TRACK_MILES = 5;

export function assemble(known: KnownTrail, line: Features, markers: Marker[]): Trail {
  const pieces = line.indices('LineString').flatMap((index) => line.parts(index).map((part) => [part]));
  const chains = withPosts(chainLegs(pieces, SAME_POINT_MILES, { stopsAtJunctions: true }), markers);
  const onLine = chains.flatMap(({ posts }) => posts.map(({ marker }) => marker)).sort((a, b) => a[2] - b[2]);
  const isMarked = onLine.length > 1;
  // Without markers the miles are only measured, but they still have to run the right way.
  const guide = guideThrough(isMarked ? onLine : courseOf(known).map(({ point }, at) => [...point, at]));
  const placed = chains.map((chain) => withMiles(chain, guide));
  const walk = placed
    .filter((chain) => !isMarked || !isSideTrack(chain, placed, guide))
    .sort((a, b) => a.middle - b.middle)
    .flatMap(({ leg, from, to }) => (from > to ? backwards(leg) : leg));
  return withMarkers(known.name, new Route(walk), markers);
}

function withPosts(legs: Leg[], markers: Marker[]): Chain[] {
  const chains = legs.map((leg): Chain => ({ leg, posts: [] }));
  const owners = chains.flatMap((chain) => chain.leg.map(() => chain));
  const { index, spans } = new Route(legs.flat());
  for (const marker of markers.toSorted((a, b) => a[2] - b[2])) {
    const near = index.nearestWithin([marker[0], marker[1]], MARKER_REACH_MILES);
    if (!near) continue;
    const part = lastAtMost(near.vertex, 0, spans.length - 1, (at) => spans[at].start);
    owners[part].posts.push({ marker, vertex: near.vertex + near.fraction });
  }
  return chains;
}

/** Straight lines from marker to marker, which give any point a rough mile. */
function guideThrough(markers: Marker[]): Trail {
  const route = new Route([markers.flatMap((marker) => marker.slice(0, 2))]);
  return new Trail(
    '',
    route,
    markers.map(([, , mile], vertex) => [route.mileAt({ vertex, fraction: 0 }), mile]),
  );
}

/** A point's approximate mile. Miles continue past the guide's ends, so that pieces beyond the markers sort too. */
function roughMile(guide: Trail, point: LonLat): number {
  const { mile, milesOff } = guide.route.locate(point);
  return guide.toTrailMile(mile) + (mile <= 0 ? -milesOff : mile >= guide.route.miles ? milesOff : 0);
}

function withMiles(chain: Chain, guide: Trail): ChainWithMiles {
  const { leg, posts } = chain;
  if (posts.length > 1) {
    const ends = [posts[0], posts[posts.length - 1]].sort((a, b) => a.vertex - b.vertex);
    const [from, to] = ends.map(({ marker }) => marker[2]);
    return { ...chain, from, to, middle: (from + to) / 2 };
  }
  const [from, to] = [startOf(leg), endOf(leg)].map((end) => roughMile(guide, end));
  return { ...chain, from, to, middle: posts[0]?.marker[2] ?? (from + to) / 2 };
}

/** A spur or a bypass, which would otherwise take miles from the trail beside it. In doubt a piece is kept. */
function isSideTrack(
  { leg, posts, middle }: ChainWithMiles,
  all: ChainWithMiles[],
  { route, mileposts }: Trail,
): boolean {
  if (posts.length > 1 || ![startOf(leg), endOf(leg)].some((end) => route.locateWithin(end, SIDE_TRACK_MILES)))
    return false;
  const before = mileposts.findLast(([, mile]) => mile < middle);
  const after = mileposts.find(([, mile]) => mile > middle);
  if (!before || !after) return false;
  const isWalkedPast = all.some(({ posts, from, to }) => posts.length > 1 && (middle - from) * (middle - to) < 0);
  return isWalkedPast || new Route(leg).miles > (after[1] - before[1]) * MOST_STRETCH;
}
