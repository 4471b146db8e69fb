import type { ExpressionSpecification } from '@maplibre/maplibre-gl-style-spec';
import { MINOR_LABELS, type StyleLayer } from '../engine/store/layer.ts';

/** More names than this would hide the points. */
export const MOST_LABELLED = 40;

export function pointNames(color: string): StyleLayer {
  return {
    id: 'point-names',
    type: 'symbol',
    filter: ['==', ['geometry-type'], 'Point'],
    metadata: MINOR_LABELS,
    layout: {
      'text-field': ['get', 'name'],
      'text-size': 20,
      'text-variable-anchor': ['top', 'bottom', 'left', 'right'],
      'text-radial-offset': 0.8,
    },
    paint: { 'text-color': color, 'text-halo-color': '#ffffff', 'text-halo-width': 2 },
  };
}

/** Too many points to name go under the lines, and close up grow wide enough to show from beneath a trail. */
export function asCrowd(style: StyleLayer[]): StyleLayer[] {
  const radius: ExpressionSpecification = ['interpolate', ['linear'], ['zoom'], 10, 5, 12, 9];
  return [
    ...style.flatMap((layer) =>
      layer.type === 'circle' ? { ...layer, paint: { ...layer.paint, 'circle-radius': radius } } : [],
    ),
    ...style.filter(({ type }) => type !== 'circle'),
  ];
}
