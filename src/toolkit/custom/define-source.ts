// Turns a user's definition into a `LayerSource`, like the built-in ones.

import { z } from 'zod';
import { ignoreNamed, sourceFailed, UserError } from '../../base/errors.ts';
import { hasAnswered, problemsOf } from '../../base/status.ts';
import { listOf, plural } from '../../base/text.ts';
import { Fact } from '../../engine/facts/fact.ts';
import type { Fetched, Search } from '../../engine/feeds/feed.ts';
import type { Layer, StyleLayer } from '../../engine/store/layer.ts';
import type { RetrievalContext, Retrieved } from '../../engine/tools/tool.ts';
import { expand } from '../../geo/box.ts';
import type { Features } from '../../geo/features.ts';
import { checkedStyle } from '../../maps/checked-style.ts';
import { overlayLook, ownLook } from '../../maps/looks.ts';
import { findPlace, type Place } from '../../places/find-place.ts';
import type { LayerSource } from '../source.ts';
import { searchOf } from '../source.ts';
import { checkDefinition, FUNCTION, figuresSentence, inputFor, SCHEMA, type SourceDefinition } from './definition.ts';
import { ownFeed } from './own-feed.ts';
import type { OwnData } from './own-file.ts';

export type OwnSource<Input = unknown> = LayerSource<Input> & { style: StyleLayer[] };

/** For a source whose input names no place that we can read. */
const ANYWHERE: Place = { name: 'anywhere', box: [-180, -90, 180, 90] };

const DEFINITION = z.object({
  name: z.string(),
  description: z.string(),
  label: z.string().min(1),
  input: SCHEMA,
  freshMinutes: z.number().min(0).optional(),
  retrieve: FUNCTION,
});

export function defineSource<Input>(definition: SourceDefinition<Input>): OwnSource<Input> {
  const type = checkedType(definition);
  const { name, description, input, label } = definition;
  const look = {
    ...(definition.style ? ownLook(label, checkedStyle(definition.style, name)) : overlayLook(label)),
    type,
  };
  const feed = ownFeed(definition, type);

  function layerOf({ data, sources, warnings, origin }: Fetched<OwnData>, { now }: RetrievalContext): Layer {
    return { ...look, title: label, features: data.features, sources, warnings, origin, retrievedAt: now() };
  }

  async function retrieve(given: Input, context: RetrievalContext): Promise<Retrieved> {
    const fetched = await context.feeds.fetch(feed, await searchFor(given, context));
    if (!fetched.sources.some(hasAnswered))
      throw sourceFailed(problemsOf(fetched.sources), 'Try again in a few minutes.');
    const { features, facts, text } = fetched.data;
    const sentence = text ?? figuresSentence(label, facts, shapesIn(features));
    return {
      layer: layerOf(fetched, context),
      summary: { ...facts, ref: new Fact(text ? 'answer' : 'more', () => sentence) },
    };
  }

  return {
    name,
    description,
    input,
    feeds: [feed],
    kinds: [type],
    help: label,
    layerType: type,
    style: look.style,
    drawn: 'overTrail',
    inputFor: (asked) => inputFor(definition, asked),
    retrieve,
    layerAround: async (around, context) =>
      layerOf(await context.feeds.fetch(feed, searchOf(around, context)), context),
  };
}

function checkedType(definition: { name: string }): string {
  checkDefinition('defineSource', DEFINITION, definition);
  const type = /^(?:retrieve_)?([\w-]{1,100}?)(?:_layer)?$/.exec(definition.name)?.[1];
  if (type) return type;
  throw new UserError('bad-usage', `A source cannot be called ${definition.name}.`, {
    hint: 'Name it like retrieve_water_layer.',
  });
}

/** Resolves the input's place, which keys the cached copy and decides whether a replay folder covers the search. */
async function searchFor(input: unknown, context: RetrievalContext): Promise<Search> {
  const { location, radiusMiles } = Object(input);
  const place = typeof location === 'string' ? await findPlace(location, context).catch(ignoreNamed) : undefined;
  const { box, name } = place ?? ANYWHERE;
  const asked = { placeName: name, radiusMiles: Number(radiusMiles) || 0, lookup: context };
  return { place: box, box: place ? expand(box, asked.radiusMiles) : box, input, asked, signal: context.signal };
}

function shapesIn(features: Features): string {
  const nouns = { Polygon: 'area', LineString: 'line', Point: 'point' } as const;
  const counts = Object.entries(nouns).flatMap(([shape, noun]) => {
    const indices = features.indices(shape as keyof typeof nouns);
    const count =
      shape === 'Point'
        ? indices.reduce((sum, index) => sum + features.parts(index).reduce((all, part) => all + part.length / 2, 0), 0)
        : indices.length;
    return count > 0 ? plural(count, noun) : [];
  });
  return `${listOf(counts, 'and') || 'nothing'} listed`;
}
