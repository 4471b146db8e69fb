import type { ExpressionSpecification } from '@maplibre/maplibre-gl-style-spec';
import { KEEP_CLEAR, type Layer, type Look } from '../../engine/store/layer.ts';
import type { RetrievalContext } from '../../engine/tools/tool.ts';
import { alongTrail, markHiker, refOf } from '../../places/find-place.ts';
import type { ChosenTrail } from '../../places/find-trail.ts';
import { knownTrail } from '../../places/trails/list.ts';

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
    // A track's own colour is edged in purple, so that a red one is not taken for a fire's edge, nor a blue one for a
    // river.
    {
      id: 'trail-own-edge',
      type: 'line',
      filter: ['all', isLine, ['has', 'stroke']],
      layout: ROUND,
      paint: { 'line-color': '#2a0f55', 'line-width': widthFrom(5, 8) },
    },
    {
      id: 'trail-own-color',
      type: 'line',
      filter: ['all', isLine, ['has', 'stroke']],
      layout: ROUND,
      paint: { 'line-color': ['to-color', ['get', 'stroke'], '#4b1d8f'], 'line-width': widthFrom(2.5, 4) },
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
    { label: 'Trail', styleIds: ['trail-line', 'trail-casing', 'trail-own-edge', 'trail-own-color'] },
    { label: 'Waypoint', styleIds: ['trail-waypoint'] },
  ],
};

export function trailLayer(chosen: ChosenTrail, context: RetrievalContext): Layer {
  const { feeds, now } = context;
  const { name, route, mileposts, startMile } = chosen.trail;
  return {
    ...TRAIL_LOOK,
    title: name,
    features: route.line.withProperties(() => ({ name })),
    subject: refOf(markHiker(alongTrail(chosen), context)),
    mileposts,
    startMile,
    onward: chosen.trail.onward,
    wholeName: chosen.trail.wholeName,
    milesRise: knownTrail(chosen.key)?.count?.towards,
    sources: chosen.sources,
    warnings: chosen.warnings ?? [],
    origin: feeds.origin,
    retrievedAt: now(),
  };
}
