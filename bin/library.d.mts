// The library's whole surface. library.check.mts holds src/index.ts to it.
import type { z } from 'zod';

/** The zod that `defineSource` takes its `input` from. */
export { z } from 'zod';

/** Opens the store. Each option beats its environment variable. */
export function createApp(options?: AppOptions): Promise<App>;

/** Makes a source, with its `retrieve_*` tool, from a function that gives GeoJSON. */
export function defineSource<Input>(source: Source<Input>): Tool;

/** Bad input. The app's methods throw it, and a source may throw it to tell the model what to do next. */
export class UserError extends Error {
  constructor(code: string, message: string, details: { hint: string });
  readonly code: string;
  readonly hint: string;
}

export interface AppOptions {
  /** Where settings and keys are read from. Default: `process.env`. */
  env?: Record<string, string | undefined>;
  /** The folder of the store, the maps and the cache. */
  home?: string;
  /** A replay folder to read instead of the live feeds. */
  data?: string;
  sample?: boolean;
  offline?: boolean;
  base?: string;
  renderer?: 'canvas' | 'gl';
  /** Folders and URL prefixes that the model's tools may reach besides `cwd`. */
  allow?: string[];
  cwd?: string;
  model?: string;
  /** Reads each text and checks each reply. "none" turns it off. */
  smallModel?: string;
  /** A file that replaces the system prompt. */
  prompt?: string;
  /** Replaces the global `fetch` for every request. */
  fetch?: typeof fetch;
  /** Offered to the model beside the built-in tools. */
  tools?: Tool[];
}

export interface CallOptions {
  /** Default: "default". */
  session?: string;
  signal?: AbortSignal;
}

export interface App {
  /** Answers one text, as `ridgetext chat --json` does. */
  respond(text: string, options?: CallOptions & { device?: 'phone' | 'sat'; tools?: 'maps' | 'data' }): Promise<Reply>;
  /** The definitions to give a model of your own. */
  tools(set?: 'maps' | 'data'): ToolDefinition[];
  /** What a model would see. A failure is `{ error: { code, message, hint } }`. Calls take effect in the order made. */
  callTool(name: string, input?: unknown, options?: CallOptions): Promise<Record<string, unknown>>;
  /** Draws files and feeds, or with none of them the session's queue, as `ridgetext render --json` does. */
  render(options?: CallOptions & RenderOptions): Promise<RenderedMap>;
  /** Measures fires from files, a trail or a place, or else the session's queue, as `ridgetext report --json` does. */
  report(options?: CallOptions & ReportOptions): Promise<Report>;
  /** Logged turns, newest last, as `ridgetext turns --json` does. */
  turns(options?: { session?: string; all?: boolean; search?: string; limit?: number }): Promise<TurnSummary[]>;
  /** One of them, or "last", with its steps. */
  turn(id: string, options?: CallOptions): Promise<TurnSummary & { steps: Step[] | null }>;
  /** As `ridgetext watch check --json`. What it gives is taken as told, so it is yours to send. */
  checkWatches(
    options?: CallOptions & {
      all?: boolean;
      /** For a session that could not be checked. By default it is a process warning. */
      onError?(session: string | undefined, error: Error & { code: string }): void;
    },
  ): Promise<Alert[]>;
  close(): Promise<void>;
}

export interface Alert {
  watchId: string;
  session: string;
  parts: string[];
  /** Paths of JPEG files. */
  maps: string[];
  changes: {
    kind:
      | 'new-fire'
      | 'closer'
      | 'crosses'
      | 'inside'
      | 'unlisted'
      | 'heat'
      | 'evacuation'
      | 'closure'
      | 'blind'
      | 'restored'
      | 'expired';
    name: string;
  }[];
}

export type Status = 'ok' | 'partial' | 'stale' | 'no-coverage' | 'unavailable';

export interface Warning {
  code: string;
  message: string;
}

export interface Reply {
  /** Null when nothing was sent, or the store could not be written. */
  turnId: string | null;
  parts: string[];
  /** Paths of JPEG files. */
  maps: string[];
  status: Status;
  warnings: Warning[];
  responder: 'model' | 'keywords' | 'fixed' | 'watch';
  device: 'phone' | 'sat';
  position: { lat: number; lon: number } | null;
  tools: { name: string; input: unknown; result: Record<string, unknown> }[];
  /** Whether it is the emergency text. */
  emergency: boolean;
  ms: number;
  usage: Usage;
}

export interface Usage {
  /** All of them, those read from and written to the cache included. */
  inputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  outputTokens: number;
  /** Null when a model's price is not known. */
  dollars: number | null;
  toolResultBytes: number;
  bytesKeptFromModel: number;
}

/** A field is null where an exchange that release 1.0 stored does not say. */
export type TurnSummary = {
  turnId: string;
  session: string | null;
  at: string;
  text: string;
  parts: string[];
  sources: { name: string; status: Status | 'not-checked'; asOf: string | null }[] | null;
  /** Set for a turn that failed before it had a reply. */
  error?: { code: string; message: string };
} & { [Field in Exclude<keyof Reply, 'turnId' | 'parts' | 'tools'>]: Reply[Field] | null };

export type Step = { ms: number } & (
  | { type: 'model'; role: 'reader' | 'main' | 'checker'; request: object; response: object | null; error?: string }
  | {
      type: 'tool';
      name: string;
      input: unknown;
      result: Record<string, unknown>;
      refs: Record<string, string>;
      seenBytes: number;
      keptBytes: number;
    }
  | { type: 'draft'; text: string; rejected: string | null; reason: string | null }
  | {
      type: 'alert';
      watchId: string;
      place: string;
      reasons: { kind: string; name: string; now: object | null; told: object | null; retry: number }[];
    }
  | { type: 'compose'; sentences: { text: string; by: 'model' | 'code'; cited?: true }[]; unsent: string[] }
);

export interface ToolDefinition {
  name: string;
  description: string;
  input_schema: { type: 'object'; [keyword: string]: unknown };
}

export interface RenderOptions {
  files?: string[];
  trail?: string | string[];
  /** A file of points with a `Mile`, which make the trail's miles official. */
  markers?: string;
  /** Files of closed areas, lines and points. */
  closures?: string | string[];
  near?: string;
  fires?: boolean;
  hotspots?: boolean;
  /** The first file is one fire's outlines, in order. An `output` of .gif or .webp animates them. */
  growth?: boolean;
  /** Further kinds to fetch, such as "smoke", or one of your own. */
  with?: string[];
  /** In miles. */
  radius?: number;
  output?: string;
  from?: string;
  /** Draws just these layers, by id or type, and leaves the queue as it is. */
  only?: string[];
  size?: { width: number; height: number };
  center?: string;
  zoom?: number;
  bbox?: [west: number, south: number, east: number, north: number];
  /** These two need the gl renderer. */
  pitch?: number;
  bearing?: number;
  /** Terrarium heights: a URL, folder or .pmtiles file. */
  terrain?: string;
  title?: string;
  bare?: boolean;
  keep?: boolean;
  save?: boolean;
}

export interface RenderedMap {
  mapId: string | null;
  path: string;
  mapUrl: string;
  width: number;
  height: number;
  bytes: number;
  center: { lat: number; lon: number };
  zoom: number;
  layers: string[];
  status: Status;
  warnings: Warning[];
}

export interface ReportOptions {
  /** A trail, perimeters or heat detections. */
  files?: string[];
  trail?: string | string[];
  /** A file of points with a `Mile`, which make the trail's miles official. */
  markers?: string;
  /** Files of closed areas, lines and points. */
  closures?: string | string[];
  near?: string;
  /** In miles. Default: 25. */
  radius?: number;
  /** For the miles ahead. */
  heading?: 'north' | 'south';
  /** A file to take the fires from. No feed is then asked. */
  perimeters?: string | string[];
  /** A replay folder of an earlier day, to say what has changed. */
  since?: string;
}

/** Distances are in miles, bearings in degrees and times ISO. Null is unknown, never zero. */
export interface Report {
  /** A failed source does not throw. Unless this is "ok", an empty `fires` does not mean that there are none. */
  status: Status;
  position: { lat: number; lon: number } | null;
  place: string | null;
  radiusMiles: number;
  /** Some of that radius was not searched. */
  partlyChecked: boolean;
  heading: 'north' | 'south' | null;
  trail: ReportedTrail | null;
  /** Everything in range, the gravest first. */
  findings: Finding[];
  /** Nearest first. */
  fires: ReportedFire[];
  hotspots: { count: number | null; nearest: ReportedHeat | null };
  /** These three are null where their source was not checked, or did not answer. An empty list is no all-clear. */
  evacuations: ReportedZone[] | null;
  closures: ReportedClosure[] | null;
  air: ReportedAir | null;
  /** Against an earlier copy of the feed. A fire that is no longer listed is not thereby out. */
  changes: { since: string | null; noLongerListed: string[] } | null;
  sources: SourceReport[];
  /** Such as "SAMPLE 2026-08-14", for data that is not live. */
  data: string | null;
  warnings: Warning[];
  /** The report in words. */
  text: string;
}

export interface Finding {
  /** The same thing has the same key tomorrow. */
  key: string;
  /** "wildfire", "heat", "evacuation", "closure" or "alert". */
  hazard: string;
  level: 'danger' | 'blocking' | 'near' | 'background';
  name: string | null;
  /** Its sentence, in English. */
  text: string;
  /** When it left its list, if it has. It is told for a day more. */
  unlistedAt: string | null;
}

/** Where an evacuation zone or a closure lies. The figures mean what a fire's do. */
export interface ReportedOrder {
  inside: boolean;
  distanceMiles: number | null;
  bearing: number | null;
  trailMile: number | null;
  crossings: [fromMile: number, toMile: number][];
  milesAhead: number | null;
  agency: string | null;
  unlistedAt: string | null;
  otherTrails?: { name: string; crossings: [fromMile: number, toMile: number][] }[];
}

export interface ReportedZone extends ReportedOrder {
  level: 'order' | 'warning' | 'other';
  /** The level in the agency's words. */
  wording: string | null;
  zone: string | null;
  /** The agency's own text. A zone may be for a flood, and years old. */
  notes: string | null;
  /** The order's date, or if it has none, the list's. */
  asOf: string | null;
}

export interface ReportedClosure extends ReportedOrder {
  name: string | null;
  url: string | null;
  startsAt: string | null;
  /** It may be in the past, for an order that is still listed. */
  endsAt: string | null;
}

/** The nearest reading of PM2.5. It is preliminary: credit its agency and EPA AirNow. */
export interface ReportedAir {
  aqi: number;
  category: string;
  place: string;
  distanceMiles: number;
  observedAt: string;
  agency: string | null;
}

export interface ReportedTrail {
  name: string;
  miles: number;
  mileage: 'official' | 'measured';
  fromMile: number;
  toMile: number;
  /** The miles that the fire search took in. */
  checkedMiles: [from: number, to: number] | null;
  positionMile: number | null;
}

export interface ReportedFire {
  name: string;
  id: string | null;
  /** That of its finding. */
  key: string;
  unlistedAt: string | null;
  category: 'wildfire' | 'prescribed' | 'complex';
  state: string | null;
  /** As reported. */
  acres: number | null;
  /** As measured from its outline. */
  mappedAcres: number | null;
  containedPercent: number | null;
  /** Only for a Canadian fire whose agency reports one. */
  stageOfControl?: 'out-of-control' | 'being-held' | 'under-control';
  hasOutline: boolean;
  mappedAt: string | null;
  discoveredAt: string | null;
  /** To its edge, from the position or else the trail. Null when only an area was named. */
  distanceMiles: number | null;
  bearing: number | null;
  /** For a file of waypoints or shapes: the one that the distance and `inside` are of. */
  from: string | null;
  /** When `from` is a shape: the nearest waypoint in range. */
  waypoint: { name: string; miles: number } | null;
  inside: boolean;
  surrounded: boolean;
  /** Where the trail first enters it, or comes nearest. */
  trailMile: number | null;
  trailDistanceMiles: number | null;
  crossings: [fromMile: number, toMile: number][];
  milesInside: number;
  crossesSideTrack: boolean;
  /** Null unless a side track comes nearer than the main line. */
  sideTrackMiles: number | null;
  /** Along the trail, for the heading. Negative is behind. */
  milesAhead: number | null;
  change: {
    newlyListed: boolean;
    sameOutline: boolean;
    acresGrown: number | null;
    milesCloser: number | null;
    containedPercentBefore: number | null;
  } | null;
}

/** A satellite detection, measured as a fire is. */
export interface ReportedHeat
  extends Pick<
    ReportedFire,
    'distanceMiles' | 'bearing' | 'from' | 'trailMile' | 'trailDistanceMiles' | 'milesAhead' | 'sideTrackMiles'
  > {
  detectedAt: string | null;
  confidence: 'low' | 'nominal' | 'high' | null;
}

export interface SourceReport {
  name: string;
  /** "not-checked" is a feed that was left out, which is no failure. */
  status: Status | 'not-checked';
  asOf: string | null;
  credit?: string;
  /** Why it is not "ok", as a sentence. */
  problem?: string;
}

export interface Source<Input> {
  /** Such as "retrieve_water_layer", whose layers are then "water-0", "water-1"... */
  name: string;
  /** What the model is told. */
  description: string;
  input: z.ZodType<Input>;
  /** For the legend. */
  label: string;
  /** Mapbox style-spec layers, without ids or sources. Default: the plain overlay's. */
  style?: object[];
  /** How long an answer is reused for the same input. Default: 5. The last one stands in for a day if it throws. */
  freshMinutes?: number;
  /** If it throws, the tool fails and the next map says what is missing. */
  retrieve(input: Input, context: SourceContext): Promise<SourceData>;
}

export interface SourceContext {
  signal?: AbortSignal;
  /** Reads a place as the built-in tools do. The box is grown by `radiusMiles`. */
  findPlace(words: string, radiusMiles?: number): Promise<{ name: string; bbox: [number, number, number, number] }>;
  /** With RidgeText's timeout, retries, size limit and `offline`. */
  getJson(url: string, query?: Record<string, string>): Promise<unknown>;
}

export interface SourceData {
  /** Kept in the store, and never shown to the model. */
  geojson: unknown;
  /** A few bytes that are. */
  facts?: Record<string, unknown>;
  /** Printed on the map. */
  credit?: string;
}

/** Made by `defineSource`. */
export interface Tool {
  readonly name: string;
  readonly description: string;
}
