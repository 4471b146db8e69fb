// The task of drawing one map. A layer is packed once, into memory that threads share, and unpacked once by each.
import type { Layer } from '../../engine/store/layer.ts';
import type { MadeMap } from '../../engine/store/map-files.ts';
import { packFeatures, unpackFeatures } from '../../engine/store/payload.ts';
import type { Features } from '../../geo/features.ts';
import type { Contents } from '../../maps/contents.ts';
import { mapFromContents } from '../../maps/from-contents.ts';
import type { MapRequest } from '../../maps/picture.ts';
import { sharp, skia } from '../../render/native.ts';
import type { TaskContext } from './tasks.ts';

interface Shared {
  id: number;
  bytes: SharedArrayBuffer;
}

export interface DrawInput {
  contents: Omit<Contents, 'layers'>;
  layers: (Omit<Layer, 'features'> & { features: Shared })[];
  request: Omit<MapRequest, 'signal'>;
}

const packed = new WeakMap<Features, Shared>();
const unpacked: Features[] = [];
let nextId = 0;

export function toDrawInput({ layers, ...contents }: Contents, { signal: _, ...request }: MapRequest): DrawInput {
  return { contents, layers: layers.map((layer) => ({ ...layer, features: share(layer.features) })), request };
}

export async function prepareToDraw({ app }: TaskContext): Promise<void> {
  await app.renderer();
  skia();
  sharp();
}

export function draw({ app, signal }: TaskContext, { contents, layers, request }: DrawInput): Promise<MadeMap> {
  const own = layers.map(({ features: { id, bytes }, ...layer }) => {
    unpacked[id] ??= unpackFeatures(Buffer.from(bytes), 'A layer').features;
    return { ...layer, features: unpacked[id] };
  });
  return mapFromContents(app, { ...contents, layers: own }, { ...request, signal });
}

function share(features: Features): Shared {
  if (!packed.has(features)) {
    const payload = packFeatures({ features });
    const bytes = new SharedArrayBuffer(payload.length);
    payload.copy(Buffer.from(bytes));
    packed.set(features, { id: nextId++, bytes });
  }
  return packed.get(features) as Shared;
}
