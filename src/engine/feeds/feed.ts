// A feed is one service's data, and the file that stands in for it in a replay folder.

import type { Warning } from '../../base/errors.ts';
import type { Http } from '../../base/http.ts';
import type { Origin, SourceReport, SourceTraits } from '../../base/status.ts';
import type { Tape } from '../../base/tape.ts';
import type { Clock } from '../../base/time.ts';
import type { Box, LonLat } from '../../geo/box.ts';
import type { Features } from '../../geo/features.ts';
import type { Records } from '../store/backend.ts';
import type { Cache } from '../store/cache.ts';
import type { LastSeen } from '../store/last-seen.ts';

export type SourceName = Pick<SourceReport, 'name' | 'credit'>;

export interface Feed<Data = Features> extends SourceName {
  /** The name of the feed's file in a replay folder. */
  file: string;
  format: FileFormat<Data>;
  /** One probe for each service that the feed asks. */
  probe: Probe | Probe[];
  /** If a replay folder lacks the feed's file, ask the live service rather than report the feed as not checked. */
  isLiveUnlessSaved?: boolean;
  /** How a saved copy falls short for this search, even inside the area that the folder covers. */
  limitsOf?(saved: Data, search: Search, folder: { onlyUsAndCanada: boolean }): Limits;
  /** The agency and country of one of the feed's sources. */
  traitsOf?(source: SourceName): SourceTraits;
  /** Asks the live service, through the cache. */
  fetch(services: Services, search: Search): Promise<Fetched<Data>>;
}

/** What a replay folder needs to know of a file. */
export interface SavedFile<Data> extends SourceName {
  file: string;
  format: Omit<FileFormat<Data>, 'select'>;
}

export interface Limits {
  shortfall?: { status: 'partial' | 'no-coverage'; problem: string };
  warnings?: Warning[];
}

export interface FileFormat<Data> {
  empty(): Data;
  /** `lost` says what of the file could not be read. */
  load(bytes: Buffer, label: string, now: number): Promise<{ data: Data; lost?: string }>;
  save(data: Data): string;
  /** The part that a search asks for. */
  select(data: Data, search: Search, now: number): Data;
}

/** A test request that `doctor` makes to a service. `ask` throws unless a turn would get a whole answer. */
export interface Probe {
  name: string;
  /** As in RIDGETEXT_URL_<service>. */
  service?: string;
  url?: string;
  /** The setting that holds its key. */
  key?: string;
  /** Why the service cannot be probed, if it cannot. */
  whyNot?: string;
  ask(services: Services, signal: AbortSignal): Promise<unknown>;
}

export interface Search {
  /** The place that was asked about. */
  place: Box;
  /** The place and the radius around it. */
  box: Box;
  /** One point that stands for the place. */
  point?: LonLat;
  /** How far back to look. */
  hours?: number;
  /** Fetch only the feed's urgent kinds of feature: the caller has no use for the rest, and must not wait for them. */
  onlyUrgent?: boolean;
  /** What is asked besides the place, such as the input of a user's own source. */
  input?: unknown;
  signal?: AbortSignal;
}

/** A search never throws because a service failed: `sources` says how each one did. */
export interface SearchOutcome {
  sources: SourceReport[];
  /** The part of the search that the services cover. */
  searched?: Box;
  warnings: Warning[];
}

export interface Fetched<Data = Features> extends SearchOutcome {
  data: Data;
  /** Set when it came from a replay folder. */
  origin?: Origin;
}

/** What a live client is given. */
export interface Services {
  http: Http;
  cache: Cache;
  lastSeen: LastSeen;
  /** For what processes must agree on, such as whose turn it is. */
  records: Records;
  now: Clock;
  /**
   * A feed's fetch is recorded for replay as a whole. Anything else that a turn reads from outside goes through this.
   */
  tape: Tape;
  /** API keys, by service. */
  keys: Record<string, string | undefined>;
}
