import type { Origin } from '../../base/status.ts';
import type { Box } from '../../geo/box.ts';
import type { Feed, Fetched, Search } from './feed.ts';

/** The live services, or a replay folder standing in for them. `places/` declares its look-ups here too. */
export interface Feeds {
  /** `origin`, `folder` and `covers` are set for a replay folder. */
  origin?: Origin;
  folder?: string;
  covers?: Box;
  /** Whether the data stops at the borders of the US and Canada. A folder made by hand covers its whole box. */
  onlyUsAndCanada: boolean;
  fetch<Data>(feed: Feed<Data>, search: Search): Promise<Fetched<Data>>;
}
