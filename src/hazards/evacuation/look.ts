// A fire is a solid shape. Orders are patterns that the land shows through, so they differ from it in greyscale too.
import type { ExpressionSpecification } from '@maplibre/maplibre-gl-style-spec';
import type { Look, StyleLayer } from '../../store/layer.ts';
import type { Zone } from './lists.ts';

export const EVACUATION_INK = '#0a4a9e';
export const CLOSURE_INK = '#1a1a1a';

/** The gravest is drawn last. */
const ZONES: { level: Zone['level']; label: string; fill: object; edge: object }[] = [
  {
    level: 'other',
    label: 'Other evacuation notice',
    fill: { 'fill-color': EVACUATION_INK, 'fill-opacity': 0.05 },
    edge: { 'line-width': 2, 'line-dasharray': [1, 2] },
  },
  {
    level: 'warning',
    label: 'Evacuation warning',
    fill: { 'fill-pattern': 'blue-dots' },
    edge: { 'line-width': 1.5, 'line-dasharray': [4, 2] },
  },
  { level: 'order', label: 'Evacuation order', fill: { 'fill-pattern': 'blue-stripes' }, edge: { 'line-width': 2.5 } },
];

export const EVACUATION_LOOK: Look = {
  type: 'evacuations',
  holdsOrders: true,
  style: ZONES.flatMap(({ level, fill, edge }): StyleLayer[] => {
    const filter: ExpressionSpecification = ['==', ['get', 'level'], level];
    return [
      { id: `zone-${level}`, type: 'fill', filter, paint: fill },
      {
        id: `zone-${level}-edge`,
        type: 'line',
        filter,
        layout: { 'line-join': 'round' },
        paint: { 'line-color': EVACUATION_INK, ...edge },
      },
    ];
  }),
  legend: ZONES.map(({ level, label }) => ({ label, styleIds: [`zone-${level}`, `zone-${level}-edge`] })).reverse(),
};

const isA = (shape: string): ExpressionSpecification => ['==', ['geometry-type'], shape];

export const CLOSURE_LOOK: Look = {
  type: 'closures',
  holdsOrders: true,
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
