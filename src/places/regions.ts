// Which country a place is in. Land borders are right to about 250 m; coasts reach well out to sea.
import { readFileSync } from 'node:fs';
import { type Box, type LonLat, splitAtDateLine, wrapLongitude } from '../geo/box.ts';
import { ringsContain } from '../geo/rings.ts';
import { packagePath } from '../package.ts';

export type Country = 'US' | 'CA';
/** `elsewhere` is the land of every other country. */
type Region = Country | 'elsewhere';

/** Each ring is x, y, x, y... in whole steps from the vertex before. */
let file: { stepsPerDegree: number; rings: Record<Region, number[][]> } | undefined;
const outlines: Partial<Record<Region, Float64Array[]>> = {};

export function countryAt([lon, lat]: LonLat): Country | undefined {
  return (['US', 'CA'] as const).find((country) => ringsContain(outlineOf(country), [wrapLongitude(lon), lat]));
}

/** Which countries the box touches. Open sea is none of them. */
export function countriesIn(box: Box): { US: boolean; CA: boolean; elsewhere: boolean } {
  const parts = splitAtDateLine(box);
  const touches = (region: Region): boolean => parts.some((part) => outlineTouches(outlineOf(region), part));
  return { US: touches('US'), CA: touches('CA'), elsewhere: touches('elsewhere') };
}

function outlineOf(region: Region): Float64Array[] {
  file ??= JSON.parse(readFileSync(packagePath('assets/regions.json'), 'utf8')) as NonNullable<typeof file>;
  const { rings, stepsPerDegree } = file;
  outlines[region] ??= rings[region].map((steps) => decodeRing(steps, stepsPerDegree));
  return outlines[region];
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

/** A box that no edge enters is wholly inside or wholly outside, so one corner speaks for it. */
function outlineTouches(rings: Float64Array[], box: Box): boolean {
  return ringsContain(rings, [box[0], box[1]]) || rings.some((ring) => ringEnters(ring, box));
}

function ringEnters(ring: Float64Array, [west, south, east, north]: Box): boolean {
  for (let at = 2; at < ring.length; at += 2) {
    const lon1 = ring[at - 2];
    const lat1 = ring[at - 1];
    const lon2 = ring[at];
    const lat2 = ring[at + 1];
    if (Math.max(lon1, lon2) < west || Math.min(lon1, lon2) > east) continue;
    if (Math.max(lat1, lat2) < south || Math.min(lat1, lat2) > north) continue;
    // The edge misses only if all four corners lie to one side of it.
    const side = (lon: number, lat: number): number => (lon2 - lon1) * (lat - lat1) - (lat2 - lat1) * (lon - lon1);
    const sides = [side(west, south), side(west, north), side(east, south), side(east, north)];
    if (Math.min(...sides) <= 0 && Math.max(...sides) >= 0) return true;
  }
  return false;
}
