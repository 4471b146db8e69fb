// How a layer is stored. What a feed gave is the same for many hikers, so it is stored once, apart from the rest.
import { deflateSync, inflateSync } from 'node:zlib';
import { isFile, type Layer, type Subject } from './layer.ts';
import { featuresOf, geometrySections, pack, packFeatures, parseSection, unpack } from './payload.ts';
import type { Store } from './store.ts';

/** Format 1 calls `isHiker` `isReader`. */
type Header = Omit<Layer, 'subject' | 'features'> & {
  subject?: Omit<Subject, 'isHiker'> & { isReader?: boolean };
  /** The keys of its shared blobs. Without them, the features follow the header. */
  shared?: SharedKeys;
};

/** Geometry has a blob to itself, as the same outlines come with a feed's fields and with ours. */
export type SharedKeys = [geometry: string, properties: string, ...mileposts: string[]];

export interface PackedLayer {
  bytes: Buffer;
  shared?: SharedKeys;
  /** With the shared blobs, as they would be unpacked. */
  size: number;
}

/** A user's file stays whole and the session's own, so that removing it removes it. */
export async function packLayer(store: Store, layer: Layer, lifetime: number): Promise<PackedLayer> {
  const { features, mileposts, subject, ...rest } = layer;
  const { isHiker, ...named } = subject ?? {};
  const header = { ...rest, subject: subject && { ...named, isReader: isHiker } };
  if (isFile(layer)) {
    const bytes = packFeatures({ ...header, mileposts, features });
    return { bytes, size: bytes.length };
  }
  const { keys: shared, size } = await share(store, { features, mileposts }, lifetime);
  const bytes = pack({ ...header, shared });
  return { bytes, shared, size: bytes.length + size };
}

export async function unpackLayer(store: Store, bytes: Buffer, layerId: string): Promise<Layer> {
  const what = `The data of ${layerId}`;
  const { header, sections } = unpack<Header>(bytes, what);
  const { shared, subject, ...rest } = header;
  const { isReader, ...named } = subject ?? {};
  const data = shared
    ? fromShared(await Promise.all(shared.map((key) => store.getPayload(key, layerId))), what)
    : { features: featuresOf(sections, () => parseSection(sections[5], what)) };
  return { ...rest, ...data, ...(subject && { subject: { ...(named as Subject), isHiker: isReader } }) };
}

type Shareable = Pick<Layer, 'features' | 'mileposts'>;

export async function share(
  store: Store,
  { features, mileposts }: Shareable,
  lifetime: number,
): Promise<{ keys: SharedKeys; size: number }> {
  const geometry = pack(null, geometrySections(features));
  const properties = Buffer.from(JSON.stringify(features.properties));
  const posts = mileposts ? [pack(null, [Float64Array.from(mileposts.flat())])] : [];
  const blobs = [geometry, pack(null, [deflateSync(properties, { level: 1 })]), ...posts];
  const keys = await Promise.all(blobs.map((blob) => store.putOnce(blob, lifetime)));
  return { keys: keys as SharedKeys, size: geometry.length + properties.length + (posts[0]?.length ?? 0) };
}

export function fromShared(blobs: Buffer[], what: string): Shareable {
  const [geometry, [properties], [posts] = []] = blobs.map((blob) => unpack(blob, what).sections);
  const features = featuresOf(geometry, () => parseSection(inflateSync(properties), what));
  if (!posts) return { features };
  const miles = new Float64Array(posts.buffer, posts.byteOffset, posts.length / 8);
  return {
    features,
    mileposts: Array.from({ length: miles.length / 2 }, (_, at) => [miles[at * 2], miles[at * 2 + 1]]),
  };
}
