import { type Box, encloses, intersection, overlaps } from '../geo/box.ts';
import type { Features } from '../geo/features.ts';
import { DAY, MINUTE, toIso } from '../time.ts';
import { queryArcGis } from './clients/arcgis.ts';
import { ask, notCovered, pastCoverage, type SourceName, snapOutwards, within } from './feeds/cached.ts';
import type { Reading, Search, Services } from './feeds/feeds.ts';

export const SMOKE: SourceName = { name: 'NOAA smoke', credit: 'NOAA HMS' };
export const HMS_URL =
  'https://services2.arcgis.com/C8EMgrsFcRFL6LrL/arcgis/rest/services/NOAA_Satellite_Smoke_Detection_(v1)/FeatureServer/0/query';

const POLICY = { freshFor: 30 * MINUTE, keepFor: DAY };
const NORTH_AMERICA: Box = [-180, 10, -50, 75];

/** Thinnest first. A plume of no stated density is still smoke. */
export const DENSITIES = ['unknown', 'light', 'medium', 'heavy'] as const;

export type Plume = {
  density: (typeof DENSITIES)[number];
  /** The time of the last image that it was drawn from. */
  seenAt: string | null;
};

export async function fetchSmoke(services: Services, { place, box, signal }: Search): Promise<Reading> {
  if (!overlaps(NORTH_AMERICA, place)) return notCovered(SMOKE, 'NOAA maps smoke only over North America.');
  const area = snapOutwards(box);
  const { features, source } = await ask(services, SMOKE, { key: `hms:${area}`, ...POLICY }, () =>
    // The name of its id field is not documented, and a wrong one is an error.
    queryArcGis(services.http, { label: 'NOAA HMS', service: 'HMS', url: HMS_URL, box: area, orderBy: '', signal }),
  );
  return {
    features: asPlumes(within(features, box)),
    sources: [source],
    searched: intersection(box, NORTH_AMERICA),
    warnings: encloses(NORTH_AMERICA, box) ? [] : [pastCoverage('NOAA HMS')],
  };
}

export function asPlumes(features: Features): Features {
  return features.withProperties((properties) => ({
    ...properties,
    density: DENSITIES.find((density) => density === String(properties.Density).toLowerCase()) ?? 'unknown',
    seenAt: readTime(properties.End_ ?? properties.End),
  }));
}

/** "2026226 1830" is a year, a day of that year, and a time in UTC. */
function readTime(text: unknown): string | null {
  const [year, day, hour, minute] = /^(\d{4})(\d{3}) (\d\d)(\d\d)$/.exec(String(text))?.slice(1).map(Number) ?? [];
  return year ? toIso(Date.UTC(year, 0, day, hour, minute)) : null;
}
