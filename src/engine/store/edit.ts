// Moving and restyling a stored layer.
import { UserError } from '../../base/errors.ts';
import { plural } from '../../base/text.ts';
import type { Layer } from './layer.ts';
import { blobsOf, findLayer, liveLayers, loadLayer, redrawnLayers, storeLayer } from './queue.ts';
import type { LayerRef, Session } from './session.ts';
import type { Store } from './store.ts';

export interface Edited {
  layerId: string;
  /** 0 is the bottom. */
  position: number;
  /** The ids of the whole stack, bottom first. */
  layers: string[];
  /** The saved map whose next redraw shows the change, or null for the queue. */
  mapId: string | null;
}

export function moveLayer(store: Store, sessionId: string, layerId: string, to: number): Promise<Edited> {
  return store.update(sessionId, (session) =>
    editStack(session, layerId, store.now(), (stack, at) => {
      if (to < stack.length) return stack.toSpliced(at, 1).toSpliced(to, 0, stack[at]);
      throw new UserError('bad-usage', `There is no position ${to} among ${plural(stack.length, 'layer')}.`, {
        hint: `The bottom is --to 0, and the top is --to ${stack.length - 1}.`,
      });
    }),
  );
}

/** Stores a changed copy under the same id, place and expiry. A saved map may still refer to the old payload. */
export async function replaceLayer(
  store: Store,
  sessionId: string,
  layerId: string,
  change: (layer: Layer) => Layer,
): Promise<Edited> {
  const session = await store.read(sessionId);
  const old = findEditable(session, layerId, store.now());
  const { payload, shared, bytes } = await storeLayer(
    store,
    sessionId,
    change(await loadLayer(store, old)),
    old.request,
  );
  const edited = await store.referTo(payload, sessionId, (latest) =>
    editStack(latest, layerId, store.now(), (stack, at) => {
      if (stack[at].payload === old.payload) return stack.with(at, { ...stack[at], payload, shared, bytes });
      // Someone changed the layer meanwhile. Our copy is of the older data, and must not replace theirs.
      throw new UserError('layer-changed', `${layerId} was changed meanwhile.`, { hint: 'Run the command again.' });
    }),
  );
  if (edited.mapId)
    await Promise.all(blobsOf({ payload, shared }).map((key) => store.extendPayload(key, store.historyLifetime)));
  return edited;
}

function findEditable(session: Session, layerId: string, now: number): LayerRef {
  if (!session.datasets.some(({ datasetId }) => datasetId === layerId)) return findLayer(session, layerId, now);
  throw new UserError('bad-usage', `${layerId} is a dataset, which is not drawn.`, {
    hint: `Make a layer of it: ridgetext tools call map_dataset '{"datasetId":"${layerId}"}'`,
  });
}

/** Edits the queue if the layer is in it, or else the next redraw of the newest map that has it. */
function editStack(
  session: Session,
  layerId: string,
  now: number,
  edit: <Ref extends LayerRef>(stack: Ref[], at: number) => Ref[],
): Edited {
  findEditable(session, layerId, now);
  const positionIn = (stack: LayerRef[]): number => stack.findIndex((layer) => layer.layerId === layerId);
  const live = liveLayers(session, now);
  const map = positionIn(live) < 0 ? session.maps.findLast(({ layers }) => positionIn(layers) >= 0) : undefined;
  if (map) {
    const saved = redrawnLayers(map);
    map.edited = edit(saved, positionIn(saved));
  } else {
    session.queue = [...session.queue.filter((layer) => !live.includes(layer)), ...edit(live, positionIn(live))];
  }
  const stack = map?.edited ?? liveLayers(session, now);
  return {
    layerId,
    position: positionIn(stack),
    layers: stack.map((layer) => layer.layerId),
    mapId: map?.mapId ?? null,
  };
}
