import type { z } from 'zod';
import type { NamedError, Warning } from '../../base/errors.ts';
import type { ToolResult } from '../../base/result.ts';
import type { SourceReport, Status } from '../../base/status.ts';
import type { Clock } from '../../base/time.ts';
import type { FileAccess } from '../../formats/input.ts';
import type { Box } from '../../geo/box.ts';
import type { Fact } from '../facts/fact.ts';
import type { Words } from '../facts/words.ts';
import type { Services } from '../feeds/feed.ts';
import type { Feeds } from '../feeds/feeds.ts';
import type { Dataset } from '../store/datasets.ts';
import type { Layer } from '../store/layer.ts';
import type { MadeMap, MapFiles } from '../store/map-files.ts';
import type { Memory } from '../store/session.ts';
import type { Store } from '../store/store.ts';

/** What the app offers its tools. `maps/` declares what drawing needs. */
export interface Workspace {
  store: Store;
  mapFiles: MapFiles;
  /** A turn gives its own services, which have its deadline. */
  feeds(services?: Services): Promise<Feeds>;
  services: Services;
  /** The language of facts outside a turn. */
  words(): Promise<Words>;
  /** URLs that start with one of these may be fetched though the user never wrote them. */
  allowedUrls: string[];
  files: FileAccess & { allowed: string[] };
}

/** What the tools of one turn share. */
export interface Conversation {
  /** Does a piece of work once in the turn, however many tools want it. */
  once<T>(key: string, work: () => Promise<T>): Promise<T>;
}

/** A retrieval is given no store, so it cannot queue its layer out of call order. */
export interface RetrievalContext {
  feeds: Feeds;
  memory: Memory;
  files: FileAccess;
  now: Clock;
  services: Services;
  /** Set while someone's text is being answered. */
  conversation?: Conversation;
  signal?: AbortSignal;
  /** Whether the user gave or allowed this URL. A model that has read an untrusted file must not send it anywhere. */
  mayFetch(url: string): boolean;
}

/** Feeds open only when asked for, so a saved map can be redrawn when they are gone. */
export interface ActionContext extends Omit<RetrievalContext, 'feeds'> {
  workspace: Workspace;
  sessionId: string;
  /** The language that its facts will be said in. */
  words: Words;
}

export interface Retrieved {
  layer: Layer;
  /** A few bytes for the model, beside the layer's id. */
  summary?: ToolResult;
  remember?: Memory;
}

/** A SourceError may say where it looked, so that a map can shade that land. */
export interface FailedSearch {
  box?: Box;
  sources?: SourceReport[];
}

export interface RetrievedDataset {
  dataset: Dataset;
  summary?: ToolResult;
  /** Set when its source did not answer in full. */
  status?: Status;
}

/** For the screen and for the code that composes a reply. None of it reaches the model. An assistant may declare more. */
export interface Details {
  status: Status;
  warnings: Warning[];
  /** The size of the data that the result stands for. */
  keptBytes: number;
  /** Every fact about the call, in the order of a reply. Default: the facts in the result. */
  facts: Fact[];
  layer?: Layer;
  map?: MadeMap;
  /** Set for a tool that retrieves a layer, even when it failed. */
  layerType?: string;
  error?: NamedError;
}

export interface ToolOutput {
  /** What the model sees. Each fact in it is under a key named `ref`. */
  result: ToolResult;
  /** A JPEG for the model to look at. */
  image?: Buffer;
  details?: Partial<Details>;
}

interface Offered<Input> {
  name: string;
  description: string;
  /** Validates the input, and is published as its description. */
  input: z.ZodType<Input>;
  /** Set when the tool asks no outside service. */
  isLocal?: boolean;
  /** Set when the tool reads the files of whoever runs the app, which a stranger's text must not reach. */
  readsFiles?: boolean;
  /** An optional input whose words reach the user, and so are checked as a draft's are. */
  shownInput?: string;
  /** The size limit of its result. Default: `LIMITS.toolResultBytes`. */
  resultBytes?: number;
}

/** Runs as soon as it is called, beside others. Dispatch stores what it returns, in call order. */
export interface Retriever<Input = unknown> extends Offered<Input> {
  /** If set, a source's failure is recorded as a gap of this layer type, for the next map to report. */
  layerType?: string;
  /** Set when its input holds only names, which mean the same in any case, unlike a path or an id. */
  ignoresCase?: boolean;
  retrieve(input: Input, context: RetrievalContext): Promise<Retrieved | RetrievedDataset>;
}

/** Waits for every earlier call, so it sees what they stored. */
export interface Action<Input = unknown> extends Offered<Input> {
  /** The most that it does to the session's layers, datasets and maps, or to the user's files. */
  effect: 'reads' | 'adds' | 'overwrites';
  run(input: Input, context: ActionContext): Promise<ToolOutput>;
}

export type Tool = Retriever | Action;

/** `retriever` and `action` exist only so that TypeScript infers a tool's input type from its schema. */
export function retriever<Input>(tool: Retriever<Input>): Retriever<Input> {
  return tool;
}

export function action<Input>(tool: Action<Input>): Action<Input> {
  return tool;
}

export interface ToolDefinition {
  name: string;
  description: string;
  input_schema: { type: 'object'; [keyword: string]: unknown };
}

/** Every request to the model lists every tool, and converting a schema is slow. */
const jsonSchemas = new WeakMap<Tool['input'], Record<string, unknown>>();

export function definitionOf({ name, description, input }: Tool): ToolDefinition {
  if (!jsonSchemas.has(input)) jsonSchemas.set(input, input.toJSONSchema({ io: 'input' }));
  const { $schema: _, ...schema } = structuredClone(jsonSchemas.get(input) ?? {});
  return { name, description, input_schema: { ...schema, type: 'object' } };
}
