// Places GL's symbols as canvas does, one to a polygon. GL by itself would put one on every island and in every tile.
import { centerOf } from '../../geo/box.ts';
import { FeaturesBuilder } from '../../geo/builder.ts';
import type { Features } from '../../geo/features.ts';
import type { Projection } from '../../geo/view.ts';
import { Projected } from '../canvas/projected.ts';
import type { Styled } from '../evaluate.ts';
import { faceOf } from '../fonts.ts';
import { anchorsOf } from '../labels/anchors.ts';
import { iconsOf, isMarkLayer } from '../labels/symbols.ts';
import type { Sprites } from './sprites.ts';

type SymbolGroup = 'layout' | 'paint';
type SymbolValues = Record<string, unknown>;

/** The feature property that holds the name of a point's sprite. */
const ICON_PROPERTY = 'ridgetext:icon';

/** A symbol layer for GL and, unless it follows lines, the points to draw it on. */
export function asPlacedSymbols(
  style: Styled,
  { ground, sprites, labelScale }: { ground: Projection; sprites: Sprites; labelScale: number },
): SymbolValues & { points?: Features } {
  const { features } = style;
  const scale = isMarkLayer(style) ? 1 : labelScale || 1;
  const {
    filter,
    layout: givenLayout,
    paint: givenPaint,
    ...rest
  } = style.layer as SymbolValues & Record<SymbolGroup, SymbolValues>;
  const layout: SymbolValues = {
    'text-max-width': 40,
    'icon-text-fit-padding': [0, 4, 0, 4],
    ...givenLayout,
    ...scaled(style, 'text-size', scale),
  };
  // Size, rotation and opacity are already drawn into the sprite.
  Object.assign(layout, { 'icon-size': 1, 'icon-rotate': 0, 'text-font': [faceOf(style.text('text-font')(0))] });
  if (labelScale === 0) delete layout['text-field'];
  const symbols = {
    ...rest,
    layout,
    paint: { ...givenPaint, ...scaled(style, 'text-halo-width', scale), 'icon-opacity': 1 },
  };

  const iconOf = iconsOf(style, scale);
  const spriteOf = (index: number): string => {
    const icon = iconOf(index);
    return icon ? sprites.nameOf(icon) : '';
  };
  if (style.text('symbol-placement')(0) !== 'point') {
    if (features.count > 0) layout['icon-image'] = spriteOf(0);
    return { ...symbols, ...(filter !== undefined && { filter }) };
  }

  const projected = new Projected(features, ground);
  const indices = projected.visible.filter(style.filter());
  // A name goes beside a shape, not over it, where the style allows that.
  const sides = (layout['text-variable-anchor'] as string[] | undefined)?.filter((side) => side !== 'center') ?? [];
  const isBeside = sides.includes('left') && indices.some((index) => features.shape(index) === 'Polygon');
  if (isBeside) layout['text-variable-anchor'] = sides;
  layout['icon-image'] = ['get', ICON_PROPERTY];

  const points = new FeaturesBuilder();
  for (const index of indices) {
    const properties = { ...features.properties[index], [ICON_PROPERTY]: spriteOf(index) };
    if (features.shape(index) === 'Point') points.copy(features, index, properties);
    else if (isMarkLayer(style)) points.addPoint(centerOf(features.box(index)), properties);
    else
      for (const { at, edges } of anchorsOf(projected, index))
        points.addPoint(ground.unproject((isBeside && edges?.right) || at), properties);
  }
  return { ...symbols, points: points.build() };
}

/** A size that varies by feature is left as it is. */
function scaled(style: Styled, name: string, scale: number): SymbolValues {
  const size = style.get(name);
  return size.isConstant ? { [name]: size(0) * scale } : {};
}
