// The two ways that FIRMS sends a table of detections: by area with a key, and by nation without one.
import { NamedError, sourceFailed } from '../../../base/errors.ts';
import { DAY, HOUR, toIso } from '../../../base/time.ts';
import { Incomplete } from '../../../engine/feeds/cached.ts';
import type { Search, Services } from '../../../engine/feeds/feed.ts';
import type { Detection } from '../../../formats/firms-table.ts';
import { readFeatures } from '../../../formats/read.ts';
import { splitAtDateLine } from '../../../geo/box.ts';
import { concatFeatures, filterFeatures } from '../../../geo/builder.ts';
import type { Features } from '../../../geo/features.ts';

export const FIRMS_ROOT = 'https://firms.modaps.eosdis.nasa.gov';
const MOST_DAYS_IN_REQUEST = 5;

/** A detection with no time is kept: unknown is not old. */
export function withinHours(detections: Features, now: number, hours: number): Features {
  return filterFeatures(
    detections,
    (index) => now - ((detections.properties[index] as Detection).time ?? now) <= hours * HOUR,
  );
}

/** The API counts UTC calendar days, including today, so a window needs one more day than its length. */
export async function fetchFromAreaApi(
  services: Services,
  keyAndProduct: string,
  { box, signal }: Search,
  hours: number,
): Promise<Features> {
  const days = Math.ceil(hours / 24) + 1;
  const earlier = days - MOST_DAYS_IN_REQUEST;
  const windows =
    earlier > 0
      ? [`${MOST_DAYS_IN_REQUEST}`, `${earlier}/${toIso(services.now() - (days - 1) * DAY).slice(0, 10)}`]
      : [`${days}`];
  const urls = splitAtDateLine(box).flatMap((part) =>
    windows.map((window) => `${FIRMS_ROOT}/api/area/csv/${keyAndProduct}/${part}/${window}`),
  );
  return concatFeatures(
    await Promise.all(
      urls.map(async (url) =>
        toDetections(services, (await services.http.request({ label: 'FIRMS', service: 'FIRMS', url, signal })).body),
      ),
    ),
  );
}

export async function fetchRegionFile(
  services: Services,
  file: string,
  span: string,
  signal?: AbortSignal,
): Promise<Features> {
  const url = `${FIRMS_ROOT}/data/active_fire/${file}_${span}.csv`;
  // FIRMS is not known to publish a 48-hour file, so a 404 falls back to the week's, which holds the same rows.
  const { status, body } = await services.http.request({
    label: 'FIRMS',
    service: 'FIRMS',
    url,
    accept: span === '48h' ? [404] : [],
    signal,
  });
  if (status === 404) return fetchRegionFile(services, file, '7d', signal);
  return toDetections(services, body);
}

/** FIRMS reports a bad key as prose with HTTP 200. */
async function toDetections({ http }: Services, body: Buffer): Promise<Features> {
  if (!/^\ufeff?latitude,/.test(body.toString('utf8', 0, 20)))
    throw sourceFailed(`FIRMS sent no table of detections${http.quote(body)}.`);
  const { features, warnings } = await readFeatures(body, 'FIRMS').catch((error) => {
    throw error instanceof NamedError ? sourceFailed(error.message) : error;
  });
  if (warnings.length > 0) throw new Incomplete(warnings[0].message, features);
  return features;
}
