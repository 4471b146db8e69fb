// A fire is a solid shape. Orders are patterns that the land shows through, so they differ from it in greyscale too.

import type { ExpressionSpecification } from '@maplibre/maplibre-gl-style-spec';
import type { Look, StyleLayer } from '../../../engine/store/layer.ts';
import type { TrailMark } from '../../assess/hazard.ts';
import type { Zone } from './lists.ts';

const EVACUATION_INK = '#0a4a9e';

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

/** A double line, where the trail is a single one. */
export const ORDERED_MILES: TrailMark<Zone> = {
  style: (
    [
      ['#ffffff', 17],
      [EVACUATION_INK, 13],
      ['#ffffff', 4],
    ] as const
  ).map(([color, width], at) => ({
    id: `evacuated-${at}`,
    type: 'line',
    layout: { 'line-join': 'round' },
    paint: { 'line-color': color, 'line-width': width },
  })),
  legend: 'Trail under an order',
  isFor: ({ facts }) => facts.level === 'order',
  label: { words: 'Evacuation order', ink: EVACUATION_INK },
};
