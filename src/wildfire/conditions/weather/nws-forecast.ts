import { sourceFailed } from '../../../base/errors.ts';
import { DAY, MINUTE } from '../../../base/time.ts';
import { askJson, notCovered } from '../../../engine/feeds/cached.ts';
import type { Feed, Services, SourceName } from '../../../engine/feeds/feed.ts';
import { parseFile } from '../../../engine/feeds/json-file.ts';
import { searchProbe } from '../../../engine/feeds/probe.ts';
import { asJson } from '../../../engine/store/cache.ts';
import { isObject, type JsonObject, listAt } from '../../../formats/geojson.ts';
import type { LonLat } from '../../../geo/box.ts';
import { milesBetween } from '../../../geo/measure.ts';
import { describePoint } from '../../../geo/point.ts';
import {
  limitsAbroad,
  NWS_SERVER,
  nwsPoint,
  nwsRequest,
  ONLY_THE_US,
  pathOf,
  readTime,
  readWords,
  usPointOf,
} from '../../feeds/nws.ts';

export interface Period {
  name: string;
  summary: string;
  temperature: string | null;
  wind: string | null;
  ends: string | null;
}

export interface Forecast {
  /** As NWS sent them. */
  periods: JsonObject[];
  /** Where the forecast is for. Unset in a hand-made file, which then applies to its whole replay folder. */
  point?: LonLat;
}

const POLICY = { freshFor: 30 * MINUTE, keepFor: DAY };
const GRID_POLICY = { freshFor: 7 * DAY, keepFor: 60 * DAY };
/** A snapshot holds the forecast for one point, which says little of the weather further off than this. */
const FORECAST_REACH_MILES = 25;
const NWS_FORECAST: SourceName = { name: 'NWS forecast', credit: 'NWS' };
export const FORECAST_AT_POINT: Feed<Forecast> = {
  ...NWS_FORECAST,
  file: 'forecast.json',
  format: {
    empty: () => ({ periods: [] }),
    async load(bytes, label) {
      const body = parseFile(bytes, label);
      const [lon, lat] = listAt(propertiesOf(body).savedFor).map(Number);
      return { data: { periods: periodsOf(body), point: Number.isFinite(lon + lat) ? [lon, lat] : undefined } };
    },
    save: ({ periods, point }) => `${JSON.stringify({ properties: { savedFor: point, periods } })}\n`,
    select: (forecast) => forecast,
  },
  probe: searchProbe({ name: NWS_FORECAST.name, ...NWS_SERVER }, (...asked) => FORECAST_AT_POINT.fetch(...asked)),
  limitsOf({ point }, search, folder) {
    if (!point || milesBetween(point, search.point ?? point) <= FORECAST_REACH_MILES)
      return limitsAbroad(search, folder);
    return { shortfall: { status: 'no-coverage', problem: `The saved forecast is for ${describePoint(point)}.` } };
  },
  async fetch(services, search) {
    const { signal } = search;
    const point = usPointOf(search);
    if (!point) return notCovered(this, ONLY_THE_US);
    const at = nwsPoint(point);
    const { value = [], source } = await askJson(
      services,
      NWS_FORECAST,
      { key: `nws-periods:${at}`, ...POLICY },
      async () =>
        periodsOf(await services.http.json({ ...nwsRequest(await forecastPath(services, at, signal)), signal })),
    );
    return { data: { periods: value, point }, sources: [source], warnings: [] };
  },
};

async function forecastPath({ http, cache }: Services, point: string, signal?: AbortSignal): Promise<string> {
  const { value } = await cache.through(`nws-grid:${point}`, GRID_POLICY, asJson<string>(), async () =>
    forecastLink(await http.json({ ...nwsRequest(`/points/${point}`), signal })),
  );
  return value;
}

function forecastLink(body: unknown): string {
  const { forecast } = propertiesOf(body);
  if (!forecast) throw sourceFailed('NWS has no forecast for that point.');
  return pathOf(forecast, 'gridpoints');
}

function propertiesOf(body: unknown): JsonObject {
  return isObject(body) && isObject(body.properties) ? body.properties : {};
}

function periodsOf(body: unknown): JsonObject[] {
  const periods = listAt(propertiesOf(body).periods).filter(isObject);
  if (periods.length === 0) throw sourceFailed('NWS sent a forecast with no periods.');
  return periods;
}

export function readPeriod(period: JsonObject): Period {
  return {
    name: readWords(period.name, 24),
    summary: readWords(period.shortForecast, 50),
    temperature:
      typeof period.temperature === 'number' ? `${period.temperature}${readWords(period.temperatureUnit, 3)}` : null,
    wind: windOf(period),
    ends: readTime(period.endTime),
  };
}

/** Gusts drive a fire, and are given only in the prose. */
function windOf({ windDirection, windSpeed, detailedForecast }: JsonObject): string | null {
  const steady = `${readWords(windDirection, 4)} ${readWords(windSpeed, 16)}`.trim();
  const gusts = /gusts? as high as (\d{1,3} mph)/i.exec(String(detailedForecast))?.[1];
  return [steady, gusts && `gusts ${gusts}`].filter(Boolean).join(', ') || null;
}
