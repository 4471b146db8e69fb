// Drops the points that a GPS receiver wrote with no good fix. Many formats hold no times, so only shape is judged.
import { wrapLongitude } from './box.ts';
import { RADIANS } from './measure.ts';

const MILES_PER_DEGREE = 69;
/** A shorter step is never taken for a jump to a bad fix. */
const LEAST_JUMP_MILES = 0.25;
/** A longer series of points is never taken for bad fixes. */
const MOST_IN_A_ROW = 60;
/** The usual step is the median of this many on each side. */
const STEPS_COMPARED = 20;

type Coordinates2d = ArrayLike<number>;

/** Returns the line itself if no fix is bad. A line that is mostly off the globe is left for the caller to refuse. */
export function withoutBadFixes(line: Coordinates2d): Coordinates2d {
  const placed = withoutVertices(line, verticesWithNoFix(line));
  return isAnyOffGlobe(placed) ? placed : withoutVertices(placed, jumpsIn(placed));
}

function withoutVertices(line: Coordinates2d, bad: Set<number>): Coordinates2d {
  return bad.size === 0 ? line : Array.from(line).filter((_, at) => !bad.has(at >> 1));
}

const isOnGlobe = (line: Coordinates2d, at: number): boolean =>
  Math.abs(line[at * 2]) <= 360 && Math.abs(line[at * 2 + 1]) <= 90;

function isAnyOffGlobe(line: Coordinates2d): boolean {
  for (let at = 0; at < line.length / 2; at++) if (!isOnGlobe(line, at)) return true;
  return false;
}

/** The vertices that are blank, 0,0, or a placeholder such as 999. */
function verticesWithNoFix(line: Coordinates2d): Set<number> {
  const [blank, zero, offGlobe]: number[][] = [[], [], []];
  let passesZero = false;
  for (let at = 0; at < line.length / 2; at++) {
    const size = Math.abs(line[at * 2]) + Math.abs(line[at * 2 + 1]);
    if (!Number.isFinite(size)) blank.push(at);
    else if (size === 0) zero.push(at);
    else if (!isOnGlobe(line, at)) offGlobe.push(at);
    else passesZero ||= size <= 2;
  }
  // A line with its axes swapped can leave the globe step by step.
  const walksOff = (at: number): boolean =>
    [at - 1, at + 1].some((other) => isOnGlobe(line, other) && Math.abs(line[other * 2 + 1] - line[at * 2 + 1]) < 5);
  const areStrays = offGlobe.length * 4 < line.length && !offGlobe.some(walksOff);
  return new Set([...blank, ...(passesZero ? [] : zero), ...(areStrays ? offGlobe : [])]);
}

function jumpsIn(line: Coordinates2d): Set<number> {
  const count = line.length / 2;
  const bad = new Set<number>();
  if (count < 4) return bad;
  /** Step n leads from vertex n to the next. */
  const steps = new Float64Array(count - 1);
  for (let at = 0; at < count - 1; at++) steps[at] = roughMiles(line, at, at + 1);
  const mark = (first: number, last: number): void => {
    for (let at = first; at <= last; at++) bad.add(at);
  };

  for (let from = 0; from < count - 2; from++) {
    const back = steps[from] >= LEAST_JUMP_MILES && returnAfter(line, steps, from);
    if (!back) continue;
    mark(from + 1, back - 1);
    from = back - 1;
  }
  // The ends are judged after those jumps are removed, as a jump may hide a bad end.
  if (bad.size > 0) {
    const kept = Array.from({ length: count }, (_, at) => at).filter((at) => !bad.has(at));
    for (const at of jumpsAtEnds(Float64Array.from(kept.slice(1), (to, at) => roughMiles(line, kept[at], to))))
      bad.add(kept[at]);
  } else for (const at of jumpsAtEnds(steps)) bad.add(at);
  return bad;
}

/** The vertex at which the line comes back from an implausible jump at `from`. After a real gap it never comes back. */
function returnAfter(line: Coordinates2d, steps: Float64Array, from: number): number | undefined {
  for (let back = from + 2; back <= Math.min(steps.length, from + 1 + MOST_IN_A_ROW); back++) {
    const jump = Math.min(steps[from], steps[back - 1]);
    if (jump < LEAST_JUMP_MILES) continue;
    const gap = roughMiles(line, from, back);
    if (gap > jump / 4) continue;
    const usual = usualStep(steps, from, back);
    // A long jump is implausible at 10 usual steps, a short one at 30. A drawn spur returns to the very point that it
    // left.
    const isImplausible = jump >= 5 ? jump >= 10 * usual : gap > 0 && jump >= 30 * usual;
    // If most of the line lies between the two jumps, that part is the real track.
    const isFew = back - from - 1 <= steps.length + 2 - (back - from);
    return isImplausible && isFew && hasNoWalking(steps.subarray(from + 1, back - 1), jump) ? back : undefined;
  }
  return undefined;
}

/** The bad fixes at either end. No return gives these away, so the jump must far exceed a route's long last leg. */
function jumpsAtEnds(steps: Float64Array): number[] {
  const badAtStart = (inward: Float64Array): number => {
    for (let count = Math.min(MOST_IN_A_ROW, inward.length >> 1, inward.length - 2); count > 0; count--) {
      const jump = inward[count - 1];
      if (jump < 2 || !hasNoWalking(inward.subarray(0, count - 1), jump)) continue;
      const usual = usualStep(inward, 0, count);
      const restMiles = inward.subarray(count).reduce((sum, step) => sum + (step < jump / 4 ? step : 0), 0);
      // An implausible jump is 200 usual steps, or else 50 miles and three times the rest of the line.
      if (jump >= 200 * usual || (jump >= 50 && jump >= 10 * usual && jump >= 3 * restMiles)) return count;
    }
    return 0;
  };
  return [
    ...Array.from({ length: badAtStart(steps) }, (_, at) => at),
    ...Array.from({ length: badAtStart(steps.toReversed()) }, (_, at) => steps.length - at),
  ];
}

/** Bad fixes in a row stand still or leap about. A stretch that was walked does neither. */
function hasNoWalking(steps: Float64Array, jump: number): boolean {
  return steps.reduce((sum, step) => sum + (step < jump / 4 ? step : 0), 0) <= Math.max(0.03, jump / 100);
}

/** The median of the steps before one vertex and after another, ignoring steps of no length. */
function usualStep(steps: Float64Array, before: number, after: number): number {
  const around = [
    ...steps.subarray(Math.max(0, before - STEPS_COMPARED), before),
    ...steps.subarray(after, after + STEPS_COMPARED),
  ].filter((step) => step > 0);
  return around.sort((a, b) => a - b)[(around.length - 1) >> 1] ?? Infinity;
}

/** A flat approximation, as every step of every line is measured and the ellipsoid is slower. */
function roughMiles(line: Coordinates2d, from: number, to: number): number {
  const north = line[to * 2 + 1] - line[from * 2 + 1];
  const east = wrapLongitude(line[to * 2] - line[from * 2]) * Math.cos((line[from * 2 + 1] + north / 2) * RADIANS);
  return Math.sqrt(east * east + north * north) * MILES_PER_DEGREE;
}
