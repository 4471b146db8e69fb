// AirNow's two keyless files: one by monitor, and one by reporting area. Smoke is PM2.5, so only that is read.
import { sourceFailed } from '../../../base/errors.ts';
import { toIso } from '../../../base/time.ts';
import { toUtf8 } from '../../../formats/encoding.ts';
import { readTable } from '../../../formats/table.ts';
import { toTime } from '../../../formats/values/dates.ts';
import { fixedOffset } from '../../../formats/values/zones.ts';
import type { LonLat } from '../../../geo/box.ts';
import { textOf } from '../../hazards/agencies/fields.ts';

export interface AirReading {
  aqi: number;
  /** The monitor or the area. */
  place: string;
  point: LonLat;
  observedAt: string;
  /** Who measured it. AirNow's terms ask that they be credited. */
  agency: string | null;
}

/** A row of either file. */
type MonitorRow = Record<'place' | 'latitude' | 'longitude' | 'date' | 'time' | 'zone' | 'aqi' | 'agency', string>;

const COLUMNS = {
  place: 'SiteName',
  latitude: 'Latitude',
  longitude: 'Longitude',
  date: 'ValidDate',
  time: 'ValidTime',
  aqi: 'PM25_AQI',
  agency: 'DataSource',
};

const AREA_FIELDS = 17;

/** Reads either file, and throws for anything else. */
export function readAirNow(bytes: Buffer, label: string): AirReading[] {
  const utf8 = toUtf8(bytes);
  const text = utf8.toString();
  const rows = /PM25_AQI/i.test(text) ? monitorRows(utf8, label) : areaRows(text);
  if (!rows) throw sourceFailed(`${label} is not a file of AirNow readings.`);
  const observed = rows.filter(({ aqi }) => aqi !== '');
  const readings = observed.flatMap((row) => readingOf(row) ?? []);
  if (readings.length === 0 && observed.length > 0)
    throw sourceFailed(`No reading in ${label} has a position and a time.`);
  return readings;
}

/** Reads the file by monitor. Columns are found by name, as their order has varied. */
function monitorRows(utf8: Buffer, label: string): MonitorRow[] | undefined {
  const isAqi = (cell: string): boolean => cell.toUpperCase() === COLUMNS.aqi;
  const { columns, rows } = readTable(utf8, label, (cells) => cells.some(isAqi));
  const places = Object.entries(COLUMNS).map(
    ([field, name]) => [field, columns.findIndex((column) => column.toLowerCase() === name.toLowerCase())] as const,
  );
  if (places.some(([field, at]) => at < 0 && field !== 'agency')) return undefined;
  return rows.map(
    (row) =>
      ({ ...Object.fromEntries(places.map(([field, at]) => [field, row[at] ?? ''])), zone: 'UTC' }) as MonitorRow,
  );
}

/**
 * Reads the file by area. It has no header, and its forecasts hold stray quotation marks, so it is not parsed as CSV.
 * Type O is an observation.
 */
function areaRows(text: string): MonitorRow[] | undefined {
  const lines = text.split(/\r?\n|\r/).map((line) => line.split('|').map((cell) => cell.trim()));
  const whole = lines.filter(({ length }) => length >= AREA_FIELDS);
  if (whole.length === 0) return undefined;
  return whole.flatMap(([, date, time, zone, , type, , place, , latitude, longitude, pollutant, aqi, ...rest]) =>
    type === 'O' && pollutant === 'PM2.5'
      ? { place, latitude, longitude, date, time, zone, aqi, agency: rest.at(-1) ?? '' }
      : [],
  );
}

/** Undefined for a row with no usable reading. A blank or negative AQI means that none was taken. */
function readingOf({ place, latitude, longitude, date, time, zone, aqi, agency }: MonitorRow): AirReading | undefined {
  const [value, lon, lat] = [aqi, longitude, latitude].map((cell) => Number(cell.replace(',', '.') || Number.NaN));
  const at = Number(toTime(`${date} ${time}`, 'month-first')) - Number(fixedOffset(zone));
  if (!(value >= 0 && Math.abs(lon) <= 180 && Math.abs(lat) <= 90) || Number.isNaN(at)) return undefined;
  return {
    aqi: value,
    place: textOf(place, 60) ?? '?',
    point: [lon, lat],
    observedAt: toIso(at),
    agency: textOf(agency, 80),
  };
}

/** Writes readings in the format of the file by monitor. */
export function writeAirNow(readings: AirReading[]): string {
  const rows = readings.map(({ place, point: [lon, lat], observedAt, aqi, agency }) => {
    const [year, month, day, hour, minute] = observedAt.split(/\D/);
    return [place, lat, lon, `${month}/${day}/${year}`, `${hour}:${minute}`, aqi, agency ?? ''];
  });
  return [Object.values(COLUMNS), ...rows].map((row) => `"${row.join('","')}"\n`).join('');
}
