// Timestamps as programs write them. ../dates.ts reads a whole cell; these lead a line, a million times over.

import { MONTHS } from '../../formats/values/dates.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../time.ts';
import { fixedOffset, SHARED_NAMES, ZONE, type Zone, zoneNamed } from './zones.ts';

export type DateOrder = 'day-first' | 'month-first';

export interface TimeOptions {
  now: number;
  /** For times that name no zone. Default: UTC. */
  timeZone?: string;
  dateOrder?: DateOrder;
}

/** `time` is missing when the stamp names no real moment, or only the time of day. */
export interface Stamp {
  time?: number;
  length: number;
}

const WEEKDAY = '(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6},? )?';
const NAME = '[A-Za-z]{3,9}';
const [YEAR_LAST, MONTH_NAME_FIRST] = [1, 2];
const DATES = [
  String.raw`(\d{4})[-/.](\d\d?)[-/.](\d\d?)`,
  String.raw`(\d\d?)[-/. ](\d\d?|${NAME})[-/. ](\d{4}|\d\d(?!:\d\d:\d\d[ .,]))`,
  String.raw`(${NAME}) {1,2}(\d\d?)(?:,? (\d{4}))?`,
  String.raw`(\d{4})(\d\d)(\d\d)`,
];
const CLOCK = String.raw`(\d\d?):?(\d\d)(?::?(\d\d)(?:[.,:](\d{1,9}))?)?(?:[ \u202f]?([AaPp])[Mm]\b)?`;
/** As PHP writes a zone. */
const REGION = '(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)/[A-Za-z_/]{2,30}';
// Go adds a name after the offset, Java a region, and ctime the year.
const TAIL = String.raw`(?: ?(${ZONE}|${REGION})(?![\w-])(?: (?!CRT)[A-Z]{2,3}T\b| UTC\b|\[[A-Z][a-z]+/[\w/]{1,30}\])?)?`;
const STAMPS = DATES.map((date, kind) => {
  const year = kind === MONTH_NAME_FIRST ? String.raw`(?: ((?:19|20)\d\d)(?!\w))?` : '';
  return new RegExp(`^${WEEKDAY}${date}(?:[Tt_:-]|,? {1,2}|\t)${CLOCK}${TAIL}${year}(?!\\d)`);
});
/** Most text is no time, and this says so more quickly than the stamps do. */
const COULD_BE_STAMP = /^(?:\d|[A-Za-z]{3,9},? {1,2}(?:\d|[A-Z][a-z]{2}))/;
const EPOCH = /^[12]\d{9}(?:\d{3}){0,3}(?:\.\d{1,9})?(?![\w.])/;
const TIME_OF_DAY = /^\d\d:\d\d:\d\d(?:[.,]\d{1,9})?/;
const EPOCH_UNITS = [1e-3, 1, 1e3, 1e6];
const LAST_TIME = Date.UTC(9999, 0);

/** Reads the times of one file, and remembers what it had to assume. */
export class TimeReader {
  /** Whether the last stamp named no zone. */
  wasZoneless = false;
  assumedYear = false;
  sharedName?: string;
  /** The first date that could be either way round, and the orders that other dates proved. */
  unclearDate?: string;
  readonly ordersSeen = new Set<DateOrder>();
  readonly #options: TimeOptions;
  readonly #zone: Zone;
  readonly #regions = new Map<string, Zone>();
  #previous = 0;
  // A line mostly has the day and zone of the one above.
  #day = { a: '', b: '', year: '', start: 0 };
  #named = { zone: 'Z', offset: 0 };

  constructor(options: TimeOptions) {
    this.#options = options;
    this.#zone = zoneNamed(options.timeZone ?? 'UTC');
  }

  /** The stamp that the text starts with. */
  leading(text: string): Stamp | undefined {
    if (!COULD_BE_STAMP.test(text)) return undefined;
    for (let kind = 0; kind < STAMPS.length; kind++) {
      const match = STAMPS[kind].exec(text);
      if (!match || (kind === MONTH_NAME_FIRST && monthOf(match[1]) === 0)) continue;
      return { time: this.#timeOf(match, kind), length: match[0].length };
    }
    const epoch = EPOCH.exec(text)?.[0];
    if (epoch) return { time: this.#fromEpoch(Number(epoch)), length: epoch.length };
    const clock = TIME_OF_DAY.exec(text)?.[0];
    return clock ? { length: clock.length } : undefined;
  }

  /** The value of a field that holds a time and nothing else, but for the name that JavaScript adds. */
  whole(value: unknown): number | undefined {
    if (typeof value === 'number') return this.#fromEpoch(value);
    const text = typeof value === 'string' ? value.trim() : '';
    const stamp = this.leading(text);
    return stamp && (stamp.length === text.length || text.startsWith(' (', stamp.length)) ? stamp.time : undefined;
  }

  /** Seconds, milliseconds, microseconds or nanoseconds, told apart by size. A small number is an uptime. */
  #fromEpoch(value: number): number | undefined {
    this.wasZoneless = false;
    const scale = EPOCH_UNITS.find((unit) => value / unit >= 1e11 && value / unit < 1e13);
    return scale && Math.round(value / scale);
  }

  #timeOf(match: RegExpExecArray, kind: number): number | undefined {
    // By index, as taking a match apart through its iterator is slow.
    const { 4: hours, 5: minutes, 6: seconds = '0', 7: fraction, 8: half, 9: zone } = match;
    const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
    const minute = Number(minutes);
    const second = Number(seconds);
    if (hour > 23 || minute > 59 || second > 60) return undefined;
    const milliseconds = fraction ? Math.floor((Number(fraction) * SECOND) / 10 ** fraction.length) : 0;
    const wall = this.#dayOf(match, kind) + hour * HOUR + minute * MINUTE + second * SECOND + milliseconds;
    const time = Number.isNaN(wall) ? wall : this.#inZone(wall, zone);
    if (!(time >= 0 && time < LAST_TIME)) return undefined;
    this.#previous = time;
    return time;
  }

  #dayOf(match: RegExpExecArray, kind: number): number {
    const { 1: a, 2: b, 3: c = match[10] ?? '' } = match;
    if (a === this.#day.a && b === this.#day.b && c === this.#day.year) return this.#day.start;
    let start: number;
    if (kind === YEAR_LAST) start = this.#yearLast(a, b, c, match[0]);
    else if (kind !== MONTH_NAME_FIRST) start = midnight(Number(a), Number(b), Number(c));
    else start = c ? midnight(Number(c), monthOf(a), Number(b)) : this.#latest(monthOf(a), Number(b));
    this.#day = { a, b, year: c, start };
    return start;
  }

  #inZone(wall: number, zone?: string): number {
    this.wasZoneless = !zone;
    if (!zone || (this.#options.timeZone && SHARED_NAMES.has(zone))) return this.#zone(wall, this.#previous);
    if (zone.includes('/')) return this.#regionNamed(zone)(wall, this.#previous);
    if (zone !== this.#named.zone) {
      this.#named = { zone, offset: fixedOffset(zone) ?? Number.NaN };
      if (SHARED_NAMES.has(zone)) this.sharedName = zone;
    }
    return wall - this.#named.offset;
  }

  #regionNamed(name: string): Zone {
    const zone = this.#regions.get(name) ?? zoneNamed(name);
    this.#regions.set(name, zone);
    return zone;
  }

  #yearLast(first: string, second: string, yearText: string, stamp: string): number {
    const [a, b] = [Number(first), Number(second)];
    const year = Number(yearText) + (yearText.length === 2 ? 2000 : 0);
    if (Number.isNaN(b)) return midnight(year, monthOf(second), a);
    // Spark writes 26/08/14 with the year first, so three pairs of digits could be anything.
    if (yearText.length === 2 && !this.#options.dateOrder) return Number.NaN;
    let order = this.#options.dateOrder;
    // Only day-first countries write dots.
    if (a > 12 !== b > 12 || (!order && stamp.includes(`.${second}.`))) {
      order = b > 12 ? 'month-first' : 'day-first';
      this.ordersSeen.add(order);
    }
    if (!order && a !== b && a <= 12) this.unclearDate ??= stamp;
    return order === 'day-first' ? midnight(year, b, a) : midnight(year, a, b);
  }

  /** The latest such day that is not in the future, give or take a time zone. */
  #latest(month: number, day: number): number {
    this.assumedYear = true;
    const limit = this.#options.now + DAY;
    const year = new Date(limit).getUTCFullYear();
    for (let back = 0; back <= 4; back++) {
      const time = midnight(year - back, month, day);
      if (time <= limit) return time;
    }
    return Number.NaN;
  }
}

function monthOf(name: string): number {
  return MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1;
}

/** NaN for a day that does not exist. */
function midnight(year: number, month: number, day: number): number {
  const time = Date.UTC(year, month - 1, day);
  return year >= 1970 && month >= 1 && month <= 12 && day >= 1 && time < Date.UTC(year, month) ? time : Number.NaN;
}
