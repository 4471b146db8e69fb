import timeZoneAt from '@photostructure/tz-lookup';
import { type LonLat, wrapLongitude } from '../geo/box.ts';

/** The time on a hiker's watch at that place, as "Friday", "Aug 14, 2026" and "14:05 PDT". */
export function localTime(time: number, [lon, lat]: LonLat): { weekday: string; date: string; clock: string } {
  const timeZone = timeZoneAt(lat, wrapLongitude(lon));
  const format = new Intl.DateTimeFormat('en-US', {
    timeZone,
    weekday: 'long',
    year: 'numeric',
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
    timeZoneName: 'short',
  });
  const { weekday, year, month, day, hour, minute, timeZoneName } = Object.fromEntries(
    format.formatToParts(time).map(({ type, value }) => [type, value]),
  );
  return { weekday, date: `${month} ${day}, ${year}`, clock: `${hour}:${minute} ${timeZoneName}` };
}
