import type { ExpressionSpecification } from '@maplibre/maplibre-gl-style-spec';
import type { Features } from '../../geo/features.ts';
import { worldY } from '../../geo/view.ts';
import type { Look } from '../../store/layer.ts';

const RADIUS_PIXELS = 18;
const ZOOMS = [0, 2, 4, 6, 8, 10, 12, 14];

/** The faintest colour starts far down, as power spans four orders of magnitude and a small fire must still show. */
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
  0.3,
  'rgba(232,70,30,0.92)',
  0.65,
  'rgba(165,10,40,0.96)',
  1,
  'rgba(70,0,30,1)',
];

export function heatmapLook(points: Features): Look {
  const weights = points.properties.map(({ frp }) => (typeof frp === 'number' ? frp : 1));
  const intensity = [
    'interpolate',
    ['exponential', 2],
    ['zoom'],
    ...ZOOMS.flatMap((zoom) => [zoom, intensityAt(zoom, points, weights)]),
  ];
  const paint = {
    'heatmap-weight': ['number', ['get', 'frp'], 1] satisfies ExpressionSpecification,
    'heatmap-radius': RADIUS_PIXELS,
    'heatmap-intensity': intensity as ExpressionSpecification,
    'heatmap-color': RAMP,
  };
  return {
    type: 'heatmap',
    style: [{ id: 'density', type: 'heatmap', paint }],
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
  return Number((4 / (totals[Math.floor(totals.length * 0.985)] || 1)).toPrecision(3));
}
