import type { ExpressionSpecification } from '@maplibre/maplibre-gl-style-spec';
import type { Look } from '../../../engine/store/layer.ts';
import type { Features } from '../../../geo/features.ts';
import { worldY } from '../../../geo/view.ts';

const RADIUS_PIXELS = 18;
const ZOOMS = [0, 2, 4, 6, 8, 10, 12, 14];

/**
 * The faintest colour starts at a very low density, so that a small fire shows. The strongest is lighter than a trail.
 */
const RAMP: ExpressionSpecification = [
  'interpolate',
  ['linear'],
  ['heatmap-density'],
  0,
  'rgba(255,214,102,0)',
  0.008,
  'rgba(255,205,80,0.7)',
  0.08,
  'rgba(253,160,50,0.85)',
  0.4,
  'rgba(240,95,35,0.88)',
  1,
  'rgba(205,25,30,0.9)',
];

export function heatmapLook(points: Features): Look {
  const weights = points.properties.map(({ frp }) => Math.sqrt(typeof frp === 'number' ? Math.max(0, frp) : 1));
  const intensity = [
    'interpolate',
    ['exponential', 2],
    ['zoom'],
    ...ZOOMS.flatMap((zoom) => [zoom, intensityAt(zoom, points, weights)]),
  ];
  const paint = {
    // The square root, as radiative power spans four orders of magnitude.
    'heatmap-weight': ['sqrt', ['max', 0, ['number', ['get', 'frp'], 1]]] satisfies ExpressionSpecification,
    'heatmap-radius': RADIUS_PIXELS,
    'heatmap-intensity': intensity as ExpressionSpecification,
    'heatmap-color': RAMP,
  };
  return {
    type: 'heatmap',
    style: [
      // A weak detection beside a great fire has no density to speak of, and must not vanish.
      { id: 'detections', type: 'circle', paint: { 'circle-radius': 3, 'circle-color': '#fbb040' } },
      { id: 'density', type: 'heatmap', paint },
    ],
    legend: [{ label: 'Heat density, low to high', styleIds: ['density'] }],
  };
}

/** Scales the densest places to the top of the ramp, whether the layer holds ten points or a million. */
function intensityAt(zoom: number, points: Features, weights: number[]): number {
  const across = (512 * 2 ** zoom) / RADIUS_PIXELS;
  const cells = new Map<number, number>();
  for (const [index, weight] of weights.entries()) {
    const [lon, lat] = points.firstVertex(index);
    const cell = Math.floor(worldY(lat) * across) * 2 ** 24 + Math.floor((lon / 360 + 1) * across);
    cells.set(cell, (cells.get(cell) ?? 0) + weight);
  }
  const totals = Float64Array.from(cells.values()).sort();
  return Number((2.5 / (totals[Math.floor(totals.length * 0.995)] || 1)).toPrecision(3));
}
