import type { Origin } from '../../base/status.ts';
import type { Box } from '../../geo/box.ts';
import type { Feed, Fetched, Search } from './feed.ts';

/** The live services, or a replay folder standing in for them. `places/` declares its look-ups here too. */
export interface Feeds {
  /** These three are set for a replay folder. */
  origin?: Origin;
  folder?: string;
  covers?: Box;
  /** Whether it knows only of the US and Canada. A folder made by hand holds its data for its whole box. */
  onlyUsAndCanada: boolean;
  fetch<Data>(feed: Feed<Data>, search: Search): Promise<Fetched<Data>>;
}
