// The land that an agency's list covers. Borders are right to about half a mile.
import type { Box, LonLat } from '../../../geo/box.ts';
import { outlinesIn } from '../../../places/outlines.ts';

/** Those in assets/states.json. */
type Jurisdiction =
  | 'British Columbia'
  | 'California'
  | 'Colorado'
  | 'Idaho'
  | 'Montana'
  | 'New Mexico'
  | 'Oregon'
  | 'Washington'
  | 'Wyoming';

export interface Territory {
  states: Jurisdiction[];
  /** Set when the list covers only one trail: that trail's key. */
  onlyTrail?: string;
}

const { contains, touches } = outlinesIn<Jurisdiction>('states.json');

export function reaches({ states }: Territory, box: Box): boolean {
  return states.some((state) => touches(state, box));
}

export function coversPoint({ states, onlyTrail }: Territory, point: LonLat, trailKey?: string): boolean {
  return onlyTrail ? onlyTrail === trailKey : states.some((state) => contains(state, point));
}

export function territoryNames({ states, onlyTrail }: Territory): string[] {
  return onlyTrail ? [`the ${onlyTrail.toUpperCase()}`] : states;
}
