// How a layer is stored. What a feed gave is the same for many people, so it is stored once, apart from the rest.

import { deflateSync, inflateSync } from 'node:zlib';
import type { Features, Geometry } from '../../geo/features.ts';
import { onRecentGeometry } from '../../geo/recent-geometry.ts';
import { packGeometry, unpackGeometry } from './compact-geometry.ts';
import { digestOf } from './keys.ts';
import { isFile, type Layer } from './layer.ts';
import { featuresOf, geometrySections, pack, packFeatures, parseSection, unpack } from './payload.ts';
import type { Store } from './store.ts';

type LayerHeader = Omit<Layer, 'features'> & {
  /** The keys of its shared blobs. Without them, the features follow the header. */
  shared?: SharedKeys;
};

/** Geometry has its own blob, so that it is stored once though its properties come both as the feed's and as ours. */
export type SharedKeys = [geometry: string, properties: string, ...mileposts: string[]];

export interface PackedLayer {
  bytes: Buffer;
  shared?: SharedKeys;
  /** The layer's size in bytes, counting its shared blobs as unpacked. */
  size: number;
}

/** A layer from a user's file shares no blobs, so that removing the layer removes all of the file's data. */
export async function packLayer(store: Store, layer: Layer, lifetime: number): Promise<PackedLayer> {
  const { features, mileposts, ...header } = layer;
  if (isFile(layer)) {
    const bytes = packFeatures({ ...header, mileposts, features });
    return { bytes, size: bytes.length };
  }
  const { keys: shared, size } = await storeShared(store, { features, mileposts }, lifetime);
  const bytes = pack({ ...header, shared });
  return { bytes, shared, size: bytes.length + size };
}

export async function unpackLayer(store: Store, bytes: Buffer, layerId: string): Promise<Layer> {
  const what = `The data of ${layerId}`;
  const { header, sections } = unpack<LayerHeader>(bytes, what);
  const { shared, ...rest } = header;
  const data = shared
    ? await loadShared(store, shared, layerId)
    : { features: featuresOf(sections, () => parseSection(sections[5], what)) };
  if (shared) geometryKeys.set(data.features.geometry, shared[0]);
  return { ...rest, ...data };
}

async function loadShared(store: Store, keys: SharedKeys, layerId: string): Promise<Shareable> {
  const blobs = await Promise.all(keys.map((key) => store.getPayload(key, layerId)));
  try {
    return fromShared(blobs, `The data of ${layerId}`);
  } catch (error) {
    // Delete any damaged blob, or storing the same data again would find that copy and keep it.
    for (const [at, key] of keys.entries())
      if (!key.endsWith(digestOf(blobs[at]))) await store.backend.blobs.delete(key);
    throw error;
  }
}

type Shareable = Pick<Layer, 'features' | 'mileposts'>;

export async function storeShared(
  store: Store,
  { features, mileposts }: Shareable,
  lifetime: number,
): Promise<{ keys: SharedKeys; size: number }> {
  const properties = Buffer.from(JSON.stringify(features.properties));
  const posts = mileposts ? [pack(null, [Float64Array.from(mileposts.flat())])] : [];
  const rest = [pack(null, [deflateSync(properties, { level: 1 })]), ...posts];
  const keys = await Promise.all([
    shareGeometry(store, features, lifetime),
    ...rest.map((blob) => store.putOnce(blob, lifetime)),
  ]);
  const sizes = [...geometrySections(features), properties, ...posts].map(({ byteLength }) => byteLength);
  return { keys: keys as SharedKeys, size: sizes.reduce((sum, size) => sum + size) };
}

/** A turn stores the same outlines several times over, and need not work out their digest each time. */
const geometryKeys = new WeakMap<Geometry, string>();

async function shareGeometry(store: Store, features: Features, lifetime: number): Promise<string> {
  const known = geometryKeys.get(features.geometry);
  if (known && (await store.extendPayload(known, lifetime))) return known;
  const key = await store.putOnce(packGeometry(features), lifetime);
  geometryKeys.set(features.geometry, key);
  return key;
}

export function fromShared(blobs: Buffer[], what: string): Shareable {
  const [[properties], [posts] = []] = blobs.slice(1).map((blob) => unpack(blob, what).sections);
  const features = onRecentGeometry(
    featuresOf(unpackGeometry(blobs[0], what), () => parseSection(inflateSync(properties), what)),
  );
  if (!posts) return { features };
  const miles = new Float64Array(posts.buffer, posts.byteOffset, posts.length / 8);
  return {
    features,
    mileposts: Array.from({ length: miles.length / 2 }, (_, at) => [miles[at * 2], miles[at * 2 + 1]]),
  };
}
