import type { Layer } from '../../engine/store/layer.ts';
import type { Hazard } from '../assess/hazard.ts';
import { isLayerOf } from '../assess/hazard.ts';
import { ALERT } from './alert/hazard.ts';
import { CLOSURE } from './closure/hazard.ts';
import { EVACUATION } from './evacuation/hazard.ts';
import { FIRE } from './fire/hazard.ts';
import { HEAT } from './heat/hazard.ts';

/**
 * Every report checks all of these. Order matters: a hazard can read the findings of earlier ones, which also win ties.
 */
export const HAZARDS: Hazard[] = [FIRE, EVACUATION, ALERT, HEAT, CLOSURE];

export function hazardOf(layer: Layer): Hazard | undefined {
  return HAZARDS.find((hazard) => isLayerOf(hazard, layer));
}

/** For a search that failed, and so has no layer. */
export function hazardOfType(type: string | undefined): Hazard | undefined {
  return HAZARDS.find(({ source }) => source.look.type === type);
}
