import type { Pixel, Size } from '../../geo/view.ts';
import type { PaintJob } from '../canvas/painter.ts';
import type { Icon } from '../icons.ts';
import type { Context } from '../native.ts';
import type { Rect } from '../scene.ts';
import { type Anchor, anchorsOf } from './anchors.ts';
import type { Placer } from './placer.ts';
import { grown, rectAround } from './rects.ts';
import { iconsOf, type Text, textsOf } from './symbols.ts';

export interface Label {
  icon?: { look: Icon; at: Pixel };
  text?: { look: Text; rect: Rect };
  /** Set on each line of a callout: its feature, the rectangle around all its lines, and any leader line. */
  callout?: { index: number; rect: Rect; leader?: [from: Pixel, to: Pixel] };
}

/** An image has room for far fewer than this, so trying more only costs time. */
const MOST_TRIED = 600;
/** A layer does not repeat the same words within this distance. */
const NEAREST_REPEAT_PIXELS = 260;
const CLEARANCE = 0.35;
const LINE_HEIGHT = 1.1;

/** Finds room for one symbol layer's labels, lowest sort key first. Those that do not fit are left out. */
export function placeLayer(
  { context, style, projected, indices }: PaintJob,
  placer: Placer,
  options: { scale: number; mayHideInk: boolean },
): Label[] {
  const [iconOf, textOf] = [iconsOf(style, options.scale || 1), textsOf(style, options.scale)];
  const sortKey = style.get<number | undefined>('symbol-sort-key');
  const isTextOptional = style.get<boolean>('text-optional')(0);
  const iconMayOverlap = style.get<boolean>('icon-allow-overlap')(0);
  const fitsText = style.text('icon-text-fit')(0) !== 'none';
  const padding = style.get('text-padding')(0) * options.scale;
  const candidatesFor = candidateMaker({ context, style, projected, indices });
  const labels: Label[] = [];

  function place(anchor: Anchor, icon?: Icon, text?: Text, index = 0): Label | undefined {
    const iconRect = icon && !fitsText ? rectAround(...anchor.at, icon.width, icon.height) : undefined;
    if (iconRect && !iconMayOverlap && placer.choose([iconRect], options) === undefined) return undefined;
    const candidates = text && !isRepeat(labels, text, anchor.at) ? candidatesFor(anchor, text, index) : [];
    // A shape's name first tries for extra clearance, as it could be taken to name another shape that it touches.
    const roomy = text && anchor.edges ? candidates.map((each) => grown(each, text.size * CLEARANCE)) : [];
    const rect =
      candidates[placer.choose(roomy, { padding }) ?? placer.choose(candidates, { ...options, padding }) ?? -1];
    if (text && !rect && !(isTextOptional && iconRect)) return undefined;
    if (iconRect) placer.take(iconRect);
    if (!text || !rect) return iconRect && icon && { icon: { look: icon, at: anchor.at } };
    const plate = grown(rect, fitsText ? text.size * 0.12 : 0);
    placer.take(plate);
    const fitted =
      icon && fitsText
        ? { ...icon, width: plate.right - plate.left + text.size * 0.25, height: plate.bottom - plate.top }
        : icon;
    const at: Pixel = fitsText ? [(rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2] : anchor.at;
    return { icon: fitted && { look: fitted, at }, text: { look: text, rect } };
  }

  const keyed = indices.map((index) => ({ index, key: sortKey(index) ?? 0 })).sort((a, b) => a.key - b.key);
  for (const { index } of keyed.slice(0, MOST_TRIED)) {
    for (const anchor of anchorsOf(projected, index).slice(0, MOST_TRIED)) {
      // Most labels of a crowded base map fail here, before the cost of styling and measuring them.
      if (!options.mayHideInk && !placer.isFree(rectAround(...anchor.at, 1, 1))) continue;
      const label = place(anchor, iconOf(index), textOf(index), index);
      if (label) labels.push(label);
    }
  }
  return labels;
}

function isRepeat(placed: Label[], { words }: Text, [x, y]: Pixel): boolean {
  return placed.some(
    ({ text }) =>
      text?.look.words === words && Math.hypot(text.rect.left - x, text.rect.top - y) < NEAREST_REPEAT_PIXELS,
  );
}

/** One rectangle for each text anchor. An anchor of "left" puts the label's left side at the point, so the label to its right. */
function candidateMaker({ context, style }: PaintJob): (anchor: Anchor, text: Text, index: number) => Rect[] {
  const variable = style.get<string[] | undefined>('text-variable-anchor')(0);
  const fixed = style.text('text-anchor');
  const radial = style.get('text-radial-offset');
  const offset = style.get<number[]>('text-offset');

  return ({ at, edges, isOutside }, text, index) => {
    const { width, height } = measureLabel(context, text);
    const sides = (variable ?? [fixed(index)]).filter(
      (side, _, all) => side !== 'center' || !isOutside || all.length === 1,
    );
    return sides.map((side) => {
      const across = side.includes('left') ? 1 : side.includes('right') ? -1 : 0;
      const down = side.includes('top') ? 1 : side.includes('bottom') ? -1 : 0;
      const edge = across !== 0 ? edges?.[across > 0 ? 'right' : 'left'] : edges?.[down > 0 ? 'bottom' : 'top'];
      const [x, y] = side === 'center' ? at : (edge ?? at);
      const reach = (radial(index) * text.size) / (Math.hypot(across, down) || 1);
      const [dx, dy] = offset(index).map((ems) => ems * text.size);
      return rectAround(x + dx + across * (reach + width / 2), y + dy + down * (reach + height / 2), width, height);
    });
  };
}

export function measureLabel(context: Context, { words, font, size, letterSpacing, haloWidth }: Text): Size {
  if (context.font !== font) context.font = font;
  const width = context.measureText(words).width + letterSpacing * words.length + haloWidth * 2;
  return { width, height: size * LINE_HEIGHT };
}
