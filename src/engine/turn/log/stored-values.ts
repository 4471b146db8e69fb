// Stores a value as JSON, with its bulk in blobs named by their contents: a long line that every turn reads is kept once.

import pLimit from 'p-limit';
import { UserError } from '../../../base/errors.ts';
import { Features } from '../../../geo/features.ts';
import type { Layer } from '../../store/layer.ts';
import { fromShared, storeShared } from '../../store/layer-data.ts';
import type { Store } from '../../store/store.ts';

export interface StoredValue<_Value> {
  /** With a placeholder for each bulky part. */
  json: unknown;
  parts: StoredPart[];
}

interface StoredPart {
  keys: string[];
  kind: 'features' | 'bytes' | 'packed';
  fields?: object;
}

/** A class instance that is mostly features. `pack` gives plain data, and the loader rebuilds it. */
export interface Packable {
  pack(): Packed;
}

export type Packed<Fields = object> = Pick<Layer, 'features' | 'mileposts'> & { fields: Fields };

type Unpack = (packed: Packed<never>) => Packable;
type Bulk = Features | Packable | Buffer;

const WHAT = 'The data of that turn';
const PARTS_AT_ONCE = 8;

export async function storeValue<Value>(store: Store, sessionId: string, value: Value): Promise<StoredValue<Value>> {
  const bulk: Bulk[] = [];
  const json = mapObjects(value, (object) => {
    if (!(object instanceof Features || isPackable(object) || Buffer.isBuffer(object))) return undefined;
    return { $part: bulk.includes(object) ? bulk.indexOf(object) : bulk.push(object) - 1 };
  });
  return { json, parts: await pLimit(PARTS_AT_ONCE).map(bulk, (each) => storePart(store, sessionId, each)) };
}

export async function loadValue<Value>(
  store: Store,
  { json, parts }: StoredValue<Value>,
  unpack: Unpack,
): Promise<Value> {
  const bulk = await pLimit(PARTS_AT_ONCE).map(parts, (part) => loadPart(store, part, unpack));
  return mapObjects(json, (object) => ('$part' in object ? bulk[Number(object.$part)] : undefined)) as Value;
}

/** Features come from public feeds, and are shared. Bytes may be the user's own file, and are the session's. */
async function storePart(store: Store, sessionId: string, bulk: Bulk): Promise<StoredPart> {
  const lifetime = store.historyLifetime;
  if (Buffer.isBuffer(bulk)) return { kind: 'bytes', keys: [await store.putOnce(bulk, lifetime, sessionId)] };
  if (bulk instanceof Features)
    return { kind: 'features', keys: (await storeShared(store, { features: bulk }, lifetime)).keys };
  const { fields, ...data } = bulk.pack();
  return { kind: 'packed', keys: (await storeShared(store, data, lifetime)).keys, fields };
}

async function loadPart(store: Store, { kind, keys, fields }: StoredPart, unpack: Unpack): Promise<Bulk> {
  const blobs = (await Promise.all(keys.map((key) => store.backend.blobs.get(key)))).filter(
    (blob) => blob !== undefined,
  );
  if (blobs.length < keys.length)
    throw new UserError('payload-missing', `${WHAT} is missing from the store.`, { hint: 'Send its text again.' });
  if (kind === 'bytes') return blobs[0];
  const data = fromShared(blobs, WHAT);
  return kind === 'packed' ? unpack({ ...data, fields: fields as never }) : data.features;
}

function isPackable(object: object): object is Packable {
  return typeof (object as Partial<Packable>).pack === 'function';
}

/** A deep copy, in which each object is swapped for whatever `replace` returns for it, if anything. */
function mapObjects(value: unknown, replace: (object: object) => unknown): unknown {
  if (typeof value !== 'object' || value === null || value instanceof Date) return value;
  if (Array.isArray(value)) return value.map((each) => mapObjects(each, replace));
  return (
    replace(value) ?? Object.fromEntries(Object.entries(value).map(([key, each]) => [key, mapObjects(each, replace)]))
  );
}
