import { z } from 'zod';
import { DENSITIES, type Plume } from '../feeds/hms.ts';
import type { Features } from '../geo/features.ts';
import { ringsContain } from '../geo/rings.ts';
import { findPlace, type Place } from '../lookup/place.ts';
import { hasAnswered, hasFailed } from '../status.ts';
import type { Look, StyleLayer } from '../store/layer.ts';
import { location, memoryOf, radiusMiles, requireAnswer, searchedLayer, searchOf } from './search.ts';
import { type Facts, retriever } from './tool.ts';

/** Plumes lie one inside another, so the greys add up. All are thin enough to show what is beneath. */
const SHADES: Record<Plume['density'], { label: string; color: string; opacity: number }> = {
  unknown: { label: 'Smoke', color: '#8c8c8c', opacity: 0.24 },
  light: { label: 'Light smoke', color: '#a6a6a6', opacity: 0.24 },
  medium: { label: 'Medium smoke', color: '#737373', opacity: 0.28 },
  heavy: { label: 'Heavy smoke', color: '#404040', opacity: 0.34 },
};

export const SMOKE_LOOK: Look = {
  type: 'smoke',
  style: DENSITIES.map(
    (density): StyleLayer => ({
      id: `smoke-${density}`,
      type: 'fill',
      filter: ['==', ['get', 'density'], density],
      paint: { 'fill-color': SHADES[density].color, 'fill-opacity': SHADES[density].opacity },
    }),
  ),
  legend: DENSITIES.map((density) => ({ label: SHADES[density].label, styleIds: [`smoke-${density}`] })).reverse(),
};

export const retrieveSmokeLayer = retriever({
  name: 'retrieve_smoke_layer',
  description: 'Queue smoke plumes seen by satellite around a place. Not a measure of air quality.',
  input: z.strictObject({ location, radiusMiles }),
  layerType: SMOKE_LOOK.type,
  async retrieve({ location, radiusMiles }, context) {
    const place = await findPlace(location, context);
    const around = { place, radiusMiles };
    const reading = await context.feeds.smoke(searchOf(around, context));
    const [source] = reading.sources;
    if (hasFailed(source)) requireAnswer('smoke', place, reading);
    const skipped = source.status === 'not-checked' ? [{ code: 'not-checked', message: source.problem ?? '' }] : [];
    return {
      layer: {
        ...SMOKE_LOOK,
        ...searchedLayer(around, reading, context),
        warnings: [...reading.warnings, ...skipped],
        title: `Smoke near ${place.name}`,
      },
      facts: {
        place: place.name,
        radiusMiles,
        ...(hasAnswered(source) ? smokeFacts(reading.features, place) : { warning: source.problem }),
      },
      remember: memoryOf(place),
    };
  },
});

function smokeFacts(features: Features, { point }: Place): Facts {
  const plumes = features.properties as Plume[];
  const heaviest = (among: Plume[]): string =>
    DENSITIES.findLast((density) => among.some((plume) => plume.density === density)) ?? 'none mapped';
  return {
    heaviestInArea: heaviest(plumes),
    ...(point && { overhead: heaviest(plumes.filter((_, index) => ringsContain(features.parts(index), point))) }),
    lastSeenAt: plumes
      .flatMap(({ seenAt }) => seenAt ?? [])
      .sort()
      .at(-1),
    note: 'Drawn from daylight images: smoke may be aloft, or missed at night, early or under cloud.',
  };
}
