import type { ExpressionSpecification } from '@maplibre/maplibre-gl-style-spec';
import type { Features } from '../../geo/features.ts';
import { worldY } from '../../geo/view.ts';
import { KEEP_CLEAR, type Look, type StyleLayer } from '../../store/layer.ts';

/** An outline narrower than this cannot be seen on a phone, so a symbol stands on it. */
const SMALLEST_OUTLINE_PIXELS = 7;

const isPrescribed: ExpressionSpecification = ['==', ['get', 'category'], 'prescribed'];
const isPoint: ExpressionSpecification = ['==', ['geometry-type'], 'Point'];
const isTooSmall: ExpressionSpecification = ['<', ['zoom'], ['coalesce', ['get', 'outlineZoom'], 0]];

function outlineOf(
  id: string,
  filter: ExpressionSpecification,
  fill: string,
  edge: string,
  dashes?: number[],
): StyleLayer[] {
  const paint = { 'line-color': edge, 'line-width': 2.5, ...(dashes && { 'line-dasharray': dashes }) };
  return [
    { id: `${id}-fill`, type: 'fill', filter, paint: { 'fill-color': fill, 'fill-opacity': 0.45 } },
    { id: `${id}-edge`, type: 'line', filter, metadata: KEEP_CLEAR, layout: { 'line-join': 'round' }, paint },
  ];
}

function symbolOf(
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

const smallSize: ExpressionSpecification = ['interpolate', ['linear'], ['zoom'], 4, 0.3, 8, 0.55];

export const WILDFIRE_LOOK: Look = {
  type: 'wildfires',
  style: [
    ...outlineOf('burn', isPrescribed, '#e0a93b', '#6b4a08', [2.5, 1.6]),
    ...outlineOf('fire', ['!', isPrescribed], '#e8321e', '#a50f0f'),
    symbolOf('burn-symbol', ['all', isPrescribed, ['any', isPoint, isTooSmall]], 'square', smallSize, '#8a6210', 1),
    symbolOf('fire-small', ['all', ['!', isPrescribed], isTooSmall], 'dot', smallSize, '#c4160f', 0.8),
    symbolOf(
      'fire-point',
      ['all', ['!', isPrescribed], isPoint],
      'flame',
      ['interpolate', ['linear'], ['zoom'], 4, 0.7, 9, 1.35],
      '#c4160f',
      2,
    ),
  ],
  legend: [
    { label: 'Fire perimeter', styleIds: ['fire-fill', 'fire-edge'] },
    { label: 'Small fire', styleIds: ['fire-small'] },
    { label: 'Fire, no outline', styleIds: ['fire-point'] },
    { label: 'Prescribed burn', styleIds: ['burn-symbol'] },
    { label: 'Prescribed burn', styleIds: ['burn-fill', 'burn-edge'] },
  ],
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
