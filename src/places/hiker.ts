// What a session remembers of where the hiker is, and which way they are walking.

import { ageOf, HOUR, isWithin } from '../base/time.ts';
import type { PlaceRef } from '../engine/store/layer.ts';
import type { Memory } from '../engine/store/session.ts';
import { boxAt, type LonLat } from '../geo/box.ts';
import { milesBetween } from '../geo/measure.ts';
import { describePoint } from '../geo/point.ts';

export type Heading = 'north' | 'south';

/** Where the hiker last said, or their device showed, that they were. */
export interface Position {
  point: LonLat;
  at: number;
  /** Set when the position was given as a trail mile or a place. */
  name?: string;
  /** Set when the position was given as a trail mile. */
  mile?: number;
  /** The trail that they are walking, whichever they have asked about since. */
  trail?: string;
  /** Which way along that trail the hiker moved since their previous position. */
  movedTowards?: Heading;
  /** A mile or coordinates from a later text that may have been only a question. The hiker may be at either place. */
  maybeNowAt?: string;
}

declare module '../engine/store/session.ts' {
  interface Memory {
    position?: Position;
    /** The last position that the hiker's device sent. */
    fix?: LonLat;
    heading?: Heading;
    /**
     * Set when a later text, perhaps only a question, named the opposite heading. The hiker may be going either way.
     */
    mayHaveTurned?: boolean;
    /** The trail last spoken of, by a name that finds it again. */
    trail?: string;
    /** The place last asked about. Of two namesakes, the one near it is meant. */
    near?: LonLat;
  }
}

declare module '../engine/store/layer.ts' {
  interface PlaceRef {
    /** Whether the point is where the hiker stands. */
    isHiker?: boolean;
  }
}

export type Spot = PlaceRef & { point: LonLat };

const SAME_SPOT_MILES = 0.1;

/** After this long a hiker has moved on: the position is no longer "you", and a reply says how old it is. */
const POSITION_HOLDS = 6 * HOUR;

/** What is known of where the hiker is. */
export interface LastKnown {
  spot: Spot;
  /** The position's age in ms, set only once it is old. Null when it is dated in the future. */
  age?: number | null;
  bound?: Bound;
}

export function lastKnown(memory: Memory, now: number): LastKnown | undefined {
  const { position } = memory;
  if (!position) return undefined;
  const spot = hikerAt(position.point, position.name);
  if (isWithin(POSITION_HOLDS, position.at, now)) return { spot, bound: boundOf(memory) };
  return { spot: { ...spot, isHiker: false }, age: ageOf(position.at, now) ?? null, bound: boundOf(memory) };
}

export function recentHiker(memory: Memory, now: number): Spot | undefined {
  const spot = lastKnown(memory, now)?.spot;
  return spot?.isHiker ? spot : undefined;
}

/** "either" is for a hiker who may have turned round. */
export type Bound = Heading | 'either';

export function boundOf({ heading, mayHaveTurned }: Memory): Bound | undefined {
  return mayHaveTurned ? 'either' : heading;
}

export function isSameSpot(one?: LonLat, other?: LonLat): boolean {
  return !!one && !!other && milesBetween(one, other) < SAME_SPOT_MILES;
}

export function hikerAt(point: LonLat, name = describePoint(point)): Spot {
  return { name, point, box: boxAt(point), isHiker: true };
}

/** The remembered position, in words that a tool takes as a location. */
export function hikerLocation({ position }: Memory): string | undefined {
  return position && (position.name ?? pointLocation(position.point));
}

export function pointLocation([lon, lat]: LonLat): string {
  return `${lat.toFixed(5)},${lon.toFixed(5)}`;
}
