// The errors for a file that cannot be read.

import { UserError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { describeBytes, groupDigits } from '../base/text.ts';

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
  fitBytes: (bytes: number): string => `${describeBytes(bytes)} for a FIT file`,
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

/** A workbook with a password is in the same container as an .xls. */
export function refuseOldWorkbook(bytes: Buffer, label: string): void {
  if (bytes.toString('hex', 0, 4) !== 'd0cf11e0') return;
  throw unreadable(label, 'is an old Office file, or has a password', 'Save it as .xlsx or CSV, with no password.');
}

export const FORMATS_HINT =
  'RidgeText reads GeoJSON, Esri JSON, GPX, KML, KMZ, TCX, FIT, Shapefiles, GeoPackage, and CSV or .xlsx of points or WKT.';

/** The file is a map style. The error carries its bytes for `render` to draw, as a pipe cannot be read twice. */
export class IsStyleDocument extends UserError {
  readonly bytes: Buffer;

  constructor(bytes: Buffer, label: string) {
    super('bad-file', `${label} is a map's style, and not a file of features.`, {
      hint: 'Give it to `ridgetext render` by itself, or with --style to draw other files in its layers.',
    });
    this.bytes = bytes;
  }
}
