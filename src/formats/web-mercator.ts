import type { LonLat } from '../geo/box.ts';
import { EQUATOR_RADIUS_METERS, RADIANS } from '../geo/measure.ts';

export type Unprojection = (point: [x: number, y: number]) => LonLat;

/** ArcGIS exports in Web Mercator unless told otherwise, so it is read with no library. */
export const WEB_MERCATOR_CODES = new Set(['3857', '3785', '102100', '102113', '900913']);

export const fromWebMercator: Unprojection = ([x, y]) => [
  x / EQUATOR_RADIUS_METERS / RADIANS,
  Math.atan(Math.sinh(y / EQUATOR_RADIUS_METERS)) / RADIANS,
];
