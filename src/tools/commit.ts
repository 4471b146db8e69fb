import { NamedError, type SourceError } from '../errors.ts';
import { sourceWarnings } from '../maps/contents.ts';
import { describeOrigin, problemsOf, type Status } from '../status.ts';
import { closeGaps, enqueue, recordGap, storeLayer } from '../store/queue.ts';
import { truncate } from '../text.ts';
import { SearchFailed } from './search.ts';
import type { ActionContext, Answered, Retrieved } from './tool.ts';

export async function commitLayer(
  { workspace: { store }, sessionId }: ActionContext,
  { layer, facts, remember }: Retrieved,
  { request, refresh }: { request: string; refresh: boolean },
): Promise<Answered> {
  const stored = await storeLayer(store, layer, request);
  const queued = store.update(sessionId, (session) => {
    Object.assign(session.memory, remember);
    closeGaps(session, layer, request);
    return enqueue(session, stored, { refresh, now: store.now() });
  });
  const { layerId, featureCount, bytes, status } = await queued.catch(async (error) => {
    // Or a script that keeps trying a full session would fill the disk with what it refused.
    if (error instanceof NamedError) await store.discardPayload(stored.payload);
    throw error;
  });
  return {
    result: {
      status: 'queued',
      layerId,
      featureCount,
      ...facts,
      ...(layer.origin && { data: describeOrigin(layer.origin) }),
      ...(status !== 'ok' && { warning: `${status}: ${truncate(problemsOf(layer.sources), 240)}` }),
    },
    details: { layer, status, keptBytes: bytes, warnings: [...sourceWarnings(layer), ...layer.warnings] },
  };
}

export async function commitGap(
  { workspace: { store }, sessionId }: ActionContext,
  error: SourceError,
  { request, type }: { request: string; type: string },
): Promise<void> {
  const { box, sources }: Partial<SearchFailed> = error instanceof SearchFailed ? error : {};
  const gap = { type, request, box, sources, status: statusOfError(error), message: error.message, at: store.now() };
  await store.update(sessionId, (session) => recordGap(session, gap));
}

export function statusOfError({ code }: SourceError): Status {
  return code === 'no-coverage' ? 'no-coverage' : 'unavailable';
}
