import { NamedError, sourceFailed } from '../../errors.ts';
import { type Detection, toFirmsCsv } from '../../formats/firms-table.ts';
import { readFeatures } from '../../formats/read.ts';
import { type Box, encloses, intersection, overlaps, splitAtDateLine } from '../../geo/box.ts';
import { concatFeatures, filterFeatures } from '../../geo/builder.ts';
import type { Features } from '../../geo/features.ts';
import { countriesIn } from '../../places/countries.ts';
import { DAY, HOUR, MINUTE, toIso } from '../../time.ts';
import { type Answer, ask, Incomplete, notCovered, pastCoverage, snapOutwards, within } from '../feeds/cached.ts';
import type { Feed, Fetched, Search, Services } from '../feeds/feed.ts';
import { GEOJSON_FILE } from '../feeds/geojson-file.ts';
import { HEAT_HOURS } from '../search.ts';

const FIRMS_ROOT = 'https://firms.modaps.eosdis.nasa.gov';
const POLICY = { freshFor: 10 * MINUTE, keepFor: 2 * DAY };
const MOST_DAYS_IN_REQUEST = 5;

/** Each satellite passes twice a day, and something in the nation is always burning. */
const LONGEST_SILENCE_HOURS = 24;

/** Suomi NPP, which most examples use, ended in November 2026. */
const SATELLITES = [
  { name: 'FIRMS NOAA-20', product: 'VIIRS_NOAA20_NRT', file: 'noaa-20-viirs-c2/csv/J1' },
  { name: 'FIRMS NOAA-21', product: 'VIIRS_NOAA21_NRT', file: 'noaa-21-viirs-c2/csv/J2' },
];

/** The keyless files hold the contiguous states and Hawaii. */
const KEYLESS_AREAS: Box[] = [
  [-126, 24, -66, 49.5],
  [-161, 18, -154, 23],
];

export const FIRMS: Feed = {
  name: 'FIRMS heat detections',
  credit: 'NASA FIRMS',
  file: 'hotspots.csv',
  format: { ...GEOJSON_FILE, save: toFirmsCsv, select: wanted },
  probe: { name: 'FIRMS heat', service: 'FIRMS', url: FIRMS_ROOT, key: 'FIRMS_MAP_KEY', ask: probeFirms },
  fetch: fetchDetections,
};

function wanted(detections: Features, { box, hours = HEAT_HOURS }: Search, now: number): Features {
  return recent(within(detections, box), now, hours);
}

async function fetchDetections(services: Services, search: Search): Promise<Fetched> {
  const { hours = HEAT_HOURS } = search;
  const key = services.keys.firms;
  const covered = key
    ? search.box
    : KEYLESS_AREAS.find((area) => overlaps(area, search.place) && countriesIn(search.box).US);
  if (!covered)
    return notCovered(
      { ...FIRMS, name: 'FIRMS', credit: undefined },
      'Without FIRMS_MAP_KEY, heat detections cover only the contiguous US and Hawaii.',
    );
  const area = snapOutwards(search.box);
  const span = hours <= 24 ? '24h' : hours <= 48 ? '48h' : '7d';
  const answers: Answer[] = await Promise.all(
    SATELLITES.map(({ name, product, file }) =>
      ask(
        services,
        { name, credit: 'NASA FIRMS' },
        { key: key ? `${product}:${area}:${hours}` : `${product}:${span}`, ...POLICY },
        () =>
          key
            ? fromAreaApi(services, `${encodeURIComponent(key)}/${product}`, { ...search, box: area }, hours)
            : fromFile(services, file, span, search.signal),
      ),
    ),
  );
  return {
    data: concatFeatures(answers.map(({ features }) => wanted(features, search, services.now()))),
    sources: answers.map(({ source }) => source),
    searched: intersection(search.box, covered),
    warnings: encloses(covered, search.box) ? [] : [pastCoverage('FIRMS')],
  };
}

/** The least that can be asked of FIRMS, in the way that searches ask it. It throws if there is no table. */
async function probeFirms(services: Services, signal?: AbortSignal): Promise<void> {
  const [{ product, file }] = SATELLITES;
  const key = services.keys.firms;
  const box: Box = [-121.5, 47, -121, 47.5];
  if (key) await fromAreaApi(services, `${encodeURIComponent(key)}/${product}`, { place: box, box, signal }, 1);
  else await fromFile(services, file, '24h', signal);
}

/** A detection with no time is kept: unknown is not old. */
function recent(detections: Features, now: number, hours: number): Features {
  return filterFeatures(
    detections,
    (index) => now - ((detections.properties[index] as Detection).time ?? now) <= hours * HOUR,
  );
}

/** Its days are UTC calendar days that include today, so a window needs one more than its length. */
async function fromAreaApi(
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

async function fromFile(services: Services, file: string, span: string, signal?: AbortSignal): Promise<Features> {
  const url = `${FIRMS_ROOT}/data/active_fire/${file}_VIIRS_C2_USA_contiguous_and_Hawaii_${span}.csv`;
  // The 48-hour file is unconfirmed; the week's holds the same rows.
  const { status, body } = await services.http.request({
    label: 'FIRMS',
    service: 'FIRMS',
    url,
    accept: span === '48h' ? [404] : [],
    signal,
  });
  if (status === 404) return fromFile(services, file, '7d', signal);
  const detections = await toDetections(services, body);
  if (detections.count > 0 && recent(detections, services.now(), LONGEST_SILENCE_HOURS).count === 0)
    throw new Incomplete('A FIRMS satellite has sent nothing new for over a day.', detections);
  return detections;
}

/** FIRMS reports a bad key as prose with HTTP 200. Only a header with no rows means no detections. */
async function toDetections({ http }: Services, body: Buffer): Promise<Features> {
  if (!/^\ufeff?latitude,/.test(body.toString('utf8', 0, 20)))
    throw sourceFailed(`FIRMS sent no table of detections${http.quote(body)}.`);
  const { features, warnings } = await readFeatures(body, 'FIRMS').catch((error) => {
    throw error instanceof NamedError ? sourceFailed(error.message) : error;
  });
  if (warnings.length > 0) throw new Incomplete(warnings[0].message, features);
  return features;
}
