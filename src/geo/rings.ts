import Flatbush from 'flatbush';
import { type Box, centerOf, type LonLat } from './box.ts';
import { boxOf, vertexOf } from './features.ts';
import type { Run } from './segment-index.ts';
import { toRuns } from './segment-index.ts';

/** Even-odd: inside when a ray from the point crosses the rings an odd number of times. */
export function ringsContain(rings: Float64Array[], [lon, lat]: LonLat): boolean {
  let inside = false;
  for (const ring of rings) {
    for (let at = 2; at < ring.length; at += 2) {
      const lat1 = ring[at - 1];
      const lat2 = ring[at + 1];
      if (lat1 > lat === lat2 > lat) continue;
      if (lon < ring[at - 2] + ((lat - lat1) / (lat2 - lat1)) * (ring[at] - ring[at - 2])) inside = !inside;
    }
  }
  return inside;
}

/** The runs of some rings that reach between two latitudes. Only those can be crossed by a ray from a point there. */
export function stretchesBetween(coords: Float64Array, runs: Run[], south: number, north: number): Float64Array[] {
  return runs
    .filter(({ box }) => box[1] <= north && box[3] >= south)
    .map(({ first, last }) => coords.subarray(first * 2, last * 2 + 2));
}

/** In square degrees; positive when the ring runs anticlockwise. */
export function signedArea(ring: Float64Array): number {
  let twice = 0;
  for (let at = 2; at < ring.length; at += 2) {
    twice += (ring[at - 2] - ring[at]) * (ring[at - 1] + ring[at + 1] - 2 * ring[1]);
  }
  return twice / 2;
}

export function reversed(line: Float64Array): Float64Array {
  return line.map((_, at) => line[line.length - 2 - at + 2 * (at % 2)]);
}

interface Ring {
  coords: Float64Array;
  box: Box;
  area: number;
  runs?: Run[];
  /** For a shell, itself and its holes. A hole has none. */
  polygon?: Float64Array[];
}

/**
 * Sorts rings into polygons, each a shell and then its holes, wound as GeoJSON asks. A ring's role
 * comes from how deeply it is nested, so the polygons cover the same ground as the rings read even-odd.
 * `mayNest` rules out rings that are known to overlap instead.
 */
export function nestRings(
  parts: Float64Array[],
  mayNest: (inner: Float64Array, outer: Float64Array) => boolean = () => true,
): Float64Array[][] {
  const rings: Ring[] = parts.map((coords) => ({ coords, box: boxOf(coords), area: signedArea(coords) }));
  const largestFirst = rings.toSorted((a, b) => Math.abs(b.area) - Math.abs(a.area));
  const ranksAround = boxSearch(largestFirst);
  for (const [rank, ring] of largestFirst.entries()) {
    const smallestFirst = ranksAround(ring.box)
      .filter((other) => other < rank)
      .sort((a, b) => b - a);
    const parent = smallestFirst
      .map((other) => largestFirst[other])
      .find((other) => mayNest(ring.coords, other.coords) && liesWithin(ring, other));
    const shell = parent?.polygon;
    const wound = ring.area > 0 === !shell ? ring.coords : reversed(ring.coords);
    if (shell) shell.push(wound);
    else ring.polygon = [wound];
  }
  return rings.flatMap((ring) => (ring.polygon ? [ring.polygon] : []));
}

function boxSearch(rings: Ring[]): (box: Box) => number[] {
  if (rings.length < 2) return () => [];
  const tree = new Flatbush(rings.length);
  for (const { box } of rings) tree.add(...box);
  tree.finish();
  return (box) => tree.search(...box);
}

/** About 25 m. A hole that was simplified may stick out of its shell by this much. */
const GRAZING_DEGREES = 0.0003;

/** Decided by a vote of several vertices, since rings often touch. */
function liesWithin(inner: Ring, outer: Ring): boolean {
  if (inner.box.some((edge, side) => (side < 2 ? outer.box[side] - edge : edge - outer.box[side]) > GRAZING_DEGREES))
    return false;
  const vertices = inner.coords.length / 2 - 1;
  const voters = Math.min(7, vertices);
  outer.runs ??= toRuns(outer.coords, [{ start: 0, end: outer.coords.length / 2 }]);
  const edges = stretchesBetween(outer.coords, outer.runs, inner.box[1], inner.box[3]);
  let votes = 0;
  for (let voter = 0; voter < voters; voter++) {
    if (ringsContain(edges, vertexOf(inner.coords, Math.floor((voter * vertices) / voters)))) votes++;
  }
  const middle = centerOf(inner.box);
  if (votes > 0 && votes < voters && ringsContain([inner.coords], middle)) return ringsContain(edges, middle);
  return votes > voters / 2;
}
