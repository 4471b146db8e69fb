// Which country a place is in. Land borders are right to about 250 m; coasts reach well out to sea.

import type { Box, LonLat } from '../geo/box.ts';
import { expand } from '../geo/box.ts';
import { outlinesIn } from './outlines.ts';

export type Country = 'US' | 'CA';

/** `elsewhere` is the land of every other country. */
const { contains, touches } = outlinesIn<Country | 'elsewhere'>('regions.json');

export function countryAt(point: LonLat): Country | undefined {
  return (['US', 'CA'] as const).find((country) => contains(country, point));
}

/** Which countries the box touches. Open sea is none of them. */
export function countriesIn(box: Box): { US: boolean; CA: boolean; elsewhere: boolean } {
  return { US: touches('US', box), CA: touches('CA', box), elsewhere: touches('elsewhere', box) };
}

/** A place this near a border is in both countries: our borders are that rough, and the PCT starts at one. */
const BORDER_SLACK_MILES = 0.2;

export function countriesOf(place: Box): Country[] {
  const touched = countriesIn(expand(place, BORDER_SLACK_MILES));
  return (['US', 'CA'] as const).filter((country) => touched[country]);
}
