// Where a table keeps its coordinates, and how it spells them.

import { simplify } from '../../base/text.ts';
import type { LonLat } from '../../geo/box.ts';
import { toSmallNumber } from './numbers.ts';

/** Best first. */
const PAIRS: [lon: RegExp, lat: RegExp][] = [
  [/^(longitude|lon|long|lng)$/, /^(latitude|lat)$/],
  [/\b(longitude?|lon|long|lng|langengrad)\b|^decimallongitude$/, /\b(latitude?|lat|breitengrad)\b|^decimallatitude$/],
  [/^((point|coord) )?x( ?coord\w*)?$|^easting$/, /^((point|coord) )?y( ?coord\w*)?$|^northing$/],
];
const BOTH = /^(lat\w* ?(lon\w*|lng)|(lon\w*|lng) ?lat\w*|coord\w*|position|gps|wkt|geom\w*|the geom)$/;

/** The indices of longitude and latitude, or of one column that holds both. */
export function coordinateColumns(columns: string[]): [lon: number, lat: number] | [both: number] | undefined {
  const names = columns.map((name) => simplify(name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')));
  for (const [lonName, latName] of PAIRS) {
    const lon = names.findIndex((name) => lonName.test(name) && !latName.test(name));
    const lat = names.findIndex((name) => latName.test(name) && !lonName.test(name));
    if (lon >= 0 && lat >= 0) return [lon, lat];
  }
  const both = names.findIndex((name) => BOTH.test(name));
  return both >= 0 ? [both] : undefined;
}

/** Undefined for a row that gives no position, and NaN where it cannot be read. */
export function pointReader([first, second]: number[], columns: string[]): (row: string[]) => LonLat | undefined {
  if (second !== undefined)
    return (row) => (row[first] || row[second] ? [toDegrees(row[first]), toDegrees(row[second])] : undefined);
  const isLonFirst = /^(lon|lng)/i.test(columns[first]);
  return (row) => (row[first] ? toPoint(row[first], isLonFirst) : undefined);
}

function toPoint(text: string, isLonFirst: boolean): LonLat {
  const wellKnown = /^POINT ?Z? ?\((\S+) (\S+?)(?: \S+)?\)$/i.exec(text);
  if (wellKnown) return [toDegrees(wellKnown[1]), toDegrees(wellKnown[2])];
  const bare = text.replace(/^[([]|[)\]]$/g, '');
  const halves = [';', ', ', ',', ' '].map((mark) => bare.split(mark)).find((parts) => parts.length === 2) ?? ['', ''];
  const [a, b] = halves.map((half) => toDegrees(half.trim()));
  return isLonFirst ? [a, b] : [b, a];
}

/** Decimal, or degrees, minutes and seconds, with a sign or a hemisphere letter. */
function toDegrees(text: string): number {
  const decimal = toSmallNumber(text);
  if (decimal !== undefined) return decimal;
  const match =
    /^([NSEW]?) ?([-−+]?)([\d.,]+)[°º: ]*(?:(?<![\d.,])([\d.,]+)['′’: ]*)?(?:(?<![\d.,])([\d.,]+)["″”' ]*)?([NSEW]?)$/i.exec(
      text.slice(0, 40),
    );
  if (!match) return Number.NaN;
  const [degrees, minutes, seconds] = match.slice(3, 6).map((part = '0') => toSmallNumber(part) ?? Number.NaN);
  const sign = /[-−SW]/i.test(match[1] + match[2] + match[6]) ? -1 : 1;
  return minutes < 60 && seconds < 60 ? sign * (degrees + minutes / 60 + seconds / 3600) : Number.NaN;
}
