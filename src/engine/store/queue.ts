// A session's queue of layers, its gaps (failed retrievals), and finding a layer or a saved map by id.

import { UserError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { hasAnswered, oldestAsOf } from '../../base/status.ts';
import { describeBytes, oneLine, round, truncate } from '../../base/text.ts';
import { encloses, toGeoJsonBox } from '../../geo/box.ts';
import { dataNow, type Layer, statusOf } from './layer.ts';
import { packLayer, unpackLayer } from './layer-data.ts';
import type { Gap, LayerRef, QueuedLayer, SavedMap, Session } from './session.ts';
import { LAYER_LIFETIME, type Store } from './store.ts';

export function liveLayers(session: Session, now: number): QueuedLayer[] {
  return session.queue.filter(({ expiresAt }) => expiresAt > now);
}

export function expiredLayers(session: Session, now: number): QueuedLayer[] {
  return session.queue.filter(({ expiresAt }) => expiresAt <= now);
}

/** Stores a layer's payload. It has no id until a session refers to it. */
export async function storeLayer(
  store: Store,
  sessionId: string,
  layer: Layer,
  request: string,
): Promise<Omit<LayerRef, 'layerId'>> {
  const { bytes, shared, size } = await packLayer(store, layer, LAYER_LIFETIME);
  const asOf = oldestAsOf(layer.sources);
  const bounds = layer.features.bounds();
  return {
    type: layer.type,
    title: layer.title,
    payload: await store.putPayload(sessionId, bytes),
    shared,
    request,
    featureCount: layer.features.count,
    bbox: bounds ? toGeoJsonBox(bounds) : null,
    lengthMiles: round(layer.features.lengthMiles(), 3),
    bytes: size,
    source: layer.sources
      .filter(hasAnswered)
      .map(({ name }) => name)
      .join(', '),
    status: statusOf(layer),
    asOf,
    fetchedAt: asOf ? layer.retrievedAt - (dataNow(layer, layer.retrievedAt) - Date.parse(asOf)) : undefined,
  };
}

export async function loadLayer(store: Store, { payload, layerId }: LayerRef): Promise<Layer> {
  return unpackLayer(store, await store.getPayload(payload, layerId), layerId);
}

/** Every blob that a layer or a dataset needs. */
export function blobsOf({ payload, shared = [] }: { payload: string; shared?: string[] }): string[] {
  return [payload, ...shared];
}

/** Puts a layer on top of the queue or, with `refresh`, in the place of one from the same request. */
export function enqueue(
  session: Session,
  stored: Omit<LayerRef, 'layerId'>,
  { refresh, now }: { refresh: boolean; now: number },
): QueuedLayer {
  const { request } = stored;
  session.queue = session.queue.filter((layer) => layer.request !== request || layer.expiresAt > now);
  const same = refresh ? session.queue.find((layer) => layer.request === request) : undefined;
  const queued = {
    layerId: same?.layerId ?? `${stored.type}-${session.counter++}`,
    ...stored,
    expiresAt: now + LAYER_LIFETIME,
  };
  session.queue = same ? session.queue.map((layer) => (layer === same ? queued : layer)) : [...session.queue, queued];
  checkRoom([...session.queue, ...session.datasets].filter(({ expiresAt }) => expiresAt > now));
  session.queue = session.queue.slice(-2 * LIMITS.layersInSession);
  return queued;
}

export function checkRoom(held: { bytes: number }[]): void {
  const bytes = held.reduce((sum, entry) => sum + entry.bytes, 0);
  if (held.length <= LIMITS.layersInSession && bytes <= LIMITS.bytesInSession) return;
  const limit = `${LIMITS.layersInSession} layers or datasets and ${describeBytes(LIMITS.bytesInSession)}`;
  throw new UserError('session-full', `A session holds at most ${limit}.`, {
    operatorHint: 'Render the queue, or make room with `ridgetext layers rm ID` or `ridgetext layers clear`.',
  });
}

export function recordGap(session: Session, gap: Gap): void {
  session.gaps = [...session.gaps.filter(({ request }) => request !== gap.request), gap];
}

export function closeGaps(session: Session, { type, searched }: Layer, request: string): void {
  const isFilled = (gap: Gap): boolean =>
    gap.request === request || (gap.type === type && (!gap.box || (!!searched && encloses(searched, gap.box))));
  session.gaps = session.gaps.filter((gap) => !isFilled(gap));
}

/** A layer that is still queued, or that a saved map kept. */
export function findLayer(session: Session, layerId: string, now: number): LayerRef {
  const known = [...liveLayers(session, now), ...session.maps.toReversed().flatMap(redrawnLayers)];
  const found = known.find((layer) => layer.layerId === layerId);
  if (found) return found;
  if (session.queue.some((layer) => layer.layerId === layerId)) {
    throw new UserError('layer-expired', `${layerId} has expired.`, {
      hint: 'Layers last 30 minutes. Retrieve it again.',
    });
  }
  throw noSuchLayer(layerId, known);
}

/** What a redraw of a saved map starts from. */
export function redrawnLayers({ edited, layers }: SavedMap): LayerRef[] {
  return edited ?? layers;
}

/** By its id, or "last". */
export function findMap({ maps }: Session, mapId: string): SavedMap {
  const found = mapId === 'last' ? maps.at(-1) : maps.find((map) => map.mapId === mapId);
  if (found) return found;
  throw new UserError(
    'map-not-found',
    maps.length > 0
      ? `There is no saved map ${truncate(oneLine(mapId), 40)}. It may have expired.`
      : 'This session has no saved map, or its maps have expired.',
    {
      hint:
        maps.length > 0
          ? `Choose from ${maps
              .slice(-8)
              .map((map) => map.mapId)
              .join(', ')}.`
          : 'Retrieve its layers again.',
      operatorHint: maps.length > 0 ? undefined : 'A map that is not of the queue is saved only with --save.',
    },
  );
}

export function noSuchLayer(layerId: string, known: { layerId: string }[]): UserError {
  const ids = [...new Set(known.map((layer) => layer.layerId))].slice(0, 12);
  return new UserError('layer-not-found', `There is no layer ${truncate(oneLine(layerId), 40)}.`, {
    hint: ids.length > 0 ? `Choose from ${ids.join(', ')}.` : 'Nothing is queued in this session.',
  });
}
