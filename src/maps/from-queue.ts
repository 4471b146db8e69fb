import { UserError } from '../errors.ts';
import { expiredLayers, liveLayers, loadLayer } from '../store/queue.ts';
import type { Gap, LayerRef, Session } from '../store/session.ts';
import { type MadeMap, type MapRequest, makePicture, type Picture, type Studio } from './studio.ts';

export interface QueueMapRequest extends MapRequest {
  /** Leaves the queue as it is. */
  keep?: boolean;
}

/**
 * Reads the queue, renders, writes the image, and only then, in one update, saves the map and removes
 * the entries it read. So a failed render loses nothing, and a layer queued meanwhile survives.
 */
export async function mapFromQueue(studio: Studio, sessionId: string, request: QueueMapRequest): Promise<MadeMap> {
  const { store } = studio;
  const session = await store.read(sessionId);
  const now = store.now();
  const [refs, expired] = [liveLayers(session, now), expiredLayers(session, now)];
  if (refs.length === 0) throw nothingToDraw(session);

  const layers = await Promise.all(refs.map((ref) => loadLayer(store, ref)));
  const picture = await makePicture(studio, { layers, gaps: session.gaps, expired }, request);
  await Promise.all(refs.map(({ payload }) => store.extendPayload(payload, store.historyLifetime)));
  const mapId = await store.update(sessionId, (latest) => {
    if (!request.keep) drain(latest, session);
    return saveMap(latest, picture, { layers: refs, gaps: session.gaps, style: request.style, createdAt: now });
  });
  return { ...picture, mapId, layerIds: refs.map(({ layerId }) => layerId) };
}

export function saveMap(
  session: Session,
  { path, mapUrl, bytes, title, view }: Picture,
  rest: { layers: LayerRef[]; gaps: Gap[]; style?: string; createdAt: number },
): string {
  const mapId = `map-${session.mapCounter++}`;
  session.maps.push({ mapId, path, mapUrl, bytes, title, view, ...rest });
  return mapId;
}

function drain(latest: Session, read: Session): void {
  latest.queue = latest.queue.filter(({ payload }) => !read.queue.some((layer) => layer.payload === payload));
  latest.gaps = latest.gaps.filter(
    ({ request, at }) => !read.gaps.some((gap) => gap.request === request && gap.at === at),
  );
}

function nothingToDraw({ queue, gaps }: Session): UserError {
  const expired = queue.map(({ layerId }) => layerId).join(', ');
  const reasons = [expired && `${expired} expired after 30 minutes.`, gaps.at(-1)?.message].filter(Boolean);
  return new UserError('empty-queue', ['No layers are queued.', ...reasons].join(' '), {
    hint: 'Retrieve a layer first, as in: ridgetext queue wildfire Cascades',
  });
}
