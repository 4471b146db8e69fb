import type { MadeMap } from '../engine/store/map-files.ts';
import { checkRoom, storeLayer } from '../engine/store/queue.ts';
import type { Workspace } from '../engine/tools/tool.ts';
import type { Contents } from './contents.ts';
import { keepForHistory, saveMap } from './from-queue.ts';
import { type MapRequest, makePicture } from './picture.ts';

/** Draws layers that were never queued. No session is touched, unless one is named to keep the map. */
export async function mapFromContents(
  services: Workspace,
  contents: Contents,
  request: MapRequest,
  saveIn?: string,
): Promise<MadeMap> {
  if (saveIn !== undefined) {
    // A session that cannot take the map refuses before the image is written.
    checkRoom(contents.layers.map(({ features }) => ({ bytes: features.geometry.coords.byteLength })));
    await services.store.read(saveIn);
  }
  const picture = await makePicture(services, contents, request);
  request.signal?.throwIfAborted();
  if (saveIn === undefined)
    return { ...picture, mapId: null, layerIds: contents.layers.map(({ type }, at) => `${type}-${at}`) };

  const { store } = services;
  const stored = await Promise.all(
    contents.layers.map((layer) => storeLayer(store, saveIn, layer, `render ${layer.title}`)),
  );
  await keepForHistory(store, saveIn, picture, stored);
  return store.update(saveIn, (session) => {
    const createdAt = store.now();
    const layers = stored.map((ref) => ({ layerId: `${ref.type}-${session.counter++}`, ...ref }));
    const gaps = contents.gaps.map((gap) => ({ ...gap, request: 'render', at: createdAt }));
    const mapId = saveMap(session, picture, { layers, gaps, style: request.style, base: services.base, createdAt });
    return { ...picture, mapId, layerIds: layers.map(({ layerId }) => layerId) };
  });
}
