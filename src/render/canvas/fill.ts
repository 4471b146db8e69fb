import { patternTile } from '../patterns.ts';
import { type Job, whenChanged } from './painter.ts';

export function paintFill({ context, style, projected, indices }: Job): void {
  const color = style.text('fill-color');
  const opacity = style.get('fill-opacity');
  const outline = style.has('fill-outline-color') ? style.text('fill-outline-color') : undefined;
  const pattern =
    style.has('fill-pattern') && context.createPattern(patternTile(style.text('fill-pattern')(0)), 'repeat');
  const setColor = whenChanged((plain: string) => Object.assign(context, { fillStyle: pattern || plain }));
  const setOpacity = whenChanged((globalAlpha: number) => Object.assign(context, { globalAlpha }));

  for (const index of indices) {
    if (projected.features.shape(index) !== 'Polygon') continue;
    setColor(color(index));
    setOpacity(opacity(index));
    const speck = projected.speck(index);
    if (speck) context.fillRect(...speck);
    else context.fill(projected.path(index), 'evenodd');
    if (!outline) continue;
    context.strokeStyle = outline(index);
    projected.stroke(index, context);
  }
}
