// A thread of easel.ts.
import { parentPort } from 'node:worker_threads';
import { openApp } from '../app/app.ts';
import type { AppOptions } from '../app/config.ts';
import { toFailure } from '../base/errors.ts';
import { unpackFeatures } from '../engine/store/payload.ts';
import type { Features } from '../geo/features.ts';
import { mapFromContents } from '../maps/from-contents.ts';
import { sharp, skia } from '../render/native.ts';
import type { DrawResult, DrawTask } from './easel.ts';

export async function run({ options }: { options: AppOptions }): Promise<void> {
  const app = await openApp(options);
  // These load while the main thread is still reading the inputs.
  await app.renderer();
  skia();
  sharp();
  const known = new Map<number, Features>();
  const post = (result: DrawResult): void => parentPort?.postMessage(result);
  parentPort?.on('message', async ({ id, contents, fresh, request }: DrawTask) => {
    for (const [number, { buffer, byteOffset, byteLength }] of fresh)
      known.set(number, unpackFeatures(Buffer.from(buffer, byteOffset, byteLength), 'A layer').features);
    const layers = contents.layers.map((layer) => ({ ...layer, features: known.get(layer.features) as Features }));
    await mapFromContents(app, { ...contents, layers }, request).then(
      (map) => post({ id, map }),
      (error) => post({ id, failure: toFailure(error) }),
    );
  });
}
