import { UserError } from '../../base/errors.ts';
import { Styled } from '../evaluate.ts';
import { drawLabels } from '../labels/draw.ts';
import { placeLabels } from '../labels/place.ts';
import { type Canvas, type Context, skia } from '../native.ts';
import type { PlacedImage, Renderer, Scene, SceneLayer } from '../scene.ts';
import { Screen } from '../screen.ts';
import { paintCircle } from './circle.ts';
import { paintFill } from './fill.ts';
import { paintHeatmap } from './heatmap.ts';
import { paintLine } from './line.ts';
import type { PaintJob } from './painter.ts';
import { checkCanvasCanDraw, type Primitive } from './subset.ts';
import { paintSymbol } from './symbol.ts';

const PAINTERS: Record<Primitive, (job: PaintJob) => void> = {
  fill: paintFill,
  line: paintLine,
  circle: paintCircle,
  heatmap: paintHeatmap,
  symbol: paintSymbol,
};

export const CANVAS_RENDERER: Renderer = { isFlat: true, render: renderWithCanvas, close: async () => undefined };

export async function renderWithCanvas(scene: Scene): Promise<Canvas> {
  const canvas = skia().createCanvas(scene.view.width, scene.view.height);
  await paintScene(canvas.getContext('2d'), scene);
  return canvas;
}

/** Walks the style layers in order, and draws labels last. */
export async function paintScene(context: Context, scene: Scene): Promise<void> {
  const { view, backdrop, layers } = scene;
  if (view.pitch || view.bearing || scene.terrain) {
    throw new UserError('bad-usage', 'The canvas renderer cannot tilt, turn or raise the ground.', {
      hint: '--pitch, --bearing and --terrain need --renderer gl, and an image that is no SVG or PDF. For flat relief, use --base terrain.',
    });
  }
  checkCanvasCanDraw(layers.flatMap(({ style }) => style));
  const screen = new Screen(view);
  const jobs = { backdrop: jobsFor(backdrop.layers, context, screen), data: jobsFor(layers, context, screen) };

  context.fillStyle = backdrop.color;
  context.fillRect(0, 0, view.width, view.height);
  await paintImages(context, backdrop.images);
  jobs.backdrop.forEach(paint);
  await paintImages(context, backdrop.patches ?? []);
  jobs.data.forEach(paint);
  drawLabels(context, placeLabels(scene, jobs));
}

export function jobsFor(layers: SceneLayer[], context: Context, screen: Screen): PaintJob[] {
  return layers.flatMap((each) => {
    const projected = screen.project(each);
    return each.style
      .map((layer) => new Styled(layer, each.features, screen.projection.view.zoom))
      .filter((style) => style.isVisible && projected.visible.length > 0)
      .map((style) => ({ context, style, projected, indices: projected.visible.filter(style.filter()) }))
      .filter(({ indices }) => indices.length > 0);
  });
}

export function paint(job: PaintJob): void {
  job.context.save();
  PAINTERS[job.style.layer.type as Primitive](job);
  job.context.restore();
}

async function paintImages(context: Context, images: PlacedImage[]): Promise<void> {
  const decoded = await Promise.all(images.map(({ bytes }) => skia().loadImage(bytes)));
  for (const [at, { left, top, width, height }] of images.entries()) {
    // Whole pixels, or a seam would show between neighbours.
    const [x, y] = [Math.round(left), Math.round(top)];
    context.drawImage(decoded[at], x, y, Math.round(left + width) - x, Math.round(top + height) - y);
  }
}
