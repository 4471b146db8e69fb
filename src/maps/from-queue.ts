// Draws a session's queued layers, or redraws a saved map, and saves the result in the session.
import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../base/errors.ts';
import type { Layer } from '../engine/store/layer.ts';
import type { MadeMap, Picture } from '../engine/store/map-files.ts';
import { mapKey } from '../engine/store/map-files.ts';
import {
  blobsOf,
  checkRoom,
  expiredLayers,
  findMap,
  liveLayers,
  loadLayer,
  redrawnLayers,
} from '../engine/store/queue.ts';
import type { LayerRef, SavedMap, Session } from '../engine/store/session.ts';
import type { Store } from '../engine/store/store.ts';
import type { Workspace } from '../engine/tools/tool.ts';
import { fromGeoJsonBox, type LonLat, overlaps } from '../geo/box.ts';
import { Projection } from '../geo/view.ts';
import { keepOnly, leaveOut } from './choose-layers.ts';
import type { Contents } from './contents.ts';
import { type MapRequest, makePicture } from './picture.ts';

export interface QueueMapRequest extends MapRequest {
  /** Finds the map's centre. It is given the loaded layers, as the centre may be one of their features. */
  centerOn?(layers: Layer[]): Promise<LonLat>;
  /** What else the cartographer is told. */
  about?: Partial<Contents>;
  /** A saved map to start from: its layers go under the queued ones, and its view is kept. */
  from?: string;
  /** Layers to leave out, by id or by type. */
  without?: string[];
  /** The only layers to draw, by id or by type. The queue is left as it is. */
  only?: string[];
  /** Leaves the queue as it is. */
  keep?: boolean;
}

/** The bases whose names are stored with a saved map. A user's own tile URL may hold a key, so it is never stored. */
const NAMED_BASE = /^(none|atlas|terrain|topo|satellite|mapbox(:.+)?)$/;

/**
 * Reads the queue, renders, writes the image, and only then, in one update, saves the map and removes
 * the entries it read. So a failed render loses nothing, and a layer queued meanwhile survives.
 */
export async function mapFromQueue(services: Workspace, sessionId: string, request: QueueMapRequest): Promise<MadeMap> {
  const { store } = services;
  const session = await store.read(sessionId);
  const now = store.now();
  const earlier = request.from === undefined ? undefined : findMap(session, request.from);
  const queued = liveLayers(session, now).map(({ expiresAt: _, ...ref }) => ref);
  const { only, without = [] } = request;
  const { mustShow } = await services.cartographer();
  const all = stack(earlier ? redrawnLayers(earlier) : [], queued);
  const chosen = only ? keepOnly(all, only, session, now) : all;
  if (all.length === 0 && !earlier) throw nothingToDraw(session);
  const refs = leaveOut(chosen, without);
  // Each redraw could otherwise add a full queue to the last.
  checkRoom(refs);
  // Only a queued layer that is chosen can fill a gap in the saved map.
  const added = queued.filter((ref) => chosen.includes(ref));
  const gaps = [
    ...(earlier?.gaps.filter((gap) => !added.some(({ type }) => type === gap.type)) ?? []),
    ...session.gaps,
  ];
  const style =
    request.style ??
    (added.some(({ type }) => type === 'satellite') || without.includes('satellite') ? undefined : earlier?.style);

  const expired = [
    ...(earlier?.expired?.filter((old) => !added.some(({ type }) => type === old.type)) ?? []),
    ...expiredLayers(session, now).map(({ layerId, type, title }) => ({ layerId, type, title })),
  ];
  const leftOut = [
    ...(earlier?.leftOut?.filter((old) => !queued.some((ref) => ref.request === old.request)) ?? []),
    ...all.filter((ref) => mustShow(ref) && !chosen.includes(ref)),
  ].map((ref) => ({ layerId: ref.layerId, title: ref.title, request: ref.request }));

  const layers = await Promise.all(refs.map((ref) => loadLayer(store, ref)));
  const isAnswer = request.about?.isAnswer ?? earlier?.isAnswer;
  const contents = {
    ...request.about,
    isAnswer,
    layers,
    gaps,
    expired,
    leftOut,
    removed: chosen.filter((ref) => !refs.includes(ref)),
    memory: session.memory,
  };
  const base = (services.base === 'auto' && earlier?.base) || services.base;
  const picture = await makePicture({ ...services, base }, contents, {
    ...(earlier && viewFrom(earlier, added, request)),
    ...withoutBlanks({ ...request, style, center: await request.centerOn?.(layers) }),
  });
  // Drawing blocks the event loop, so a Ctrl-C pressed during it is heard only now.
  request.signal?.throwIfAborted();
  await keepForHistory(store, sessionId, picture, refs);
  const mapId = await store.update(sessionId, (latest) => {
    if (!request.keep && !only) drain(latest, session, earlier);
    return saveMap(latest, picture, { layers: refs, gaps, expired, leftOut, style, base, isAnswer, createdAt: now });
  });
  return { ...picture, mapId, layerIds: refs.map(({ layerId }) => layerId) };
}

/** Keeps a saved map's layers for as long as the map, and records whose image it is, so that erasing finds it. */
export async function keepForHistory(
  store: Store,
  sessionId: string,
  { path }: Picture,
  layers: Pick<LayerRef, 'payload' | 'shared'>[],
): Promise<void> {
  await Promise.all([
    store.claim(sessionId, mapKey(path)),
    ...layers.flatMap(blobsOf).map((key) => store.extendPayload(key, store.historyLifetime)),
  ]);
}

export function saveMap(
  session: Session,
  { path, uploadedAs, bytes, title, view }: Picture,
  {
    base,
    ...rest
  }: Pick<SavedMap, 'layers' | 'gaps' | 'expired' | 'leftOut' | 'style' | 'base' | 'isAnswer' | 'createdAt'>,
): string {
  const mapId = `map-${session.mapCounter++}`;
  session.maps.push({ mapId, path, uploadedAs, bytes, title, view, base: base?.match(NAMED_BASE)?.[0], ...rest });
  return mapId;
}

/** A fresh copy of a saved layer takes its place; anything else goes on top. */
function stack(saved: LayerRef[], queued: LayerRef[]): LayerRef[] {
  const refreshed = saved.map((old) => queued.find(({ request }) => request === old.request) ?? old);
  return [...new Set([...refreshed, ...queued])];
}

/** A follow-up keeps the view it follows, unless it asks for another or adds something that lies outside it. */
function viewFrom(
  { view, title }: SavedMap,
  queued: LayerRef[],
  { zoom, bbox, size, without, only }: QueueMapRequest,
): Partial<MapRequest> {
  const { width, height, center } = view;
  const shown = new Projection(view).bounds();
  const addsElsewhere = queued.some((ref) => ref.bbox && !overlaps(shown, fromGeoJsonBox(ref.bbox)));
  const same = { size: { width, height }, title: queued.length === 0 && !without && !only ? title : undefined };
  if (bbox || size || addsElsewhere) return same;
  // Zooming in closes on the frame's focus, which the old centre may be far from.
  return zoom !== undefined && zoom > view.zoom ? same : { ...same, center, zoom: view.zoom };
}

function withoutBlanks<T extends object>(options: T): T {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as T;
}

function drain(latest: Session, read: Session, redrawn?: SavedMap): void {
  // The edits now belong to the new map, so the old map goes back to how it was drawn.
  const old = latest.maps.find(({ mapId }) => mapId === redrawn?.mapId);
  if (old && isDeepStrictEqual(old.edited, redrawn?.edited)) old.edited = undefined;
  latest.queue = latest.queue.filter(({ payload }) => !read.queue.some((layer) => layer.payload === payload));
  latest.gaps = latest.gaps.filter(
    ({ request, at }) => !read.gaps.some((gap) => gap.request === request && gap.at === at),
  );
}

function nothingToDraw({ queue, gaps, maps }: Session): UserError {
  const expired = queue.map(({ layerId }) => layerId).join(', ');
  const reasons = [expired && `${expired} expired after 30 minutes.`, gaps.at(-1)?.message].filter(Boolean);
  const redraw = maps.length > 0 ? `, or redraw from ${maps[maps.length - 1].mapId}` : '';
  return new UserError('empty-queue', ['No layers are queued.', ...reasons].join(' '), {
    hint: `Retrieve a layer first${redraw}.`,
    operatorHint: '`ridgetext queue --help` lists the kinds.',
  });
}
