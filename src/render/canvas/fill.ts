import { groupBy } from '../../base/lists.ts';
import { collide } from '../labels/rects.ts';
import { hasPixels, type Path, skia } from '../native.ts';
import { patternTile } from '../patterns.ts';
import type { Rect } from '../scene.ts';
import { type PaintJob, whenChanged } from './painter.ts';

/** With more shapes than this, all are taken to overlap, as comparing each pair would take longer than it saves. */
const MOST_COMPARED = 200;

/** With `fill-layer-opacity`, overlapping shapes are painted off screen first, so that an overlap is no darker. */
export function paintFill(job: PaintJob): void {
  const { context, style } = job;
  const opacity = style.get('fill-layer-opacity')(0);
  const overlapping = opacity < 1 ? overlappingIn(job) : new Map<number, Rect>();
  paintShapes({ ...job, indices: job.indices.filter((index) => !overlapping.has(index)) }, opacity);
  if (overlapping.size === 0) return;
  if (!hasPixels(context)) {
    paintUnited({ ...job, indices: [...overlapping.keys()] }, opacity);
    return;
  }
  const { width, height } = context.canvas;
  const [left, top, right, bottom] = [...overlapping.values()].reduce(
    (all, rect) => [
      Math.min(all[0], rect.left),
      Math.min(all[1], rect.top),
      Math.max(all[2], rect.right),
      Math.max(all[3], rect.bottom),
    ],
    [width, height, 0, 0],
  );
  const [x, y] = [left, top].map((edge) => Math.max(0, Math.floor(edge) - 1));
  const offscreen = skia().createCanvas(
    Math.max(1, Math.min(width, Math.ceil(right) + 1) - x),
    Math.max(1, Math.min(height, Math.ceil(bottom) + 1) - y),
  );
  offscreen.getContext('2d').translate(-x, -y);
  paintShapes({ ...job, context: offscreen.getContext('2d'), indices: [...overlapping.keys()] }, 1);
  context.globalAlpha = opacity;
  context.drawImage(offscreen, x, y);
}

/** For an SVG or a PDF, where an off-screen canvas would become a bitmap: shapes of one colour are united instead. */
function paintUnited(job: PaintJob, layerOpacity: number): void {
  const { context, style, projected, indices } = job;
  const [color, opacity] = [style.text('fill-color'), style.get('fill-opacity')];
  const areas = indices.filter((index) => projected.features.shape(index) === 'Polygon');
  const isPlain = (index: number): boolean =>
    !style.has('fill-pattern') && !style.has('fill-outline-color') && !projected.speck(index);
  paintShapes({ ...job, indices: areas.filter((index) => !isPlain(index)) }, layerOpacity);
  for (const alike of groupBy(areas.filter(isPlain), (index) => `${color(index)} ${opacity(index)}`)) {
    Object.assign(context, { fillStyle: color(alike[0]), globalAlpha: opacity(alike[0]) * layerOpacity });
    context.fill(unionOf(alike.map((index) => projected.path(index))), 'evenodd');
  }
}

function unionOf(paths: Path[]): Path {
  const { Path2D, FillType, PathOp } = skia();
  const half = paths.length >> 1;
  if (half > 0) return unionOf(paths.slice(0, half)).op(unionOf(paths.slice(half)), PathOp.Union);
  const copy = new Path2D(paths[0]);
  copy.setFillType(FillType.EvenOdd);
  return copy;
}

/** The features whose bounding box meets another's, each with its box. */
function overlappingIn({ projected, indices }: PaintJob): Map<number, Rect> {
  const rects = indices.map((index): [number, Rect] => [index, projected.rectOf(index)]);
  const { worldSize, view } = projected.projection;
  // A view of the whole world shows a shape more than once.
  if (worldSize < 2 * view.width)
    return new Map(indices.map((index) => [index, { left: 0, top: 0, right: view.width, bottom: view.height }]));
  if (indices.length > MOST_COMPARED) return new Map(rects);
  return new Map(rects.filter(([, one]) => rects.some(([, other]) => one !== other && collide(one, other))));
}

function paintShapes({ context, style, projected, indices }: PaintJob, layerOpacity: number): void {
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
