import type { LonLat } from '../geo/box.ts';
import { simplify } from '../text.ts';
import type { Outcome } from '../tools/dispatch.ts';

/** What a draft may rest on. */
export interface Evidence {
  outcomes: Pick<Outcome, 'name' | 'result' | 'details'>[];
  /** Texts whose figures have been checked already, or that give the reader's own mile. */
  said: { text: string; at: number }[];
  /** The text being answered, and where its writer is. */
  asked?: string;
  reader?: LonLat;
  now: number;
}

export function namesFire(text: string, name: string): boolean {
  return ` ${simplify(text)} `.includes(` ${simplify(name).replace(/ (rx|fire)$/, '')} `);
}
