// What a log's timestamps leave out, taken from the options and the other lines: the zone, the year and the date order.

import { DAY } from '../../base/time.ts';
import {
  customaryOrder,
  type DateOrder,
  type DateParts,
  fullYear,
  leadingTimestamp,
  midnightOf,
  provenOrder,
} from '../../formats/values/dates.ts';
import { AMBIGUOUS_ZONES, fixedOffset, type TimeZone, zoneNamed } from '../../formats/values/zones.ts';

export interface TimeOptions {
  now: number;
  /** For times that name no zone. Default: UTC. */
  timeZone?: string;
  dateOrder?: DateOrder;
}

/** `time` is missing when the timestamp is invalid, or is only the time of day. */
export interface Timestamp {
  time?: number;
  length: number;
}

const EPOCH = /^[12]\d{9}(?:\d{3}){0,3}(?:\.\d{1,9})?(?![\w.])/;
const TIME_OF_DAY = /^\d\d:\d\d:\d\d(?:[.,]\d{1,9})?/;
const EPOCH_UNITS = [1e-3, 1, 1e3, 1e6];
const LAST_TIME = Date.UTC(9999, 0);

/** Reads the times of one file, and remembers what it had to assume. */
export class TimeReader {
  /** Whether the last timestamp named no zone. */
  wasZoneless = false;
  assumedYear = false;
  ambiguousZone?: string;
  /** The first date that could be either way round, and the orders that other dates proved. */
  ambiguousDate?: string;
  readonly ordersSeen = new Set<DateOrder>();
  readonly #options: TimeOptions;
  readonly #zone: TimeZone;
  readonly #regions = new Map<string, TimeZone>();
  #previous = 0;
  // A line mostly has the day and zone of the one above.
  #day = { first: '', second: '', year: '', order: undefined as DateOrder | undefined, start: 0 };
  #named = { zone: 'Z', offset: 0 };

  constructor(options: TimeOptions) {
    this.#options = options;
    this.#zone = zoneNamed(options.timeZone ?? 'UTC');
  }

  /** The timestamp that the text starts with. */
  leading(text: string): Timestamp | undefined {
    const parts = leadingTimestamp(text);
    if (parts) return { time: this.#timeOf(parts), length: parts.text.length };
    const epoch = EPOCH.exec(text)?.[0];
    if (epoch) return { time: this.#fromEpoch(Number(epoch)), length: epoch.length };
    const clock = TIME_OF_DAY.exec(text)?.[0];
    return clock ? { length: clock.length } : undefined;
  }

  /** Reads a field that holds only a time, or a time and the "(Zone Name)" that JavaScript adds. */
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

  #timeOf(parts: DateParts): number | undefined {
    const wall = this.#dayOf(parts) + parts.clock;
    const time = Number.isNaN(wall) ? wall : this.#inZone(wall, parts.zone);
    if (!(time >= 0 && time < LAST_TIME)) return undefined;
    this.#previous = time;
    return time;
  }

  #dayOf(parts: DateParts): number {
    const { first, second, year } = parts;
    const last = this.#day;
    if (first === last.first && second === last.second && year === last.year && parts.order === last.order)
      return last.start;
    const order = parts.order ?? this.#orderOf(parts);
    let start = Number.NaN;
    if (order) start = year ? midnightOf(parts, fullYear(year), order) : this.#inLatestYear(parts, order);
    this.#day = { first, second, year, order: parts.order, start };
    return start;
  }

  #inZone(wall: number, zone?: string): number {
    this.wasZoneless = !zone;
    if (!zone || (this.#options.timeZone && AMBIGUOUS_ZONES.has(zone))) return this.#zone(wall, this.#previous);
    if (zone.includes('/')) return this.#regionNamed(zone)(wall, this.#previous);
    if (zone !== this.#named.zone) {
      this.#named = { zone, offset: fixedOffset(zone) ?? Number.NaN };
      if (AMBIGUOUS_ZONES.has(zone)) this.ambiguousZone = zone;
    }
    return wall - this.#named.offset;
  }

  #regionNamed(name: string): TimeZone {
    const zone = this.#regions.get(name) ?? zoneNamed(name);
    this.#regions.set(name, zone);
    return zone;
  }

  #orderOf(parts: DateParts): DateOrder | undefined {
    const { first, second, year, text } = parts;
    const given = this.#options.dateOrder;
    // Spark writes 26/08/14 with the year first, so three pairs of digits could be anything.
    if (year.length === 2 && !given) return undefined;
    const shown = provenOrder(first, second) ?? (given ? undefined : customaryOrder(parts));
    if (shown) this.ordersSeen.add(shown);
    else if (!given && Number(first) !== Number(second) && Number(first) <= 12) this.ambiguousDate ??= text;
    return shown ?? given ?? 'month-first';
  }

  /** For a date with no year: the latest such day that is not in the future, give or take a time zone. */
  #inLatestYear(parts: DateParts, order: DateOrder): number {
    this.assumedYear = true;
    const limit = this.#options.now + DAY;
    const year = new Date(limit).getUTCFullYear();
    for (let back = 0; back <= 4; back++) {
      const time = midnightOf(parts, year - back, order);
      if (time <= limit) return time;
    }
    return Number.NaN;
  }
}
