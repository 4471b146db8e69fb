// What the National Weather Service's forecasts and alerts have in common.
import { sourceFailed, type Warning } from '../../base/errors.ts';
import type { HttpRequest } from '../../base/http.ts';
import { oneLine, round, truncate } from '../../base/text.ts';
import { toIso } from '../../base/time.ts';
import { pastCoverage } from '../../engine/feeds/cached.ts';
import type { Limits, Search } from '../../engine/feeds/feed.ts';
import { type Box, boxAt, centerOf, type LonLat, wrapLongitude } from '../../geo/box.ts';
import { countriesIn, countriesOf } from '../../places/countries.ts';
import { localTime } from '../../places/local-time.ts';

export const NWS_ORIGIN = 'https://api.weather.gov';

export const ONLY_THE_US = 'NWS covers only the United States.';

export const NWS_SERVER = { service: 'NWS', url: NWS_ORIGIN };

export function usPointOf({ place, point = centerOf(place) }: Search): LonLat | undefined {
  return countriesOf(boxAt(point)).includes('US') ? point : undefined;
}

/** NWS has nothing for the part of a snapshot that lies over a border. */
export function limitsAbroad({ place, box }: Search, { onlyUsAndCanada }: { onlyUsAndCanada: boolean }): Limits {
  if (!onlyUsAndCanada) return {};
  if (!countriesOf(place).includes('US')) return { shortfall: { status: 'no-coverage', problem: ONLY_THE_US } };
  return { warnings: borderWarnings(box) };
}

export function borderWarnings(box: Box): Warning[] {
  const { CA, elsewhere } = countriesIn(box);
  return CA || elsewhere ? [pastCoverage('NWS')] : [];
}

export function nwsRequest(path: string, query?: Record<string, string>): HttpRequest {
  return {
    label: 'NWS',
    service: 'NWS',
    url: NWS_ORIGIN + path,
    query,
    init: { headers: { accept: 'application/geo+json' } },
  };
}

/** Replies link to further data. Only a link's path is used, so no reply can send us to another host. */
export function pathOf(link: unknown, folder: 'zones' | 'gridpoints'): string {
  const path = URL.canParse(String(link)) ? new URL(String(link)).pathname : '';
  if (path.startsWith(`/${folder}/`)) return path;
  throw sourceFailed(`NWS sent a link that is not one of its ${folder}.`);
}

/** Latitude first. Two decimals are finer than its forecast grid, and do not say exactly where a hiker is. */
export function nwsPoint([lon, lat]: LonLat): string {
  return `${round(lat, 2)},${round(wrapLongitude(lon), 2)}`;
}

export function readWords(value: unknown, length: number): string {
  return typeof value === 'string' ? truncate(oneLine(value), length) : '';
}

export function readTime(value: unknown): string | null {
  const time = Date.parse(String(value));
  return Number.isNaN(time) ? null : toIso(time);
}

/** As "Aug 14 20:00 PDT". */
export function dayAndTime(time: string, where: LonLat): string {
  const { monthAndDay, clock } = localTime(Date.parse(time), where);
  return `${monthAndDay} ${clock}`;
}
