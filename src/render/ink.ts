// What a style really leaves on the image, for callers that must know if something can be seen.
import type { Color } from '@maplibre/maplibre-gl-style-spec';
import type { Features } from '../geo/features.ts';
import { Projection, type View } from '../geo/view.ts';
import { rampOf } from './canvas/heatmap.ts';
import { Projected } from './canvas/projected.ts';
import { jobsFor, paint } from './canvas/render.ts';
import { isPrimitive } from './canvas/subset.ts';
import { Styled } from './evaluate.ts';
import { iconsOf, isMarkLayer } from './labels/symbols.ts';
import { skia } from './native.ts';
import type { Rect, SceneLayer } from './scene.ts';
import { Screen } from './screen.ts';

/** Anything fainter than this opacity, or smaller than the two sizes below, counts as unseen. */
const FAINTEST = 0.1;
const SMALLEST_MARK_PIXELS = 3;
const SMALLEST_SHAPE_PIXELS = 7;
/** From this alpha up, out of 255, a pixel hides what is under it. */
const NEARLY_OPAQUE = 200;
/** A point's symbol reaches about this far. */
const REACH_PIXELS = 12;
const SAMPLES_ACROSS = 8;

/** The features in view that no style layer draws large and strong enough to see. */
export function unseenFeatures({ features, style }: SceneLayer, view: View): number[] {
  const projected = new Projected(features, new Projection(view));
  const tests = style
    .map((layer) => new Styled(layer, features, view.zoom))
    .filter(({ isVisible }) => isVisible)
    .map((styled) => [styled.filter(), leavesInk(styled, projected)]);
  return projected.visible.filter((index) => !tests.some((both) => both.every((passes) => passes(index))));
}

function leavesInk(style: Styled, projected: Projected): (index: number) => boolean {
  const { features, layer } = style;
  const isStrong = (prefix: string, share = 1): ((index: number) => boolean) => {
    const [color, opacity] = [style.get<Color | undefined>(`${prefix}-color`), style.get(`${prefix}-opacity`)];
    return (index) => (color(index)?.a ?? 0) * opacity(index) * share >= FAINTEST;
  };
  const isLarge = (index: number): boolean => projected.sizeOf(index) >= SMALLEST_SHAPE_PIXELS;
  switch (layer.type) {
    case 'fill':
    case 'fill-extrusion': {
      const isFilled = isStrong(layer.type, layer.type === 'fill' ? style.get('fill-layer-opacity')(0) : 1);
      return (index) => features.shape(index) === 'Polygon' && isLarge(index) && isFilled(index);
    }
    case 'line': {
      const [isStroked, width] = [isStrong('line', dashShare(style)), style.get('line-width')];
      return (index) => features.shape(index) !== 'Point' && isLarge(index) && isStroked(index) && width(index) >= 0.5;
    }
    case 'circle': {
      const [isFilled, isRinged] = [isStrong('circle'), isStrong('circle-stroke')];
      const [radius, ring] = [style.get('circle-radius'), style.get('circle-stroke-width')];
      return (index) =>
        2 * radius(index) >= SMALLEST_MARK_PIXELS && (isFilled(index) || (isRinged(index) && ring(index) >= 0.5));
    }
    case 'symbol': {
      // Any other symbol is a label, which is dropped where there is no room.
      if (!isMarkLayer(style)) return () => false;
      const [iconOf, isColored] = [iconsOf(style), isStrong('icon')];
      return (index) => (iconOf(index)?.width ?? 0) >= SMALLEST_MARK_PIXELS && isColored(index);
    }
    case 'heatmap': {
      const ramp = rampOf(style);
      const [weight, intensity, opacity, radius] = ['weight', 'intensity', 'opacity', 'radius'].map((name) =>
        style.get(`heatmap-${name}`),
      );
      return (index) => {
        // The density at the middle of a lone point.
        const peak = Math.min(1, (weight(index) * intensity(index)) / Math.sqrt(2 * Math.PI));
        const alpha = ramp[Math.round(peak * 255) * 4 + 3] / 255;
        return radius(index) >= SMALLEST_MARK_PIXELS && alpha * opacity(index) >= FAINTEST;
      };
    }
    default:
      return () => false;
  }
}

/** How much of a dashed line is dash. */
function dashShare(style: Styled): number {
  const lengths = style.has('line-dasharray') ? style.get<number[]>('line-dasharray')(0) : [1];
  const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
  return sum(lengths.filter((_, at) => at % 2 === 0)) / sum(lengths);
}

/** Paints a layer alone, and returns the largest share that it hides of any one feature in `below`. */
export function mostCovered({ features, style }: SceneLayer, below: Features[], view: View): number {
  const { width, height } = view;
  const projection = new Projection(view);
  const boxes = below.flatMap((each) => rectsOf(new Projected(each, projection)));
  if (boxes.length === 0) return 0;
  // Only gl draws these, so assume the worst.
  if (style.some(({ type }) => !isPrimitive(type))) return 1;
  const context = skia().createCanvas(width, height).getContext('2d');
  jobsFor([{ features, style }], context, new Screen(view)).forEach(paint);
  const { data } = context.getImageData(0, 0, width, height);
  return boxes.reduce((most, { left, top, right, bottom }) => {
    const [columns, rows] = [samplesBetween(left, right, width), samplesBetween(top, bottom, height)];
    const opaque = rows.flatMap((y) => columns.filter((x) => data[(y * width + x) * 4 + 3] >= NEARLY_OPAQUE));
    return Math.max(most, opaque.length / SAMPLES_ACROSS ** 2);
  }, 0);
}

function samplesBetween(from: number, to: number, limit: number): number[] {
  const [first, last] = [Math.max(0, from - REACH_PIXELS), Math.min(limit - 1, to + REACH_PIXELS)];
  return Array.from({ length: first > last ? 0 : SAMPLES_ACROSS }, (_, at) =>
    Math.floor(first + ((last - first) * (at + 0.5)) / SAMPLES_ACROSS),
  );
}

function rectsOf(projected: Projected): Rect[] {
  return projected.visible.map((index) => projected.rectOf(index));
}
