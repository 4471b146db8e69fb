// A user's own tool, which reads stored layers and states facts.

import type { FeatureCollection, GeoJsonProperties, Geometry } from 'geojson';
import { z } from 'zod';
import { messageOf, NamedError, SourceError } from '../../base/errors.ts';
import type { ToolResult } from '../../base/result.ts';
import { fits, resultBytes } from '../../base/result.ts';
import { sourceWarnings, worstStatus } from '../../base/status.ts';
import { capitalised, describeBytes } from '../../base/text.ts';
import { DATA_MISSING, Fact, factsIn, withTexts } from '../../engine/facts/fact.ts';
import { digestOf } from '../../engine/store/keys.ts';
import type { Layer, PlaceRef } from '../../engine/store/layer.ts';
import { statusOf } from '../../engine/store/layer.ts';
import type { Action, ActionContext } from '../../engine/tools/tool.ts';
import { toGeoJson } from '../../geo/geojson.ts';
import { findPlace } from '../../places/find-place.ts';
import { storedLayer } from '../query-layer.ts';
import type { SourceContext } from './definition.ts';
import { checkDefinition, contextFor, FUNCTION, figuresSentence, markHandled, SCHEMA } from './definition.ts';

export interface ToolSpecification<Input> {
  /** Letters, digits and underscores, such as "worst_rating". */
  name: string;
  /** What the model is told. */
  description: string;
  input: z.ZodType<Input>;
  /** Gives at most 1 KB, with each `fact` anywhere in it. Throw a UserError to tell the model what to do next. */
  run(input: Input, context: ToolContext): unknown;
}

export interface ToolContext extends SourceContext {
  /** A queued or mapped layer, from the store. */
  layer(layerId: string): Promise<LayerGeoJson>;
  /** A sentence that the model can cite, word for word. */
  fact(text: string): object;
}

/** Every feature has properties, so a user need not check for null. */
type LayerGeoJson = FeatureCollection<Geometry, NonNullable<GeoJsonProperties>>;

const DEFINITION = z.object({
  name: z.string().regex(/^[\w-]{1,64}$/, 'must be letters, digits and underscores, such as worst_rating'),
  description: z.string(),
  input: SCHEMA,
  run: FUNCTION,
});

export function defineTool<Input>(definition: ToolSpecification<Input>): Action<Input> {
  checkDefinition('defineTool', DEFINITION, definition);
  const { name, description, input } = definition;
  return {
    name,
    description,
    input,
    effect: 'reads',
    async run(given, context) {
      const read: Layer[] = [];
      const answer = await (async () => definition.run(given, toolContextOf(name, context, read)))().catch((error) => {
        if (error instanceof NamedError) throw error;
        throw new SourceError('tool-failed', `${name} failed${context.services.http.quote(messageOf(error))}.`, {
          operatorHint: 'Correct its run function, or have it throw a UserError that says what to do.',
        });
      });
      const result = resultOf(name, answer);
      // What is worked out from a layer that came in part, or is old, is no better than the layer.
      const status = worstStatus(read.map(statusOf));
      const withWarning = { ...result, ...(status !== 'ok' && { warning: { ref: DATA_MISSING } }) };
      checkSize(name, withTexts(withWarning, context.words));
      return { result: withWarning, details: { status, warnings: read.flatMap(sourceWarnings) } };
    },
  };
}

function toolContextOf(name: string, context: ActionContext, read: Layer[]): ToolContext {
  const { services, workspace, signal } = context;
  const locate = async (words: string): Promise<PlaceRef> =>
    findPlace(words, { ...context, feeds: await workspace.feeds() });
  const asking = contextFor(name, { http: services.http, locate, signal });
  async function layer(layerId: string): Promise<unknown> {
    read.push(await storedLayer(String(layerId), context));
    return toGeoJson(read[read.length - 1].features);
  }
  return {
    signal,
    findPlace: asking.findPlace,
    // Recorded, so that a replay gets the same answer. The key is a digest, as the URL may hold a secret.
    getJson: (url, query) =>
      markHandled(services.tape(`json ${digestOf(JSON.stringify([url, query]))}`, () => asking.getJson(url, query))),
    layer: (layerId) => markHandled(layer(layerId)) as ReturnType<ToolContext['layer']>,
    fact(text) {
      if (typeof text !== 'string' || !text.trim()) throw new Error('fact() takes a sentence');
      return { ref: new Fact('answer', () => text) };
    },
  };
}

/** A model may write no figure of its own, so an answer with no fact gets one that labels its figures. */
function resultOf(name: string, answer: unknown): ToolResult {
  if (answer === undefined || answer === null)
    throw new SourceError('tool-failed', `${name} returned nothing.`, {
      operatorHint: "End its run function with something like: return { worst: fact('The highest rating is 3.') }",
    });
  if (typeof answer === 'string') return { ref: new Fact('answer', () => answer) };
  const result = (
    Array.isArray(answer) ? { items: answer } : typeof answer === 'object' ? answer : { value: answer }
  ) as ToolResult;
  if (factsIn(result).length > 0) return result;
  const sentence = figuresSentence(capitalised(name.replaceAll('_', ' ')), result);
  return sentence.endsWith(': .') ? result : { ...result, summary: { ref: new Fact('answer', () => sentence) } };
}

function checkSize(name: string, result: ToolResult): void {
  if (fits(result)) return;
  throw new SourceError(
    'result-too-large',
    `${name} gave ${describeBytes(resultBytes(result))}, and a result may take 1 KB.`,
    {
      hint: 'Ask it for less.',
      operatorHint: 'Return a few facts, never the data: a source keeps that in the store, and layer(id) reads it.',
    },
  );
}
