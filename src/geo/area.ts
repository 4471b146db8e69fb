import { perShape } from './features.ts';
import { ECCENTRICITY_SQUARED, EQUATOR_RADIUS_METERS, RADIANS } from './measure.ts';
import { nestRings, signedArea } from './rings.ts';

const SQUARE_METERS_PER_ACRE = 4046.8564224;
const ECCENTRICITY = Math.sqrt(ECCENTRICITY_SQUARED);

/** The ground that rings cover when read even-odd, on the ellipsoid. */
export function acresWithin(rings: Float64Array[]): number {
  // Shells run anticlockwise and holes clockwise, so the signs do the subtracting.
  const squareMeters = nestRings(rings)
    .flat()
    .reduce((area, ring) => area + signedArea(ring.map(toEqualArea)), 0);
  return Math.max(0, squareMeters) / SQUARE_METERS_PER_ACRE;
}

export const acresOf = perShape((features, index) => acresWithin(features.parts(index)));

/** Lambert's cylindrical equal-area projection, in metres. Even positions are longitudes. */
function toEqualArea(degrees: number, position: number): number {
  if (position % 2 === 0) return EQUATOR_RADIUS_METERS * degrees * RADIANS;
  const sin = Math.sin(degrees * RADIANS);
  const stretched = sin / (1 - ECCENTRICITY_SQUARED * sin * sin) + Math.atanh(ECCENTRICITY * sin) / ECCENTRICITY;
  return (EQUATOR_RADIUS_METERS * (1 - ECCENTRICITY_SQUARED) * stretched) / 2;
}

/** The radius in miles of a circle of that area. */
export function radiusOfAcres(acres: number): number {
  return Math.sqrt(acres / 640 / Math.PI);
}
