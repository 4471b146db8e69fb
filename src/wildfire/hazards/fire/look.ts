import type { ExpressionSpecification } from '@maplibre/maplibre-gl-style-spec';
import { KEEP_CLEAR, type Look, type StyleLayer } from '../../../engine/store/layer.ts';
import type { Features } from '../../../geo/features.ts';
import { worldY } from '../../../geo/view.ts';
import type { TrailMark } from '../../assess/hazard.ts';

/** An outline narrower than this cannot be seen on a phone, so a symbol stands on it. */
const SMALLEST_OUTLINE_PIXELS = 7;

const isPrescribed: ExpressionSpecification = ['==', ['get', 'category'], 'prescribed'];
const isPoint: ExpressionSpecification = ['==', ['geometry-type'], 'Point'];
const isTooSmall: ExpressionSpecification = ['<', ['zoom'], ['coalesce', ['get', 'outlineZoom'], 0]];

const isContained: ExpressionSpecification = [
  'any',
  ['==', ['get', 'containedPercent'], 100],
  ['==', ['get', 'stageOfControl'], 'under-control'],
];
const isRecalled: ExpressionSpecification = ['any', ['has', 'lastListedAt'], ['has', 'isEarlierOutline']];
const isListed: ExpressionSpecification = ['!', isRecalled];
const isWild: ExpressionSpecification = ['!', isPrescribed];
const acres: ExpressionSpecification = ['number', ['get', 'acres'], 0];

function outlineLayers(
  id: string,
  filter: ExpressionSpecification,
  [fill, opacity]: [color: string, opacity: number],
  edge: string,
  dashes?: number[],
): StyleLayer[] {
  const paint = { 'line-color': edge, 'line-width': 2.5, ...(dashes && { 'line-dasharray': dashes }) };
  return [
    // Opacity is set on the layer and not each shape, or two outlines of one fire would overlap to look like a hotter
    // one.
    { id: `${id}-fill`, type: 'fill', filter, paint: { 'fill-color': fill, 'fill-layer-opacity': opacity } },
    { id: `${id}-edge`, type: 'line', filter, metadata: KEEP_CLEAR, layout: { 'line-join': 'round' }, paint },
  ];
}

function symbolLayer(
  id: string,
  filter: ExpressionSpecification,
  image: string,
  size: number | ExpressionSpecification,
  color: string,
  haloWidth: number,
): StyleLayer {
  return {
    id,
    type: 'symbol',
    filter,
    metadata: KEEP_CLEAR,
    layout: { 'icon-image': image, 'icon-size': size, 'icon-allow-overlap': true },
    paint: { 'icon-color': color, 'icon-halo-color': '#ffffff', 'icon-halo-width': haloWidth },
  };
}

const byZoom = (far: number, near: number): ExpressionSpecification => [
  'interpolate',
  ['linear'],
  ['zoom'],
  4,
  far,
  8,
  near,
];

/** A larger fire is darker and drawn later, so that a crowd of small fires cannot bury it. */
const DOTS = [
  { id: 'fire-small', label: 'Small fire', from: 0, to: 5000, size: byZoom(0.27, 0.55), color: '#e2553f' },
  { id: 'fire-large', label: 'Over 5,000 acres', from: 5000, to: 50_000, size: byZoom(0.38, 0.7), color: '#c4160f' },
  { id: 'fire-huge', label: 'Over 50,000 acres', from: 50_000, to: 1e12, size: byZoom(0.6, 0.9), color: '#870b0b' },
];

const [SMALL_DOTS, ...LARGER_DOTS] = DOTS.map(({ id, from, to, size, color }) =>
  symbolLayer(id, ['all', isTooSmall, isWild, ['>=', acres, from], ['<', acres, to]], 'dot', size, color, 0.8),
);

export const WILDFIRE_LOOK: Look = {
  type: 'wildfires',
  style: [
    SMALL_DOTS,
    ...outlineLayers('recalled', isRecalled, ['#e8321e', 0.25], '#a50f0f', [1, 1.4]),
    ...outlineLayers('burn', ['all', isListed, isPrescribed], ['#e0a93b', 0.45], '#6b4a08', [2.5, 1.6]),
    // Incident maps draw a contained edge in black. The fill keeps some red, as contained is not out.
    ...outlineLayers('contained', ['all', isListed, isWild, isContained], ['#c4442e', 0.2], '#2b2222'),
    ...outlineLayers('fire', ['all', isListed, isWild, ['!', isContained]], ['#e8321e', 0.5], '#a50f0f'),
    symbolLayer(
      'burn-symbol',
      ['all', isPrescribed, ['any', isPoint, isTooSmall]],
      'square',
      byZoom(0.3, 0.55),
      '#8a6210',
      1,
    ),
    ...LARGER_DOTS,
    symbolLayer(
      'fire-point',
      ['all', isWild, isPoint],
      'flame',
      ['interpolate', ['linear'], ['zoom'], 4, 0.7, 9, 1.35],
      '#c4160f',
      2,
    ),
  ],
  legend: [
    { label: 'Fire perimeter', styleIds: ['fire-fill', 'fire-edge'] },
    { label: 'Contained fire', styleIds: ['contained-fill', 'contained-edge'] },
    { label: 'Outline no longer listed', styleIds: ['recalled-fill', 'recalled-edge'] },
    ...DOTS.map(({ id, label }) => ({ label, styleIds: [id] })),
    { label: 'Fire, no outline', styleIds: ['fire-point'] },
    { label: 'Prescribed burn', styleIds: ['burn-symbol'] },
    { label: 'Prescribed burn', styleIds: ['burn-fill', 'burn-edge'] },
  ],
};

const YELLOW = '#ffe14d';

/** Marked by pattern as well as colour, so that it survives greyscale. */
export const BURNING_MILES: TrailMark<unknown> = {
  style: [
    {
      id: 'inside-casing',
      type: 'line',
      layout: { 'line-cap': 'round', 'line-join': 'round' },
      paint: { 'line-color': '#111111', 'line-width': 11 },
    },
    {
      id: 'inside-dashes',
      type: 'line',
      layout: { 'line-join': 'round' },
      paint: { 'line-color': YELLOW, 'line-width': 6, 'line-dasharray': [1.4, 1.1] },
    },
  ],
  legend: 'Trail inside a fire',
  sign: { image: 'triangle', color: YELLOW, legend: 'Fire crosses trail' },
};

/** Adds the whole zoom from which each outline is large enough to see. */
export function withOutlineZoom(fires: Features): Features {
  return fires.withProperties((fire, index) => {
    if (fires.shape(index) === 'Point') return fire;
    const [west, south, east, north] = fires.box(index);
    const pixelsAtZoomZero = 512 * Math.max((east - west) / 360, worldY(south) - worldY(north));
    return { ...fire, outlineZoom: Math.min(30, Math.ceil(Math.log2(SMALLEST_OUTLINE_PIXELS / pixelsAtZoomZero))) };
  });
}
