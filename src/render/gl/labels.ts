// Labels are laid out and drawn by the canvas code, over GL's picture, so that both renderers place them alike.
import { isTagged, type StyleLayer } from '../../engine/store/layer.ts';
import { jobsFor } from '../canvas/render.ts';
import { canCanvasDraw } from '../canvas/subset.ts';
import { Styled } from '../evaluate.ts';
import { drawLabels } from '../labels/draw.ts';
import { placeLabels } from '../labels/place.ts';
import { isMarkLayer } from '../labels/symbols.ts';
import type { Context } from '../native.ts';
import type { Scene, SceneLayer } from '../scene.ts';
import { Screen } from '../screen.ts';

/** GL keeps icons that need no placing, and a user's labels that canvas cannot draw. */
export function isCanvasLabel({ features }: SceneLayer, layer: StyleLayer, zoom: number): boolean {
  return layer.type === 'symbol' && canCanvasDraw(layer) && !isMarkLayer(new Styled(layer, features, zoom));
}

export function paintLabels(context: Context, scene: Scene): void {
  const { view, backdrop, layers, terrain } = scene;
  const screen = new Screen(view, terrain?.heightAt);
  const [below, data] = [backdrop.layers, layers].map((all) => {
    const needed = all.map((each) => ({
      ...each,
      style: each.style.filter(
        (layer) => isCanvasLabel(each, layer, view.zoom) || isTagged(layer, 'ridgetext:keep-clear'),
      ),
    }));
    return jobsFor(
      needed.filter(({ style }) => style.length > 0),
      context,
      screen,
    );
  });
  drawLabels(context, placeLabels(scene, { backdrop: below, data }));
}
