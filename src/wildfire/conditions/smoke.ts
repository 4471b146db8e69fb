// Smoke plumes, which NOAA's analysts draw from satellite images.

import type { ToolResult } from '../../base/result.ts';
import { hasAnswered, hasFailed } from '../../base/status.ts';
import { DAY, MINUTE, toIso } from '../../base/time.ts';
import { Fact, fixedFact, listed } from '../../engine/facts/fact.ts';
import { inSentence } from '../../engine/facts/words.ts';
import { arcGisFeed } from '../../engine/feeds/clients/arcgis-feed.ts';
import type { Look, StyleLayer } from '../../engine/store/layer.ts';
import type { LonLat } from '../../geo/box.ts';
import type { Features } from '../../geo/features.ts';
import { ringsContain } from '../../geo/rings.ts';
import type { Place } from '../../places/find-place.ts';
import { layerSource } from '../feeds/layer-source.ts';
import type { SearchResult } from '../feeds/search.ts';
import { skippedField } from '../feeds/search.ts';

/** Thinnest first. A plume of no stated density is still smoke. */
const DENSITIES = ['unknown', 'light', 'medium', 'heavy'] as const;

type Plume = {
  density: (typeof DENSITIES)[number];
  /** The time of the last image that it was drawn from. */
  seenAt: string | null;
};

/** Faint, as plumes nest and a fire must show through all three. Brown, as grey means "not searched". */
const SHADES: Record<Plume['density'], { label: string; color: string; opacity: number }> = {
  unknown: { label: 'Smoke', color: '#a08c6e', opacity: 0.2 },
  light: { label: 'Light smoke', color: '#c2ab84', opacity: 0.2 },
  medium: { label: 'Medium smoke', color: '#96784e', opacity: 0.18 },
  heavy: { label: 'Heavy smoke', color: '#54391c', opacity: 0.2 },
};

const SMOKE_LOOK: Look = {
  type: 'smoke',
  style: DENSITIES.flatMap((density): StyleLayer[] => [
    {
      id: `smoke-${density}`,
      type: 'fill',
      filter: ['==', ['get', 'density'], density],
      paint: { 'fill-color': SHADES[density].color, 'fill-opacity': SHADES[density].opacity },
    },
    {
      id: `smoke-${density}-edge`,
      type: 'line',
      filter: ['==', ['get', 'density'], density],
      paint: { 'line-color': SHADES[density].color, 'line-width': 1.5 },
    },
  ]),
  legend: DENSITIES.map((density) => ({
    label: SHADES[density].label,
    styleIds: [`smoke-${density}`, `smoke-${density}-edge`],
  })).reverse(),
};

export const SMOKE_NOT_CHECKED = fixedFact('answer', 'smokeNotChecked');

export const SMOKE = layerSource({
  name: 'retrieve_smoke_layer',
  description:
    'Queue smoke plumes seen by satellite around a place. Not a measure of air quality. Queue it before fires.',
  kinds: ['smoke'],
  help: 'smoke plumes seen by satellite',
  noun: 'smoke',
  title: 'Smoke',
  feeds: [
    arcGisFeed({
      name: 'NOAA smoke',
      credit: 'NOAA HMS',
      service: 'HMS',
      url: 'https://services2.arcgis.com/C8EMgrsFcRFL6LrL/arcgis/rest/services/NOAA_Satellite_Smoke_Detection_(v1)/FeatureServer/0/query',
      // The name of its id field is not documented, and a wrong one is an error.
      orderBy: '',
      coverage: { box: [-180, 10, -50, 75], otherwise: 'NOAA maps smoke only over North America.' },
      cache: { key: 'hms', freshFor: 30 * MINUTE, keepFor: DAY },
      file: 'smoke.geojson',
    }),
  ],
  read: ([{ data, ...outcome }]) => ({ ...outcome, features: asPlumes(data) }),
  look: SMOKE_LOOK,
  drawn: 'underFires',
  describe: describeSmoke,
});

function asPlumes(features: Features): Features {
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

type FoundSmoke = Pick<SearchResult, 'features' | 'sources'>;

/**
 * The heaviest smoke over a point, or anywhere. Undefined if none is found in a partial or old list, which cannot show
 * that there is none.
 */
function heaviest({ features, sources }: FoundSmoke, point?: LonLat): Plume['density'] | 'none' | undefined {
  const plumes = (features.properties as Plume[]).filter(
    (_, index) => !point || ringsContain(features.parts(index), point),
  );
  return (
    DENSITIES.findLast((each) => plumes.some(({ density }) => density === each)) ??
    (sources.some(hasAnswered) && !sources.some(hasFailed) ? 'none' : undefined)
  );
}

export function smokeFact(found: FoundSmoke, { point, name }: Place): Fact {
  const density = heaviest(found, point);
  return density
    ? new Fact('answer', (words) => words.smoke(words.densities[density], inSentence(name)), {
        key: `smoke over ${name}`,
      })
    : SMOKE_NOT_CHECKED;
}

function describeSmoke(found: SearchResult, place: Place): ToolResult {
  const { features, sources } = found;
  const fact = listed(smokeFact(found, place));
  if (!sources.some(hasAnswered)) return { ...skippedField(sources), ...fact };
  function inWords(point?: LonLat): string {
    const density = heaviest(found, point) ?? 'NOT known';
    return density === 'unknown' ? 'smoke of unstated density' : density === 'none' ? 'none mapped' : density;
  }
  return {
    heaviestInArea: inWords(),
    ...(place.point && { overhead: inWords(place.point) }),
    lastSeenAt: (features.properties as Plume[])
      .flatMap(({ seenAt }) => seenAt ?? [])
      .sort()
      .at(-1),
    note: 'Drawn from daylight images: smoke may be aloft, or missed at night, early or under cloud.',
    ...fact,
  };
}
