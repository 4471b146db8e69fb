import type { LonLat } from './box.ts';

/** Latitude first, to about 100 m. */
export function describePoint([lon, lat]: LonLat): string {
  // The nudge rounds -121.4135 as a person would, which binary fractions do not.
  return [lat, lon].map((degrees) => (degrees + Math.sign(degrees) * 1e-9).toFixed(3)).join();
}
