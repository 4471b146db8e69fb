import { UserError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { describeBytes, groupDigits } from '../text.ts';

export function unreadable(
  label: string,
  problem: string,
  hint = 'Export the file again from the app that made it.',
): UserError {
  return new UserError('bad-file', `${label} ${problem}.`, { hint });
}

const LIMIT_WORDS = {
  fileBytes: describeBytes,
  unzippedBytes: (bytes: number): string => `${describeBytes(bytes)} when unzipped`,
  nesting: (levels: number): string => `${levels} levels of nesting`,
  features: (count: number): string => `${groupDigits(count)} features`,
  vertices: (count: number): string => `${groupDigits(count)} vertices`,
  values: (count: number): string => `${groupDigits(count)} values`,
  rows: (count: number): string => `${groupDigits(count)} rows`,
  columns: (count: number): string => `${groupDigits(count)} columns`,
};

export function tooLarge(label: string, limit: keyof typeof LIMIT_WORDS): UserError {
  return new UserError('too-large', `${label} is over the limit of ${LIMIT_WORDS[limit](LIMITS[limit])}.`, {
    hint: 'Cut it down to the part you need, or split it into several files.',
  });
}

export const FORMATS_HINT =
  'RidgeText reads GeoJSON, Esri JSON, GPX, KML, KMZ, TCX, zipped Shapefiles and CSV of points.';
