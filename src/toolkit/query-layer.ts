// The model never sees geometry, so this is how it asks which of a layer's features is nearest, largest or crossing.

import { z } from 'zod';
import { UserError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import type { ToolResult } from '../base/result.ts';
import { mostThatFit } from '../base/result.ts';
import { hasAnswered, type SourceReport, worstStatus } from '../base/status.ts';
import { listOf, round, truncate } from '../base/text.ts';
import { isWithin } from '../base/time.ts';
import type { Say } from '../engine/facts/fact.ts';
import { DATA_MISSING, Fact, listed, withTexts } from '../engine/facts/fact.ts';
import { inSentence } from '../engine/facts/words.ts';
import type { Layer } from '../engine/store/layer.ts';
import { dataNow, statusOf } from '../engine/store/layer.ts';
import { findLayer, loadLayer } from '../engine/store/queue.ts';
import type { Action, ActionContext } from '../engine/tools/tool.ts';
import { encloses, expand } from '../geo/box.ts';
import { FeaturesBuilder } from '../geo/builder.ts';
import type { Features, Properties } from '../geo/features.ts';
import type { PlaceReach } from '../geo/nearest-place.ts';
import { IndexedPlaces, placesIn } from '../geo/nearest-place.ts';
import { outlineOf } from '../geo/proximity.ts';
import { findPlace } from '../places/find-place.ts';
import type { Trail } from '../places/trails/trail.ts';
import type { Condition } from '../tables/filter.ts';
import type { Query } from '../tables/query.ts';
import { matchingRows } from '../tables/query.ts';
import { FILTER, normaliseQuery, SORT } from '../tables/query-input.ts';
import type { Cell } from '../tables/table.ts';
import { Table } from '../tables/table.ts';
import { SEARCH_HOLDS } from './source.ts';

const input = z.preprocess(
  normaliseQuery,
  z.strictObject({
    layerId: z.string().max(40),
    near: z
      .string()
      .trim()
      .min(1)
      .max(300)
      .optional()
      .describe('A layerId or place. Adds the column miles: 0 if they touch'),
    withinMiles: z.number().min(0).optional(),
    filter: FILTER,
    sort: SORT,
    limit: z.int().min(1).max(20).default(3),
  }),
);

/** The margin allowed when comparing with `withinMiles`, because distances and boxes are rounded. */
const SLACK_MILES = 0.1;

/** What distances are measured to: a layer or a place. */
export interface Reference {
  name: string;
  features: Features;
  /** Unset for a point. */
  sources?: SourceReport[];
  layer?: Layer;
  trail?: Trail;
}

export interface LayerMatch {
  layer: Layer;
  index: number;
  /** The columns that the query filtered or sorted by. */
  columns: string[];
  reference?: Reference;
  reach?: PlaceReach;
  /** The names of the reference's features that it touches. */
  touched(): string[];
}

/** How an assistant tells what was found. */
export interface QueryWording {
  /** For the tool's description. */
  columns: string;
  match(match: LayerMatch, now: number): Fact;
  count(count: number): Say;
  /** For features that might match, but have no value in a column that the filter compares. */
  mayMatch(count: number): Say;
  /** For features that touch the reference, and had no room among the matches. */
  moreTouch?(count: number): Say;
  beyondSearch: Fact;
  /** What must be said of any answer from this layer. */
  scopeOf?(layer: Layer): Fact[];
}

export function queryTool(wording: QueryWording): Action<z.infer<typeof input>> {
  return {
    name: 'query_layer',
    description: `Filter and sort the features of a layer, to find the nearest, largest or crossing. Columns are ${wording.columns}.`,
    input,
    effect: 'reads',
    resultBytes: LIMITS.answerBytes,
    async run({ layerId, near, withinMiles, filter = [], sort = [], limit }, context) {
      if (withinMiles !== undefined && !near)
        throw new UserError('bad-input', 'withinMiles needs something to measure from.', { hint: 'Give near too.' });
      const layer = await storedLayer(layerId, context);
      const { features } = layer;
      const reference = near === undefined ? undefined : await referenceOf(near, context);
      const places = reference && new IndexedPlaces(placesIn(reference.features));
      const reaches =
        places &&
        features
          .indices()
          .map((index) => places.reach(outlineOf(features, index), (withinMiles ?? Infinity) + SLACK_MILES));
      const miles = reaches?.map((reach) => (reach ? round(reach.reach.miles, 3) : null));
      const within: Condition[] = withinMiles === undefined ? [] : [{ column: 'miles', op: 'lte', value: withinMiles }];
      const table = tableOf(features, miles);
      // An empty layer has no columns to ask for.
      const ask = (query: Query): number[] => (features.count > 0 ? matchingRows(table, query) : []);
      const rows = ask({ filter: [...filter, ...within], sort: [...sort, ...(miles ? [{ column: 'miles' }] : [])] });
      const unjudged = filter.flatMap((blank) =>
        ask({
          filter: [
            ...filter.map((each) =>
              each === blank && isComparison(each) ? { column: each.column, op: 'empty' as const } : each,
            ),
            ...within,
          ],
        }),
      );
      const unknown = new Set(unjudged.filter((row) => !rows.includes(row))).size;

      const now = dataNow(layer, context.now());
      const matches = rows.slice(0, limit).map((index) => {
        const { name = null } = features.properties[index];
        const columns = [...filter, ...sort].map(({ column }) => table.columns[table.indexOf(column)]);
        const touched = (): string[] => [
          ...new Set(places?.within(outlineOf(features, index)).map((place) => place.name)),
        ];
        const ref = wording.match({ layer, index, columns, reference, reach: reaches?.[index], touched }, now);
        return { ref, name: name === null ? null : truncate(String(name), 40), miles: miles?.[index] };
      });
      const count = new Fact(rows.length > 0 ? 'more' : 'answer', wording.count(rows.length));
      // An answer is no better than what it was measured from.
      const inputs = [layer.sources, ...(reference?.sources ? [reference.sources] : [])];
      const status = worstStatus(inputs.map((sources) => statusOf({ sources })));
      const caveats = [
        unknown > 0 && new Fact('also', wording.mayMatch(unknown)),
        (status !== 'ok' || !inputs.every((sources) => sources.some(hasAnswered))) && DATA_MISSING,
        (isBeyondSearch(layer, reference, withinMiles) || isBeyondSearch(reference?.layer, layer, withinMiles)) &&
          wording.beyondSearch,
      ].filter((fact) => !!fact);
      const unshownTouching = (shown: number): Fact[] => {
        const { length } = rows.slice(shown).filter((index) => miles?.[index] === 0);
        return length > 0 && wording.moreTouch
          ? [new Fact('also', wording.moreTouch(length), { key: 'more touch' })]
          : [];
      };
      const resultShowing = (shown: number): ToolResult => ({
        count: rows.length,
        matches: matches.slice(0, shown),
        ...listed(
          (filter.length + within.length > 0 || rows.length === 0) && count,
          ...caveats,
          ...unshownTouching(shown),
        ),
      });
      const shown = mostThatFit(
        matches.length,
        (each) => withTexts(resultShowing(each), context.words),
        LIMITS.answerBytes,
      );
      const facts = [
        ...(rows.length > 0 ? matches.map(({ ref }) => ref) : [count]),
        ...caveats,
        ...unshownTouching(shown),
        ...(wording.scopeOf?.(layer) ?? []),
      ];
      return { result: resultShowing(shown), details: { facts, status, layerType: layer.type } };
    },
  };
}

export const queryLayer = queryTool({
  columns: 'their properties. With another layer as near, each match names the features of it that it touches',
  match({ layer, index, columns, reference, reach, touched }) {
    const properties = layer.features.properties[index];
    const name = inSentence(String(properties.name ?? `One of ${layer.title}`));
    const names = reach?.reach.miles === 0 && reference?.layer ? touched().sort() : [];
    const other = inSentence((reference?.layer ? reach?.fromPlace : reference?.name) ?? '');
    const verb = layer.features.shape(index) === 'LineString' ? 'crosses' : 'touches';
    const placed = !reach
      ? ''
      : reach.reach.miles > 0
        ? ` is ${reach.reach.miles < 0.1 ? 'under 0.1' : round(reach.reach.miles, 1)} mi from ${other}`
        : ` ${verb} ${
            names.length > 0
              ? listOf(
                  names.map((each) => inSentence(each)),
                  'and',
                )
              : other
          }`;
    const figures = describeColumns(properties, columns);
    return new Fact('answer', () => `${name}${placed}${figures.length > 0 ? ` (${figures.join(', ')})` : ''}.`);
  },
  count: (count) => () =>
    count > 0 ? `${count} on the list ${count === 1 ? 'fits' : 'fit'} that.` : 'Nothing on the list fits that.',
  mayMatch: (count) => () => `${count} more MAY fit: the list has no figure for ${count === 1 ? 'it' : 'them'}.`,
  moreTouch: (count) => () =>
    `${count} more ${count === 1 ? 'touches or crosses' : 'touch or cross'} it too, NOT named here.`,
  beyondSearch: new Fact('also', () => 'Only part of that area was checked.'),
});

/** Each column that was asked about, with its value. */
export function describeColumns(properties: Properties, columns: string[]): string[] {
  const shown = [...new Set(columns)].filter((column) => column !== 'name' && column !== 'miles');
  return shown.map((column) => inSentence(`${column}: ${properties[column] ?? '?'}`, 60));
}

/** An empty cell fails a comparison, though its unknown value might have passed. */
function isComparison({ op }: Condition): boolean {
  return ['lt', 'lte', 'gt', 'gte'].includes(op);
}

function isBeyondSearch(layer?: Layer, other?: { features: Features }, withinMiles = 0): boolean {
  const [searched, box] = [layer?.searched, other?.features.bounds()];
  return !!searched && !!box && !encloses(searched, expand(box, Math.max(0, withinMiles - SLACK_MILES)));
}

/** A reply is read as how things stand now, so it may not draw on an earlier turn's search. */
export async function storedLayer(layerId: string, context: ActionContext): Promise<Layer> {
  const { store } = context.workspace;
  const layer = await loadLayer(store, findLayer(await store.read(context.sessionId), layerId, store.now()));
  if (!context.conversation || !layer.searched || isWithin(SEARCH_HOLDS, layer.retrievedAt, context.now()))
    return layer;
  throw new UserError('layer-expired', `${layerId} is from an earlier search.`, { hint: 'Retrieve it again.' });
}

export function isLayerId(near: string): boolean {
  return /^[\w-]+-\d+$/.test(near);
}

async function referenceOf(near: string, context: ActionContext): Promise<Reference> {
  if (isLayerId(near)) {
    const layer = await storedLayer(near, context);
    return { name: layer.title, features: layer.features, sources: layer.sources, layer };
  }
  const { name, point, onTrail } = await findPlace(near, { ...context, feeds: await context.workspace.feeds() });
  if (point) return { name, features: new FeaturesBuilder().addPoint(point).build() };
  if (onTrail) return { name, features: onTrail.trail.route.line, sources: onTrail.sources, trail: onTrail.trail };
  throw new UserError('bad-input', `${name} is an area, and its outline is not known here.`, {
    hint: 'Give a layerId, a trail, a town or coordinates as near.',
  });
}

function tableOf({ properties, count }: Features, miles?: Cell[]): Table {
  const names = [...new Set(properties.flatMap(Object.keys))].filter((name) => !miles || name !== 'miles');
  const toCell = (value: unknown): Cell =>
    typeof value === 'object' && value ? JSON.stringify(value) : ((value ?? null) as Cell);
  const columns = names.map((name) => () => properties.map((each) => toCell(each[name])));
  return miles ? new Table([...names, 'miles'], [...columns, miles], count) : new Table(names, columns, count);
}
