import type { LonLat } from '../geo/box.ts';
import { simplify } from '../text.ts';
import type { Outcome } from '../tools/dispatch.ts';

export const FIRE_TOOLS = /^(retrieve_(wildfire|hotspot|heatmap)_layer|fire_report)$/;

const COMMON_WORD = /^(the|pass|lake|creek|mount|national|park|trail|city)$/;

/** What a draft may rest on. */
export interface Evidence {
  outcomes: Pick<Outcome, 'name' | 'result' | 'details'>[];
  /** Texts whose figures have been checked already, or that give the reader's own mile. */
  said: { text: string; at: number }[];
  /** The text being answered, and where its writer is. */
  asked?: string;
  reader?: LonLat;
  /** A well-known place that the text names. */
  place?: string;
  now: number;
}

export function namesFire(text: string, name: string): boolean {
  return ` ${simplify(text)} `.includes(` ${simplify(name).replace(/ (rx|fire)$/, '')} `);
}

/** Whether a text holds a word of a place's name. */
export function namesPlace(text: string, name: string): boolean {
  return simplify(name.split(',')[0])
    .split(' ')
    .some((word) => word.length > 2 && !COMMON_WORD.test(word) && namesFire(text, word));
}
