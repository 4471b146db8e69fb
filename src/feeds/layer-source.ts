// Makes a source's record from what is particular to it: its feeds, its reader, its look and its facts.
import { z } from 'zod';
import { distinct } from '../errors.ts';
import type { Features } from '../geo/features.ts';
import { findPlace, type Place, subjectOf } from '../places/find-place.ts';
import type { ToolResult } from '../result.ts';
import type { Layer, Look } from '../store/layer.ts';
import type { Feed, Fetched, Outcome, Search, SearchResult } from './feed.ts';
import type { Feeds } from './feeds.ts';
import {
  HEAT_HOURS,
  location,
  memoryOf,
  radiusMiles,
  requireAnswer,
  requireAnswerUnlessSkipped,
  searchOf,
  skippedWarnings,
} from './search.ts';
import type { Around, LayerSource, RetrievalContext, Retrieved } from './source.ts';

export interface LayerDefinition<Data, Found extends SearchResult>
  extends Pick<LayerSource, 'name' | 'description' | 'kinds' | 'help' | 'hasHours' | 'drawn'> {
  /** As in "Could NOT check smoke near Index". */
  noun: string;
  /** As in "Smoke near Index". */
  title: string;
  /** Set when it is an error for a replay folder to leave it out. */
  isRequired?: boolean;
  feeds: Feed<Data>[];
  /** From what each feed gave, live or replayed, to the layer's features. */
  read(fetched: Fetched<Data>[], search: Search, feeds: Feeds): Found;
  look: Look;
  /** For a look that depends on the data. */
  lookOf?(features: Features): Look;
  /** The few bytes that the model is told. */
  describe(found: Found, place: Place, now: number): ToolResult;
}

type Input = { location: string; radiusMiles: number; hours?: number };

const hours = z.number().positive().max(168).default(HEAT_HOURS);

export function layerSource<Data, Found extends SearchResult>(
  definition: LayerDefinition<Data, Found>,
): LayerSource<Input> {
  const { noun, title, isRequired, hasHours, look, lookOf } = definition;

  async function find(around: Around, context: RetrievalContext): Promise<{ found: Found; layer: Layer }> {
    const { feeds } = context;
    const { place, radiusMiles } = around;
    const search = searchOf(around, context);
    const fetched = await Promise.all(definition.feeds.map((feed) => feeds.fetch(feed, search)));
    const found = definition.read(fetched, search, feeds);
    const { features, sources, searched } = found;
    const warnings = [...(place.warning ? [place.warning] : []), ...found.warnings];
    const layer = {
      ...(lookOf?.(features) ?? look),
      title: `${title} near ${place.name}`,
      features,
      sources,
      searched,
      warnings: isRequired ? warnings : [...warnings, ...skippedWarnings(sources)],
      subject: subjectOf(place),
      radiusMiles,
      ...(hasHours && { hours: search.hours }),
      origin: feeds.origin,
      retrievedAt: context.now(),
    };
    return { found, layer };
  }

  async function retrieve({ location, ...extent }: Input, context: RetrievalContext): Promise<Retrieved> {
    const place = await findPlace(location, context);
    const { found, layer } = await find({ place, ...extent }, context);
    (isRequired ? requireAnswer : requireAnswerUnlessSkipped)(noun, place, found);
    const facts = definition.describe(found, place, context.feeds.origin?.now ?? context.now());
    return {
      layer,
      summary: { place: place.name, ...extent, ...facts },
      remember: { ...memoryOf(place), ...(isRequired && { lastRequest: { location, ...extent } }) },
    };
  }

  return {
    ...definition,
    input: z.strictObject({ location, radiusMiles, ...(hasHours && { hours }) }) as z.ZodType<Input>,
    layerType: look.type,
    inputFor: (asked) => asked,
    retrieve,
    layerAround: async (around, context) => (await find(around, context)).layer,
  };
}

/** How several feeds did, as one. */
export function outcomeOf(fetched: Outcome[]): Outcome {
  return {
    sources: fetched.flatMap(({ sources }) => sources),
    searched: fetched.find(({ searched }) => searched)?.searched,
    warnings: distinct(fetched.flatMap(({ warnings }) => warnings)),
  };
}
