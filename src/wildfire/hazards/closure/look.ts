import type { ExpressionSpecification } from '@maplibre/maplibre-gl-style-spec';
import type { Look } from '../../../engine/store/layer.ts';
import type { TrailMark } from '../../assess/hazard.ts';

const CLOSURE_INK = '#1a1a1a';

const isA = (shape: string): ExpressionSpecification => ['==', ['geometry-type'], shape];

export const CLOSURE_LOOK: Look = {
  type: 'closures',
  style: [
    { id: 'closed-area', type: 'fill', filter: isA('Polygon'), paint: { 'fill-pattern': 'black-grid' } },
    {
      id: 'closed-edge',
      type: 'line',
      filter: isA('Polygon'),
      layout: { 'line-join': 'round' },
      paint: { 'line-color': CLOSURE_INK, 'line-width': 2 },
    },
    {
      id: 'closed-route',
      type: 'line',
      filter: isA('LineString'),
      paint: { 'line-color': CLOSURE_INK, 'line-width': 3, 'line-dasharray': [1, 1] },
    },
    {
      id: 'closed-site',
      type: 'symbol',
      filter: isA('Point'),
      layout: { 'icon-image': 'diamond', 'icon-size': 0.55, 'icon-allow-overlap': true },
      paint: { 'icon-color': CLOSURE_INK, 'icon-halo-color': '#ffffff', 'icon-halo-width': 1.5 },
    },
  ],
  legend: [
    { label: 'Closed area', styleIds: ['closed-area', 'closed-edge'] },
    { label: 'Closed road or trail', styleIds: ['closed-route'] },
    { label: 'Closed site', styleIds: ['closed-site'] },
  ],
};

export const CLOSED_MILES: TrailMark<unknown> = {
  style: [
    {
      id: 'closed-miles',
      type: 'symbol',
      layout: { 'icon-image': 'cross', 'icon-size': 0.75, 'icon-allow-overlap': true },
      paint: { 'icon-color': CLOSURE_INK, 'icon-halo-color': '#ffffff', 'icon-halo-width': 2 },
    },
  ],
  legend: 'Trail closed',
  everyPixels: 30,
  label: { words: 'Closed', ink: CLOSURE_INK },
};
