import type { ExpressionSpecification } from '@maplibre/maplibre-gl-style-spec';
import { HOUR } from '../../../base/time.ts';
import { KEEP_CLEAR, type Look, type StyleLayer } from '../../../engine/store/layer.ts';

const NOW: ExpressionSpecification = ['global-state', 'now'];
/** A detection of unknown age is drawn as the newest. */
const hoursOld: ExpressionSpecification = ['/', ['-', NOW, ['coalesce', ['get', 'time'], NOW]], HOUR];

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
