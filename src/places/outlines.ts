// Named outlines of land, from a file in assets/.
import { readFileSync } from 'node:fs';
import { packagePath } from '../base/package.ts';
import { type Box, type LonLat, splitAtDateLine, wrapLongitude } from '../geo/box.ts';
import { boxOf } from '../geo/features.ts';
import { ringsContain } from '../geo/rings.ts';

export interface Outlines<Name extends string> {
  contains(name: Name, point: LonLat): boolean;
  touches(name: Name, box: Box): boolean;
}

/** A stretch of a ring. Shading a border asks about thousands of boxes, and each need read only the runs near it. */
interface BorderRun {
  line: Float64Array;
  box: Box;
}

const EDGES_IN_RUN = 64;

/** The file is read on first use. */
export function outlinesIn<Name extends string>(asset: string): Outlines<Name> {
  /** Each ring is x, y, x, y... in whole steps from the vertex before. */
  let file: { stepsPerDegree: number; rings: Record<Name, number[][]> } | undefined;
  const decoded: Partial<Record<Name, BorderRun[]>> = {};
  function outlineOf(name: Name): BorderRun[] {
    file ??= JSON.parse(readFileSync(packagePath(`assets/${asset}`), 'utf8')) as NonNullable<typeof file>;
    const { rings, stepsPerDegree } = file;
    decoded[name] ??= rings[name].flatMap((steps) => runsOf(decodeRing(steps, stepsPerDegree)));
    return decoded[name];
  }
  return {
    contains: (name, [lon, lat]) => outlineContains(outlineOf(name), [wrapLongitude(lon), lat]),
    touches: (name, box) => splitAtDateLine(box).some((part) => outlineTouches(outlineOf(name), part)),
  };
}

function decodeRing(steps: number[], stepsPerDegree: number): Float64Array {
  const ring = new Float64Array(steps.length);
  const position = [0, 0];
  for (let at = 0; at < steps.length; at++) {
    position[at % 2] += steps[at];
    ring[at] = position[at % 2] / stepsPerDegree;
  }
  return ring;
}

function runsOf(ring: Float64Array): BorderRun[] {
  return Array.from({ length: Math.ceil((ring.length / 2 - 1) / EDGES_IN_RUN) }, (_, at) => {
    const line = ring.subarray(at * EDGES_IN_RUN * 2, (at + 1) * EDGES_IN_RUN * 2 + 2);
    return { line, box: boxOf(line) };
  });
}

/** Only the runs at its latitude can cross the ray from a point. */
function outlineContains(runs: BorderRun[], point: LonLat): boolean {
  const level = runs.filter(({ box }) => box[1] <= point[1] && point[1] <= box[3]).map(({ line }) => line);
  return ringsContain(level, point);
}

/** A box that no edge enters is wholly inside or wholly outside, so one corner decides. */
function outlineTouches(runs: BorderRun[], box: Box): boolean {
  return outlineContains(runs, [box[0], box[1]]) || runs.some((run) => runEnters(run, box));
}

function runEnters({ line, box }: BorderRun, [west, south, east, north]: Box): boolean {
  if (box[2] < west || box[0] > east || box[3] < south || box[1] > north) return false;
  for (let at = 2; at < line.length; at += 2) {
    const lon1 = line[at - 2];
    const lat1 = line[at - 1];
    const lon2 = line[at];
    const lat2 = line[at + 1];
    if (Math.max(lon1, lon2) < west || Math.min(lon1, lon2) > east) continue;
    if (Math.max(lat1, lat2) < south || Math.min(lat1, lat2) > north) continue;
    // The edge misses only if all four corners lie to one side of it.
    const side = (lon: number, lat: number): number => (lon2 - lon1) * (lat - lat1) - (lat2 - lat1) * (lon - lon1);
    const sides = [side(west, south), side(west, north), side(east, south), side(east, north)];
    if (Math.min(...sides) <= 0 && Math.max(...sides) >= 0) return true;
  }
  return false;
}
