import { createHash } from 'node:crypto';
import { Cache, withFeatures } from '../../store/cache.ts';
import { type Layer, statusOf } from '../../store/layer.ts';
import type { Store } from '../../store/store.ts';
import { MINUTE } from '../../time.ts';

/** The same fires, fetched again sooner than this, are no second copy. */
const WORTH_COMPARING = 30 * MINUTE;

/**
 * Keeps these fires under the key, and gives back the copy to compare them with. Two are kept, so that
 * asking twice in a row gives the same answer. Only whole answers are, or a gap would read as a change.
 */
export async function exchangeCopy(store: Store, key: string, fires: Layer): Promise<Layer | undefined> {
  if (!fires.searched || statusOf(fires) !== 'ok') return undefined;
  const cache = new Cache(store.backend, store.now);
  const codec = withFeatures<Layer>();
  const [latestKey, previousKey] = ['latest', 'previous'].map((slot) => `fires:${slot}:${fires.origin?.label}:${key}`);
  const latest = (await cache.get(latestKey, codec))?.value;
  const isRepeat = latest && fires.retrievedAt - latest.retrievedAt < WORTH_COMPARING && !saysMore(fires, latest);
  if (isRepeat) return (await cache.get(previousKey, codec))?.value;
  if (latest) await cache.set(previousKey, codec, latest, store.historyLifetime);
  await cache.set(latestKey, codec, fires, store.historyLifetime);
  return latest;
}

/** Whether the same search gave other fires. Another search would, with nothing having changed. */
function saysMore(fires: Layer, latest: Layer): boolean {
  return String(fires.searched) === String(latest.searched) && digestOf(fires) !== digestOf(latest);
}

function digestOf({ features: { geometry, properties } }: Layer): string {
  return createHash('sha256').update(geometry.coords).update(JSON.stringify(properties)).digest('hex');
}
