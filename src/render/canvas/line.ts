import { type PaintJob, whenChanged } from './painter.ts';

/** A smaller polygon gets a hairline. A wide stroke would swallow it, and takes four times as long. */
const TINY_PIXELS = 12;

export function paintLine({ context, style, projected, indices }: PaintJob): void {
  const color = style.text('line-color');
  const opacity = style.get('line-opacity');
  const width = style.get('line-width');
  const dashes = style.get<number[] | undefined>('line-dasharray')(0) ?? [];
  Object.assign(context, { lineCap: style.text('line-cap')(0), lineJoin: style.text('line-join')(0), miterLimit: 2 });
  const setColor = whenChanged((strokeStyle: string) => Object.assign(context, { strokeStyle }));
  const setOpacity = whenChanged((globalAlpha: number) => Object.assign(context, { globalAlpha }));
  const setWidth = whenChanged((lineWidth: number) => {
    context.lineWidth = lineWidth;
    context.setLineDash(dashes.map((length) => length * lineWidth));
  });

  for (const index of indices) {
    const shape = projected.features.shape(index);
    const lineWidth =
      shape === 'Polygon' && projected.sizeOf(index) < TINY_PIXELS ? Math.min(1, width(index)) : width(index);
    if (shape === 'Point' || !(lineWidth > 0)) continue;
    setColor(color(index));
    setOpacity(opacity(index));
    setWidth(lineWidth);
    projected.stroke(index, context);
  }
}
