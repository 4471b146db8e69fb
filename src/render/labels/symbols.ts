// Reads each feature's icon and text from a symbol layer's style.
import { truncate } from '../../base/text.ts';
import type { Styled } from '../evaluate.ts';
import { drawableText, faceOf, fontFor } from '../fonts.ts';
import { ICON_PIXELS, type Icon } from '../icons.ts';

const LONGEST_LABEL = 40;

export interface Text {
  words: string;
  font: string;
  size: number;
  letterSpacing: number;
  color: string;
  haloColor: string;
  haloWidth: number;
  opacity: number;
}

export const ICON_PROPERTIES = [
  'icon-image',
  'icon-size',
  'icon-color',
  'icon-halo-color',
  'icon-halo-width',
  'icon-opacity',
  'icon-rotate',
];

export function iconsOf(style: Styled, scale = 1): (index: number) => Icon | undefined {
  if (!style.has('icon-image')) return () => undefined;
  const [name, color, haloColor] = ['icon-image', 'icon-color', 'icon-halo-color'].map((property) =>
    style.text(property),
  );
  const [size, haloWidth, opacity, rotation] = ['icon-size', 'icon-halo-width', 'icon-opacity', 'icon-rotate'].map(
    (property) => style.get(property),
  );
  return (index) => {
    const side = size(index) * ICON_PIXELS * scale;
    if (!name(index) || !(side > 0)) return undefined;
    return {
      name: name(index),
      width: side,
      height: side,
      color: color(index),
      haloColor: haloColor(index),
      haloWidth: haloWidth(index) * scale,
      opacity: opacity(index),
      rotation: rotation(index),
    };
  };
}

export function textsOf(style: Styled, scale: number): (index: number) => Text | undefined {
  if (!style.has('text-field') || scale === 0) return () => undefined;
  const [field, transform, font, color, haloColor] = [
    'text-field',
    'text-transform',
    'text-font',
    'text-color',
    'text-halo-color',
  ].map((property) => style.text(property));
  const [size, spacing, haloWidth, opacity] = [
    'text-size',
    'text-letter-spacing',
    'text-halo-width',
    'text-opacity',
  ].map((property) => style.get(property));
  // Older styles write "{name}" for ["get", "name"].
  const filled = (index: number): string =>
    field.isConstant
      ? field(index).replace(/\{([^{}]+)\}/g, (_, key) => String(style.features.properties[index][key] ?? ''))
      : field(index);

  return (index) => {
    const plain = truncate(drawableText(filled(index)), LONGEST_LABEL);
    const pixels = Math.round(size(index) * scale);
    if (!plain || !(pixels > 0)) return undefined;
    const words = { uppercase: plain.toUpperCase(), lowercase: plain.toLowerCase() }[transform(index)] ?? plain;
    return {
      words,
      font: fontFor(words, pixels, faceOf(font(index))),
      size: pixels,
      letterSpacing: spacing(index) * pixels,
      color: color(index),
      haloColor: haloColor(index),
      haloWidth: haloWidth(index) * scale,
      opacity: opacity(index),
    };
  };
}

/** Icons that may overlap and have no text need no placing: they are painted in their turn, like circles. */
export function isMarkLayer(style: Styled): boolean {
  return style.layer.type === 'symbol' && !style.has('text-field') && style.get<boolean>('icon-allow-overlap')(0);
}
