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
  /** Its name in a replay folder. */
  file: string;
  format: FileFormat<Data>;
  /** One for each service that it asks. */
  probe: Probe | Probe[];
  /** Set when a replay folder without its file leaves it live, and not unchecked. */
  isLiveUnlessSaved?: boolean;
  /** Where a saved copy says less than the folder's box would suggest. */
  limitsOf?(saved: Data, search: Search, folder: { onlyUsAndCanada: boolean }): Limits;
  /** What one of its sources is. */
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

/** What `doctor` asks of a service. It throws unless a turn would get a whole answer. */
export interface Probe {
  name: string;
  /** As in RIDGETEXT_URL_<service>. */
  service?: string;
  url?: string;
  /** The setting that holds its key. */
  key?: string;
  /** Set when it cannot be asked at all. */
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
  /** Set when the lesser kinds of a feed's features are of no use, and must not be waited for. */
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
  /** Feeds are taped as a whole. Anything else that a turn reads from outside goes through this. */
  tape: Tape;
  /** By service. */
  keys: Record<string, string | undefined>;
}
