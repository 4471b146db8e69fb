// Evacuations and closures are orders that an agency lists for its own land. This asks whichever lists a search reaches.

import { SourceError, sourceFailed } from '../../../base/errors.ts';
import { listOf } from '../../../base/text.ts';
import { askOfArea, Incomplete, notCovered, snapOutwards, within } from '../../../engine/feeds/cached.ts';
import { type ArcGisQuery, queryArcGis } from '../../../engine/feeds/clients/arcgis.ts';
import type { Feed, FileFormat, SourceName } from '../../../engine/feeds/feed.ts';
import { GEOJSON_FILE } from '../../../engine/feeds/geojson-file.ts';
import { searchProbe } from '../../../engine/feeds/probe.ts';
import type { CachePolicy } from '../../../engine/store/cache.ts';
import type { LonLat } from '../../../geo/box.ts';
import { concatFeatures, FeaturesBuilder, noFeatures } from '../../../geo/builder.ts';
import type { Features, Properties } from '../../../geo/features.ts';
import { mergeOutcomes } from '../../feeds/search.ts';
import { reaches, type Territory, territoryNames } from './territory.ts';

/** One agency's list. */
export interface OrderList<Order> extends Territory, Pick<ArcGisQuery, 'fields' | 'where'> {
  /** The agency's name, short enough for a text. */
  agency: string;
  credit: string;
  /** As in RIDGETEXT_URL_<service>. */
  service: string;
  /** The URLs of its ArcGIS layers. */
  urls: string[];
  /** A point on its land, for `doctor` to ask about. */
  probedAt: LonLat;
  /** A field that only this list's records have. It identifies them in a saved file, which mixes all the lists. */
  knownBy: string;
  /** Undefined for a record that is not in force. */
  read(fields: Properties): Order | undefined;
}

/** Evacuations, or closures. */
export interface OrderKind<Order> {
  topic: 'evacuations' | 'closures';
  lists: OrderList<Order>[];
  cache: CachePolicy;
  /** Reads a record that came from no agency's list, such as one in a user's file. */
  readPlain(fields: Properties): Order | undefined;
  /** Whether a record says that its order is over. */
  isLifted?(order: Order): boolean;
}

export function feedOf<Order>(kind: OrderKind<Order>): Feed {
  const { topic, lists } = kind;
  const parts = lists.map((list) => listFeed(kind, list));
  const onlyFor = (some: OrderList<Order>[]): string =>
    `There is a list of ${topic} only for ${listOf([...new Set(some.flatMap(territoryNames))], 'and')}.`;
  return {
    name: `Saved ${topic}`,
    file: `${topic}.geojson`,
    format: ORDERS_FILE,
    probe: parts.flatMap(({ probe }) => probe),
    traitsOf: (source) => ({ agency: listOfSource(kind, source)?.agency }),
    async fetch(services, search) {
      const asked = parts.filter((_, at) => reaches(lists[at], search.box));
      if (asked.length === 0) return notCovered({ ...this, name: `Lists of ${topic}` }, onlyFor(lists));
      const fetched = await Promise.all(asked.map((part) => part.fetch(services, search)));
      return { ...mergeOutcomes(fetched), data: concatFeatures(fetched.map(({ data }) => data)) };
    },
    limitsOf(saved, { box }) {
      const senders = new Set(saved.properties.map((fields) => listOfRecord(kind, fields)));
      const held = lists.filter((list) => senders.has(list) || senders.size === 0);
      const isCovered =
        senders.has(undefined) || within(saved, box).count > 0 || held.some((list) => reaches(list, box));
      return isCovered ? {} : { shortfall: { status: 'no-coverage', problem: onlyFor(held) } };
    },
  };
}

/** The orders in force, with only the fields that we tell of: some lists hold their staff's names and numbers. */
export function ordersIn<Order extends Properties>(kind: OrderKind<Order>, records: Features): Features {
  const builder = new FeaturesBuilder();
  for (const [index, fields] of records.properties.entries()) {
    const list = listOfRecord(kind, fields);
    const order = (list?.read ?? kind.readPlain)(fields);
    if (order) builder.copy(records, index, { ...order, agency: list?.agency ?? null });
  }
  return builder.build();
}

function listOfRecord<Order>({ lists }: OrderKind<Order>, fields: Properties): OrderList<Order> | undefined {
  return lists.find(({ knownBy }) => knownBy in fields);
}

/** A reply of nothing but records with no location is an outage, and not part of a list. */
const ORDERS_FILE: FileFormat<Features> = {
  ...GEOJSON_FILE,
  async load(bytes, label, now) {
    const loaded = await GEOJSON_FILE.load(bytes, label, now);
    if (loaded.lost && loaded.data.count === 0) throw sourceFailed(`${label} holds only records with no location.`);
    return loaded;
  },
};

function listFeed<Order>({ topic, cache }: OrderKind<Order>, list: OrderList<Order>): Pick<Feed, 'fetch' | 'probe'> {
  const { agency, credit, service, urls, fields, where, probedAt } = list;
  const name = sourceNameOf(list, topic);
  const key = service.toLowerCase();
  const fetch: Feed['fetch'] = async (services, { box, signal }) => {
    const area = snapOutwards(box);
    const { features, source } = await askOfArea(services, { name, credit }, { ...cache, key, area }, async () => {
      // The names of their id fields are not documented, and a wrong one is an error.
      const query = { label: agency, service, fields, where, orderBy: '', box: area, signal };
      return allLayers(urls.map((url) => queryArcGis(services.http, { ...query, url: `${url}/query` })));
    });
    return { data: within(features, box), sources: [source], searched: box, warnings: [] };
  };
  return { fetch, probe: searchProbe({ name, service, url: urls[0], point: probedAt }, fetch) };
}

export function listOfSource<Order>(
  { topic, lists }: OrderKind<Order>,
  { name }: SourceName,
): OrderList<Order> | undefined {
  return lists.find((list) => sourceNameOf(list, topic) === name);
}

function sourceNameOf({ agency }: { agency: string }, topic: string): string {
  return `${agency} ${topic}`;
}

/** Joins the layers of one list. If some fail, the rest make an incomplete list, or a failure if they are empty. */
async function allLayers(queries: Promise<Features>[]): Promise<Features> {
  const settled = await Promise.allSettled(queries);
  const errors = settled.flatMap((each) => (each.status === 'rejected' ? [each.reason] : []));
  const arrived = concatFeatures(
    settled.map((each) => {
      if (each.status === 'fulfilled') return each.value;
      if (!(each.reason instanceof SourceError)) throw each.reason;
      return each.reason instanceof Incomplete ? each.reason.features : noFeatures();
    }),
  );
  if (errors.length === 0) return arrived;
  throw arrived.count > 0 ? new Incomplete(errors[0].message, arrived) : sourceFailed(errors[0].message);
}
