import type { LonLat } from '../geo/box.ts';
import { EQUATOR_RADIUS_METERS, RADIANS } from '../geo/measure.ts';

export type Unprojection = (point: [x: number, y: number]) => LonLat;

/** ArcGIS exports in Web Mercator unless told otherwise. A JSON file in any other projection is refused by the collector. */
export function unprojectionFor(system: unknown): Unprojection | undefined {
  if (!system || !/\b(3857|102100|102113|900913)$/.test(String(system))) return undefined;
  return ([x, y]) => [x / EQUATOR_RADIUS_METERS / RADIANS, Math.atan(Math.sinh(y / EQUATOR_RADIUS_METERS)) / RADIANS];
}
