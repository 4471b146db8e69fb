import type { LonLat } from '../geo/box.ts';

export interface Coordinates {
  point: LonLat;
  /** The characters it was read from. */
  text: string;
}

/** Decimal degrees, latitude first. */
export function findCoordinates(text: string): Coordinates | undefined {
  const match = /(?<![\d.])(-?\d{1,2}\.\d+)\s*[, ]\s*(-?\d{1,3}\.\d+)/.exec(text);
  if (!match) return undefined;
  const [lat, lon] = [Number(match[1]), Number(match[2])];
  return Math.abs(lat) <= 90 && Math.abs(lon) <= 180 ? { point: [lon, lat], text: match[0] } : undefined;
}

export function describePoint([lon, lat]: LonLat): string {
  // The nudge rounds -121.4135 as a person would, which binary fractions do not.
  return [lat, lon].map((degrees) => (degrees + Math.sign(degrees) * 1e-9).toFixed(3)).join();
}
