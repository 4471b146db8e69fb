// How grave each kind of threat is, by how near it is. This is our policy, and not fire science.
import type { Placement } from './placement.ts';

/** The gravest first. */
export const LEVELS = ['danger', 'blocking', 'near', 'background'] as const;
export type Level = (typeof LEVELS)[number];

/**
 * For each level, the distance in miles within which a threat has it. Zero means only when the threat covers the person
 * or lies across the way.
 */
export interface Threat {
  /** A reply tells the first of each kind. */
  kind: string;
  /** Severity within its hazard, 0 if unset. A rise in rank is news. */
  rank?: number;
  /** From the person. */
  danger?: number;
  /** These two are from the person, or from the way ahead. */
  blocking?: number;
  near?: number;
  /** Set when the nearest of this kind must be told even at the `near` level. */
  isNearestTold?: boolean;
  /** Set for a fire so large that it matters anywhere in the search. */
  isLarge?: boolean;
  /** Set when it sorts after the other findings of its level, however close it is. */
  isLesser?: boolean;
  /**
   * A fire is minor, and told after the rest, beyond `miles` from the person. One beside the way must also be at least
   * `walkMiles` along it.
   */
  minorBeyond?: { miles: number; walkMiles: number };
  /** Set when only satellite heat shows a fire to be active. It never displaces a fire that is listed as active. */
  isInferred?: boolean;
}

// biome-ignore format: a table
export const THREATS = {
  largeFire:     { kind: 'fire',    rank: 3, danger: 2, blocking: 1, near: Infinity, isNearestTold: true, isLarge: true },
  mediumFire:    { kind: 'fire',    rank: 2, danger: 2, blocking: 1, near: 10,       minorBeyond: { miles: 5, walkMiles: 25 } },
  smallFire:     { kind: 'fire',    rank: 1, danger: 2, blocking: 1, near: 3,        minorBeyond: { miles: 2, walkMiles: 0 } },
  containedFire: { kind: 'contained fire',   danger: 0, blocking: 0,                 isLesser: true },
  freshHeat:     { kind: 'heat',    rank: 1, danger: 2, blocking: 1, near: 5,        isNearestTold: true },
  olderHeat:     { kind: 'heat',                        blocking: 1, near: 5,        isNearestTold: true },
  order:         { kind: 'order',   rank: 1, danger: 0, blocking: 0, near: 5,        isNearestTold: true },
  warning:       { kind: 'warning',          danger: 0, blocking: 0, near: 0,        isLesser: true },
  closure:       { kind: 'closure',                     blocking: 0, near: 0.25,     isLesser: true },
  notice:        { kind: 'notice',                                   near: 0,        isLesser: true, isNearestTold: true },
} satisfies Record<string, Threat>;

/** An active fire is small below `small` acres, large from `large`, and medium between. */
export const FIRE_ACRES = { small: 10, large: 1000 };
/** Heat that was detected within this many hours is fresh. */
export const FRESH_HEAT_HOURS = 24;

export function levelOf({ danger, blocking, near }: Threat, at: Placement): Level {
  const fromEither = Math.min(at.milesFromPerson, at.milesFromWay);
  const isWithin = (reach: number | undefined, isOver: boolean, miles: number): boolean =>
    reach !== undefined && (isOver || (reach > 0 && miles <= reach && miles < Infinity));
  if (isWithin(danger, at.inside || at.surrounded, at.milesFromPerson)) return 'danger';
  if (isWithin(blocking, at.isAcrossWay, fromEither)) return 'blocking';
  const isOver = at.isAcrossWay || at.milesFromArea === 0;
  return isWithin(near, isOver, Math.min(fromEither, at.milesFromArea)) ? 'near' : 'background';
}

export function isGraver(one: Level, other: Level): boolean {
  return LEVELS.indexOf(one) < LEVELS.indexOf(other);
}
