// From what was named, or what a session holds, to a subject. Every tool, command and watch resolves one here.

import { DEFAULT_RADIUS_MILES } from '../../base/limits.ts';
import { round } from '../../base/text.ts';
import type { Feeds } from '../../engine/feeds/feeds.ts';
import type { Layer } from '../../engine/store/layer.ts';
import type { RetrievalContext } from '../../engine/tools/tool.ts';
import type { Box, LonLat } from '../../geo/box.ts';
import { boxAt, centerOf, expand, overlaps, union, unionOf } from '../../geo/box.ts';
import { filterFeatures } from '../../geo/builder.ts';
import { gapMiles } from '../../geo/gap.ts';
import type { GivenPlace } from '../../geo/nearest-place.ts';
import { IndexedPlaces, placesIn } from '../../geo/nearest-place.ts';
import { firesIn } from '../../places/find-fire.ts';
import type { Place } from '../../places/find-place.ts';
import { alongTrail, findPlace, markHiker, refOf } from '../../places/find-place.ts';
import type { ChosenTrail } from '../../places/find-trail.ts';
import { besideTrail, faultOfTrailUnder, findTrail, trailUnder } from '../../places/find-trail.ts';
import type { Bound, Heading, LastKnown, Spot } from '../../places/hiker.ts';
import { boundOf, isSameSpot, lastKnown, recentHiker } from '../../places/hiker.ts';
import { isLayerOf } from '../assess/hazard.ts';
import { ON_TRAIL_MILES } from '../assess/hiker.ts';
import { BESIDE_WAY_MILES } from '../assess/placement.ts';
import type { Subject } from '../assess/subject.ts';
import { searchedIn, subjectOf } from '../assess/subject.ts';
import { trailLayer } from '../feeds/trail-layer.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { hazardOf } from '../hazards/list.ts';
import type { FireQuestion } from '../remembered.ts';

export interface SubjectQuestion extends FireQuestion {
  heading?: Heading;
  /** In place of a `location`, when it has been found already. */
  place?: Place;
  /** Files, and trails that are measured as files are. */
  given?: Layer[];
  /** What the session holds. It is the subject when nothing else is. */
  held?: Layer[];
  /** Set when the question is about the way to places on the trail. Its `bound` overrides any heading. */
  walk?: { to: LonLat[]; bound?: Bound };
}

/** With no feeds, nothing is looked up and nothing will be searched. */
export type SubjectContext = Omit<RetrievalContext, 'feeds'> & { feeds?: Feeds };

export interface Resolved {
  subject: Subject;
  /** Its trails, waypoints and shapes. */
  layers: Layer[];
  /** What was asked about. Unset when there is nothing to measure from. */
  place?: Place;
  /** The box to search around: the place, and a hiker's way ahead. */
  box?: Box;
  /** Set when the trail was found by its name, or under a position. */
  trail?: ChosenTrail;
  /** Whether the question named the subject, as against its being taken from the session's layers. */
  isNamed: boolean;
}

interface FoundSubject {
  place?: Place;
  /** A fire that was asked for by name, when distances are from somewhere else. */
  fire?: Place;
  layers: Layer[];
  trail?: ChosenTrail;
}

/** A hiker further than this from a fire that they name is not asking how near it is. */
export const FIRE_CONCERNS_MILES = 60;

export async function resolveSubject(question: SubjectQuestion, context: SubjectContext): Promise<Resolved> {
  const { given = [], held = [], walk } = question;
  const online = context.feeds && { ...context, feeds: context.feeds };
  const isNamed = !!(question.location || question.place || question.trailName) || !given.every(hazardOf);
  const { place, fire, layers, trail } =
    online && isNamed ? await lookUp(question, online) : await readFrom([...held, ...given], context, online);
  const named = place ?? placeOfLayers(layers);
  const radiusMiles = radiusFor(question, named, context);
  const subject = subjectOf(layers, {
    asked: place ? refOf(place) : (lonePoint(layers) ?? layers[0]?.subject ?? named),
    lastKnown: hikerOf(context),
    bound: walk ? (walk.bound ?? 'either') : boundAt(place, question.heading, context),
    walksTo: walk?.to,
    // Someone who asks about a state is not asking about the miles around them.
    searched: place && !place.fire ? [] : online && named ? [expand(named.box, radiusMiles)] : searchedIn(held),
  });
  // Measuring from a trail covers the waypoints along it, but not a camp far off it.
  const isOffTrail = (given: GivenPlace): boolean =>
    !subject.trail || ('point' in given && !subject.trail.route.locateWithin(given.point, BESIDE_WAY_MILES));
  const placesOf = ({ features }: Layer): GivenPlace[] =>
    placesIn(subject.trail ? filterFeatures(features, (index) => features.shape(index) === 'Point') : features);
  const waypoints = place || subject.spot ? [] : layers.flatMap(placesOf).filter(isOffTrail);
  const offTrail = subject.isLastPosition && !subject.trail ? subject.spot : undefined;
  return {
    subject: {
      ...subject,
      lostTrail: online && offTrail && (await faultOfTrailUnder(offTrail.point, online)),
      ...(fire && { area: refOf(fire) }),
      places: waypoints.length > 0 ? new IndexedPlaces(waypoints) : undefined,
      radiusMiles,
      trailKey: trail?.key,
    },
    layers,
    place: named,
    box:
      named &&
      [fire?.box, subject.spot?.box, ...boxesOfTrails(subject, layers)].reduce<Box>(
        (all, box) => (box ? union(all, box) : all),
        named.box,
      ),
    trail,
    isNamed,
  };
}

/** A fire on the trail matters wherever the hiker stands, so the search takes in both. */
function boxesOfTrails({ trail, hiker, otherTrails = [] }: Subject, layers: Layer[]): (Box | undefined)[] {
  if (!trail || !hiker) return layers.filter(({ type }) => type === 'trail').map(({ features }) => features.bounds());
  return [trail.route.boxBetween(...hiker.stretch), ...otherTrails.map(({ route }) => route.box)];
}

/** The search radius: the one given, or else that of the fires held for this place. Only the hiker may narrow it. */
function radiusFor(
  { radiusMiles, held = [], given = [] }: SubjectQuestion,
  place: Place | undefined,
  context: SubjectContext,
): number {
  if (!context.feeds) {
    const searched = searchedMiles([...held, ...given]);
    return Math.min(radiusMiles ?? (Number.isFinite(searched) ? searched : DEFAULT_RADIUS_MILES), searched);
  }
  const isOfPlace = ({ subject, around = subject?.box }: Layer): boolean =>
    !!around && !!place && overlaps(around, place.box);
  const inHand = searchedMiles(held.filter(isOfPlace));
  const wanted = radiusMiles ?? (Number.isFinite(inHand) ? inHand : DEFAULT_RADIUS_MILES);
  return Math.max(wanted, context.conversation?.leastRadiusMiles ?? 0);
}

export function searchedMiles(layers: Layer[]): number {
  return layers.findLast((layer) => isLayerOf(FIRE, layer))?.radiusMiles ?? Infinity;
}

/** The heading at a place. In a conversation, what the hiker said overrides the model's argument. */
export function boundAt(
  place: Place | undefined,
  given: Heading | undefined,
  context: SubjectContext,
): Bound | undefined {
  const { memory, conversation } = context;
  const isAtHiker = !place?.point || isSameSpot(place.point, memory.position?.point) || place.isHiker;
  const remembered = isAtHiker ? boundOf(memory) : undefined;
  return (conversation && remembered) ?? given ?? remembered;
}

function hikerOf(context: SubjectContext): LastKnown | undefined {
  const known = lastKnown(context.memory, context.now());
  return known && { ...known, spot: markHiker(known.spot, context) };
}

async function lookUp(question: SubjectQuestion, context: RetrievalContext): Promise<FoundSubject> {
  const { location, trailName, given = [], held = [] } = question;
  const own = given.filter((layer) => !hazardOf(layer));
  const named = trailName ? await findTrail(trailName, context) : undefined;
  const asked = location
    ? await findPlace(location, besideTrail({ ...context, givenFires: firesIn(given) }, named))
    : (question.place ?? (named?.spot && markHiker(alongTrail(named), context)));
  const hiker = asked?.fire && recentHiker(context.memory, context.now()) && hikerOf(context)?.spot;
  const isByHiker = asked && hiker && gapMiles(asked.box, hiker.box) <= FIRE_CONCERNS_MILES;
  // A whole trail or section is measured from as a line.
  const place: Place | undefined = isByHiker ? hiker : asked?.onTrail && !asked.point ? undefined : asked;
  const found = { place, fire: isByHiker ? asked : undefined, layers: own };
  if (!named && own.some(({ type }) => type === 'trail')) return found;

  let trail = named ?? asked?.onTrail;
  if (
    place?.point &&
    (isByHiker || place.isHiker || place.isCoordinates || isSameSpot(place.point, context.memory.position?.point))
  )
    trail ??= await trailUnder(place.point, context);
  const isOffTrail = trail && !(place?.point && trail.trail.route.locateWithin(place.point, ON_TRAIL_MILES));
  if (place && context.conversation && (place.fire ? trail || context.memory.trail : isOffTrail))
    trail = await stretchBeside(place, trail, context);
  if (trail) return { ...found, layers: [...own, trailLayer(trail, context)], trail };
  const passesBy = (layer: Layer): boolean =>
    !!place?.point && !!subjectOf([layer]).trail?.route.locateWithin(place.point, DEFAULT_RADIUS_MILES);
  return { ...found, layers: [...own, ...held.filter(passesBy)] };
}

/** Cuts a long trail down to the miles near a fire, a park or a town that lies off it. */
async function stretchBeside(
  place: Place,
  named: ChosenTrail | undefined,
  context: RetrievalContext,
): Promise<ChosenTrail | undefined> {
  const middle = centerOf(place.box);
  const chosen = named ?? (await trailUnder(middle, context, FIRE_CONCERNS_MILES));
  if (!chosen || chosen.trail.miles <= 2 * FIRE_CONCERNS_MILES) return chosen;
  const { trail } = chosen;
  const { mile } = trail.route.locate(middle);
  const reach =
    2 * DEFAULT_RADIUS_MILES + gapMiles(boxAt([place.box[0], place.box[1]]), boxAt([place.box[2], place.box[3]]));
  const ends = [Math.max(0, mile - reach), Math.min(trail.route.miles, mile + reach)];
  const miles = ends.map((each) => round(trail.toTrailMile(each), 0));
  return { ...chosen, spot: undefined, trail: trail.cutByMiles(chosen.shortName, miles, ends, ends[0]) };
}

/** Takes the subject from the layers, so that a report and a map of them agree. */
async function readFrom(held: Layer[], context: SubjectContext, online?: RetrievalContext): Promise<FoundSubject> {
  const { spot, trail, area } = subjectOf(held);
  const layers = held.filter(({ type }) => type === 'trail');
  if (online && area?.fire && !spot && layers.length === 0) return lookUp({ location: area.name }, online);
  const place = spot ? markHiker(spot, context) : trail ? undefined : area;
  const isTheirs = spot && (spot.isHiker || isSameSpot(spot.point, context.memory.position?.point));
  const under = online && isTheirs && !trail ? await trailUnder(spot.point, online) : undefined;
  return { place, layers: online && under ? [trailLayer(under, online)] : layers, trail: under };
}

/** A place that spans the trails or, with none, the other files. */
export function placeOfLayers(layers: Layer[]): Place | undefined {
  const trails = layers.filter(({ type }) => type === 'trail');
  const around = trails.length > 0 ? trails : layers;
  const box = unionOf(around.map(({ features }) => features.bounds()).filter((each) => each !== undefined));
  return box && { name: around[0].title, box };
}

/** A file of one waypoint is a position. */
function lonePoint([layer, ...others]: Layer[]): Spot | undefined {
  if (!layer || others.length > 0 || layer.features.geometry.coords.length !== 2) return undefined;
  return { name: layer.title, point: layer.features.vertex(0), box: layer.features.box(0) };
}
