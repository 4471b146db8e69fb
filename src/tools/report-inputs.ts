// Gathers the layers that a report is computed from.
import { UserError } from '../errors.ts';
import { type Box, encloses, expand, overlaps } from '../geo/box.ts';
import { noFeatures } from '../geo/builder.ts';
import type { Place } from '../lookup/place.ts';
import { exchangeCopy } from '../report/earlier-copy.ts';
import { buildReport, type Report } from '../report/report.ts';
import { DEFAULT_RADIUS_MILES, HEAT_HOURS, type Heading, type Viewpoint } from '../report/viewpoint.ts';
import type { SourceReport } from '../status.ts';
import { isFile, type Layer } from '../store/layer.ts';
import { liveLayers, loadLayer } from '../store/queue.ts';
import type { Gap, Session } from '../store/session.ts';
import { LAYER_LIFETIME, type Store } from '../store/store.ts';
import { MINUTE } from '../time.ts';
import { HOTSPOT_LOOK } from './hotspot-style.ts';
import { hotspotsAround } from './hotspots.ts';
import type { Around } from './search.ts';
import type { RetrievalContext } from './tool.ts';
import { wildfiresAround } from './wildfire.ts';
import { WILDFIRE_LOOK } from './wildfire-style.ts';

const REPORTED_TYPES = /^(wildfires|hotspots|trail)$/;

/** A search that has just failed is not made again: a hiker has already waited for it once. */
const FAILURE_HOLDS = MINUTE;
const SAME_PLACE_MILES = 0.01;

export async function queuedLayers(store: Store, session: Session): Promise<Layer[]> {
  const refs = liveLayers(session, store.now()).filter(({ type }) => REPORTED_TYPES.test(type));
  return Promise.all(refs.map((ref) => loadLayer(store, ref)));
}

/** The queue, or else the last map. */
export async function currentLayers(store: Store, session: Session): Promise<Layer[]> {
  const queued = await queuedLayers(store, session);
  const saved = session.maps.at(-1)?.layers.filter(({ type }) => REPORTED_TYPES.test(type)) ?? [];
  return queued.length > 0 ? queued : Promise.all(saved.map((ref) => loadLayer(store, ref)));
}

/** Perimeters that a person gave stand in for the feeds, where they asked for just these inputs to be measured. */
export function givenInstead(layers: Layer[]): Layer[] | undefined {
  const fires = layers.filter(({ type }) => type === 'wildfires');
  return fires.length > 0 && fires.every(isFile) ? filesAmong(layers) : undefined;
}

function filesAmong(layers: Layer[]): Layer[] {
  return layers.filter((layer) => isFile(layer) && /^(wildfires|hotspots)$/.test(layer.type));
}

/**
 * The fires and heat around a place: from these layers where they are recent and reach far enough, or else fetched.
 * A file among them is added, and never hides a feed: it may be of another place or year.
 */
export async function firesAndHeat(
  place: Place,
  radiusMiles: number | undefined,
  stored: { layers: Layer[]; gaps: Gap[] },
  context: RetrievalContext,
): Promise<Layer[]> {
  const now = context.now();
  const ofType = (type: string): Layer[] => stored.layers.filter((layer) => layer.type === type);
  const radius =
    radiusMiles ??
    ofType('wildfires').findLast(({ subject }) => subject && overlaps(subject.box, place.box))?.radiusMiles ??
    DEFAULT_RADIUS_MILES;
  const needed = expand(place.box, radius);
  async function find(
    type: string,
    fetch: (around: Around, context: RetrievalContext) => Promise<Layer>,
  ): Promise<Layer> {
    const layer = ofType(type).findLast(
      (each) =>
        now - each.retrievedAt < LAYER_LIFETIME && reaches(each, needed) && (each.hours ?? HEAT_HOURS) >= HEAT_HOURS,
    );
    if (layer) return { ...layer, radiusMiles: radius };
    const gap = stored.gaps.findLast(
      (each) => each.type === type && now - each.at < FAILURE_HOLDS && each.box && overlaps(each.box, place.box),
    );
    return gap ? { ...layerOfGap(gap), radiusMiles: radius } : fetch({ place, radiusMiles: radius }, context);
  }
  const searches = await Promise.all([find('wildfires', wildfiresAround), find('hotspots', hotspotsAround)]);
  return [...searches, ...filesAmong(stored.layers)];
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
    title: message,
    features: noFeatures(),
    sources: sources ?? [unnamed],
    warnings: [],
    retrievedAt: at,
  };
}

/** `owner` says whose earlier copy of the fires to compare with: a session's, or none for a script. */
export async function reportOn(
  layers: Layer[],
  viewpoint: Viewpoint,
  { store, owner, heading }: { store: Store; owner?: string; heading?: Heading },
): Promise<Report> {
  const { spot, trail, area } = viewpoint;
  const fires = layers.filter(({ type }) => type === 'wildfires');
  if (!spot && !trail && !area && !fires.some(isFile)) {
    throw new UserError('place-needed', 'There is no place or trail to measure from.', {
      hint: 'Give coordinates, a town, a trail or a trail mile.',
    });
  }
  // A hiker moves between one text and the next, and is still asking about the same fires.
  const subject = owner !== undefined && spot?.isReader ? 'the reader' : (spot ?? trail ?? area)?.name;
  const key = JSON.stringify([owner, subject]);
  const earlier = fires.length === 1 ? await exchangeCopy(store, key, fires[0]) : undefined;
  return buildReport(layers, viewpoint, { heading, earlier, now: store.now() });
}
