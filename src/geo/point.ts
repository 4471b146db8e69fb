import { round } from '../base/text.ts';
import type { LonLat } from './box.ts';
import { wrapLongitude } from './box.ts';

/** Latitude first, to about 100 m. */
export function describePoint([lon, lat]: LonLat): string {
  // The nudge rounds -121.4135 as a person would, which binary fractions do not.
  return [lat, lon].map((degrees) => (degrees + Math.sign(degrees) * 1e-9).toFixed(3)).join();
}

export function toPosition([lon, lat]: LonLat): { lat: number; lon: number } {
  return { lat: round(lat, 6), lon: round(wrapLongitude(lon), 6) };
}
