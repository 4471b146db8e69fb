import type { Warning } from '../../errors.ts';
import type { Box, LonLat } from '../../geo/box.ts';
import type { Features } from '../../geo/features.ts';
import type { Http } from '../../http.ts';
import type { Origin, SourceReport } from '../../status.ts';
import type { Records } from '../../store/backend.ts';
import type { Cache } from '../../store/cache.ts';
import type { Clock } from '../../time.ts';
import type { Trail } from '../../trails/trail.ts';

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
  /** Set when the name that was asked for has namesakes: one that finds this trail alone. */
  key?: string;
  /** Set when its miles are not the ones that hikers know it by, though it has such. */
  lacksItsMiles?: boolean;
}

/** Picks one of several namesakes, or throws the question back. */
export type Choose = <T extends { name: string; box: Box }>(namesakes: T[]) => T;

export interface Geocoded {
  name: string;
  box: Box;
  point?: LonLat;
  credit: string;
}

export type Alert = {
  /** Such as "Red Flag Warning". */
  event: string;
  kind: 'fire' | 'warning' | 'advisory';
  onset: string | null;
  ends: string | null;
};

/** Each feature's properties are an Alert. */
export interface AlertReading extends Reading {
  /** Alerts that may apply, but whose shapes could not all be had. */
  unplaced: Alert[];
}

export interface Period {
  name: string;
  summary: string;
  temperature: string | null;
  wind: string | null;
  ends: string | null;
}

/** The weather at a point. An empty list says nothing unless its source answered. */
export interface Forecast {
  periods: Period[];
  source: SourceReport;
  alerts: Alert[];
  alertSource: SourceReport;
}

/** The live services, or a replay folder standing in for them. */
export interface Feeds {
  /** Set for a replay folder. */
  origin?: Origin;
  covers?: Box;
  /** Perimeters, and incident points that have none. */
  fires(search: Search): Promise<Reading>;
  /** Every fire that has a name, wherever it is, to find one by that name. */
  fireList(signal?: AbortSignal): Promise<Reading>;
  /** Satellite heat detections of the last so many hours. */
  hotspots(search: Search, hours: number): Promise<Reading>;
  smoke(search: Search): Promise<Reading>;
  alerts(search: Search): Promise<AlertReading>;
  forecast(point: LonLat, signal?: AbortSignal): Promise<Forecast>;
  /** By its short name, such as "pct", or else by its full one. */
  trail(name: string, choose: Choose, signal?: AbortSignal): Promise<FoundTrail>;
  /** The short names of the known trails that may pass by a point, found without loading them. */
  trailsNear(point: LonLat): Promise<string[]>;
  /** Set only when the user has turned a geocoder on. */
  geocode?(words: string, signal?: AbortSignal): Promise<Geocoded[]>;
}

/** What a live client is given. */
export interface Services {
  http: Http;
  cache: Cache;
  /** For what processes must agree on, such as whose turn it is. */
  records: Records;
  now: Clock;
  keys: { mapbox?: string; firms?: string; afdc?: string };
}
