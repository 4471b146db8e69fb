// Which rings of one shape touch or cross. Every shape is put through this, and nearly all have no such pair.
import Flatbush from 'flatbush';
import type { Box } from './box.ts';
import { boxOf, type Span } from './features.ts';
import type { Run } from './segment-index.ts';

/**
 * The search gives up past these counts, as it could take hours. Real fires have a few hundred touching pairs at most.
 */
const MOST_PAIRS = 5000;
const MOST_COMPARED = 2_000_000;
/** For fewer rings, an index costs more than it saves. */
const FEWEST_INDEXED = 200;

/** Pairs of indices into `spans`. Undefined when there are too many to work out. */
export function touchingRings(
  coords: Float64Array,
  spans: Span[],
  runsOf: (ring: number) => Run[],
): [number, number][] | undefined {
  const boxes = spans.map(({ start, end }) => boxOf(coords, start * 2, end * 2));
  const earlierAround = earlierRingFinder(boxes);
  const pairs: [number, number][] = [];
  let compared = 0;
  for (let ring = 1; ring < spans.length; ring++) {
    for (const other of earlierAround(ring)) {
      const touches = (run: Run): boolean =>
        boxesMeet(run.box, boxes[ring]) &&
        runsOf(ring).some((own) => boxesMeet(own.box, run.box) && runsTouch(coords, run, own));
      if (runsOf(other).some(touches)) pairs.push([other, ring]);
      if (pairs.length > MOST_PAIRS || ++compared > MOST_COMPARED) return undefined;
    }
  }
  return pairs;
}

function earlierRingFinder(boxes: Box[]): (ring: number) => number[] {
  if (boxes.length < FEWEST_INDEXED) {
    return (ring) => {
      const found: number[] = [];
      for (let other = 0; other < ring; other++) if (boxesMeet(boxes[ring], boxes[other])) found.push(other);
      return found;
    };
  }
  const tree = new Flatbush(boxes.length);
  for (const box of boxes) tree.add(...box);
  tree.finish();
  return (ring) => tree.search(...boxes[ring], (other) => other < ring);
}

/** Simpler than `overlaps`, as the rings of one shape are already on one side of the date line. */
function boxesMeet(a: Box, b: Box): boolean {
  return a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
}

function runsTouch(coords: Float64Array, one: Run, other: Run): boolean {
  const [west, south, east, north] = one.box;
  for (let c = other.first * 2; c < other.last * 2; c += 2) {
    if (isBeyond(coords[c], coords[c + 2], west, east) || isBeyond(coords[c + 1], coords[c + 3], south, north))
      continue;
    for (let a = one.first * 2; a < one.last * 2; a += 2) {
      if (straddles(coords, a, c) && straddles(coords, c, a)) return true;
    }
  }
  return false;
}

function isBeyond(a: number, b: number, low: number, high: number): boolean {
  return (a < low && b < low) || (a > high && b > high);
}

/** Whether the segment at one offset reaches the line through the segment at another. */
function straddles(coords: Float64Array, segment: number, line: number): boolean {
  const x = coords[line];
  const y = coords[line + 1];
  const dx = coords[line + 2] - x;
  const dy = coords[line + 3] - y;
  const first = dx * (coords[segment + 1] - y) - dy * (coords[segment] - x);
  return first * (dx * (coords[segment + 3] - y) - dy * (coords[segment + 2] - x)) <= 0;
}
