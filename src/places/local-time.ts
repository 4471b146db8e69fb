import timeZoneAt from '@photostructure/tz-lookup';
import { type LonLat, wrapLongitude } from '../geo/box.ts';

/** When British Columbia stops changing its clocks, which Node 20 does not know. Creston has always been on UTC-7. */
const BC_STAYS_ON_UTC_7 = Date.UTC(2026, 10, 1, 9);

/** The date on a hiker's watch at that place, as 2026-09-30, which reads the same in every language. */
export function localDay(time: number, where: LonLat): string {
  const { year, month, day } = partsOf(time, where, '2-digit');
  return `${year}-${month}-${day.padStart(2, '0')}`;
}

/** The time there, as "Friday", "Aug 14, 2026", "Aug 14" and "14:05 PDT". */
export function localTime(time: number, where: LonLat): Record<'weekday' | 'date' | 'monthAndDay' | 'clock', string> {
  const { weekday, year, month, day, hour, minute, timeZoneName } = partsOf(time, where, 'short');
  const monthAndDay = `${month} ${day}`;
  return { weekday, date: `${monthAndDay}, ${year}`, monthAndDay, clock: `${hour}:${minute} ${timeZoneName}` };
}

/** Making a format takes a hundred times as long as using one. */
const formats: Record<string, Intl.DateTimeFormat> = {};

function partsOf(time: number, [lon, lat]: LonLat, month: 'short' | '2-digit'): Record<string, string> {
  const zone = timeZoneAt(lat, wrapLongitude(lon));
  const timeZone = zone === 'America/Vancouver' && time >= BC_STAYS_ON_UTC_7 ? 'America/Creston' : zone;
  const key = `${timeZone} ${month}`;
  formats[key] ??= new Intl.DateTimeFormat('en-US', {
    timeZone,
    weekday: 'long',
    year: 'numeric',
    month,
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
    timeZoneName: 'short',
  });
  return Object.fromEntries(formats[key].formatToParts(time).map(({ type, value }) => [type, value]));
}
