// A watch, as its session stores it. What it has told is in the session's ledger.

import type { PlaceRef } from '../../engine/store/layer.ts';
import type { Box, LonLat } from '../../geo/box.ts';
import type { Standing } from '../assess/fact-traits.ts';
import type { Topic } from '../languages/words.ts';

/** What is watched: a place, a trail, both, or files. */
export interface Watched {
  name: string;
  place?: PlaceRef;
  /** Set when the place is the hiker's position, which moves: when they were there. */
  placedAt?: number;
  heading?: 'north' | 'south';
  /** Set on the second place where a hiker may be, which is watched until they say which is theirs. */
  secondPlace?: { of: string; location: string };
  trailName?: string;
  /** Of two trails with that name, the one near here is meant. */
  near?: LonLat;
  /** The payloads of a user's files. */
  files?: string[];
  radiusMiles: number;
}

/** A source that is failing, or has been. */
export interface Outage {
  topic: Topic;
  agency?: string;
  /** When it last worked. Unset once it works again. */
  since?: number;
}

export interface Watch extends Watched {
  watchId: string;
  expiresAt: number;
  /** Set once its owner has been told so. It is kept a while, in case that text is lost. */
  endedAt?: number;
  /** Counts its changes, so that a slow check cannot undo a later one. */
  revision: number;
  /** By the machine's own clock, when a check began to deliver its alert. */
  claimedAt?: number;
  outages: Outage[];
  /** The gravest level in its last alert, and the least distance. */
  lastAlert?: { at: number; level: number; miles: number };
  /** What release 1.1 had told, until the first check has matched that to today's findings. */
  inherited?: Standing[];

  /** When it was last measured, and as which subject of the ledger. */
  seenAt: number;
  subject?: string;
  /** Where the hiker then was, and bound which way. */
  whereabouts?: string;
  /** The land that was searched around, and by hazard a digest of what was on it. While those hold, there is no news. */
  box: Box;
  digests?: Record<string, string>;
  /** When to measure again though nothing has changed, as something is waiting for its time. */
  dueAt?: number;
}
