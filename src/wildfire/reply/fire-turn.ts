// The types that both responders share: model/answer.ts and keywords/keywords.ts.

import type { Origin } from '../../base/status.ts';
import type { Fact } from '../../engine/facts/fact.ts';
import type { Memory } from '../../engine/store/session.ts';
import type { Turn } from '../../engine/turn/turn.ts';
import type { Placing } from '../read/position.ts';
import type { Reading } from '../read/reading.ts';

/** A turn about fires, whose text has been read. */
export interface FireTurn extends Turn {
  reading: Reading;
  placing: Placing;
  /** Set for data that is not live. */
  origin?: Origin;
  /** The time of the data: now, or a replay folder's own. */
  dataNow: number;
}

/** What a responder has to say, before code adds what must be told. */
export interface Answer {
  by: 'model' | 'keywords';
  /** In order. A string is the model's own words. */
  said: (Fact | string)[];
  /** Sent only if nothing else is told. */
  otherwise?: Fact[];
  pending?: Memory['pending'];
}
