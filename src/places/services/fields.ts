// Layers of places spell their fields in many ways, and some spellings are not known beforehand.

import { oneLine, truncate } from '../../base/text.ts';
import type { LonLat } from '../../geo/box.ts';
import { type Features, type Properties, vertexOf } from '../../geo/features.ts';

const LONGEST_NAME = 60;

/** The text of the first field that has any, trying the patterns in order. The Forest Service writes "No Data" for none. */
export function textIn(properties: Properties, ...fields: RegExp[]): string | undefined {
  return fields
    .flatMap((field) => Object.entries(properties).filter(([key]) => field.test(key)))
    .map(([, value]) => (typeof value === 'string' ? oneLine(value) : ''))
    .find((text) => text && !/^(no data|null|n\/a)$/i.test(text));
}

/** Short enough for a text, and not in capitals. */
export function tidyName(name: string): string {
  const isShouted = !/\p{Ll}/u.test(name) && /\p{Lu}{4}/u.test(name);
  const lowered = isShouted ? name.replace(/(?<=\p{L}['’]?)\p{L}/gu, (letter) => letter.toLowerCase()) : name;
  return truncate(lowered, LONGEST_NAME);
}

/** GNIS puts a place whose position is unknown at 0, 0. */
export function pointsOf(features: Features, index: number): LonLat[] {
  return features
    .parts(index)
    .flatMap((part) => Array.from({ length: part.length / 2 }, (_, at) => vertexOf(part, at)))
    .filter(([lon, lat]) => lon !== 0 || lat !== 0);
}
