import { sourceFailed } from '../../../base/errors.ts';
import { hasAnswered } from '../../../base/status.ts';
import { DAY, MINUTE } from '../../../base/time.ts';
import {
  ask,
  fallingShort,
  Incomplete,
  notCovered,
  pastCoverage,
  type ServiceAnswer,
  snapOutwards,
  unanswered,
  within,
} from '../../../engine/feeds/cached.ts';
import type { Feed, Fetched, Search, Services } from '../../../engine/feeds/feed.ts';
import { GEOJSON_FILE } from '../../../engine/feeds/geojson-file.ts';
import { PROBED_BORDER, searchProbe } from '../../../engine/feeds/probe.ts';
import { toFirmsCsv } from '../../../formats/firms-table.ts';
import { concatFeatures, filterFeatures } from '../../../geo/builder.ts';
import type { Features } from '../../../geo/features.ts';
import { USUAL_HOURS } from '../../../toolkit/source.ts';
import { coverageBy, type Region, regionsFor } from './firms-regions.ts';
import { FIRMS_ROOT, fetchFromAreaApi, fetchRegionFile, withinHours } from './firms-tables.ts';

const CREDIT = 'NASA FIRMS';
const POLICY = { isVital: true, freshFor: 10 * MINUTE, keepFor: 2 * DAY };

/**
 * A region's file with nothing newer means an outage: each satellite passes twice a day, and outside a northern winter
 * something is always burning.
 */
const LONGEST_SILENCE_HOURS = 24;
const SILENT = 'A FIRMS satellite has sent nothing new for over a day.';

/** Suomi NPP, which most examples use, ended in November 2026. */
const SATELLITES = [
  { name: 'FIRMS NOAA-20', product: 'VIIRS_NOAA20_NRT', file: 'noaa-20-viirs-c2/csv/J1_VIIRS_C2' },
  { name: 'FIRMS NOAA-21', product: 'VIIRS_NOAA21_NRT', file: 'noaa-21-viirs-c2/csv/J2_VIIRS_C2' },
];
type Satellite = (typeof SATELLITES)[number];

export const FIRMS: Feed = {
  name: 'FIRMS heat detections',
  credit: CREDIT,
  file: 'hotspots.csv',
  traitsOf: () => ({ agency: 'FIRMS', holds: 'heat' }),
  format: { ...GEOJSON_FILE, save: toFirmsCsv, select: selectDetections },
  probe: searchProbe(
    { name: 'FIRMS heat', service: 'FIRMS', url: FIRMS_ROOT, key: 'FIRMS_MAP_KEY', point: PROBED_BORDER },
    fetchDetections,
  ),
  fetch: fetchDetections,
};

function selectDetections(detections: Features, { box, hours = USUAL_HOURS }: Search, now: number): Features {
  return withinHours(within(detections, box), now, hours);
}

function fetchDetections(services: Services, search: Search): Promise<Fetched> {
  const key = services.keys.firms;
  return key ? fetchWithKey(services, search, key) : fetchKeyless(services, search);
}

/** Here an empty table means no heat, and not an outage, as it covers only the area that was asked about. */
async function fetchWithKey(services: Services, search: Search, key: string): Promise<Fetched> {
  const { hours = USUAL_HOURS } = search;
  const area = snapOutwards(search.box);
  const answers = await Promise.all(
    SATELLITES.map(({ name, product }) =>
      ask(services, { name, credit: CREDIT }, { key: `${product}:${area}:${hours}`, ...POLICY }, () =>
        fetchFromAreaApi(services, `${encodeURIComponent(key)}/${product}`, { ...search, box: area }, hours),
      ),
    ),
  );
  return {
    data: concatFeatures(answers.map(({ features }) => selectDetections(features, search, services.now()))),
    sources: answers.map(({ source }) => source),
    searched: search.box,
    warnings: [],
  };
}

async function fetchKeyless(services: Services, search: Search): Promise<Fetched> {
  const regions = regionsFor(search);
  if (regions.length === 0)
    return notCovered(
      { ...FIRMS, name: 'FIRMS', credit: undefined },
      'Without FIRMS_MAP_KEY, heat detections cover only the US and Canada.',
    );
  const bySatellite = await Promise.all(
    SATELLITES.map((satellite) => Promise.all(regions.map((region) => askFile(services, satellite, region, search)))),
  );
  const checked = regions.filter((_, at) => bySatellite.some((answers) => answers[at].source.status !== 'not-checked'));
  const { searched, isWhole } = coverageBy(checked, search.box);
  return {
    data: concatFeatures(bySatellite.map((answers) => withoutRepeats(answers.map(({ features }) => features)))),
    sources: bySatellite.flat().map(({ source }) => source),
    searched,
    warnings: isWhole || checked.length === 0 ? [] : [pastCoverage('FIRMS')],
  };
}

async function askFile(
  services: Services,
  satellite: Satellite,
  region: Region,
  search: Search,
): Promise<ServiceAnswer> {
  const { hours = USUAL_HOURS, signal } = search;
  const now = services.now();
  const span = hours <= 24 ? '24h' : hours <= 48 ? '48h' : '7d';
  const named = { name: satellite.name + region.suffix, credit: CREDIT };
  const mayBeQuiet = region.quietMonths.includes(new Date(now).getUTCMonth());
  const hasNothingNew = (detections: Features): boolean =>
    withinHours(detections, now, LONGEST_SILENCE_HOURS).count === 0;
  const key = `${satellite.product}${region.suffix}:${span}`;
  const { features: all, source } = await ask(services, named, { key, ...POLICY }, async () => {
    const detections = await fetchRegionFile(services, `${satellite.file}_${region.file}`, span, signal);
    if (mayBeQuiet || !hasNothingNew(detections)) return detections;
    if (detections.count > 0) throw new Incomplete(SILENT, detections);
    throw sourceFailed(`FIRMS sent no detections for all of ${region.name}, which means an outage.`);
  });
  const features = selectDetections(all, search, now);
  if (!mayBeQuiet || !hasAnswered(source) || !hasNothingNew(all)) return { features, source };
  if (features.count > 0) return { features, source: fallingShort(source, SILENT) };
  // Snow and an outage look the same. "No heat" could be false, and an alarm all winter would soon be ignored.
  const problem = `Satellite heat not checked in ${region.name}: FIRMS has nothing new there, which may be winter or an outage.`;
  return unanswered(named, 'not-checked', problem);
}

/** Each nation's file spills over the border. */
function withoutRepeats(files: Features[]): Features {
  if (files.length === 1) return files[0];
  const all = concatFeatures(files);
  const keys = all.indices().map((index) => `${all.firstVertex(index)} ${all.properties[index].time}`);
  const last = new Map(keys.map((key, index) => [key, index]));
  return filterFeatures(all, (index) => last.get(keys[index]) === index);
}
