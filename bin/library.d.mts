// Generated from src/index.ts by `npm run types`. Do not edit it.
import type * as GeoJSON from 'geojson';
import type { z } from 'zod';

/** The zod that a source or a tool takes its `input` from. */
export { z } from 'zod';

/** Opens the store. Each option overrides its environment variable. */
export function createApp(options?: AppOptions): Promise<App>;

/** Makes an assistant, to take the place of ours, from a prompt and your own sources and tools. */
export function defineAssistant(assistant: AssistantDefinition): Assistant;

/** Makes a source, with its `retrieve_*` tool, from a function that gives GeoJSON. */
export function defineSource<Input>(source: Source<Input>): Tool;

/** Makes a tool that answers a question, from a function that reads stored layers and states facts. */
export function defineTool<Input>(tool: ToolSpecification<Input>): Tool;

/** As `watch check --json` prints it. */
export interface Alert {
  watchId: string;
  session: string;
  parts: string[];
  /** Paths of JPEG files. */
  maps: string[];
  changes: {
    kind:
      | 'blind'
      | 'closer'
      | 'closure'
      | 'crosses'
      | 'evacuation'
      | 'expired'
      | 'heat'
      | 'inside'
      | 'new-fire'
      | 'restored'
      | 'unlisted';
    name: string;
  }[];
}

export interface App {
  /** Answers one text, as `ridgetext chat --json` does. The model reads files only given `cwd`, `allow` or `tools`. */
  respond(text: string, options?: CallOptions & { device?: 'phone' | 'sat'; tools?: 'data' | 'maps' }): Promise<Reply>;
  /** The definitions to give a model of your own. */
  tools(set?: 'data' | 'maps'): ToolDefinition[];
  /** What a model would see. A failure is `{ error: { code, message, hint } }`. Calls take effect in the order made. */
  callTool(name: string, input?: unknown, options?: CallOptions): Promise<Record<string, unknown>>;
  /** Draws files and feeds, or with none of them the session's queue, as `ridgetext render --json` does. */
  render(options?: CallOptions & RenderOptions): Promise<RenderedMap>;
  /** Measures fires from files, a trail or a place, or else the session's queue, as `ridgetext report --json` does. */
  report(options?: CallOptions & ReportOptions): Promise<Report>;
  /** Logged turns, newest last, as `ridgetext turns --json` does. */
  turns(options?: {
    /** Default: "default". */
    session?: string;
    /** Of every session. */
    all?: boolean;
    /** Only those with this in their text or reply. */
    search?: string;
    /** Only this many of the newest. */
    limit?: number;
  }): Promise<TurnSummary[]>;
  /** One logged turn with its steps, by its id or as "last". */
  turn(id: string, options?: CallOptions): Promise<LoggedTurn>;
  /** As `ridgetext watch check --json`. The alerts that it returns count as delivered, so you must send them. */
  checkWatches(
    options?: CallOptions & {
      all?: boolean;
      /** For a session that could not be checked. By default it is a process warning. */
      onError?(session: string | undefined, error: Error & { code: string }): void;
    },
  ): Promise<Alert[]>;
  close(): Promise<void>;
}

export interface AppOptions {
  /** Offered to the model beside the assistant's own. */
  tools?: Tool[];
  /** Takes the place of ours. A string is a module that exports one. */
  assistant?: string | Assistant;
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
  /** Modules that export sources and tools. */
  source?: string[];
  cwd?: string;
  model?: string;
  /** Reads each text and checks each reply. "none" turns it off. */
  smallModel?: string;
  /** A file that replaces the system prompt. */
  prompt?: string;
  /** Replaces the global `fetch` for every request. */
  fetch?: typeof fetch;
}

/** Made by `defineAssistant`. */
export interface Assistant {
  readonly name: string;
}

export interface AssistantDefinition {
  name: string;
  /** Whom it answers, and about what. The rules about facts are added for you. */
  prompt: string;
  /** The reply to HELP, and whenever no other can be made. */
  help: string;
  /** It also gets `generate_map`, `view_map` and `query_layer`. */
  tools: Tool[];
}

export interface CallOptions {
  /** Default: "default". */
  session?: string;
  signal?: AbortSignal;
}

export interface Finding {
  /** The same thing has the same key tomorrow. */
  key: string;
  /** "wildfire", "heat", "evacuation", "closure" or "alert". */
  hazard: string;
  level: 'background' | 'blocking' | 'danger' | 'near';
  name: string | null;
  /** Its sentence, in English. */
  text: string;
  /** When it left its list, if it has. It is told for a day more. */
  unlistedAt: string | null;
}

export interface LoggedTurn extends TurnSummary {
  steps: Step[] | null;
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
  /** Of the whole image: west, south, east, north. Across the date line, west is the greater. */
  bbox: [number, number, number, number];
  pitch?: number;
  bearing?: number;
  layers: string[];
  status: Status;
  warnings: Warning[];
  /** Set by `worldFile`: the paths of the files that place the image. */
  worldFiles?: string[];
}

/** Those of `ridgetext render`, and of each job of its `--batch`. */
export interface RenderOptions {
  /** Paths or GeoJSON objects, drawn in order; or one style document. */
  files?: (string | object)[];
  /** Draw a trail, a section or a range of miles. */
  trail?: string | string[];
  /** Points with a Mile, which make a file's miles official. */
  markers?: string;
  /** Add your own closed areas, lines or points. */
  closures?: string | string[];
  /** The first file is one fire's outlines, in order. An `output` of .gif or .webp animates them. */
  growth?: boolean;
  /** Draw the land around a place. */
  near?: string;
  /** Fetch fires around the trail, the place or the files. */
  fires?: boolean;
  /** Fetch satellite heat detections likewise. */
  hotspots?: boolean;
  /** Further kinds to fetch, such as "smoke", or one of your own. */
  with?: string[];
  /** How far around to look, in miles. Default: 25. */
  radius?: number;
  /** A .jpg, .png, .webp, .gif, .svg, .pdf, or .json for a style document; - is stdout. */
  output?: string;
  /** For stdout, or a name with no such ending (default: jpg). */
  format?: 'gif' | 'jpg' | 'json' | 'pdf' | 'png' | 'svg' | 'webp';
  /** Also write the files that place the image in a GIS. */
  worldFile?: boolean;
  /** Style-spec layers to draw the files in: a path, or the layers themselves. */
  style?: string | object;
  /** Colour the files' features by a property, with a legend. */
  colorBy?: string;
  /** Name the files' features from a property. */
  label?: string;
  /** Redraw a saved map, or "last", with no fetch. */
  from?: string;
  /** Leave out a layer, by id or type. */
  without?: string[];
  /** Draw just these, by id or type, and keep the queue. */
  only?: string[];
  /** In pixels (default: 1080x1080), or letter, tabloid, a4 or a3. */
  size?: { width: number; height: number };
  /** The middle pixel. */
  center?: string;
  /** The world is 512 x 2^z pixels wide. */
  zoom?: number;
  /** Show this box. */
  bbox?: [west: number, south: number, east: number, north: number];
  /** Tilt the map (gl). */
  pitch?: number;
  /** The direction at the top (gl). */
  bearing?: number;
  /** Terrarium heights: a URL, folder or .pmtiles file. */
  terrain?: string;
  /** Replace the title. */
  title?: string;
  /** Add a line under the title. */
  subtitle?: string;
  /** Leave out the title, legend and all other text. */
  bare?: boolean;
  /** Leave the queue as it is. */
  keep?: boolean;
  /** Keep a map of files or feeds in the session. */
  save?: boolean;
}

export interface Reply {
  /** Null when nothing was sent, or the store could not be written. */
  turnId: string | null;
  /** None for someone who has opted out, or for a reaction to our own reply. */
  parts: string[];
  /** Paths of JPEG files. */
  maps: string[];
  status: Status;
  warnings: Warning[];
  responder: 'fixed' | 'keywords' | 'model' | 'watch';
  device: 'phone' | 'sat';
  position: { lat: number; lon: number } | null;
  tools: { name: string; input: unknown; result: Record<string, unknown> }[];
  /** Whether it is the emergency text. */
  emergency: boolean;
  ms: number;
  usage: Usage;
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
  /** Set when the files hold separate trails. Each counts its miles from its own start. */
  otherTrails?: { name: string; miles: number; mileage: 'measured' | 'official' }[];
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

/** The nearest reading of PM2.5. It is preliminary: credit its agency and EPA AirNow. */
export interface ReportedAir {
  aqi: number;
  category: string;
  place: string;
  distanceMiles: number;
  observedAt: string;
  agency: string | null;
}

export interface ReportedClosure extends ReportedOrder {
  name: string | null;
  url: string | null;
  startsAt: string | null;
  /** It may be in the past, for an order that is still listed. */
  endsAt: string | null;
}

/** One fire, as `report --json` gives it. */
export interface ReportedFire {
  /** The key of its finding. */
  key: string;
  hasOutline: boolean;
  /** As measured from its outline. */
  mappedAcres: number | null;
  milesInside: number;
  change: {
    newlyListed: boolean;
    sameOutline: boolean;
    acresGrown: number | null;
    milesCloser: number | null;
    containedPercentBefore: number | null;
  } | null;
  unlistedAt: string | null;
  name: string;
  id: string | null;
  category: 'complex' | 'prescribed' | 'wildfire';
  /** As reported. */
  acres: number | null;
  containedPercent: number | null;
  /** What Canada's agencies report instead of a percentage. */
  stageOfControl?: 'being-held' | 'out-of-control' | 'under-control';
  /** When the outline was drawn; for a point, when its record last changed. */
  mappedAt: string | null;
  discoveredAt: string | null;
  state: string | null;
  /** To the item's edge, from the position or else the trail. Null when only an area was named. */
  distanceMiles: number | null;
  bearing: number | null;
  /** For a file of waypoints or shapes: the one that the distance and `inside` are measured from. */
  from: string | null;
  /** When `from` is a shape: the nearest waypoint in range. */
  waypoint: { name: string; miles: number } | null;
  inside: boolean;
  surrounded: boolean;
  /** Where the trail first enters it, or comes nearest. */
  trailMile: number | null;
  trailDistanceMiles: number | null;
  crossings: [from: number, to: number][];
  crossesSideTrack: boolean;
  /** Null unless a side track comes nearer than the main line. */
  sideTrackMiles: number | null;
  /** Along the trail, for the hiker's heading. Negative is behind. Null from an old position. */
  milesAhead: number | null;
  /** Set when the files hold separate trails: the other trails in range, nearest first. */
  otherTrails?: {
    name: string;
    trailMile: number;
    distanceMiles: number;
    bearing: number | null;
    crossings: [from: number, to: number][];
  }[];
}

/** One detection, as `report --json` gives it. */
export interface ReportedHeat {
  detectedAt: string | null;
  confidence: 'high' | 'low' | 'nominal' | null;
  /** To the item's edge, from the position or else the trail. Null when only an area was named. */
  distanceMiles: number | null;
  bearing: number | null;
  /** For a file of waypoints or shapes: the one that the distance and `inside` are measured from. */
  from: string | null;
  /** Where the trail first enters it, or comes nearest. */
  trailMile: number | null;
  trailDistanceMiles: number | null;
  /** Null unless a side track comes nearer than the main line. */
  sideTrackMiles: number | null;
  /** Along the trail, for the hiker's heading. Negative is behind. Null from an old position. */
  milesAhead: number | null;
  /** Set when the files hold separate trails: the other trails in range, nearest first. */
  otherTrails?: {
    name: string;
    trailMile: number;
    distanceMiles: number;
    bearing: number | null;
    crossings: [from: number, to: number][];
  }[];
}

/** Where an order lies, as `report --json` gives it. */
export interface ReportedOrder {
  agency: string | null;
  otherTrails?: { name: string; crossings: [from: number, to: number][] }[];
  unlistedAt: string | null;
  /** To the item's edge, from the position or else the trail. Null when only an area was named. */
  distanceMiles: number | null;
  bearing: number | null;
  inside: boolean;
  /** Where the trail first enters it, or comes nearest. */
  trailMile: number | null;
  crossings: [from: number, to: number][];
  /** Along the trail, for the hiker's heading. Negative is behind. Null from an old position. */
  milesAhead: number | null;
}

export interface ReportedTrail {
  name: string;
  miles: number;
  mileage: 'measured' | 'official';
  fromMile: number;
  toMile: number;
  /** The miles that the fire search took in. */
  checkedMiles: [from: number, to: number] | null;
  positionMile: number | null;
}

export interface ReportedZone extends ReportedOrder {
  level: 'order' | 'other' | 'warning';
  /** The level as the agency words it. */
  wording: string | null;
  zone: string | null;
  /** The agency's own text. Nothing else says why: a zone may be for a flood of years ago. */
  notes: string | null;
  /** The order's date, or if it has none, the list's. */
  asOf: string | null;
}

/** Those of `ridgetext report`. */
export interface ReportOptions {
  /** A trail, perimeters or heat detections; - is stdin. */
  files?: string[];
  /** Measure from a trail, a section or a range of miles. */
  trail?: string | string[];
  /** Points with a Mile, which make a file's miles official. */
  markers?: string;
  /** Add your own closed areas, lines or points. */
  closures?: string | string[];
  /** Measure from a position or a place. */
  near?: string;
  /** How far around to look, in miles. Default: 25. */
  radius?: number;
  /** North or south, for the miles ahead. */
  heading?: 'north' | 'south';
  /** Take the fires from this file, and ask no feed. */
  perimeters?: string | string[];
  /** Say what has changed since this replay folder was saved. */
  since?: string;
  /** These two change nothing, as both are always checked. They let `report` be given the inputs of `render`. */
  fires?: boolean;
  hotspots?: boolean;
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
  /** How long an answer is reused for the same input. Default: 5. It stands in for a day more if `retrieve` throws. */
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
  /** A few small values that the model is shown. */
  facts?: Record<string, unknown>;
  /** A sentence about the data, for the model to cite. Default: one made from the label, the shapes and `facts`. */
  text?: string;
  /** Printed on the map. */
  credit?: string;
}

/** How one source answered. */
export interface SourceReport {
  name: string;
  /** "not-checked" is a feed that was left out, which is no failure. */
  status: Status | 'not-checked';
  asOf: string | null;
  credit?: string;
  /** Why it is not "ok", as a sentence. */
  problem?: string;
}

export type Status = 'no-coverage' | 'ok' | 'partial' | 'stale' | 'unavailable';

export type Step =
  | {
      type: 'alert';
      watchId: string;
      place: string;
      /** `told` is null for what they had not been told of. `retry` counts the earlier texts of it that were lost. */
      reasons: {
        kind: string;
        name: string;
        now: {
          level: string;
          miles: number | null;
          wayMiles: number | null;
          crossings: [from: number, to: number][];
        } | null;
        told: {
          level: string;
          miles: number | null;
          wayMiles: number | null;
          crossings: [from: number, to: number][];
        } | null;
        retry: number;
      }[];
      ms: number;
    }
  | {
      type: 'compose';
      sentences: {
        text: string;
        by: 'code' | 'model';
        /** Set on a fact that the model chose by its ref. */
        cited?: true;
      }[];
      /** What waits for MORE. */
      unsent: string[];
      ms: number;
    }
  | {
      type: 'draft';
      text: string;
      /** The checker's fault, "malformed" for one that code found, or "unchecked" when there was no verdict. */
      rejected: string | null;
      reason: string | null;
      ms: number;
    }
  | {
      type: 'model';
      role: 'checker' | 'main' | 'reader';
      request: object;
      /** Null when the request failed, and `error` then says how. */
      response: object | null;
      error?: string;
      ms: number;
    }
  | {
      type: 'tool';
      name: string;
      input: unknown;
      result: Record<string, unknown>;
      /** The sentence that each ref in the result stands for. */
      refs: Record<string, string>;
      /** The size of the result, and of the data that it stands for. */
      seenBytes: number;
      keptBytes: number;
      ms: number;
    };

/** Made by `defineSource` or `defineTool`. */
export interface Tool {
  readonly name: string;
  readonly description: string;
}

export interface ToolContext extends SourceContext {
  /** A queued or mapped layer, from the store. */
  layer(layerId: string): Promise<GeoJSON.FeatureCollection<GeoJSON.Geometry, Record<string, any>>>;
  /** A sentence that the model can cite, word for word. */
  fact(text: string): object;
}

export interface ToolDefinition {
  name: string;
  description: string;
  input_schema: { type: 'object'; [key: string]: unknown };
}

export interface ToolSpecification<Input> {
  /** Letters, digits and underscores, such as "worst_rating". */
  name: string;
  /** What the model is told. */
  description: string;
  input: z.ZodType<Input>;
  /** Gives at most 1 KB, with each `fact` anywhere in it. Throw a UserError to tell the model what to do next. */
  run(input: Input, context: ToolContext): unknown;
}

/** A field is null where it is not known. */
export interface TurnSummary {
  turnId: string;
  session: string;
  at: string;
  text: string;
  parts: string[];
  maps: string[] | null;
  responder: 'fixed' | 'keywords' | 'model' | 'watch' | null;
  status: Status | null;
  ms: number | null;
  usage: Usage | null;
  device: 'phone' | 'sat' | null;
  position: { lat: number; lon: number } | null;
  emergency: boolean | null;
  warnings: Warning[] | null;
  /** Every source that was asked, by a tool or by code's own checks. */
  sources: SourceReport[] | null;
  /** Set for a turn that failed before it had a reply. */
  error?: { code: string; message: string };
}

export interface Usage {
  toolResultBytes: number;
  bytesKeptFromModel: number;
  /** All input tokens, including those read from and written to the cache. */
  inputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  outputTokens: number;
  /** Null when a model's price is not known. */
  dollars: number | null;
}

/** Bad usage or input. Nothing changed. A source or a tool may throw it to tell the model what to do next. */
export class UserError extends Error {
  constructor(
    code: string,
    message: string,
    details: {
      /** The next step. */
      hint?: string;
      /** What an ambiguous name could have meant. */
      candidates?: string[];
      cause?: unknown;
    },
  );
  readonly code: string;
  readonly hint: string;
  readonly candidates?: string[];
  toJSON(): { code: string; message: string; hint: string; candidates?: string[] };
}

export interface Warning {
  code: string;
  message: string;
}
