// What a report is about: the place, the fire and the trail that were named, or that the session's layers are about.

import { viewpointOf } from '../../assess/subject.ts';
import type { Feeds } from '../../feeds/feeds.ts';
import type { RetrievalContext } from '../../feeds/source.ts';
import { boxAt, centerOf } from '../../geo/box.ts';
import { gapMiles } from '../../geo/proximity.ts';
import { DEFAULT_RADIUS_MILES } from '../../limits.ts';
import { alongTrail, findPlace, markHiker, type Place } from '../../places/find-place.ts';
import { besideTrail, type ChosenTrail, findTrail, trailUnder } from '../../places/find-trail.ts';
import { recentHiker, type Spot } from '../../places/hiker.ts';
import { trailLayer } from '../../sources/trail-lines/layer.ts';
import { firesIn, type Layer } from '../../store/layer.ts';
import type { FireQuestion } from '../../store/session.ts';
import type { Store } from '../../store/store.ts';
import { round } from '../../text.ts';
import { type Held, isHazard } from './searches.ts';

/** Feeds open only when asked for, so that what a session holds can be measured when they are gone. */
export interface ReportContext extends Omit<RetrievalContext, 'feeds'> {
  workspace: { store: Store; feeds(): Promise<Feeds> };
}

export interface ReportSubject {
  place?: Place;
  /** A fire that was asked for by name, when distances are from somewhere else. */
  fire?: Place;
  /** Its trails, waypoints and shapes. */
  layers: Layer[];
  trailKey?: string;
}

/** A hiker further than this from a fire that they name is not asking how near it is. */
const FIRE_CONCERNS_MILES = 60;

export async function namedSubject(
  {
    location,
    place: found,
    trailName,
    given = [],
    held,
  }: FireQuestion & { place?: Place; given?: Layer[]; held?: Held },
  context: RetrievalContext,
): Promise<ReportSubject> {
  const own = given.filter((layer) => !isHazard(layer));
  const named = trailName ? await findTrail(trailName, context) : undefined;
  const asked = location
    ? await findPlace(location, besideTrail({ ...context, givenFires: firesIn(given) }, named))
    : (found ?? (named?.spot && markHiker(alongTrail(named), context)));
  const hiker = asked?.fire ? hikerOf(context) : undefined;
  const isByHiker = asked && hiker && gapMiles(asked.box, hiker.box) <= FIRE_CONCERNS_MILES;
  // A whole trail or section is measured from as a line.
  const place: Place | undefined = isByHiker ? hiker : asked?.onTrail && !asked.point ? undefined : asked;
  const subject = { place, fire: isByHiker ? asked : undefined, layers: own };
  if (!named && own.some(({ type }) => type === 'trail')) return subject;

  let chosen = named ?? asked?.onTrail;
  if (place?.point && (isByHiker || place.isHiker || place.isCoordinates))
    chosen ??= await trailUnder(place.point, context);
  if (place?.fire && context.conversation && (chosen || context.memory.trail))
    chosen = await stretchBeside(place, chosen, context);
  if (chosen) return { ...subject, layers: [...own, trailLayer(chosen, context)], trailKey: chosen.key };
  const passesBy = (layer: Layer): boolean =>
    !!place?.point && !!viewpointOf([layer]).trail?.route.locateWithin(place.point, DEFAULT_RADIUS_MILES);
  return { ...subject, layers: [...own, ...(held?.layers.filter(passesBy) ?? [])] };
}

/** Naming a fire keeps the trail of the conversation, but only its miles near that fire. */
async function stretchBeside(
  fire: Place,
  named: ChosenTrail | undefined,
  context: RetrievalContext,
): Promise<ChosenTrail | undefined> {
  const middle = centerOf(fire.box);
  const chosen = named ?? (await trailUnder(middle, context, FIRE_CONCERNS_MILES));
  if (!chosen || chosen.trail.miles <= 2 * FIRE_CONCERNS_MILES) return chosen;
  const { trail } = chosen;
  const { mile } = trail.route.locate(middle);
  const reach = DEFAULT_RADIUS_MILES + gapMiles(boxAt([fire.box[0], fire.box[1]]), boxAt([fire.box[2], fire.box[3]]));
  const [from, to] = [Math.max(0, mile - reach), Math.min(trail.route.miles, mile + reach)];
  const name = `${chosen.shortName} mi ${[from, to].map((each) => round(trail.toTrailMile(each), 0)).join('-')}`;
  return { ...chosen, spot: undefined, trail: trail.cut(name, from, to, from) };
}

/** What the layers are about, so that a report and a map of them agree. */
export async function heldSubject(
  held: Layer[],
  context: ReportContext,
  online?: RetrievalContext,
): Promise<ReportSubject> {
  const { spot, trail, area } = viewpointOf(held);
  const layers = held.filter(({ type }) => type === 'trail');
  if (online && area?.fire && !spot && layers.length === 0) return namedSubject({ location: area.name }, online);
  const place = spot ? markHiker(spot, context) : trail ? undefined : area;
  const chosen = online && spot?.isHiker && !trail ? await trailUnder(spot.point, online) : undefined;
  return { place, layers: online && chosen ? [trailLayer(chosen, online)] : layers, trailKey: chosen?.key };
}

export function hikerOf(context: Omit<RetrievalContext, 'feeds'>): Spot | undefined {
  const spot = recentHiker(context.memory, context.now());
  return spot && markHiker(spot, context);
}
