// The feed of AirNow's readings. Its files are national, so one download serves every hiker.
import { sourceFailed } from '../../../base/errors.ts';
import { HOUR, MINUTE, toIso } from '../../../base/time.ts';
import { askJson } from '../../../engine/feeds/cached.ts';
import type { Feed, Services } from '../../../engine/feeds/feed.ts';
import { searchProbe } from '../../../engine/feeds/probe.ts';
import { type Box, boxAt, expand, overlaps } from '../../../geo/box.ts';
import { type AirReading, readAirNow, writeAirNow } from './airnow-files.ts';

/** On the PCT the nearest reading can be over 50 miles off. One further than this says nothing of the place. */
export const FURTHEST_READING_MILES = 100;

const ROOT = 'https://files.airnowtech.org/airnow';
const SOURCE = { name: 'AirNow air quality', credit: 'EPA AirNow' };
const CACHE = { key: 'airnow', freshFor: 20 * MINUTE, keepFor: 12 * HOUR };

export const AIRNOW: Feed<AirReading[]> = {
  ...SOURCE,
  file: 'air.dat',
  format: {
    empty: () => [],
    load: async (bytes, label) => ({ data: readAirNow(bytes, label) }),
    save: writeAirNow,
    select: (readings, { box }) => readingsAround(readings, box),
  },
  probe: searchProbe({ name: SOURCE.name, service: 'AIRNOW', url: ROOT }, (...asked) => AIRNOW.fetch(...asked)),
  async fetch(services, { box, signal }) {
    const { value = [], source } = await askJson(services, SOURCE, CACHE, () => newestFile(services, signal));
    return { data: readingsAround(value, box), sources: [source], warnings: [] };
  },
};

function readingsAround(readings: AirReading[], box: Box): AirReading[] {
  const reach = expand(box, FURTHEST_READING_MILES);
  return readings.filter(({ point }) => overlaps(reach, boxAt(point)));
}

/** An hour's file appears some 23 minutes after that hour ends. The file by area is coarser, and the last resort. */
async function newestFile({ http, now }: Services, signal?: AbortSignal): Promise<AirReading[]> {
  const hourly = [1, 2].map((hoursAgo) => {
    const hour = toIso(now() - hoursAgo * HOUR)
      .replace(/\D/g, '')
      .slice(0, 10);
    return `${hour.slice(0, 4)}/${hour.slice(0, 8)}/HourlyAQObs_${hour}.dat`;
  });
  for (const path of [...hourly, 'today/reportingarea.dat']) {
    // A file that is not there yet is 403 on some storage services.
    const { status, body } = await http.request({
      label: 'AirNow',
      service: 'AIRNOW',
      url: `${ROOT}/${path}`,
      accept: [403, 404],
      signal,
    });
    const readings = status < 400 ? readAirNow(body, "AirNow's reply") : [];
    if (readings.length > 0) return readings;
  }
  throw sourceFailed('AirNow has no readings from the last two hours.');
}
