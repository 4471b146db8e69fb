// The model never sees geometry, so this is how it asks which of a layer's features is nearest, largest or crossing.

import { z } from 'zod';
import { UserError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import type { ToolResult } from '../base/result.ts';
import { mostThatFit } from '../base/result.ts';
import { hasAnswered } from '../base/status.ts';
import { round, truncate } from '../base/text.ts';
import { DATA_MISSING, Fact, listed, withTexts } from '../engine/facts/fact.ts';
import type { Layer } from '../engine/store/layer.ts';
import { dataNow, statusOf } from '../engine/store/layer.ts';
import { findLayer, loadLayer } from '../engine/store/queue.ts';
import type { ActionContext } from '../engine/tools/tool.ts';
import { action } from '../engine/tools/tool.ts';
import { encloses, expand } from '../geo/box.ts';
import { FeaturesBuilder } from '../geo/builder.ts';
import type { Features } from '../geo/features.ts';
import { Places, placesIn } from '../geo/nearest-place.ts';
import { Outline } from '../geo/proximity.ts';
import type { Reach } from '../geo/reach.ts';
import { findPlace } from '../places/find-place.ts';
import type { Condition } from '../tables/filter.ts';
import type { Query } from '../tables/query.ts';
import { matchingRows } from '../tables/query.ts';
import { FILTER, forgiven, SORT } from '../tables/query-input.ts';
import type { Cell } from '../tables/table.ts';
import { Table } from '../tables/table.ts';
import { listCanMiss, PARTLY_CHECKED } from '../wildfire/assess/gaps.ts';
import { subjectOf } from '../wildfire/assess/subject.ts';
import { hazardOfType } from '../wildfire/hazards/list.ts';
import type { Reference } from '../wildfire/tools/query-layer.ts';
import { matchFact } from '../wildfire/tools/query-layer.ts';

const input = z.preprocess(
  forgiven,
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

/** Distances and boxes are rounded. */
const SLACK_MILES = 0.1;

export const queryLayer = action({
  name: 'query_layer',
  description:
    'Filter and sort the features of a layer, to find the nearest, largest or crossing. Columns are their properties: fires have name, acres, containedPercent.',
  input,
  effect: 'reads',
  resultBytes: LIMITS.answerBytes,
  async run({ layerId, near, withinMiles, filter = [], sort = [], limit }, context) {
    if (withinMiles !== undefined && !near)
      throw new UserError('bad-input', 'withinMiles needs something to measure from.', { hint: 'Give near too.' });
    const layer = await storedLayer(layerId, context);
    const { features } = layer;
    const reference = near === undefined ? undefined : await referenceOf(near, context);
    const reaches = reference && reachesOf(features, reference, withinMiles);
    const miles = reaches?.map((reach) => (reach ? round(reach.miles, 3) : null));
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
      const ref = matchFact({ layer, index, columns, reference, reach: reaches?.[index] }, now);
      return { ref, name: name === null ? null : truncate(String(name), 40), miles: miles?.[index] };
    });
    const count = new Fact(rows.length > 0 ? 'more' : 'answer', (words) => words.matches(rows.length));
    const status = statusOf(layer);
    const caveats = [
      unknown > 0 && new Fact('also', (words) => words.mayMatch(unknown)),
      (status !== 'ok' || !layer.sources.some(hasAnswered)) && DATA_MISSING,
      reference && isBeyondSearch(layer, reference, withinMiles) && PARTLY_CHECKED,
    ].filter((fact) => !!fact);
    const telling = (shown: number): ToolResult => ({
      count: rows.length,
      matches: matches.slice(0, shown),
      ...listed((filter.length + within.length > 0 || rows.length === 0) && count, ...caveats),
    });
    const shown = mostThatFit(matches.length, (each) => withTexts(telling(each), context.words), LIMITS.answerBytes);
    const { topic } = hazardOfType(layer.type) ?? {};
    const facts = [
      ...(rows.length > 0 ? matches.map(({ ref }) => ref) : [count]),
      ...caveats,
      ...(topic ? [listCanMiss(topic)] : []),
    ];
    return { result: telling(shown), details: { facts, status, layerType: layer.type } };
  },
});

/** An empty cell fails these, though the figure that it lacks might pass. */
function isComparison({ op }: Condition): boolean {
  return ['lt', 'lte', 'gt', 'gte'].includes(op);
}

function isBeyondSearch({ searched }: Layer, { features }: Reference, withinMiles = 0): boolean {
  const box = features.bounds();
  return !!searched && !!box && !encloses(searched, expand(box, Math.max(0, withinMiles - SLACK_MILES)));
}

async function storedLayer(layerId: string, { workspace: { store }, sessionId }: ActionContext): Promise<Layer> {
  return loadLayer(store, findLayer(await store.read(sessionId), layerId, store.now()));
}

async function referenceOf(near: string, context: ActionContext): Promise<Reference> {
  if (/^[\w-]+-\d+$/.test(near)) {
    const layer = await storedLayer(near, context);
    return { name: layer.title, features: layer.features, trail: subjectOf([layer]).trail };
  }
  const { name, point, onTrail } = await findPlace(near, { ...context, feeds: await context.workspace.feeds() });
  if (point) return { name, features: new FeaturesBuilder().addPoint(point).build() };
  if (onTrail) return { name, features: onTrail.trail.route.line, trail: onTrail.trail };
  throw new UserError('bad-input', `${name} is an area, and its outline is not known here.`, {
    hint: 'Give a layerId, a trail, a town or coordinates as near.',
  });
}

/** From the reference to each feature. Undefined for one beyond `withinMiles`. */
function reachesOf(features: Features, reference: Reference, withinMiles = Infinity): (Reach | undefined)[] {
  const places = new Places(placesIn(reference.features));
  return features
    .indices()
    .map(
      (index) => places.reach(new Outline(features, index, features.box(index)[0]), withinMiles + SLACK_MILES)?.reach,
    );
}

function tableOf({ properties, count }: Features, miles?: Cell[]): Table {
  const names = [...new Set(properties.flatMap(Object.keys))].filter((name) => !miles || name !== 'miles');
  const toCell = (value: unknown): Cell =>
    typeof value === 'object' && value ? JSON.stringify(value) : ((value ?? null) as Cell);
  const columns = names.map((name) => () => properties.map((each) => toCell(each[name])));
  return miles ? new Table([...names, 'miles'], [...columns, miles], count) : new Table(names, columns, count);
}
