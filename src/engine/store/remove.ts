// Taking layers and datasets out of a session, and their data off the disk.
import { toNamedError } from '../../base/errors.ts';
import { redrawnLayers } from './queue.ts';
import type { Session } from './session.ts';
import { LAYER_LIFETIME, PAYLOAD_GRACE, type Store } from './store.ts';

/** `change` edits the session in place. `update` is the store's `update` or `repair`. */
export async function removeAndFree<T>(
  store: Store,
  sessionId: string,
  update: 'update' | 'repair',
  change: (session: Session) => T,
): Promise<T> {
  let dropped: string[] = [];
  const write = (): Promise<T> =>
    store[update](sessionId, (session) => {
      const before = blobsIn(session);
      const result = change(session);
      const after = new Set(blobsIn(session));
      dropped = before.filter((key) => !after.has(key));
      return result;
    });
  const result = await write().catch(async (error) => {
    if (toNamedError(error).code !== 'disk-full') throw error;
    // The disk has no room even for the new record, so delete the data first, and then the cache if need be.
    await free(store, dropped);
    return write().catch(() => store.backend.trimCache(Infinity, 0).then(write));
  });
  await free(store, dropped);
  return result;
}

/** Only the session's own payloads. Another session may be about to use a shared blob, so those are left to expire. */
function blobsIn({ queue, datasets, maps }: Session): string[] {
  const all = [...queue, ...datasets, ...maps.flatMap((map) => [...map.layers, ...redrawnLayers(map)])];
  return all.map(({ payload }) => payload);
}

/** Deletes payloads, except those that a logged turn read, which show by a longer lifetime than a layer's. */
async function free({ backend }: Store, keys: string[]): Promise<void> {
  for (const key of new Set(keys))
    if ((await backend.timeLeft(key)) <= LAYER_LIFETIME + PAYLOAD_GRACE) await backend.blobs.delete(key);
}
