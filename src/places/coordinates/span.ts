import type { LonLat } from '../../geo/box.ts';

/** A stretch of a text. */
export interface TextSpan {
  start: number;
  end: number;
}

/** A position, and where in the text it was read. */
export interface FoundPair extends TextSpan {
  point: LonLat;
  assumed?: 'west' | 'swapped';
}

/** A receiver with no fix reports 0,0. */
export function isFix([lon, lat]: LonLat): boolean {
  return Math.abs(lat) <= 90 && Math.abs(lon) <= 180 && (lat !== 0 || lon !== 0);
}

export function spanOf(match: RegExpExecArray): TextSpan {
  return { start: match.index, end: match.index + match[0].length };
}

/** Hides what the pattern matches, and leaves everything else at the same offset. */
export function blank(text: string, pattern: RegExp): string {
  return text.replace(pattern, (found) => ' '.repeat(found.length));
}
