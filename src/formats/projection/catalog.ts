// EPSG's and Esri's coordinate systems and datum shifts, which scripts/make-projections.py writes.

import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type Proj4 from 'proj4';
import { packagePath, requireUnbundled } from '../../base/package.ts';
import type { Box } from '../../geo/box.ts';
import type { Unprojection } from '../web-mercator.ts';

export interface Shift {
  toWgs84: number[];
  /** How far off it may leave a point. */
  meters: number;
  box: Box;
}

interface Catalog {
  datums: { name: string; keys: string[]; shifts: Shift[] }[];
  systems: Record<string, [definition: string, datum: string, area: Box] | undefined>;
}

let loaded: Catalog | undefined;

export function catalog(): Catalog {
  loaded ??= JSON.parse(gunzipSync(readFileSync(packagePath('assets/projections.json.gz'))).toString()) as Catalog;
  return loaded;
}

/** An area whose west is greater than its east crosses the date line. */
export function isInArea([west, south, east, north]: Box, [lon, lat]: number[], margin = 0): boolean {
  const width = east - west + (west > east ? 360 : 0) + 2 * margin;
  return lat >= south - margin && lat <= north + margin && (lon - west + margin + 720) % 360 <= width;
}

/** Loads proj4 with `require`, as the JSON readers are synchronous and seldom need it. */
export function proj4(): typeof Proj4 {
  return requireUnbundled('proj4');
}

/** A point that cannot be converted becomes NaN, which the collector reports. */
export function converterFrom(system: InstanceType<typeof Proj4.Proj> | string): Unprojection {
  const converter = proj4()(system, 'WGS84');
  return (point) => {
    try {
      return converter.forward(point);
    } catch {
      return [Number.NaN, Number.NaN];
    }
  };
}
