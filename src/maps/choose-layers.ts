// Which of a session's layers go on a map: `--only` and `--without`.
import { UserError } from '../base/errors.ts';
import { findLayer, noSuchLayer } from '../engine/store/queue.ts';
import type { LayerRef, Session } from '../engine/store/session.ts';

function isNamed({ layerId, type }: LayerRef, name: string): boolean {
  return name === layerId || name === type || `${name}s` === type;
}

export function leaveOut(refs: LayerRef[], names: string[]): LayerRef[] {
  const unknown = names.find((name) => name !== 'satellite' && !refs.some((ref) => isNamed(ref, name)));
  if (unknown !== undefined) throw noSuchLayer(unknown, refs);
  const kept = refs.filter((ref) => !names.some((name) => isNamed(ref, name)));
  if (kept.length > 0 || refs.length === 0) return kept;
  throw new UserError('empty-queue', 'That would leave nothing on the map.', { hint: 'Keep at least one layer.' });
}

/** The named layers, in their stacking order, whatever the order of the names. */
export function keepOnly(refs: LayerRef[], names: string[], session: Session, now: number): LayerRef[] {
  const unknown = names.find((name) => !refs.some((ref) => isNamed(ref, name)));
  if (unknown === undefined) return refs.filter((ref) => names.some((name) => isNamed(ref, name)));
  const holder = session.maps.findLast(({ layers }) => layers.some((ref) => isNamed(ref, unknown)));
  // Called for its error, which says whether the layer has expired or never existed.
  if (!holder) findLayer(session, unknown, now);
  throw new UserError('layer-not-found', `${unknown} is not queued.`, {
    hint: holder ? `It is on a saved map: add --from ${holder.mapId}.` : 'Queue it first.',
  });
}
