// How a layer is drawn when nothing is known of what it holds.

import type { ExpressionSpecification } from '@maplibre/maplibre-gl-style-spec';
import type { Layer, Look, StyleLayer } from '../engine/store/layer.ts';
import { MINOR_LABELS, WHEN_ROOMY } from '../engine/store/layer.ts';
import type { Features } from '../geo/features.ts';

/** A fill and its darker line, for each plain layer of a map in turn. */
const INKS = [
  ['#0f766e', '#0b5650'],
  ['#c2410c', '#9a3412'],
  ['#6d28d9', '#4c1d95'],
  ['#1d4ed8', '#1e3a8a'],
  ['#a21caf', '#701a75'],
];

const NAMES = 'point-names';

function plainStyle([fill, line]: string[], lineWidth = 2): StyleLayer[] {
  return [
    { id: 'overlay-fill', type: 'fill', paint: { 'fill-color': fill, 'fill-opacity': 0.25 } },
    {
      id: 'overlay-line',
      type: 'line',
      layout: { 'line-join': 'round' },
      paint: { 'line-color': line, 'line-width': lineWidth },
    },
    {
      id: 'overlay-point',
      type: 'circle',
      filter: ['==', ['geometry-type'], 'Point'],
      paint: { 'circle-color': fill, 'circle-radius': 5, 'circle-stroke-color': '#ffffff', 'circle-stroke-width': 1.5 },
    },
  ];
}

export function overlayLook(label: string, style = plainStyle(INKS[0])): Look {
  return { type: 'overlay', style, legend: legendFor(label, style) };
}

/** The style and legend of a layer that is drawn in a user's own style. */
export function ownLook(label: string, style: StyleLayer[]): Pick<Layer, 'style' | 'legend'> {
  const icons = style.filter((each) => each.type === 'symbol' && each.layout?.['icon-image']);
  const rows = [...icons.map(({ id }) => ({ label, styleIds: [id] })), ...legendFor(label, style)];
  return { style, legend: rows.map((row) => ({ ...row, mayHaveClasses: true })) };
}

/** Gives each layer that has the plain look a colour of its own, and the features of a user's source their names. */
export function withDistinctLooks(layers: Layer[]): Layer[] {
  const plain = layers.filter(({ style }) => style.some(({ id }) => id === 'overlay-fill'));
  return layers.map((layer) => {
    const { title, features, hasOwnStyle } = layer;
    const ink = INKS[plain.indexOf(layer) % INKS.length];
    const { style, legend } = ink
      ? overlayLook(title, plainStyle(ink, features.indices('Polygon').length > 0 ? 2 : 4))
      : layer;
    const labels = layer.style.filter(({ id, layout }) => id !== NAMES && layout && 'text-field' in layout);
    const isNamed = labels.length === 0 && !hasOwnStyle && features.count <= MOST_LABELLED;
    return {
      ...layer,
      legend,
      style: [...new Set([...style, ...labels])]
        .filter(({ id }) => id !== NAMES)
        .concat(isNamed ? nameLabels(ink?.[1] ?? '#1c1c1e') : []),
    };
  });
}

/** One row, whose swatch comes from the first style layer that draws anything, with the outlines that go with a fill. */
function legendFor(label: string, style: StyleLayer[]): Look['legend'] {
  const lines = style.filter(({ type }) => type === 'line').map(({ id }) => id);
  return style
    .filter(({ type }) => type !== 'symbol')
    .map(({ id, type }) => ({ label, styleIds: type === 'fill' || type === 'line' ? [id, ...lines] : [id] }))
    .reverse();
}

/** More names than this would hide the points. */
export const MOST_LABELLED = 40;

export function withPointNames(look: Look, features: Features, color: string): Look {
  const points = features.indices('Point').length;
  if (points <= MOST_LABELLED) return points > 0 ? { ...look, style: [...look.style, pointNames(color)] } : look;
  return {
    ...look,
    style: [...asCrowd(look.style), { ...pointNames(color), metadata: { ...MINOR_LABELS, ...WHEN_ROOMY } }],
  };
}

export function pointNames(color: string): StyleLayer {
  return { ...nameLabels(color), filter: ['==', ['geometry-type'], 'Point'] };
}

export function nameLabels(color: string): StyleLayer & { type: 'symbol' } {
  return {
    id: NAMES,
    type: 'symbol',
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

/** Too many points to name go under the lines, and close up grow wide enough to show from beneath a line. */
function asCrowd(style: StyleLayer[]): StyleLayer[] {
  const radius: ExpressionSpecification = ['interpolate', ['linear'], ['zoom'], 10, 5, 12, 9];
  return [
    ...style.flatMap((layer) =>
      layer.type === 'circle' ? { ...layer, paint: { ...layer.paint, 'circle-radius': radius } } : [],
    ),
    ...style.filter(({ type }) => type !== 'circle'),
  ];
}
