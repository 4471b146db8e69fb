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
  close(): Promise<void>;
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
  responder: 'model' | 'keywords' | 'fixed';
  device: 'phone' | 'sat';
  position: { lat: number; lon: number } | null;
  tools: { name: string; input: unknown; result: Record<string, unknown> }[];
  usage: { inputTokens: number; outputTokens: number; toolResultBytes: number; bytesKeptFromModel: number };
}

export interface ToolDefinition {
  name: string;
  description: string;
  input_schema: { type: 'object'; [keyword: string]: unknown };
}

export interface RenderOptions {
  files?: string[];
  trail?: string;
  near?: string;
  fires?: boolean;
  hotspots?: boolean;
  /** Further kinds to fetch, such as "smoke", or one of your own. */
  with?: string[];
  /** In miles. */
  radius?: number;
  output?: string;
  from?: string;
  size?: { width: number; height: number };
  center?: string;
  zoom?: number;
  bbox?: [west: number, south: number, east: number, north: number];
  /** These three need the gl renderer. */
  pitch?: number;
  bearing?: number;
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
