// The schema publishes one spelling of a query. The variants that models write are converted to it before validation.
import { z } from 'zod';
import { isObject, type JsonObject } from '../formats/geojson.ts';
import { AGGREGATES } from './aggregate.ts';
import { OPERATORS } from './filter.ts';

/** Makes a function that maps a synonym to its standard word, ignoring case, spaces and underscores. */
function speller(synonyms: Record<string, string>, words: readonly string[] = []): (word: unknown) => unknown {
  const bare = (word: string): string => word.toLowerCase().replace(/[\s_]/g, '');
  const known = new Map(
    [...words, ...Object.keys(synonyms)].flatMap((word) =>
      [word, ...(synonyms[word]?.split(' ') ?? [])].map((other) => [bare(other), word]),
    ),
  );
  return (word) => (typeof word === 'string' && known.get(bare(word))) || word;
}

const argument = speller({
  datasetId: 'dataset id',
  filter: 'filters where',
  group: 'groupby groups',
  aggregate: 'aggregates aggregations agg metrics',
  sort: 'sortby orderby',
  limit: 'top',
  select: 'columns fields',
  findColumns: 'findcolumn',
});
const field = speller({
  column: 'field col by',
  op: 'operator operation fn func function type agg',
  value: 'values',
  as: 'alias name',
  order: 'direction dir',
  desc: 'descending',
});
const operator = speller(
  {
    eq: '= == === equals equal is',
    ne: '!= !== <> neq notequals',
    gt: '> greaterthan after',
    gte: '>= ge',
    lt: '< lessthan before',
    lte: '<= le',
    not_in: 'nin',
    contains: 'includes',
    empty: 'isempty isnull null',
    not_empty: 'isnotempty notnull isnotnull exists',
  },
  OPERATORS,
);
const aggregator = speller(
  { sum: 'total', avg: 'mean average', min: 'minimum', max: 'maximum', count_distinct: 'distinct unique nunique' },
  AGGREGATES,
);
const direction = speller({ asc: 'ascending', desc: 'descending' });

/** Two spellings of one key stay as they are, so that neither is lost and the schema refuses the odd one. */
function respelled(object: JsonObject, spell: (word: unknown) => unknown): JsonObject {
  const spelled = Object.entries(object).map(([key, value]) => [spell(key), value]);
  const renamed = Object.fromEntries(spelled);
  return Object.keys(renamed).length === spelled.length ? renamed : object;
}

function toConditions(given: unknown): unknown[] {
  if (!isObject(given)) return [given];
  const { op, ...rest } = respelled(given, field);
  if (!('column' in rest)) {
    // {"city":"Seattle"} and {"ports":{"gt":4}}
    return Object.entries(given).flatMap(([column, test]) =>
      Object.entries(isObject(test) ? test : { eq: test }).map(([op, value]) => ({ column, op: operator(op), value })),
    );
  }
  if (op !== 'between' || !Array.isArray(rest.value) || rest.value.length !== 2)
    return [{ ...rest, op: operator(op ?? 'eq') }];
  return rest.value.map((value, at) => ({ ...rest, op: at === 0 ? 'gte' : 'lte', value }));
}

function toAggregates(given: unknown): unknown[] {
  if (!isObject(given)) return [{ op: aggregator(given) }];
  const { op, column, ...rest } = respelled(given, field);
  const named = (column: unknown): JsonObject => (column === '*' || column === true || !column ? {} : { column });
  if (op !== undefined || column !== undefined) return [{ ...rest, op: aggregator(op), ...named(column) }];
  // {"sum":"ports"} and {"ports":"sum"}
  return Object.entries(given).map(([key, value]) =>
    AGGREGATES.some((known) => known === aggregator(key))
      ? { op: aggregator(key), ...named(value) }
      : { op: aggregator(value), column: key },
  );
}

function toSorts(given: unknown): unknown[] {
  if (typeof given === 'string') {
    const [, minus, column, order] = /^(-?)(.*?)(?: (asc|desc))?$/is.exec(given) ?? [];
    return [{ column, order: minus ? 'desc' : direction(order) }];
  }
  if (!isObject(given)) return [given];
  const { desc, order, ...rest } = respelled(given, field);
  if ('column' in rest) return [{ ...rest, order: direction(order) ?? (desc ? 'desc' : 'asc') }];
  return Object.entries(given).map(([column, order]) => ({ column, order: direction(order) }));
}

const LISTS: Record<string, (item: unknown) => unknown[]> = {
  filter: toConditions,
  group: (name) => [name],
  aggregate: toAggregates,
  sort: toSorts,
  select: (name) => (name === '*' ? [] : [name]),
};

export function normaliseQuery(input: unknown): unknown {
  if (!isObject(input)) return input;
  const query = { ...respelled(input, argument) };
  for (const [name, toItems] of Object.entries(LISTS))
    if (query[name] !== undefined) query[name] = [query[name]].flat().flatMap(toItems);
  if (typeof query.limit === 'string' && /^\d+$/.test(query.limit)) query.limit = Number(query.limit);
  if (query.findColumns === true) query.findColumns = '';
  return query;
}

const cell = z.union([z.string().max(1000), z.number(), z.boolean(), z.null()]);
export const list = <Item extends z.ZodType>(item: Item): z.ZodOptional<z.ZodArray<Item>> =>
  z.array(item).max(50).optional();

export const columnName = z.string().min(1).max(300);

export const FILTER = list(
  z.strictObject({
    column: columnName,
    op: z.enum(OPERATORS),
    value: z.union([cell, z.array(cell).max(200)]).optional(),
  }),
);
export const SORT = list(z.strictObject({ column: columnName, order: z.enum(['asc', 'desc']).optional() }));
