// Makes a source's record from what is particular to it: its feeds, its reader, its look and its facts.

import { z } from 'zod';
import { LIMITS } from '../../base/limits.ts';
import type { ToolResult } from '../../base/result.ts';
import type { Feed, Fetched, Search } from '../../engine/feeds/feed.ts';
import type { Feeds } from '../../engine/feeds/feeds.ts';
import type { Layer, Look } from '../../engine/store/layer.ts';
import type { RetrievalContext } from '../../engine/tools/tool.ts';
import type { Features } from '../../geo/features.ts';
import { onRecentGeometry } from '../../geo/recent-geometry.ts';
import { findPlace, type Place, refOf } from '../../places/find-place.ts';
import { location, radiusMiles } from '../../toolkit/inputs.ts';
import type { Around, LayerSource } from '../../toolkit/source.ts';
import { searchOf, USUAL_HOURS } from '../../toolkit/source.ts';
import type { Listing } from './recall.ts';
import type { SearchResult } from './search.ts';
import { fetchFeeds, memoryOf, requireAnswer, requireAnswerUnlessSkipped, skippedWarnings } from './search.ts';
import { withLastSeen } from './with-last-seen.ts';

export interface LayerDefinition<Data = unknown, Found extends SearchResult = SearchResult>
  extends Pick<LayerSource, 'name' | 'description' | 'kinds' | 'help' | 'hasHours' | 'drawn' | 'describeOne'> {
  /** As in "Could NOT check smoke near Index". */
  noun: string;
  /** As in "Smoke near Index". */
  title: string;
  /** Set when it is an error for a replay folder to leave it out. */
  isRequired?: boolean;
  /** Set when its tool fetches more than a report needs, so that `onlyUrgent` changes the result. */
  hasMore?: boolean;
  feeds: Feed<Data>[];
  /** Turns what each feed gave, live or replayed, into the layer's features. */
  read(fetched: Fetched<Data>[], search: Search, feeds: Feeds, now: number): Found;
  /** Set to keep reporting, for a day, whatever leaves this list. See recall.ts. */
  listing?: Listing;
  look: Look;
  /** For a look that depends on the data. */
  lookOf?(features: Features): Look;
  /** The few bytes that the model is told. */
  describe(found: Found, place: Place, now: number): ToolResult;
}

type SearchInput = { location: string; radiusMiles: number; hours?: number };

const hours = z.number().positive().max(LIMITS.hoursBack).default(USUAL_HOURS);

export function layerSource<Data, Found extends SearchResult>(
  definition: LayerDefinition<Data, Found>,
): LayerSource<SearchInput> {
  const { noun, isRequired, hasHours, look } = definition;
  return {
    ...definition,
    input: z.strictObject({ location, radiusMiles, ...(hasHours && { hours }) }) as z.ZodType<SearchInput>,
    layerType: look.type,
    ignoresCase: true,
    inputFor: (asked) => asked,
    layerAround: async (around, context) => (await searchLayer(definition, around, context)).layer,
    async retrieve({ location, ...extent }, context, boxFor) {
      const place = await findPlace(location, context);
      const box = await boxFor?.({ place, ...extent });
      const { found, layer } = await searchLayer(definition, { place, box, ...extent }, context);
      (isRequired ? requireAnswer : requireAnswerUnlessSkipped)(noun, place, found, look.type);
      const facts = definition.describe(found, place, context.feeds.origin?.now ?? context.now());
      return {
        layer,
        summary: { place: place.name, ...extent, ...facts },
        remember: { ...memoryOf(place), ...(isRequired && { lastRequest: { location, ...extent } }) },
      };
    },
  };
}

/** Searches around a place. A source that fails gives an empty layer whose `sources` say so. */
export async function searchLayer<Data, Found extends SearchResult>(
  definition: LayerDefinition<Data, Found>,
  around: Around,
  context: RetrievalContext,
): Promise<{ found: Found; layer: Layer }> {
  const { isRequired, hasHours, hasMore, listing, look, lookOf } = definition;
  const { feeds, conversation } = context;
  const { place, radiusMiles } = around;
  const search = searchOf({ ...around, onlyUrgent: hasMore && around.onlyUrgent }, context);
  async function find(): Promise<Found> {
    const listed = definition.read(
      await fetchFeeds(definition.feeds, search, feeds),
      search,
      feeds,
      feeds.origin?.now ?? context.now(),
    );
    const all = listing ? await withLastSeen(look.type, listing, listed, search, context) : listed;
    return { ...all, features: onRecentGeometry(all.features) };
  }
  const key = `search ${look.type} ${search.box} ${search.hours} ${!!search.onlyUrgent}`;
  const found = await (conversation ? conversation.once(key, find) : find());
  const { features, sources, searched, meetsBorder, unplaced } = found;
  const warnings = [...(place.warning ? [place.warning] : []), ...found.warnings];
  const layer = {
    ...(lookOf?.(features) ?? look),
    title: titleOfSearch(definition, place),
    features,
    sources,
    searched,
    meetsBorder,
    unplaced,
    warnings: isRequired ? warnings : [...warnings, ...skippedWarnings(sources)],
    subject: refOf(place),
    around: around.box,
    radiusMiles,
    ...(hasHours && { hours: search.hours }),
    origin: feeds.origin,
    retrievedAt: context.now(),
  };
  return { found, layer };
}

export function titleOfSearch({ title }: { title: string }, { name }: { name: string }): string {
  return `${title} near ${name}`;
}
