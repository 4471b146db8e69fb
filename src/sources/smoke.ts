import { z } from 'zod';
import { ringsContain } from '../geo/rings.ts';
import { Fact } from '../languages/fact.ts';
import { inSentence } from '../languages/words.ts';
import { findPlace, type Place } from '../places/find-place.ts';
import type { ToolResult } from '../result.ts';
import { hasAnswered, hasFailed } from '../status.ts';
import type { Look, StyleLayer } from '../store/layer.ts';
import { listed } from '../tools/dispatch/refs.ts';
import { retriever } from '../tools/tool.ts';
import type { Reading } from './feeds/feeds.ts';
import { DENSITIES, type Plume } from './hms.ts';
import {
  location,
  memoryOf,
  radiusMiles,
  requireAnswerUnlessSkipped,
  searchedLayer,
  searchOf,
  skippedField,
  withSkipsNamed,
} from './search.ts';

/** Plumes lie one inside another, so they add up, yet a fire must show through all three. Grey means "not searched". */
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

const NOT_CHECKED = new Fact('mustTell', (words) => words.smokeNotChecked);

export const retrieveSmokeLayer = retriever({
  name: 'retrieve_smoke_layer',
  description:
    'Queue smoke plumes seen by satellite around a place. Not a measure of air quality. Queue it before fires.',
  input: z.strictObject({ location, radiusMiles }),
  layerType: SMOKE_LOOK.type,
  async retrieve({ location, radiusMiles }, context) {
    const place = await findPlace(location, context);
    const around = { place, radiusMiles };
    const reading = await context.feeds.smoke(searchOf(around, context));
    requireAnswerUnlessSkipped('smoke', place, reading);
    return {
      layer: {
        ...SMOKE_LOOK,
        ...searchedLayer(around, withSkipsNamed(reading), context),
        title: `Smoke near ${place.name}`,
      },
      summary: {
        place: place.name,
        radiusMiles,
        ...describeSmoke(reading, place),
      },
      remember: memoryOf(place),
    };
  },
});

function describeSmoke({ features, sources }: Reading, { point, name }: Place): ToolResult {
  if (!sources.some(hasAnswered)) return { ...skippedField(sources), ...listed({ smoke: NOT_CHECKED }) };
  const plumes = features.properties as Plume[];
  const overhead = point ? plumes.filter((_, index) => ringsContain(features.parts(index), point)) : plumes;
  /** Part of a list, or an old one, cannot show that there is no smoke. */
  const heaviest = (among: Plume[]): Plume['density'] | 'none' | undefined =>
    DENSITIES.findLast((each) => among.some((plume) => plume.density === each)) ??
    (sources.some(hasFailed) ? undefined : 'none');
  function inWords(among: Plume[]): string {
    const density = heaviest(among) ?? 'NOT known';
    return density === 'unknown' ? 'smoke of unstated density' : density === 'none' ? 'none mapped' : density;
  }
  const density = heaviest(overhead);
  return {
    heaviestInArea: inWords(plumes),
    ...(point && { overhead: inWords(overhead) }),
    lastSeenAt: plumes
      .flatMap(({ seenAt }) => seenAt ?? [])
      .sort()
      .at(-1),
    note: 'Drawn from daylight images: smoke may be aloft, or missed at night, early or under cloud.',
    ...listed({
      smoke: density
        ? new Fact('urgent', (words) => words.smoke(words.densities[density], inSentence(name)))
        : NOT_CHECKED,
    }),
  };
}
