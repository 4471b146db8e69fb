import type { Origin } from '../../base/status.ts';
import type { Directory } from '../../places/lookup.ts';
import type { Feed, Fetched, Search } from './feed.ts';

/** The live services, or a replay folder standing in for them. */
export interface Feeds extends Directory {
  /** Set for a replay folder. */
  origin?: Origin;
  folder?: string;
  /** Whether fires are known only for the US and Canada. A folder made by hand holds them for its whole box. */
  onlyUsAndCanada: boolean;
  fetch<Data>(feed: Feed<Data>, search: Search): Promise<Fetched<Data>>;
}
