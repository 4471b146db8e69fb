// Stores a value as JSON, with its bulk in blobs named by their contents: a trail that every turn reads is kept once.
import pLimit from 'p-limit';
import { UserError } from '../errors.ts';
import { Features } from '../geo/features.ts';
import { Route } from '../geo/route.ts';
import { packFeatures, unpackFeatures } from '../store/payload.ts';
import type { Store } from '../store/store.ts';
import { Trail } from '../trails/trail.ts';

export interface StoredValue<_Value> {
  /** Each bulky part is a placeholder that indexes `blobs`. */
  json: unknown;
  blobs: string[];
}

interface Placeholder {
  $blob: number;
  kind: keyof typeof KINDS;
}

type StoredTrail = Pick<Trail, 'name' | 'mileposts' | 'startMile'> & { features: Features };

const WHAT = 'The data of that turn';
const BLOBS_AT_ONCE = 8;

/** Features and trails come from public feeds, and are shared. Bytes may be the user's own file, and are the session's. */
const KINDS = {
  features: (bytes: Buffer) => unpackFeatures(bytes, WHAT).features,
  trail(bytes: Buffer) {
    const { name, features, mileposts, startMile } = unpackFeatures<StoredTrail>(bytes, WHAT);
    return new Trail(name, new Route(features.parts(0)), mileposts, startMile);
  },
  bytes: (bytes: Buffer) => bytes,
};

function toBlob(value: unknown): { kind: Placeholder['kind']; bytes: Buffer } | undefined {
  if (value instanceof Features) return { kind: 'features', bytes: packFeatures({ features: value }) };
  if (Buffer.isBuffer(value)) return { kind: 'bytes', bytes: value };
  if (!(value instanceof Trail)) return undefined;
  const { name, route, mileposts, startMile } = value;
  return { kind: 'trail', bytes: packFeatures<StoredTrail>({ name, features: route.line, mileposts, startMile }) };
}

export async function storeValue<Value>(store: Store, sessionId: string, value: Value): Promise<StoredValue<Value>> {
  const placeholders = new Map<unknown, Placeholder>();
  const bulk: { kind: Placeholder['kind']; bytes: Buffer }[] = [];
  const json = mapLeaves(value, (leaf) => {
    const blob = placeholders.has(leaf) ? undefined : toBlob(leaf);
    if (blob) placeholders.set(leaf, { $blob: bulk.push(blob) - 1, kind: blob.kind });
    return placeholders.get(leaf);
  });
  const blobs = await pLimit(BLOBS_AT_ONCE).map(bulk, ({ kind, bytes }) =>
    store.putOnce(bytes, store.historyLifetime, kind === 'bytes' ? sessionId : undefined),
  );
  return { json, blobs };
}

export async function loadValue<Value>(store: Store, { json, blobs }: StoredValue<Value>): Promise<Value> {
  const bulk = await pLimit(BLOBS_AT_ONCE).map(blobs, async (key) => {
    const bytes = await store.backend.blobs.get(key);
    if (bytes) return bytes;
    throw new UserError('payload-missing', `${WHAT} is missing from the store.`, { hint: 'Send its text again.' });
  });
  return mapLeaves(json, (leaf) => {
    const { $blob, kind } = leaf as Partial<Placeholder>;
    return $blob === undefined || !kind ? undefined : KINDS[kind](bulk[$blob]);
  }) as Value;
}

/** A copy, in which an object gives way to whatever `replace` gives for it. */
function mapLeaves(value: unknown, replace: (object: object) => unknown): unknown {
  if (typeof value !== 'object' || value === null || value instanceof Date) return value;
  if (Array.isArray(value)) return value.map((each) => mapLeaves(each, replace));
  return (
    replace(value) ?? Object.fromEntries(Object.entries(value).map(([key, each]) => [key, mapLeaves(each, replace)]))
  );
}
