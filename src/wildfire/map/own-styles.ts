// Keeps a user's style from hiding fires. A style can depend on the zoom, so this is done for each view.

import type { Warning } from '../../base/errors.ts';
import { plural } from '../../base/text.ts';
import type { Layer } from '../../engine/store/layer.ts';
import { filterFeatures } from '../../geo/builder.ts';
import { coverOf } from '../../geo/camera.ts';
import type { View } from '../../geo/view.ts';
import type { Shown } from '../../maps/cartographer.ts';
import { mostCovered, unseenFeatures } from '../../render/ink.ts';
import { showsFire } from '../layer-notes.ts';

/** A layer that hides more of a fire than this share gets a warning. A trail across a fire hides less. */
const MOST_COVERED = 0.3;

export function keepFiresSeen(layers: Layer[], view: View): Shown {
  const cover = coverOf(view);
  const parts = layers.map((layer) => withUsualLook(layer, cover));
  return {
    drawables: parts.flatMap(({ drawables }) => drawables),
    faults: layers.flatMap((layer, at) => coveredBy(layer, layers.slice(0, at), cover)),
    warnings: parts.flatMap(({ warnings }) => warnings),
  };
}

/** Whatever the style would leave unseen is drawn as usual, with its usual legend row. */
function withUsualLook(layer: Layer, view: View): Omit<Shown, 'faults'> {
  const { features, style, legend, usualLook, title } = layer;
  const unseen = new Set(usualLook && unseenFeatures(layer, view));
  if (!usualLook || unseen.size === 0) return { drawables: [layer], warnings: [] };
  const rest = filterFeatures(features, (index) => unseen.has(index));
  const count = plural(unseen.size, layer.type === 'wildfires' ? 'fire' : 'detection');
  return {
    drawables: [
      { features: filterFeatures(features, (index) => !unseen.has(index)), style, legend, hasOwnStyle: true },
      { features: rest, ...usualLook },
      { features: rest, style: style.filter(({ type }) => type === 'symbol'), legend: [], hasOwnStyle: true },
    ],
    warnings: [
      {
        code: 'style-incomplete',
        message: `The style of "${title}" would hide ${count}, so the usual look is kept for those.`,
      },
    ],
  };
}

function coveredBy(layer: Layer, below: Layer[], view: View): Warning[] {
  // A fire layer may cover others, as the land under it is still shown as burning.
  if (!layer.hasOwnStyle || layer.type === 'wildfires') return [];
  const fires = below.filter(showsFire(layer) ? ({ type }) => type === 'wildfires' : showsFire);
  const isCovered =
    mostCovered(
      layer,
      fires.map(({ features }) => features),
      view,
    ) > MOST_COVERED;
  return isCovered
    ? [{ code: 'layer-covered', message: `"${layer.title}" is drawn over fires and may HIDE them.` }]
    : [];
}
