// A language, with the units that one person asked for.

import { groupDigits, round } from '../../base/text.ts';
import type { Words } from '../../engine/facts/words.ts';
import type { Device } from '../../engine/sms/parts.ts';
import { METERS_PER_MILE } from '../../geo/measure.ts';
import { ENGLISH, type Language } from './en/sentences.ts';
import { LANGUAGES } from './list.ts';

/** What a reply says was, or was not, checked. */
export type Topic = keyof Language['topics'];

export type Units = 'mi' | 'km';

/**
 * Distances are rounded down, so that no fire sounds further than it is. Trail miles name places, and are never
 * converted.
 */
interface HikerWords extends Language {
  /** Set for the short wording: on a satellite messenger, and when a warning is repeated. */
  isBrief: boolean;
  distance(miles: number): string;
  /** A distance with its compass direction, if it has one. */
  reach(miles: number, bearing: number | null): string;
  side(bearing: number): string;
  /** The size of a search, which is rounded to a tenth. */
  radius(miles: number): string;
  /** A length of trail, in whole units. */
  length(miles: number): string;
  area(acres: number): string;
  /** A date in words. Both arguments are written as 2026-09-30, and the year is said only when it is not today's. */
  day(day: string, today: string): string;
}

declare module '../../engine/facts/words.ts' {
  interface Words extends HikerWords {}
}

/** Keeps 4.3 from becoming 4.2 by way of 42.99999. */
export const SLACK = 1e-6;
const HECTARES_PER_ACRE = 0.404686;

/** A language with no file gets English. */
export function wordsFor({
  language = 'en',
  units = 'mi',
  device,
}: {
  language?: string;
  units?: Units;
  device?: Device;
} = {}): Words {
  const said = LANGUAGES.get(language)?.sentences ?? ENGLISH;
  const inUnits = (miles: number): number => (units === 'km' ? (miles * METERS_PER_MILE) / 1000 : miles);
  const written = (value: number): string => `${String(value).replace('.', said.decimalMark)} ${units}`;
  function distance(miles: number): string {
    const size = inUnits(miles);
    if (size < 0.1) return `${said.under} ${written(0.1)}`;
    const steps = size < 1 ? 100 : size < 10 ? 10 : 1;
    return written(Math.floor(size * steps + SLACK) / steps);
  }
  return {
    ...said,
    isBrief: device === 'sat',
    day(day, today) {
      const [year, month, date] = day.split('-').map(Number);
      return said.date(said.months[month - 1], date) + (today.startsWith(`${year}`) ? '' : ` ${year}`);
    },
    distance,
    reach: (miles, bearing) => distance(miles) + (bearing === null ? '' : ` ${said.compass[octantOf(bearing)]}`),
    side: (bearing) => said.compass[octantOf(bearing)],
    radius: (miles) => written(round(inUnits(miles), units === 'km' && miles > 5 ? 0 : 1)),
    length: (miles) => written(Math.floor(inUnits(miles) + SLACK)),
    area(acres) {
      const size = units === 'km' ? acres * HECTARES_PER_ACRE : acres;
      const digits =
        size < 10
          ? String(round(size, size < 0.1 ? 2 : 1)).replace('.', said.decimalMark)
          : groupDigits(size).replaceAll(',', said.thousandsMark);
      return units === 'km' ? `${digits} ha` : said.acres(digits);
    },
  };
}

/** For commands, and for the model. */
export const PLAIN_ENGLISH = wordsFor();

export function compassPoint(bearing: number | null): string | undefined {
  return bearing === null ? undefined : ENGLISH.compass[octantOf(bearing)];
}

function octantOf(bearing: number): number {
  return Math.round(bearing / 45) % 8;
}
