import { sourceFailed } from '../../errors.ts';
import { isObject, type JsonObject, listAt } from '../../formats/geojson.ts';
import { boxAt, type LonLat } from '../../geo/box.ts';
import type { SourceReport } from '../../status.ts';
import { asJson } from '../../store/cache.ts';
import { DAY, MINUTE } from '../../time.ts';
import { askJson, type SourceName, unanswered } from '../feeds/cached.ts';
import type { Forecast, Period, Services } from '../feeds/feeds.ts';
import { countriesOf } from '../wildfires/coverage.ts';
import { nwsPoint, nwsRequest, ONLY_THE_US, pathOf, readTime, readWords } from './nws.ts';
import { ALERTS, activeAlerts } from './nws-alerts.ts';

export const FORECAST: SourceName = { name: 'NWS forecast', credit: 'NWS' };

const POLICY = { freshFor: 30 * MINUTE, keepFor: DAY };
const GRID_POLICY = { freshFor: 7 * DAY, keepFor: 60 * DAY };

/** The forecast and the alerts are asked for apart, so that either can fail alone. */
export async function fetchForecast(services: Services, spot: LonLat, signal?: AbortSignal): Promise<Forecast> {
  if (!countriesOf(boxAt(spot)).includes('US')) {
    const [source, alertSource] = [FORECAST, ALERTS].map((each) => unanswered(each, 'no-coverage', ONLY_THE_US).source);
    return { periods: [], source, alerts: [], alertSource };
  }
  const point = nwsPoint(spot);
  const [forecast, alerts] = await Promise.all([
    askJson(services, FORECAST, { key: `nws-forecast:${point}`, ...POLICY }, async () =>
      readPeriods(await services.http.json({ ...nwsRequest(await forecastPath(services, point, signal)), signal })),
    ),
    activeAlerts(services, { point }, signal),
  ]);
  return {
    ...stillToCome(forecast, services.now()),
    alerts: alerts.issued.map(({ alert }) => alert),
    alertSource: alerts.source,
  };
}

async function forecastPath({ http, cache }: Services, point: string, signal?: AbortSignal): Promise<string> {
  const { value } = await cache.through(`nws-grid:${point}`, GRID_POLICY, asJson<string>(), async () => {
    const { forecast } = propertiesOf(await http.json({ ...nwsRequest(`/points/${point}`), signal }));
    if (!forecast) throw sourceFailed('NWS has no forecast for that point.');
    return pathOf(forecast, 'gridpoints');
  });
  return value;
}

function propertiesOf(body: unknown): JsonObject {
  return isObject(body) && isObject(body.properties) ? body.properties : {};
}

export function readPeriods(body: unknown): Period[] {
  const periods = listAt(propertiesOf(body).periods).filter(isObject);
  if (periods.length === 0) throw sourceFailed('NWS sent a forecast with no periods.');
  return periods.map((period) => ({
    name: readWords(period.name, 24),
    summary: readWords(period.shortForecast, 50),
    temperature:
      typeof period.temperature === 'number' ? `${period.temperature}${readWords(period.temperatureUnit, 3)}` : null,
    wind: windOf(period),
    ends: readTime(period.endTime),
  }));
}

/** Gusts drive a fire, and are given only in the prose. */
function windOf({ windDirection, windSpeed, detailedForecast }: JsonObject): string | null {
  const steady = `${readWords(windDirection, 4)} ${readWords(windSpeed, 16)}`.trim();
  const gusts = /gusts? as high as (\d{1,3} mph)/i.exec(String(detailedForecast))?.[1];
  return [steady, gusts && `gusts ${gusts}`].filter(Boolean).join(', ') || null;
}

/** A forecast wholly in the past is no forecast. */
export function stillToCome(
  { value, source }: { value?: Period[]; source: SourceReport },
  now: number,
): Pick<Forecast, 'periods' | 'source'> {
  const periods = (value ?? []).filter(({ ends }) => !ends || Date.parse(ends) > now);
  if (!value || periods.length > 0) return { periods, source };
  return { periods, source: unanswered(source, 'unavailable', 'The forecast is out of date.').source };
}
