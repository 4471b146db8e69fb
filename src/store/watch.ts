// A watch, as its session stores it.
import type { Stretch } from '../geo/alongside.ts';
import type { Box, LonLat } from '../geo/box.ts';
import type { PlaceRef } from './layer.ts';

/** The worst that someone has been told of one fire or order. */
export interface Known {
  /** From the position, or else from the trail. */
  miles: number | null;
  /** From the trail ahead of a position. */
  wayMiles: number | null;
  /** For a fire with no outline: to the edge of a circle of its stated size. */
  circleMiles?: number | null;
  crossings: Stretch[];
  crossesSideTrack: boolean;
  inside: boolean;
  /** What else it has reached: waypoints, other trails and, for an order nearby, sides of the place. */
  reaches?: string[];
  /** For a fire: the ids that it has gone by, and the boxes of the outlines that were taken to be its own. */
  ids?: string[];
  boxes?: Box[];
  /** Since when its outline has been in doubt or, for an order, since when its list has held less than this. */
  oddSince?: number;
  /** For such an order: the part that is still listed, which is all that is known of it a day later. */
  standing?: Known;
}

export interface Told {
  /** By a key that starts with "fire", "burn", "zone", "closure" or "area". */
  known: Record<string, Known>;
  /** When news that could have waited was last sent. */
  routineAt?: number;
  /** The failing sources that they know of, and whether by a text that called the watch blind. */
  gaps: Record<string, 'mentioned' | 'blind'>;
}

/** What is watched: a place, a trail, both, or files. */
export interface Watched {
  name: string;
  place?: PlaceRef;
  /** Set when the place is the hiker's position, which moves: when they were there. */
  placedAt?: number;
  heading?: 'north' | 'south';
  trailName?: string;
  /** Of two trails with that name, the one near here is meant. */
  near?: LonLat;
  /** The payloads of a user's files. */
  files?: string[];
  radiusMiles: number;
}

export interface Watch extends Watched {
  watchId: string;
  expiresAt: number;
  /** Counts its changes, so that a slow check cannot undo a later one. */
  revision: number;
  told: Told;
  /** The land that was last searched around, and a digest of all that was on it. While that holds, there is no news. */
  box: Box;
  digest?: string;
  /** When to look again though nothing has changed, as something is waiting for its time. */
  dueAt?: number;
  /** When it was last checked. A check of everyone's that changes nothing does not write it. */
  seenAt: number;
  /** By a key that starts with "fires" or "orders": when each source that is failing last worked. */
  failingSince: Record<string, number>;
}
