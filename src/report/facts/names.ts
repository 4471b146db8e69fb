import { UNNAMED_FIRE } from '../../hazards/fire/fire.ts';
import { inSentence, type Words } from '../../languages/words.ts';
import { round } from '../../text.ts';
import type { MeasuredFire } from '../measure/fire.ts';
import type { OnOtherTrail } from '../measure/other-trails.ts';
import type { Report } from '../report.ts';

export function fireName({ name, category }: Pick<MeasuredFire, 'name' | 'category'>, words: Words): string {
  const short = inSentence(name, 36);
  if (category === 'prescribed') return words.prescribed(short.replace(/\sRX$/i, ''));
  return name === UNNAMED_FIRE ? words.unnamedFire : words.fire(short);
}

/** What the report is about. */
export function placeOf({ found: { spot, trail, otherTrails = [], area } }: Report): string | undefined {
  if (trail && !spot) return [trail, ...otherTrails].map(({ name }) => inSentence(name)).join(' / ');
  const name = (spot ?? area)?.name;
  return name && inSentence(name);
}

/** A mile of the main trail, which goes by its name when there are others. */
export function trailMileName(mile: number | null, report: Report, words: Words): string {
  const name = nameAmongTrails(report);
  const figure = String(round(mile ?? 0, 1));
  return name ? words.mileOf(name, figure) : words.trailMile(figure);
}

export function nameAmongTrails({ found: { trail, otherTrails } }: Report): string | undefined {
  return trail && otherTrails?.length ? beforeAMile(trail.name) : undefined;
}

/** "PCT mi 2430-2440" is just "PCT" when a mile follows. */
export function beforeAMile(trailName: string): string {
  return inSentence(trailName.replace(/ mi [\d.]+-[\d.]+$/, ''));
}

export function otherMileName({ name, trailMile }: OnOtherTrail, words: Words): string {
  return words.mileOf(beforeAMile(name), String(round(trailMile, 1)));
}

/** " (24 mi ahead)", or nothing without a heading. */
export function aheadOrBehind(milesAhead: number | null, { hiker, found }: Report, words: Words): string {
  if (!milesAhead || !hiker?.heading) return '';
  if (milesAhead > 0) return ` (${words.ahead(words.distance(milesAhead))})`;
  return ` (${words.behind(!!found.spot?.isHiker)}, ${words.bound[hiker.heading]})`;
}
