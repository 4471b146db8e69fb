// The layers that a subject is assessed from: reused from the session, or fetched.

import { isWithin } from '../../base/time.ts';
import type { Layer } from '../../engine/store/layer.ts';
import { isFile } from '../../engine/store/layer.ts';
import { liveLayers, loadLayer } from '../../engine/store/queue.ts';
import type { Gap, LayerRef, Session } from '../../engine/store/session.ts';
import type { Store } from '../../engine/store/store.ts';
import { LAYER_LIFETIME } from '../../engine/store/store.ts';
import type { RetrievalContext } from '../../engine/tools/tool.ts';
import type { Box } from '../../geo/box.ts';
import { encloses, expand, overlaps } from '../../geo/box.ts';
import { noFeatures } from '../../geo/builder.ts';
import type { Around } from '../../toolkit/source.ts';
import { SEARCH_HOLDS, USUAL_HOURS } from '../../toolkit/source.ts';
import type { Hazard } from '../assess/hazard.ts';
import { isLayerOf } from '../assess/hazard.ts';
import { searchLayer } from '../feeds/layer-source.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { hazardOf, hazardOfType } from '../hazards/list.ts';
import { showsFire } from '../layer-notes.ts';

/** A session's stored layers, and the gaps that its failed searches left. */
export interface Held {
  layers: Layer[];
  gaps: Omit<Gap, 'request'>[];
}

const SAME_PLACE_MILES = 0.01;

export async function queuedLayers(store: Store, session: Session): Promise<Layer[]> {
  return assessedAmong(store, liveLayers(session, store.now()));
}

async function assessedAmong(store: Store, refs: LayerRef[]): Promise<Layer[]> {
  const wanted = refs.filter(({ type }) => type === 'trail' || hazardOfType(type));
  const layers = await Promise.all(wanted.map((ref) => loadLayer(store, ref)));
  return layers.filter((layer) => layer.type === 'trail' || hazardOf(layer));
}

/** The layers of the session's queue, or else of its last map. */
export async function heldBy(store: Store, sessionId: string): Promise<Held> {
  const session = await store.read(sessionId);
  const queued = await queuedLayers(store, session);
  const layers = queued.length > 0 ? queued : await assessedAmong(store, session.maps.at(-1)?.layers ?? []);
  return { layers, gaps: session.gaps };
}

/**
 * The held and given hazard layers, plus an empty one for each failed search. Given fires or heat replace the
 * session's.
 */
export function hazardsInHand({ layers, gaps }: Held, given: Layer[]): Layer[] {
  const isReplaced = (layer: Layer): boolean => showsFire(layer) && given.some(({ type }) => type === layer.type);
  const failed = gaps.flatMap((gap) => {
    const hazard = hazardOfType(gap.type);
    return hazard ? layerOfGap(hazard, gap) : [];
  });
  return [...[...layers, ...failed].filter((layer) => !isReplaced(layer)), ...given].filter(hazardOf);
}

/** Whether all the fires are from a user's files, which are then measured in place of the feeds. */
export function haveOwnFires(layers: Layer[]): boolean {
  const fires = layers.filter((layer) => isLayerOf(FIRE, layer));
  return fires.length > 0 && fires.every(isFile);
}

/** A hazard's layer: a held one if it is recent and reaches far enough, or else a new search. */
export async function searchFor(
  hazard: Hazard,
  around: Around,
  { layers, gaps }: Held,
  context: RetrievalContext,
): Promise<Layer> {
  const { place, box = place.box, radiusMiles } = around;
  const now = context.now();
  const isFit = (layer: Layer): boolean =>
    isWithin(context.conversation ? SEARCH_HOLDS : LAYER_LIFETIME, layer.retrievedAt, now) &&
    reaches(layer, expand(box, radiusMiles)) &&
    (layer.hours ?? USUAL_HOURS) >= USUAL_HOURS;
  const layer = layers.findLast((each) => isLayerOf(hazard, each) && isFit(each));
  if (layer) return layer;
  const gap = gaps.findLast(
    (each) =>
      hazardOfType(each.type) === hazard && isWithin(SEARCH_HOLDS, each.at, now) && each.box && overlaps(each.box, box),
  );
  if (gap) return { ...layerOfGap(hazard, gap), radiusMiles };
  return (await searchLayer(hazard.source, { ...around, onlyUrgent: true }, context)).layer;
}

function reaches({ subject, around = subject?.box, radiusMiles = 0 }: Layer, needed: Box): boolean {
  return !!around && encloses(expand(around, radiusMiles + SAME_PLACE_MILES), needed);
}

/** An empty layer whose sources record a failed search. */
function layerOfGap({ source }: Hazard, { status, message, at, sources }: Omit<Gap, 'request'>): Layer {
  return {
    ...source.look,
    title: message,
    features: noFeatures(),
    sources: sources ?? [{ name: '', status, asOf: null, problem: message }],
    warnings: [],
    retrievedAt: at,
  };
}
