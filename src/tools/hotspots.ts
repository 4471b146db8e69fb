import type { ExpressionSpecification } from '@maplibre/maplibre-gl-style-spec';
import { z } from 'zod';
import { findPlace } from '../lookup/place.ts';
import { KEEP_CLEAR, type Layer, type Look, type StyleLayer } from '../store/layer.ts';
import { HOUR } from '../time.ts';
import {
  type Around,
  location,
  memoryOf,
  radiusMiles,
  requireAnswerUnlessSkipped,
  searchedLayer,
  searchOf,
  skippedFacts,
  withSkipsNamed,
} from './search.ts';
import { type RetrievalContext, type Retrieved, retriever } from './tool.ts';

export const DEFAULT_HOURS = 48;

const hoursOld: ExpressionSpecification = ['/', ['-', ['global-state', 'now'], ['coalesce', ['get', 'time'], 0]], HOUR];

/** Newer is darker and larger, so the bands stay apart in greyscale. Oldest first, so the newest is on top. */
const AGE_BANDS = [
  { label: 'Heat, older', from: 24, to: Number.MAX_SAFE_INTEGER, color: '#fff3b0', size: 0.62 },
  { label: 'Heat, 6-24h', from: 6, to: 24, color: '#ff9f1c', size: 0.76 },
  { label: 'Heat, under 6h', from: -Number.MAX_SAFE_INTEGER, to: 6, color: '#c1003c', size: 0.92 },
];

export const HOTSPOT_LOOK: Look = {
  type: 'hotspots',
  style: AGE_BANDS.map(
    ({ from, to, color, size }, band): StyleLayer => ({
      id: `heat-${band}`,
      type: 'symbol',
      metadata: KEEP_CLEAR,
      filter: ['all', ['>=', hoursOld, from], ['<', hoursOld, to]],
      layout: {
        'icon-image': 'diamond',
        'icon-size': ['interpolate', ['linear'], ['zoom'], 4, size * 0.5, 9, size],
        'icon-allow-overlap': true,
      },
      paint: { 'icon-color': color, 'icon-halo-color': '#3d1a00', 'icon-halo-width': 1.2 },
    }),
  ),
  legend: AGE_BANDS.map(({ label }, band) => ({ label, styleIds: [`heat-${band}`] })).reverse(),
};

export const heatSearch = z.strictObject({
  location,
  radiusMiles,
  hours: z.number().positive().max(168).default(DEFAULT_HOURS),
});

export const retrieveHotspotLayer = retriever({
  name: 'retrieve_hotspot_layer',
  description:
    'Queue recent satellite heat detections around a place. They can show a fire before it has an outline, but are approximate and unconfirmed.',
  input: heatSearch,
  layerType: HOTSPOT_LOOK.type,
  retrieve: retrieveHeat,
});

export async function retrieveHeat(
  { location, radiusMiles, hours }: z.infer<typeof heatSearch>,
  context: RetrievalContext,
): Promise<Retrieved> {
  const place = await findPlace(location, context);
  const layer = await hotspotsAround({ place, radiusMiles }, context, hours);
  requireAnswerUnlessSkipped('heat detections', place, layer);
  return {
    layer,
    facts: { place: place.name, radiusMiles, hours, ...skippedFacts(layer.sources) },
    remember: memoryOf(place),
  };
}

export async function hotspotsAround(around: Around, context: RetrievalContext, hours = DEFAULT_HOURS): Promise<Layer> {
  const reading = await context.feeds.hotspots(searchOf(around, context), hours);
  return {
    ...HOTSPOT_LOOK,
    ...searchedLayer(around, withSkipsNamed(reading), context),
    title: `Heat detections near ${around.place.name}`,
  };
}
