import { collide } from '../labels/rects.ts';
import { skia } from '../native.ts';
import { patternTile } from '../patterns.ts';
import { type Job, whenChanged } from './painter.ts';

/** Past this many shapes, looking for those that overlap takes longer than painting them all apart. */
const MOST_COMPARED = 200;

/** Under `fill-layer-opacity`, shapes are painted on a sheet of their own, so that an overlap is no darker than the rest. */
export function paintFill(job: Job): void {
  const { context, style } = job;
  const opacity = style.get('fill-layer-opacity')(0);
  if (opacity === 1 || !mayOverlap(job)) {
    paintShapes(job, opacity);
    return;
  }
  const sheet = skia().createCanvas(context.canvas.width, context.canvas.height);
  paintShapes({ ...job, context: sheet.getContext('2d') }, 1);
  context.globalAlpha = opacity;
  context.drawImage(sheet, 0, 0);
}

function mayOverlap({ projected, indices }: Job): boolean {
  if (indices.length > MOST_COMPARED) return true;
  const rects = indices.map((index) => projected.rectOf(index));
  return rects.some((one) => rects.some((other) => one !== other && collide(one, other)));
}

function paintShapes({ context, style, projected, indices }: Job, layerOpacity: number): void {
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
    setOpacity(opacity(index) * layerOpacity);
    const speck = projected.speck(index);
    if (speck) context.fillRect(...speck);
    else context.fill(projected.path(index), 'evenodd');
    if (!outline) continue;
    context.strokeStyle = outline(index);
    projected.stroke(index, context);
  }
}
