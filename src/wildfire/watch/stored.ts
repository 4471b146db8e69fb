// A watch, as its session stores it. What it has told is in the session's ledger.

import type { PlaceRef } from '../../engine/store/layer.ts';
import type { Box, LonLat } from '../../geo/box.ts';
import type { Standing } from '../assess/fact-traits.ts';
import type { Topic } from '../languages/words.ts';

/** What is watched: a place, a trail, both, or files. */
export interface Watched {
  name: string;
  place?: PlaceRef;
  /** The time of the hiker's position. Set only on a watch that follows them. */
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
  /** When its owner was told that it had expired. The watch is kept a while, in case that text is lost. */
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

  /** When the watch was last measured, and the key of its subject in the ledger. */
  seenAt: number;
  subject?: string;
  /** The hiker's position, heading and trail at that check, as one string to compare. */
  whereabouts?: string;
  /**
   * The box that was searched around, and a digest of each hazard in it. While those are unchanged, there is no news.
   */
  box: Box;
  digests?: Record<string, string>;
  /** When to measure again even if nothing has changed, as for news or a retry that is waiting. */
  dueAt?: number;
}
