import { inSentence, type Words } from '../../languages/words.ts';
import { UNNAMED_FIRE } from '../../sources/wildfires/fire.ts';
import { round } from '../../text.ts';
import type { MeasuredFire } from '../measure/fire.ts';
import type { Report } from '../report.ts';

export function fireName({ name, category }: Pick<MeasuredFire, 'name' | 'category'>, words: Words): string {
  const short = inSentence(name, 36);
  if (category === 'prescribed') return words.prescribed(short.replace(/\sRX$/i, ''));
  return name === UNNAMED_FIRE ? words.unnamedFire : words.fire(short);
}

/** What the report is about. */
export function placeOf({ found: { spot, trail, area } }: Report): string | undefined {
  const name = (spot ?? trail ?? area)?.name;
  return name && inSentence(name);
}

export function trailMileName(mile: number | null, words: Words): string {
  return words.trailMile(String(round(mile ?? 0, 1)));
}

/** " (24 mi ahead)", or nothing without a heading. */
export function aheadOrBehind(milesAhead: number | null, { hiker, found }: Report, words: Words): string {
  if (!milesAhead || !hiker?.heading) return '';
  if (milesAhead > 0) return ` (${words.ahead(words.distance(milesAhead))})`;
  return ` (${words.behind(!!found.spot?.isHiker)}, ${words.bound[hiker.heading]})`;
}
