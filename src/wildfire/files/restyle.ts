import { UserError } from '../../base/errors.ts';
import type { Layer } from '../../engine/store/layer.ts';
import { showsFire } from '../layer-notes.ts';
import { type FileType, lookOf } from './file-layers.ts';

/** The layer in a user's style. Its legend is made anew, as the old rows name colours that are gone. */
export function restyled(layer: Layer, look: Pick<Layer, 'style' | 'legend'>): Layer {
  if (layer.base) {
    throw new UserError('bad-usage', 'Imagery is a base map, and takes no style.', {
      hint: 'Choose another background with --base.',
    });
  }
  const usualLook = showsFire(layer) ? (layer.usualLook ?? usualLookOf(layer)) : undefined;
  return { ...layer, ...look, hasOwnStyle: true, usualLook };
}

/**
 * The built-in look for the layer's type. Its current look will not do, as that may be a user's style that hides
 * features too.
 */
function usualLookOf({ type, features, title }: Layer): Layer['usualLook'] {
  const { style, legend } = lookOf(type as FileType, features, title);
  return { style, legend };
}
