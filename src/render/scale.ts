// Styles are written for a 1080 px image. On a larger one, lines and symbols grow with the words.

import type { StyleLayer } from '../engine/store/layer.ts';
import type { Size } from '../geo/view.ts';
import { Styled } from './evaluate.ts';
import { isMarkLayer } from './labels/symbols.ts';
import type { SceneLayer } from './scene.ts';

const DESIGN_SIDE = 1080;
const SMALLEST_SCALE = 0.42;
/** At this scale and 300 dpi, a legend is 10.5 pt. A still larger image gets more labels, not larger ones. */
const LARGEST_SCALE = 2;
const IN_PIXELS = /^(line-width|circle-radius|circle-stroke-width|heatmap-radius|icon-size|icon-halo-width)$/;

/** How much larger or smaller than on a 1080 px image the words are. */
export function scaleOf({ width, height }: Size): number {
  return Math.max(SMALLEST_SCALE, Math.min(LARGEST_SCALE, Math.min(width, height * 1.25) / DESIGN_SIDE));
}

/** How many times as many labels fit as on the largest square image whose words still grow with it. At least 1. */
export function labelRoomOf({ width, height }: Size): number {
  return Math.max(1, (width * height) / (DESIGN_SIDE * LARGEST_SCALE) ** 2);
}

/** The scale of lines, which never shrink, as they would be lost on a small image. */
export function inkScaleOf(size: Size): number {
  return Math.max(1, scaleOf(size));
}

/** The scale of symbols, which shrink a little on a small image, or a few of them would bury the rest. */
export function symbolScaleOf(size: Size): number {
  return Math.max(0.6, scaleOf(size));
}

/**
 * Scales a layer's sizes. It cannot scale legacy style functions, which the built-in styles never use. Labels are left
 * alone: they are scaled as they are placed.
 */
export function resized<T extends SceneLayer>(drawn: T, factors: { ink: number; symbols: number }): T {
  if (factors.ink === 1 && factors.symbols === 1) return drawn;
  const factorOf = (name: string): number => (name.startsWith('icon') ? factors.symbols : factors.ink);
  const inGroup = (group: object = {}): object =>
    Object.fromEntries(
      Object.entries(group).map(([name, value]) => [
        name,
        IN_PIXELS.test(name) ? multiplyStyleValue(value, factorOf(name)) : value,
      ]),
    );
  const style = drawn.style.map((layer) =>
    layer.type === 'symbol' && !isMarkLayer(new Styled(layer, drawn.features, 0))
      ? layer
      : ({ ...layer, layout: inGroup(layer.layout), paint: inGroup(layer.paint) } as StyleLayer),
  );
  return { ...drawn, style };
}

/** Multiplies a style value. A zoom expression must stay outermost, so its outputs are multiplied instead. */
export function multiplyStyleValue(value: unknown, factor: number): unknown {
  if (!Array.isArray(value)) return typeof value === 'number' ? value * factor : value;
  if (value[0] === 'step')
    return value.map((part, at) => (at > 1 && at % 2 === 0 ? multiplyStyleValue(part, factor) : part));
  if (value[0] !== 'interpolate') return ['*', factor, value];
  return value.map((part, at) => (at > 3 && at % 2 === 0 ? multiplyStyleValue(part, factor) : part));
}
