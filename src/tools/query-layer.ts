// The model never sees geometry, so this is how it asks which of a layer's features is nearest, largest or crossing.

import { z } from 'zod';
import { Places, placesIn } from '../assess/given-places.ts';
import type { FeatureRef } from '../assess/measure.ts';
import { inTrailMiles } from '../assess/placement.ts';
import type { Reach } from '../assess/reach.ts';
import { subjectOf } from '../assess/subject.ts';
import { clauses, describeRanges } from '../assess/wording.ts';
import type { Condition } from '../data/tables/filter.ts';
import { matchingRows } from '../data/tables/query.ts';
import { FILTER, forgiven, SORT } from '../data/tables/query-input.ts';
import type { Cell } from '../data/tables/table.ts';
import { Table } from '../data/tables/table.ts';
import { UserError } from '../errors.ts';
import type { Described } from '../feeds/source.ts';
import { hasLayer } from '../feeds/source.ts';
import { FeaturesBuilder } from '../geo/builder.ts';
import type { Features } from '../geo/features.ts';
import { Outline, stretchesInside } from '../geo/proximity.ts';
import { DATA_MISSING, Fact, listed, withTexts } from '../languages/fact.ts';
import type { Words } from '../languages/words.ts';
import { inSentence, PLAIN_ENGLISH } from '../languages/words.ts';
import { LIMITS } from '../limits.ts';
import { findPlace } from '../places/find-place.ts';
import { offListSentence } from '../report/facts.ts';
import type { ToolResult } from '../result.ts';
import { mostThatFit } from '../result.ts';
import { SOURCES } from '../sources/list.ts';
import { hasAnswered } from '../status.ts';
import type { Layer } from '../store/layer.ts';
import { dataNow, statusOf } from '../store/layer.ts';
import { findLayer, loadLayer } from '../store/queue.ts';
import { capitalised, round, truncate } from '../text.ts';
import type { Trail } from '../trails/trail.ts';
import type { ActionContext } from './tool.ts';
import { action } from './tool.ts';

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

/** What distances are measured to. */
interface Reference {
  name: string;
  features: Features;
  trail?: Trail;
}

/** Nearer than this to a trail's main line, a point has that line's mile. */
const ON_LINE_MILES = 0.01;

export const queryLayer = action({
  name: 'query_layer',
  description:
    'Filter and sort the features of a layer, to find the nearest, largest or crossing. Columns are their properties: fires have name, acres, containedPercent.',
  input,
  effect: 'reads',
  resultBytes: LIMITS.answerBytes,
  async run({ layerId, near, withinMiles, filter = [], sort, limit }, context) {
    if (withinMiles !== undefined && !near)
      throw new UserError('bad-input', 'withinMiles needs something to measure from.', { hint: 'Give near too.' });
    const layer = await storedLayer(layerId, context);
    const { features } = layer;
    const reference = near === undefined ? undefined : await referenceOf(near, context);
    const reaches = reference && reachesOf(features, reference, withinMiles);
    const miles = reaches?.map((reach) => (reach ? round(reach.miles, 3) : null));
    const within: Condition[] = withinMiles === undefined ? [] : [{ column: 'miles', op: 'lte', value: withinMiles }];
    const query = { filter: [...filter, ...within], sort: [...(sort ?? []), ...(miles ? [{ column: 'miles' }] : [])] };
    // An empty layer has no columns to ask for.
    const table = tableOf(features, miles);
    const rows = features.count > 0 ? matchingRows(table, query) : [];
    const asked = [...filter, ...(sort ?? [])].map(({ column }) =>
      rows.length > 0 ? table.columns[table.indexOf(column)] : column,
    );
    const now = dataNow(layer, context.now());

    const matches = rows.slice(0, limit).map((index) => {
      const { name } = features.properties[index];
      const { about } = describe(layer, index, asked, now, PLAIN_ENGLISH);
      const ref = new Fact(
        'answer',
        (words) => {
          const { name, details } = describe(layer, index, asked, now, words);
          const reach = reaches?.[index];
          const where = reference && reach ? placed(name, reach, { features, index }, reference, words) : undefined;
          const line = where
            ? [where, capitalised(clauses(...details))].filter(Boolean).join('. ')
            : [name, clauses(...details)].filter(Boolean).join(': ');
          return [`${line}.`, offListSentence(features.properties[index], { now }, words)].filter(Boolean).join(' ');
        },
        { about },
      );
      return {
        ref,
        name: name === undefined || name === null ? null : truncate(String(name), 40),
        miles: miles?.[index],
      };
    });
    const count = new Fact(rows.length > 0 ? 'more' : 'answer', (words) => words.matches(rows.length));
    const status = statusOf(layer);
    const caveat = (status !== 'ok' || !layer.sources.some(hasAnswered)) && DATA_MISSING;
    const telling = (shown: number): ToolResult => ({
      count: rows.length,
      matches: matches.slice(0, shown),
      ...listed((query.filter.length > 0 || rows.length === 0) && count, caveat),
    });
    const shown = mostThatFit(matches.length, (each) => withTexts(telling(each), context.words), LIMITS.answerBytes);
    const facts = [...(rows.length > 0 ? matches.map(({ ref }) => ref) : [count]), ...(caveat ? [caveat] : [])];
    return { result: telling(shown), details: { facts, status, layerType: layer.type } };
  },
});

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
      (index) => places.reach(new Outline(features, index, features.box(index)[0]), withinMiles + ON_LINE_MILES)?.reach,
    );
}

function tableOf({ properties, count }: Features, miles?: Cell[]): Table {
  const names = [...new Set(properties.flatMap(Object.keys))].filter((name) => !miles || name !== 'miles');
  const toCell = (value: unknown): Cell =>
    typeof value === 'object' && value ? JSON.stringify(value) : ((value ?? null) as Cell);
  const columns = names.map((name) => () => properties.map((each) => toCell(each[name])));
  return miles ? new Table([...names, 'miles'], [...columns, miles], count) : new Table(names, columns, count);
}

/** In its source's words if that has any, and otherwise by the columns that were asked about. */
function describe(
  { type, title, features }: Layer,
  index: number,
  asked: string[],
  now: number,
  words: Words,
): Described {
  const properties = features.properties[index];
  const own = SOURCES.filter(hasLayer).find(({ layerType }) => layerType === type)?.describeOne;
  const shown = [...new Set(asked)].filter((column) => column !== 'name' && column !== 'miles');
  return (
    own?.({ features, index }, now, words) ?? {
      name: inSentence(String(properties.name ?? title)),
      details: shown.map((column) => inSentence(`${column}: ${properties[column] ?? '?'}`, 60)),
    }
  );
}

function placed(
  name: string,
  reach: Reach,
  { features, index }: FeatureRef,
  { name: other, trail }: Reference,
  words: Words,
): string {
  const onLine = trail?.route.locateWithin(reach.from, ON_LINE_MILES);
  if (reach.miles > 0) {
    const from =
      trail && onLine ? words.trailMile(String(round(trail.toTrailMile(onLine.mile), 1))) : inSentence(other);
    return words.edge(name, words.away(words.reach(reach.miles, reach.bearing), from));
  }
  const covered = trail ? stretchesInside(trail.route, new Outline(features, index, features.box(index)[0])) : [];
  return trail && covered.length > 0
    ? `${name} ${words.crosses(describeRanges(inTrailMiles(trail, covered), {}, words))}`
    : words.touches(name, inSentence(other));
}
