import type { ExpressionSpecification } from '@maplibre/maplibre-gl-style-spec';
import { z } from 'zod';
import { alongTrail, subjectOf } from '../lookup/place.ts';
import { type ChosenTrail, findTrail } from '../lookup/trail.ts';
import { KEEP_CLEAR, type Layer, type Look } from '../store/layer.ts';
import { round, truncate } from '../text.ts';
import { memoryOf } from './search.ts';
import { type RetrievalContext, retriever } from './tool.ts';

const ROUND = { 'line-cap': 'round', 'line-join': 'round' } as const;

const isLine: ExpressionSpecification = ['==', ['geometry-type'], 'LineString'];
const widthFrom = (far: number, near: number): ExpressionSpecification => [
  'interpolate',
  ['linear'],
  ['zoom'],
  4,
  far,
  8,
  near,
];

/** A hiker's export also holds waypoints, and perhaps the outline of a camp. */
export const TRAIL_LOOK: Look = {
  type: 'trail',
  style: [
    {
      id: 'trail-area',
      type: 'fill',
      paint: { 'fill-color': '#4b1d8f', 'fill-opacity': 0.15, 'fill-outline-color': '#4b1d8f' },
    },
    {
      id: 'trail-casing',
      type: 'line',
      filter: isLine,
      layout: ROUND,
      paint: { 'line-color': '#ffffff', 'line-width': widthFrom(7, 10) },
    },
    {
      id: 'trail-line',
      type: 'line',
      filter: isLine,
      metadata: KEEP_CLEAR,
      layout: ROUND,
      paint: { 'line-color': '#4b1d8f', 'line-width': widthFrom(4, 6) },
    },
    {
      id: 'trail-waypoint',
      type: 'circle',
      filter: ['==', ['geometry-type'], 'Point'],
      paint: {
        'circle-color': '#4b1d8f',
        'circle-radius': 5,
        'circle-stroke-color': '#ffffff',
        'circle-stroke-width': 2,
      },
    },
  ],
  legend: [
    { label: 'Trail', styleIds: ['trail-line', 'trail-casing'] },
    { label: 'Waypoint', styleIds: ['trail-waypoint'] },
  ],
};

export const trailName = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .describe('Such as "PCT", "PCT Washington Section J" or "PCT miles 2400-2450"');

export const retrieveTrailLayer = retriever({
  name: 'retrieve_trail_layer',
  description: 'Queue a hiking trail, one section of it, or a range of its miles.',
  input: z.strictObject({ trailName }),
  layerType: TRAIL_LOOK.type,
  async retrieve({ trailName }, context) {
    const chosen = await findTrail(trailName, context);
    const { name, miles } = chosen.trail;
    return {
      layer: trailLayer(chosen, context),
      facts: { trail: truncate(name, 50), miles: round(miles, 1) },
      remember: memoryOf(alongTrail(chosen)),
    };
  },
});

export function trailLayer(chosen: ChosenTrail, { feeds, now }: RetrievalContext): Layer {
  const { name, route, mileposts, startMile } = chosen.trail;
  return {
    ...TRAIL_LOOK,
    title: name,
    features: route.line.withProperties(() => ({ name })),
    subject: subjectOf(alongTrail(chosen)),
    mileposts,
    startMile,
    sources: chosen.sources,
    warnings: [],
    origin: feeds.origin,
    retrievedAt: now(),
  };
}
