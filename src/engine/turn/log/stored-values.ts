// Stores a value as JSON, with its bulk in blobs named by their contents: a trail that every turn reads is kept once.
import pLimit from 'p-limit';
import { UserError } from '../../../base/errors.ts';
import { Features } from '../../../geo/features.ts';
import { Route } from '../../../geo/route.ts';
import { Trail } from '../../../places/trails/trail.ts';
import { fromShared, share } from '../../store/layer-data.ts';
import type { Store } from '../../store/store.ts';

export interface StoredValue<_Value> {
  /** With a placeholder for each bulky part. */
  json: unknown;
  parts: Part[];
}

interface Part {
  keys: string[];
  kind: 'features' | 'trail' | 'bytes';
  trail?: Pick<Trail, 'name' | 'startMile'>;
}

type Bulk = Features | Trail | Buffer;

const WHAT = 'The data of that turn';
const PARTS_AT_ONCE = 8;

export async function storeValue<Value>(store: Store, sessionId: string, value: Value): Promise<StoredValue<Value>> {
  const bulk: Bulk[] = [];
  const json = mapObjects(value, (object) => {
    if (!(object instanceof Features || object instanceof Trail || Buffer.isBuffer(object))) return undefined;
    return { $part: bulk.includes(object) ? bulk.indexOf(object) : bulk.push(object) - 1 };
  });
  return { json, parts: await pLimit(PARTS_AT_ONCE).map(bulk, (each) => storePart(store, sessionId, each)) };
}

export async function loadValue<Value>(store: Store, { json, parts }: StoredValue<Value>): Promise<Value> {
  const bulk = await pLimit(PARTS_AT_ONCE).map(parts, (part) => loadPart(store, part));
  return mapObjects(json, (object) => ('$part' in object ? bulk[Number(object.$part)] : undefined)) as Value;
}

/** Features and trails come from public feeds, and are shared. Bytes may be the user's own file, and are the session's. */
async function storePart(store: Store, sessionId: string, bulk: Bulk): Promise<Part> {
  const lifetime = store.historyLifetime;
  if (Buffer.isBuffer(bulk)) return { kind: 'bytes', keys: [await store.putOnce(bulk, lifetime, sessionId)] };
  if (bulk instanceof Features)
    return { kind: 'features', keys: (await share(store, { features: bulk }, lifetime)).keys };
  const { name, route, mileposts, startMile } = bulk;
  const { keys } = await share(store, { features: route.line, mileposts }, lifetime);
  return { kind: 'trail', keys, trail: { name, startMile } };
}

async function loadPart(store: Store, { kind, keys, trail }: Part): Promise<Bulk> {
  const blobs = (await Promise.all(keys.map((key) => store.backend.blobs.get(key)))).filter(
    (blob) => blob !== undefined,
  );
  if (blobs.length < keys.length)
    throw new UserError('payload-missing', `${WHAT} is missing from the store.`, { hint: 'Send its text again.' });
  if (kind === 'bytes') return blobs[0];
  const { features, mileposts } = fromShared(blobs, WHAT);
  return trail ? new Trail(trail.name, new Route(features.parts(0)), mileposts, trail.startMile) : features;
}

/** A copy, in which an object gives way to whatever `replace` gives for it. */
function mapObjects(value: unknown, replace: (object: object) => unknown): unknown {
  if (typeof value !== 'object' || value === null || value instanceof Date) return value;
  if (Array.isArray(value)) return value.map((each) => mapObjects(each, replace));
  return (
    replace(value) ?? Object.fromEntries(Object.entries(value).map(([key, each]) => [key, mapObjects(each, replace)]))
  );
}
