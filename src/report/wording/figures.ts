// Figures as a text gives them. Every rounding errs towards the fire.
import { UNNAMED_FIRE } from '../../formats/fire-record.ts';
import { groupDigits, round, truncate } from '../../text.ts';
import type { FireFacts } from '../fire-facts.ts';
import type { Phrases } from './english.ts';

/** Keeps 4.3 from becoming 4.2 by way of 42.99999. */
const SLACK = 1e-6;

export function distance(miles: number, words: Phrases): string {
  if (miles < 0.1) return `${words.under} 0.1 mi`;
  const steps = miles < 1 ? 100 : miles < 10 ? 10 : 1;
  return `${Math.floor(miles * steps + SLACK) / steps} mi`;
}

export function direction(bearing: number, { compass }: Phrases): string {
  return compass[Math.round(bearing / 45) % 8];
}

export function distanceAndDirection(miles: number, bearing: number | null, words: Phrases): string {
  return bearing === null ? distance(miles, words) : `${distance(miles, words)} ${direction(bearing, words)}`;
}

/** Widened to tenths. Two that then touch cannot be told apart, and become one. */
export function mileRanges(crossings: [number, number][]): string[] {
  const ranges: [number, number][] = [];
  for (const crossing of crossings) {
    const [from, to] = [Math.floor(crossing[0] * 10 + SLACK) / 10, Math.ceil(crossing[1] * 10 - SLACK) / 10];
    const last = ranges.at(-1);
    if (last && from <= last[1]) last[1] = to;
    else ranges.push([from, to]);
  }
  return ranges.map((range) => range.join('-'));
}

export function acreage(acres: number, words: Phrases): string {
  return words.acres(acres < 10 ? String(round(acres, acres < 0.1 ? 2 : 1)) : groupDigits(acres));
}

export function fireName({ name, category }: Pick<FireFacts, 'name' | 'category'>, words: Phrases): string {
  const short = inSentence(name, 36);
  if (category === 'prescribed') return words.prescribed(short.replace(/\s+RX$/i, ''));
  return name === UNNAMED_FIRE ? words.unnamedFire : words.fire(short);
}

/** A name with nothing in it that would end the sentence, and so let a part break there. */
export function inSentence(name: string, length = 48): string {
  return truncate(name, length).replace(/[.!?;]+(?=\s|$)/g, '');
}
