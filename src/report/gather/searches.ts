// The fires and heat that a report is computed from: in hand, or fetched.

import { HEAT_HOURS } from '../../feeds/search.ts';
import type { Around, LayerSource, RetrievalContext } from '../../feeds/source.ts';
import { type Box, encloses, expand, overlaps } from '../../geo/box.ts';
import { noFeatures } from '../../geo/builder.ts';
import { WILDFIRE_LOOK } from '../../hazards/fire/look.ts';
import { WILDFIRES } from '../../hazards/fire/source.ts';
import { HOTSPOT_LOOK } from '../../hazards/heat/look.ts';
import { HOTSPOTS } from '../../hazards/heat/source.ts';
import { DEFAULT_RADIUS_MILES } from '../../limits.ts';
import type { Place } from '../../places/find-place.ts';
import type { SourceReport } from '../../status.ts';
import { isFile, isOfOrders, isOrders, type Layer } from '../../store/layer.ts';
import { liveLayers, loadLayer } from '../../store/queue.ts';
import type { Gap, LayerRef, Session } from '../../store/session.ts';
import { LAYER_LIFETIME, type Store } from '../../store/store.ts';
import { MINUTE } from '../../time.ts';

/** What a session has stored, and what it failed to. */
export interface Held {
  layers: Layer[];
  gaps: Omit<Gap, 'request'>[];
}

const REPORTED_TYPES = /^(wildfires|hotspots|trail|evacuations|closures)$/;

/** A search that has just failed is not made again: a hiker has already waited for it once. */
const FAILURE_HOLDS = MINUTE;
const SAME_PLACE_MILES = 0.01;

export async function queuedLayers(store: Store, session: Session): Promise<Layer[]> {
  return reportedAmong(store, liveLayers(session, store.now()));
}

async function reportedAmong(store: Store, refs: LayerRef[]): Promise<Layer[]> {
  const layers = await Promise.all(
    refs.filter(({ type }) => REPORTED_TYPES.test(type)).map((ref) => loadLayer(store, ref)),
  );
  return layers.filter((layer) => isOrders(layer) || !isOfOrders(layer));
}

/** The queue, or else the last map. */
export async function heldBy(store: Store, sessionId: string): Promise<Held> {
  const session = await store.read(sessionId);
  const queued = await queuedLayers(store, session);
  const layers = queued.length > 0 ? queued : await reportedAmong(store, session.maps.at(-1)?.layers ?? []);
  return { layers, gaps: session.gaps };
}

export function isHazard({ type }: { type: string }): boolean {
  return type === 'wildfires' || type === 'hotspots';
}

/** The fires and heat in hand, with a layer for each search that failed. Given perimeters replace the fires. */
export function heldSearches({ layers, gaps }: Held, given: Layer[]): Layer[] {
  const searches = [...layers.filter(isHazard), ...gaps.filter(isHazard).map(layerOfGap)];
  const isReplaced = ({ type }: Layer): boolean => given.some((layer) => layer.type === type);
  return [...searches.filter((layer) => !isReplaced(layer)), ...given.filter(isHazard)];
}

/** Perimeters that a person gave stand in for the feeds, where they asked for just these inputs to be measured. */
export function givenInstead(layers: Layer[]): Layer[] | undefined {
  const fires = layers.filter(({ type }) => type === 'wildfires');
  return fires.length > 0 && fires.every(isFile) ? filesAmong(layers) : undefined;
}

function filesAmong(layers: Layer[]): Layer[] {
  return layers.filter((layer) => isFile(layer) && isHazard(layer));
}

/**
 * The fires and heat around a place: from these layers where they are recent and reach far enough, or else fetched.
 * A file among them is added, and never hides a feed: it may be of another place or year.
 */
export async function firesAndHeat(
  place: Place,
  { radiusMiles, skipsHeat }: { radiusMiles?: number; skipsHeat?: boolean },
  stored: Held,
  context: RetrievalContext,
): Promise<Layer[]> {
  const searches = await searchEach(
    skipsHeat ? [WILDFIRES] : [WILDFIRES, HOTSPOTS],
    { place, radiusMiles },
    stored,
    context,
  );
  return [...searches, ...filesAmong(stored.layers)];
}

/** The radius, unless one is given, is that of the fires in hand for this place. */
export function searchEach(
  sources: LayerSource[],
  { place, radiusMiles }: { place: Place; radiusMiles?: number },
  stored: Held,
  context: RetrievalContext,
): Promise<Layer[]> {
  const fires = stored.layers.findLast(
    ({ type, subject }) => type === 'wildfires' && subject && overlaps(subject.box, place.box),
  );
  const around = { place, radiusMiles: radiusMiles ?? fires?.radiusMiles ?? DEFAULT_RADIUS_MILES };
  return Promise.all(sources.map((source) => searchAround(source, around, stored, context)));
}

async function searchAround(
  { layerType: type, layerAround }: LayerSource,
  around: Around,
  { layers, gaps }: Held,
  context: RetrievalContext,
): Promise<Layer> {
  const { place, radiusMiles } = around;
  const now = context.now();
  const needed = expand(place.box, radiusMiles);
  const isFit = (layer: Layer): boolean =>
    now - layer.retrievedAt < LAYER_LIFETIME && reaches(layer, needed) && (layer.hours ?? HEAT_HOURS) >= HEAT_HOURS;
  const layer = layers.findLast((each) => each.type === type && isFit(each));
  if (layer) return { ...layer, radiusMiles };
  const gap = gaps.findLast(
    (each) => each.type === type && now - each.at < FAILURE_HOLDS && each.box && overlaps(each.box, place.box),
  );
  return gap ? { ...layerOfGap(gap), radiusMiles } : layerAround(around, context);
}

function reaches({ subject, radiusMiles = 0 }: Layer, needed: Box): boolean {
  return !!subject && encloses(expand(subject.box, radiusMiles + SAME_PLACE_MILES), needed);
}

/** What is missing, as a layer that says so. */
export function layerOfGap({ type, status, message, at, sources }: Omit<Gap, 'request'>): Layer {
  const look = type === 'hotspots' ? HOTSPOT_LOOK : WILDFIRE_LOOK;
  const unnamed: SourceReport = { name: type === 'hotspots' ? 'FIRMS' : '', status, asOf: null, problem: message };
  return {
    ...look,
    type,
    title: message,
    features: noFeatures(),
    sources: sources ?? [unnamed],
    warnings: [],
    retrievedAt: at,
  };
}
