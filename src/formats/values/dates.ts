// Dates as spreadsheets and people write them. A time with no zone is UTC.
import { UserError } from '../../errors.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../time.ts';

type Order = 'day-first' | 'month-first';

export const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

const CLOCK = String.raw`(?:(?:[T ]|, | at )(\d\d?):(\d\d)(?::(\d\d)([.,]\d+)?)? ?([ap]m)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?`;
const PART = String.raw`(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?`;
const DATE = new RegExp(`^(?:[a-z]{3,9}, )?${PART}(?:[-/.]|\\.?,? )${PART}(?:[-/.]|\\.?,? )(\\d{1,4})${CLOCK}$`, 'i');
const COMPACT = /^((?:19|20)\d\d)(\d\d)(\d\d)$/;

/** Excel counts days from here. */
const SERIAL_EPOCH = Date.UTC(1899, 11, 30);

/** Epoch milliseconds. Without an order, a date that could be either way round is undefined. */
export function toTime(text: string, order?: Order): number | undefined {
  const match = text.length <= 64 ? DATE.exec(text.replace(COMPACT, '$1-$2-$3')) : null;
  if (!match) return undefined;
  const [year, month, day] = yearMonthDay(match.slice(1, 4), order) ?? [];
  const midnight = Date.UTC(year ?? Number.NaN, (month ?? 0) - 1, day);
  if (new Date(midnight).getUTCDate() !== day || new Date(midnight).getUTCMonth() + 1 !== month) return undefined;
  const [hours = '0', minutes = '0', seconds = '0', fraction = '0', half, zone] = match.slice(4);
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const sinceMidnight =
    hour * HOUR + Number(minutes) * MINUTE + (Number(seconds) + Number(fraction.replace(',', '.'))) * SECOND;
  return Math.round(midnight + sinceMidnight - offsetOf(zone));
}

export function offsetOf(zone = ''): number {
  const [, sign, hours, minutes = '0'] = /^([+-])(\d\d):?(\d\d)?$/.exec(zone) ?? [];
  return sign ? (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE) : 0;
}

function yearMonthDay(parts: string[], order?: Order): number[] | undefined {
  const [a, b, c] = parts.map((part) =>
    /\d/.test(part) ? Number(part) : MONTHS.indexOf(part.slice(0, 3).toLowerCase()) + 1,
  );
  if (/^\d{4}$/.test(parts[0])) return [a, b, c];
  if (parts[2].length % 2 === 1) return undefined;
  const year = c < 100 ? c + (c < 70 ? 2000 : 1900) : c;
  const settled = orderShownBy(parts) ?? order ?? (a === b ? 'day-first' : undefined);
  return settled && (settled === 'day-first' ? [year, b, a] : [year, a, b]);
}

function orderShownBy([first, second]: string[]): Order | undefined {
  if (!/\d/.test(second) || Number(first) > 12) return 'day-first';
  return !/\d/.test(first) || Number(second) > 12 ? 'month-first' : undefined;
}

/** Reads a column of dates. One such as 25/10/2026 settles the order of the rest; if none does, that is an error. */
export function dateReader(values: Iterable<string>, column: string): (text: string) => number | undefined {
  const distinct = [...new Set(values)];
  const numeric = distinct.flatMap((text) => {
    const [, first, mark, second] = /^(\d\d?)([-/.])(\d\d?)\2/.exec(text) ?? [];
    // Only day-first countries write dots.
    return first ? [{ text, order: orderShownBy([first, second]) ?? (mark === '.' ? 'day-first' : undefined) }] : [];
  });
  const orders = new Set(numeric.flatMap(({ order }) => order ?? []));
  const [order] = orders.size === 1 ? orders : [];
  const unclear = numeric.find(
    ({ text }) => toTime(text, order) === undefined && toTime(text, 'day-first') !== undefined,
  );
  if (unclear) {
    throw new UserError(
      'ambiguous-date',
      `${column} has the date ${unclear.text}, which could be day first or month first.`,
      {
        hint: 'Write its dates as 2026-08-14.',
      },
    );
  }
  const times = new Map(distinct.map((text) => [text, toTime(text, order) ?? fromSerial(text)]));
  return (text) => times.get(text);
}

function fromSerial(text: string): number | undefined {
  return /^[3-6]\d{4}(\.\d+)?$/.test(text)
    ? Math.round((SERIAL_EPOCH + Number(text) * DAY) / SECOND) * SECOND
    : undefined;
}
