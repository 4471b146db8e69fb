// Everything is measured on the WGS84 ellipsoid, in statute miles.
import geographiclib from 'geographiclib-geodesic';

type Point = readonly [lon: number, lat: number];

export const METERS_PER_MILE = 1609.344;
export const RADIANS = Math.PI / 180;
export const EQUATOR_RADIUS_METERS = 6_378_137;
export const ECCENTRICITY_SQUARED = 0.00669437999014;

const { WGS84 } = geographiclib.Geodesic;

/** Below this many degrees, a plane tangent at the midpoint is right to about a part in 100,000. */
const SHORT_STEP = 0.75;

/** The scale of the plane that touches the ellipsoid at this latitude. */
export function milesPerDegree(lat: number): { x: number; y: number } {
  const cos = Math.cos(lat * RADIANS);
  const curvature = 1 / (1 - ECCENTRICITY_SQUARED * (1 - cos * cos));
  const acrossMeridian = ((EQUATOR_RADIUS_METERS * RADIANS) / METERS_PER_MILE) * Math.sqrt(curvature);
  return { x: acrossMeridian * cos, y: acrossMeridian * curvature * (1 - ECCENTRICITY_SQUARED) };
}

export function course(from: Point, to: Point): { miles: number; bearing: number } {
  const [across, up] = [to[0] - from[0], to[1] - from[1]];
  if (Math.abs(across) + Math.abs(up) > SHORT_STEP) {
    const { s12 = 0, azi1 = 0 } = WGS84.Inverse(from[1], from[0], to[1], to[0]);
    return { miles: s12 / METERS_PER_MILE, bearing: (azi1 + 360) % 360 };
  }
  const middle = from[1] + up / 2;
  const { x, y } = milesPerDegree(middle);
  // Meridians converge, so a course starts a little off its bearing at the midpoint.
  const bearing = Math.atan2(across * x, up * y) / RADIANS - (across / 2) * Math.sin(middle * RADIANS);
  return { miles: Math.hypot(across * x, up * y), bearing: (bearing + 360) % 360 };
}

export function milesBetween(from: Point, to: Point): number {
  return stepMiles(from[0], from[1], to[0], to[1]);
}

/** `milesBetween` without the arrays, for loops over many vertices. */
export function stepMiles(lon1: number, lat1: number, lon2: number, lat2: number): number {
  if (Math.abs(lon2 - lon1) + Math.abs(lat2 - lat1) > SHORT_STEP) return course([lon1, lat1], [lon2, lat2]).miles;
  const scale = milesPerDegree((lat1 + lat2) / 2);
  const east = (lon2 - lon1) * scale.x;
  const north = (lat2 - lat1) * scale.y;
  return Math.sqrt(east * east + north * north);
}
