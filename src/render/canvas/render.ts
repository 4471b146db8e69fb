import { Projection } from '../../geo/view.ts';
import { Styled } from '../evaluate.ts';
import { type Canvas, type Context, skia } from '../native.ts';
import type { PlacedImage, Scene, SceneLayer } from '../scene.ts';
import { paintCircle } from './circle.ts';
import { paintFill } from './fill.ts';
import { paintLine } from './line.ts';
import type { Job } from './painter.ts';
import { Projected } from './projected.ts';

const PAINTERS: Record<string, (job: Job) => void> = { fill: paintFill, line: paintLine, circle: paintCircle };

export async function renderWithCanvas({ view, backdrop, layers }: Scene): Promise<Canvas> {
  const canvas = skia().createCanvas(view.width, view.height);
  const context = canvas.getContext('2d');
  context.fillStyle = backdrop.color;
  context.fillRect(0, 0, view.width, view.height);
  await paintImages(context, backdrop.images);
  const projection = new Projection(view);
  for (const layer of [...backdrop.layers, ...layers]) paintLayer(context, layer, projection);
  return canvas;
}

async function paintImages(context: Context, images: PlacedImage[]): Promise<void> {
  const decoded = await Promise.all(images.map(({ bytes }) => skia().loadImage(bytes)));
  for (const [at, { left, top, width, height }] of images.entries()) {
    // Whole pixels, or a seam would show between neighbours.
    const [x, y] = [Math.round(left), Math.round(top)];
    context.drawImage(decoded[at], x, y, Math.round(left + width) - x, Math.round(top + height) - y);
  }
}

function paintLayer(context: Context, { features, style: styleLayers }: SceneLayer, projection: Projection): void {
  const projected = new Projected(features, projection);
  for (const layer of styleLayers) {
    const style = new Styled(layer, features, projection.view.zoom);
    if (!style.isVisible) continue;
    context.save();
    PAINTERS[layer.type]({ context, style, projected, indices: projected.visible.filter(style.filter()) });
    context.restore();
  }
}
