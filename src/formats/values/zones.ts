import { UserError } from '../../base/errors.ts';
import { oneLine, truncate } from '../../base/text.ts';
import { DAY, HOUR, MINUTE } from '../../base/time.ts';

/** Hours ahead of UTC. */
const ABBREVIATIONS = new Map(
  `Z 0,UT 0,UTC 0,GMT 0,WET 0,WEST 1,BST 1,CET 1,CEST 2,MEZ 1,MESZ 2,EET 2,EEST 3,SAST 2,MSK 3,IST 5.5,SGT 8,HKT 8,AWST 8,
JST 9,KST 9,ACST 9.5,ACDT 10.5,AEST 10,AEDT 11,NZST 12,NZDT 13,NDT -2.5,NST -3.5,BRT -3,ADT -3,AST -4,EDT -4,EST -5,
CDT -5,CST -6,MDT -6,MST -7,PDT -7,PST -8,AKDT -8,AKST -9,HST -10`
    .split(/,\s*/)
    .map((pair) => pair.split(' '))
    .map(([name, hours]) => [name, Number(hours) * HOUR]),
);

/** Abbreviations that several zones share, and the one that the table above means. */
export const AMBIGUOUS_ZONES = new Map([
  ['CST', 'US Central'],
  ['IST', 'India'],
  ['AST', 'Atlantic'],
  ['BST', 'British'],
]);

const NAMES = [...ABBREVIATIONS.keys()].join('|');
const OFFSET = String.raw`[+-]\d\d(?::?\d\d)?`;

/** For use within a regular expression. */
export const ZONE = String.raw`(?:(?:UTC|GMT)[+-]\d\d?(?::?\d\d)?|${OFFSET}|${NAMES}|z)`;

/** Milliseconds ahead of UTC, for an offset or an abbreviation. */
export function fixedOffset(zone: string): number | undefined {
  const named = ABBREVIATIONS.get(zone.toUpperCase());
  if (named !== undefined) return named;
  const [, sign, hours, minutes = '0'] = /^(?:UTC|GMT)?([+-])(\d\d?)(?::?([0-5]\d))?$/i.exec(zone) ?? [];
  if (!sign || Number(hours) > 14) return undefined;
  return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}

/** From a wall-clock time, read as if it were UTC, to the true one. `previous` is the time of the line above. */
export type TimeZone = (wall: number, previous: number) => number;

export function zoneNamed(name: string): TimeZone {
  const fixed = fixedOffset(name);
  if (fixed !== undefined) return (wall) => wall - fixed;
  const offsetAt = offsetsIn(name);
  return (wall, previous) => {
    const day = Math.floor(wall / DAY) * DAY;
    const [before, after] = [offsetAt(day - DAY), offsetAt(day + 2 * DAY)];
    if (before === after) return wall - before;
    const times = [before, after].map((offset) => wall - offset).filter((time) => time + offsetAt(time) === wall);
    // When clocks go back an hour happens twice, and only the previous line's time tells which one is meant.
    return times.find((time) => time > previous - 5 * MINUTE) ?? times[0] ?? wall - before;
  };
}

/** Intl is slow, and clocks change only on a quarter hour, so each quarter is asked for once. */
function offsetsIn(timeZone: string): (time: number) => number {
  let format: Intl.DateTimeFormat;
  try {
    format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    throw new UserError('bad-time-zone', `There is no time zone "${truncate(oneLine(timeZone), 40)}".`, {
      hint: 'Give a name such as America/Los_Angeles, or an offset such as -07:00.',
    });
  }
  const known = new Map<number, number>();
  return (time) => {
    const quarter = Math.floor(time / (15 * MINUTE));
    const offset = known.get(quarter) ?? fixedOffset(format.format(time).split(' ').at(-1) ?? '') ?? 0;
    known.set(quarter, offset);
    return offset;
  };
}
