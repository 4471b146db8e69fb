import type { Warning } from '../errors.ts';
import type { Box } from '../geo/box.ts';
import type { Features } from '../geo/features.ts';
import type { Http } from '../http.ts';
import type { Trail } from '../places/trail.ts';
import type { Origin, SourceReport } from '../status.ts';
import type { Cache } from '../store/cache.ts';
import type { Clock } from '../time.ts';

export interface Search {
  /** The place that was asked about. */
  place: Box;
  /** The place and the radius around it. */
  box: Box;
  signal?: AbortSignal;
}

/** A search never throws because a source failed: `sources` says how each one did. */
export interface Reading {
  features: Features;
  sources: SourceReport[];
  /** The part of the search that the sources cover. */
  searched?: Box;
  warnings: Warning[];
}

export interface FoundTrail {
  trail: Trail;
  sources: SourceReport[];
}

/** The live services, or a replay folder standing in for them. */
export interface Feeds {
  /** Set for a replay folder. */
  origin?: Origin;
  covers?: Box;
  /** Perimeters, and incident points that have none. */
  fires(search: Search): Promise<Reading>;
  /** Satellite heat detections of the last so many hours. */
  hotspots(search: Search, hours: number): Promise<Reading>;
  /** By its short name, such as "pct", or else by its full one. */
  trail(name: string, signal?: AbortSignal): Promise<FoundTrail>;
}

/** What a live client is given. */
export interface Services {
  http: Http;
  cache: Cache;
  now: Clock;
  keys: { mapbox?: string; firms?: string; afdc?: string };
}
