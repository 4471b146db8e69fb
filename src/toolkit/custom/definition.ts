// What `defineSource`, `defineTool` and `defineAssistant` have in common.

import { z } from 'zod';
import { SourceError, UserError } from '../../base/errors.ts';
import type { Http } from '../../base/http.ts';
import type { PlaceRef } from '../../engine/store/layer.ts';
import { expand, toGeoJsonBox } from '../../geo/box.ts';

export interface SourceDefinition<Input> {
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

export interface SourceContext {
  signal?: AbortSignal;
  /** Reads a place as the built-in tools do. The box is grown by `radiusMiles`. */
  findPlace(words: string, radiusMiles?: number): Promise<{ name: string; bbox: [number, number, number, number] }>;
  /** With RidgeText's timeout, retries, size limit and `offline`. */
  getJson(url: string, query?: Record<string, string>): Promise<unknown>;
}

/** Made by `defineSource` or `defineTool`. */
export interface DefinedTool {
  readonly name: string;
  readonly description: string;
}

/**
 * The input that asks a source about a place. `location` or `radiusMiles` is left out if the schema rejects that key.
 */
export function inputFor<Input>(
  { input }: SourceDefinition<Input>,
  { location, radiusMiles }: { location?: string; radiusMiles?: number },
): unknown {
  const given = { location, radiusMiles };
  const unknownKeys = input
    .safeParse(given)
    .error?.issues.flatMap((issue) => (issue.code === 'unrecognized_keys' ? issue.keys : []));
  return Object.fromEntries(Object.entries(given).filter(([key]) => !unknownKeys?.includes(key)));
}

const LONGEST_SENTENCE = 200;

const having = (method: string, what: string): z.ZodType =>
  z.custom((value) => typeof Object(value)[method] === 'function', `must be ${what}`);

export const FUNCTION = having('call', 'a function');
export const SCHEMA = z.custom(
  (value) => Object(value).def?.type === 'object' || Object(value).def?.type === 'pipe',
  'must be a schema such as z.object({ location: z.string() })',
);

export function checkDefinition(maker: string, shape: z.ZodType, definition: unknown): void {
  const [issue] = shape.safeParse(definition).error?.issues ?? [];
  if (!issue) return;
  throw new UserError('bad-usage', `${[maker, issue.path.join('.'), issue.message].filter(Boolean).join(': ')}.`, {
    hint: 'docs/assistants.md shows each field, and examples/ has whole ones.',
  });
}

/**
 * Builds a sentence for an answer that has none. Every figure has its name beside it, so none can be taken for another.
 */
export function figuresSentence(label: string, figures: Record<string, unknown> = {}, lead?: string): string {
  const isPlain = (value: unknown): boolean => [value].flat().every((each) => Object(each) !== each);
  const named = Object.entries(figures)
    .filter(([, value]) => value !== undefined && isPlain(value))
    .map(
      ([name, value]) =>
        `${name.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ').toLowerCase()} ${
          [value]
            .flat()
            .map((each) => each ?? 'unknown')
            .join(', ') || 'none'
        }`,
    );
  // A figure goes whole or not at all.
  const kept = [...(lead ? [lead] : []), ...named].filter(
    (_, at, all) => all.slice(0, at + 1).join('; ').length <= LONGEST_SENTENCE,
  );
  return `${label}: ${kept.join('; ')}.`;
}

/** The context that a user's function gets, for finding places and fetching JSON. */
export function contextFor(
  label: string,
  { http, locate, signal }: { http: Http; locate(words: string): Promise<PlaceRef>; signal?: AbortSignal },
): SourceContext {
  return {
    signal,
    findPlace: (words, radiusMiles = 0) =>
      markHandled(locate(words).then(({ name, box }) => ({ name, bbox: toGeoJsonBox(expand(box, radiusMiles)) }))),
    getJson: (url, query) =>
      markHandled(
        http.json({ label, url, query, signal }).catch((error) => Promise.reject(withoutQuery(error, url, query))),
      ),
  };
}

/** Marks a promise as handled, so that its failure does not end the process if the user forgets to await it. */
export function markHandled<T>(work: Promise<T>): Promise<T> {
  work.catch(() => undefined);
  return work;
}

/** A value in a query that is this long may be a key. */
const SHORTEST_KEY = 8;

/** A service may echo a bad key, and we do not know which query value is the key, so every long one is blanked. */
function withoutQuery(error: unknown, url: string, query = {}): unknown {
  if (!(error instanceof SourceError)) return error;
  const values = [...new URLSearchParams(url.split('?')[1]).values(), ...Object.values(query).map(String)];
  const keys = values.filter(({ length }) => length >= SHORTEST_KEY);
  const message = keys.reduce((text, key) => text.replaceAll(key, '***'), error.message);
  return new SourceError(error.code, message, { hint: error.hint });
}
