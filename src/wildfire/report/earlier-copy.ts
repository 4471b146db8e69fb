// Finds an earlier copy of the fires, so that a report can say what has changed.

import { createHash } from 'node:crypto';
import type { Warning } from '../../base/errors.ts';
import { packagePath } from '../../base/package.ts';
import { oldestAsOf, problemsOf } from '../../base/status.ts';
import { ageOf, MINUTE } from '../../base/time.ts';
import type { Feeds } from '../../engine/feeds/feeds.ts';
import { BYTES, Cache } from '../../engine/store/cache.ts';
import { cacheKey } from '../../engine/store/keys.ts';
import { type Layer, statusOf } from '../../engine/store/layer.ts';
import { packLayer, unpackLayer } from '../../engine/store/layer-data.ts';
import type { Store } from '../../engine/store/store.ts';
import type { RetrievalContext } from '../../engine/tools/tool.ts';
import type { Box } from '../../geo/box.ts';
import { searchLayer } from '../feeds/layer-source.ts';
import { FIRE_SOURCE } from '../hazards/fire/source.ts';

/** Unchanged fires that are fetched again sooner than this do not replace the stored copy. */
const WORTH_COMPARING = 30 * MINUTE;

/**
 * Stores these fires for their owner, and returns the copy to compare them with. Two copies are kept, so that asking
 * twice in a row gives the same answer. Only complete answers are kept, or a gap would read as a change.
 */
export async function exchangeCopy(
  store: Store,
  { owner, about, folder }: { owner: string | null; about?: string; folder?: string },
  fires: Layer,
): Promise<Layer | undefined> {
  if (!fires.searched || statusOf(fires) !== 'ok') return undefined;
  const cache = new Cache(store.backend, store.now);
  const key = JSON.stringify([owner, about]);
  // One replay folder is not an earlier day of another.
  const data = folder && folder !== packagePath('samples') ? folder : fires.origin?.label;
  const [latestKey, previousKey] = ['latest', 'previous'].map((slot) => `fires:${slot}:${data}:${key}`);
  async function read(slot: string): Promise<Layer | undefined> {
    const copy = await cache.get(slot, BYTES);
    const layer = copy && (await unpackLayer(store, copy.value, 'the earlier fires').catch(() => undefined));
    return layer && !isLater(layer, fires) ? layer : undefined;
  }
  async function keep(slot: string, copy: Layer): Promise<void> {
    const { bytes } = await packLayer(store, copy, store.historyLifetime);
    await Promise.all([
      cache.set(slot, BYTES, bytes, store.historyLifetime),
      owner && store.claim(owner, cacheKey(slot)),
    ]);
  }
  const latest = await read(latestKey);
  const isRepeat =
    latest && fires.retrievedAt - latest.retrievedAt < WORTH_COMPARING && !hasDifferentFires(fires, latest);
  if (isRepeat) return read(previousKey);
  // A copy that cannot be kept costs only the next comparison.
  await Promise.allSettled([latest && keep(previousKey, latest), keep(latestKey, fires)]);
  return latest;
}

/** Whether the stored copy is the newer one, as after a clock was set back or a folder was replaced by an older one. */
function isLater(copy: Layer, fires: Layer): boolean {
  const asOf = ({ sources }: Layer): number => Date.parse(oldestAsOf(sources) ?? '');
  return fires.origin ? asOf(copy) > asOf(fires) : ageOf(asOf(copy) || 0, fires.retrievedAt) === undefined;
}

/** Whether the same search now gives different fires. Different searches are not compared, as they differ anyway. */
function hasDifferentFires(fires: Layer, latest: Layer): boolean {
  return String(fires.searched) === String(latest.searched) && digestOf(fires) !== digestOf(latest);
}

function digestOf({ features: { geometry, properties } }: Layer): string {
  return createHash('sha256').update(geometry.coords).update(JSON.stringify(properties)).digest('hex');
}

/** The fires of a replay folder, to compare today's with. Only a whole, earlier list will do: a gap would read as a change. */
export async function firesThen(
  feeds: Feeds,
  { fires, box = fires[0]?.features.bounds(), radiusMiles }: { fires: Layer[]; box?: Box; radiusMiles: number },
  context: Omit<RetrievalContext, 'feeds'>,
): Promise<{ layer?: Layer; warnings: Warning[] }> {
  const refuse = (why: string): { warnings: Warning[] } => ({
    warnings: [{ code: 'not-checked', message: `Changes were NOT checked. ${why}` }],
  });
  if (!box) return refuse('There is no place to compare.');
  // Twice the radius, or a fire that has spread into range would pass for a new one.
  const around = { place: { name: 'there', box }, radiusMiles: radiusMiles * 2 };
  const { layer } = await searchLayer(FIRE_SOURCE, around, { ...context, feeds, conversation: undefined });
  if (statusOf(layer) !== 'ok' || !layer.sources.some(({ asOf }) => asOf))
    return refuse(problemsOf(layer.sources) || 'The earlier folder has no fires.');
  const today = fires.find(({ origin }) => origin)?.origin?.now ?? context.now();
  return (feeds.origin?.now ?? 0) > today ? refuse('That folder is later than these data.') : { layer, warnings: [] };
}
