import type { Layer } from '../../engine/store/layer.ts';
import { MOST_LABELLED } from '../../maps/looks.ts';
import { hazardOf } from '../hazards/list.ts';

/** Bottom first: as they were queued, except that what nobody asked for goes where its hazard usually does, and nothing buries a trail. */
export function stacked(layers: Layer[]): Layer[] {
  const firstTrail = layers.findIndex(({ type }) => type === 'trail');
  const level = (layer: Layer): number => {
    const at = layers.indexOf(layer);
    if (layer.isUnasked) return hazardOf(layer)?.source.drawn === 'overTrail' ? layers.length : -1;
    return firstTrail >= 0 && at > firstTrail && wouldBury(layer) ? firstTrail - 0.5 : at;
  };
  return layers.toSorted((a, b) => level(a) - level(b));
}

function wouldBury({ type, features, hasOwnStyle }: Layer): boolean {
  const isCrowd =
    type === 'overlay' && features.count > MOST_LABELLED && features.indices('Point').length === features.count;
  return !hasOwnStyle && (type === 'heatmap' || isCrowd);
}
