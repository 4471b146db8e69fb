// A user's own source, as the same record that ours are.
import { z } from 'zod';
import { ignoreNamed, sourceFailed, UserError } from '../../base/errors.ts';
import { hasAnswered, problemsOf } from '../../base/status.ts';
import { Fact } from '../../engine/facts/fact.ts';
import type { Fetched, Search } from '../../engine/feeds/feed.ts';
import type { Layer, StyleLayer } from '../../engine/store/layer.ts';
import { expand } from '../../geo/box.ts';
import { checkedStyle } from '../../maps/checked-style.ts';
import { findPlace, type Place } from '../../places/find-place.ts';
import { overlayLook } from '../../wildfire/files/file-layers.ts';
import { inSentence } from '../../wildfire/languages/words.ts';
import { searchOf } from '../search.ts';
import type { LayerSource, RetrievalContext, Retrieved } from '../source.ts';
import { inputFor, type SourceDefinition } from './definition.ts';
import { ownFeed } from './own-feed.ts';
import type { OwnData } from './own-file.ts';

export type OwnSource<Input = unknown> = LayerSource<Input> & { style: StyleLayer[] };

/** Layers of these types are measured, and so must come from our own tools. */
const OUR_TYPES = /^(wildfires|hotspots|heatmap|trail|satellite)$/;

/** For a source whose input names no place that we can read. */
const ANYWHERE: Place = { name: 'anywhere', box: [-180, -90, 180, 90] };

const having = (method: string, what: string): z.ZodType =>
  z.custom((value) => typeof Object(value)[method] === 'function', `must be ${what}`);
const DEFINITION = z.object({
  name: z.string(),
  description: z.string(),
  label: z.string().min(1),
  input: having('safeParse', 'a schema such as z.object({ location: z.string() })'),
  freshMinutes: z.number().min(0).optional(),
  retrieve: having('call', 'a function'),
});

export function defineSource<Input>(definition: SourceDefinition<Input>): OwnSource<Input> {
  const type = checkedType(definition);
  const { name, description, input, label } = definition;
  const look = { ...overlayLook(label, definition.style && checkedStyle(definition.style, name)), type };
  const feed = ownFeed(definition, type);

  function layerOf({ data, sources, warnings, origin }: Fetched<OwnData>, { now }: RetrievalContext): Layer {
    return { ...look, title: label, features: data.features, sources, warnings, origin, retrievedAt: now() };
  }

  async function retrieve(given: Input, context: RetrievalContext): Promise<Retrieved> {
    const fetched = await context.feeds.fetch(feed, await searchFor(given, context));
    if (!fetched.sources.some(hasAnswered))
      throw sourceFailed(problemsOf(fetched.sources), 'Try again in a few minutes.');
    const { features, facts } = fetched.data;
    return {
      layer: layerOf(fetched, context),
      summary: facts && { ...facts, ref: new Fact('more', () => describe(label, features.count, facts)) },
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
  const [issue] = DEFINITION.safeParse(definition).error?.issues ?? [];
  if (issue) {
    throw new UserError('bad-usage', `defineSource: ${issue.path.join('.')}: ${issue.message}.`, {
      hint: 'examples/water-source.mjs shows a whole source.',
    });
  }
  const type = /^(?:retrieve_)?([\w-]{1,100}?)(?:_layer)?$/.exec(definition.name)?.[1];
  if (type && !OUR_TYPES.test(type)) return type;
  throw new UserError('bad-usage', `A source cannot be called ${definition.name}.`, {
    hint: 'Name it like retrieve_water_layer.',
  });
}

/** The place tells cached copies apart, and whether a replay folder covers it. */
async function searchFor(input: unknown, context: RetrievalContext): Promise<Search> {
  const { location, radiusMiles } = Object(input);
  const place = typeof location === 'string' ? await findPlace(location, context).catch(ignoreNamed) : undefined;
  const { box, name } = place ?? ANYWHERE;
  const asked = { placeName: name, radiusMiles: Number(radiusMiles) || 0, input, lookup: context };
  return { place: box, box: place ? expand(box, asked.radiusMiles) : box, asked, signal: context.signal };
}

/** A source has no sentences of its own, so its figures are given as they stand. */
function describe(label: string, count: number, facts: Record<string, unknown>): string {
  const details = Object.entries(facts).map(
    ([name, value]) => `, ${name} ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  return `${inSentence(`${label}: ${count}${details.join('')}`, 150)}.`;
}
