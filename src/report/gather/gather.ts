// The one way in which a report is gathered: for the tool, for the command, and for the checks that code makes itself.

import { Places, placesIn } from '../../assess/given-places.ts';
import { SHORT_TRAIL_MILES } from '../../assess/hiker.ts';
import { type Heading, type Viewpoint, viewpointOf } from '../../assess/subject.ts';
import { distinct, ignoreNamed, UserError, type Warning } from '../../errors.ts';
import type { Feeds } from '../../feeds/feeds.ts';
import { type Box, boxAt, encloses, union } from '../../geo/box.ts';
import { isSameSpot, type Place, subjectOf } from '../../places/find-place.ts';
import type { Spot } from '../../places/hiker.ts';
import { airAt } from '../../sources/air/air.ts';
import { sourceWarnings } from '../../status.ts';
import { isFile, type Layer } from '../../store/layer.ts';
import type { FireQuestion } from '../../store/session.ts';
import { round } from '../../text.ts';
import { buildReport, type Report } from '../report.ts';
import { searchArea } from './area.ts';
import { exchangeCopy } from './earlier-copy.ts';
import { firesThen } from './earlier-folder.ts';
import { heldOrders, ordersAround } from './orders.ts';
import { firesAndHeat, givenInstead, type Held, heldSearches, isHazard } from './searches.ts';
import type { ReportContext } from './subject.ts';
import { heldSubject, hikerOf, namedSubject, type ReportSubject } from './subject.ts';

export interface ReportQuestion extends FireQuestion {
  heading?: Heading;
  /** In place of a `location`, when it has been found already. */
  place?: Place;
  /** Files that the report is about. */
  given?: Layer[];
  /** What the session holds: reused where it is fit, and the subject when nothing else is. */
  held?: Held;
  /** The user's own files of closures. */
  closures?: Layer[];
  /** Set to add the air quality, which a model has a tool for. */
  checksAir?: boolean;
  walk?: Viewpoint['walk'];
  /** Set to leave satellite heat unchecked. */
  skipsHeat?: boolean;
  /** A replay folder of an earlier day, to compare with. */
  since?: Feeds;
  /** Set for a report of only what is held. */
  isOffline?: boolean;
  /** Whose earlier copy of the fires to compare with: a session's, or null for scripts'. Unset compares nothing. */
  owner?: string | null;
}

export interface Gathered {
  report: Report;
  layers: Layer[];
  /** The evacuations and closures. */
  orders: Layer[];
  warnings: Warning[];
  /** What was asked about. */
  area?: Place;
  /** What was searched around: that, and the trail ahead of it. */
  searched?: Box;
  /** The name that finds the measured trail again, unless that came from a file or from the queue. */
  trailKey?: string;
}

/** Part of the key that earlier copies are stored under. */
const HIKER_KEY = 'the reader';

export async function gatherReport(asked: ReportQuestion, context: ReportContext): Promise<Gathered> {
  const least = context.conversation?.leastRadiusMiles ?? 0;
  const isTooNarrow = (asked.radiusMiles ?? searchedMiles(asked.held?.layers ?? [])) < least;
  const question = isTooNarrow ? { ...asked, radiusMiles: least } : asked;
  const { given = [], closures = [], held = { layers: [], gaps: [] }, walk, isOffline, owner } = question;
  const { store } = context.workspace;
  const { tape } = context.services;
  const online = isOffline ? undefined : { ...context, feeds: await context.workspace.feeds() };
  const isNamed =
    !!question.location || !!question.place || !!question.trailName || given.some((layer) => !isHazard(layer));
  const subject =
    online && isNamed
      ? await namedSubject(question, online)
      : await heldSubject([...held.layers, ...given], context, online);
  const { place, fire, trailKey } = subject;
  const heading = walk ? walk.heading : headingAt(place, question.heading, context);

  let area = searchArea(subject.layers, place, heading, walk);
  if (area && fire) area = { ...area, box: union(area.box, fire.box) };
  const standIns = givenInstead(isNamed || isOffline ? given : held.layers);
  const stored = { ...held, layers: [...held.layers, ...given, ...closures] };
  async function search(around?: Place): Promise<[layers: Layer[], orders: Layer[]]> {
    if (!online || !around || standIns)
      return [
        [...((around && online && standIns) || heldSearches(held, given)), ...subject.layers],
        heldOrders(stored),
      ];
    const [hazards, orders] = await Promise.all([
      firesAndHeat(around, question, stored, online),
      ordersAround(around, question.radiusMiles, stored, online),
    ]);
    return [[...hazards, ...subject.layers], orders];
  }
  const breathedAt = question.checksAir && !standIns && placeForAir(subject);
  let [[layers, orders], air] = await Promise.all([
    search(area),
    online && breathedAt ? airAt(breathedAt, online) : undefined,
  ]);
  const viewpoint = viewpointFor(subject, layers, area, question, context);
  // Measured from a hiker near its edge, the search has to take in what lies behind them too.
  let searched = area?.box;
  if (online && area && viewpoint.spot && !encloses(area.box, viewpoint.spot.box)) {
    searched = union(area.box, viewpoint.spot.box);
    [layers, orders] = await search({ ...area, box: searched });
  }

  const fires = layers.filter(({ type }) => type === 'wildfires');
  const { spot, trail } = viewpoint;
  if (!spot && !trail && !viewpoint.area && !fires.some(isFile)) throw placeNeeded();
  // A hiker moves between one text and the next, and is still asking about the same fires.
  const about =
    owner && spot && (spot.isHiker || isAtHiker(place, context)) ? HIKER_KEY : (spot ?? trail ?? viewpoint.area)?.name;
  const then = question.since && (await firesThen(question.since, { area, fires, viewpoint }, context));
  const earlier =
    owner !== undefined && fires.length === 1 && !then
      ? await tape(`earlier fires of ${about}`, () =>
          exchangeCopy(store, { owner, about, folder: online?.feeds.folder }, fires[0]),
        ).catch(ignoreNamed)
      : then?.layer;
  const report = buildReport(layers, viewpoint, { heading, earlier, orders, air, trailKey, now: store.now() });
  const warnings = distinct([
    ...sourceWarnings({ sources: [...report.fireSources, ...report.inputFaults] }),
    ...layers.flatMap(sourceWarnings),
    ...(place?.warning ? [place.warning] : []),
    ...report.warnings,
    ...(then?.warnings ?? []),
    ...closures.flatMap((file) => file.warnings),
  ]);
  return { report, layers, orders, warnings, area: area && { ...area, ...place }, searched, trailKey };
}

/** In a conversation the hiker's own word beats the model's. */
export function headingAt(
  place: Place | undefined,
  given: Heading | undefined,
  context: ReportContext,
): Heading | undefined {
  const remembered = isAtHiker(place, context) ? context.memory.heading : undefined;
  return (context.conversation && remembered) ?? given ?? remembered;
}

function isAtHiker(place: Place | undefined, { memory }: ReportContext): boolean {
  return !place?.point || isSameSpot(place.point, memory.position?.point) || !!place.isHiker;
}

function viewpointFor(
  { place, fire, layers: own }: ReportSubject,
  layers: Layer[],
  area: Place | undefined,
  { radiusMiles, walk, isOffline }: ReportQuestion,
  context: ReportContext,
): Viewpoint {
  const viewpoint = viewpointOf(layers, {
    asked: place ? subjectOf(place) : (lonePoint(own) ?? own[0]?.subject ?? area),
    // Someone who asks about a state is not asking about the miles around them.
    hiker: place && !place.fire ? undefined : hikerOf(context),
  });
  const places = place || viewpoint.spot || viewpoint.trail ? [] : own.flatMap(({ features }) => placesIn(features));
  return {
    ...viewpoint,
    walk,
    ...(fire && { area: subjectOf(fire) }),
    places: places.length > 0 ? new Places(places) : undefined,
    radiusMiles: Math.min(radiusMiles ?? viewpoint.radiusMiles, isOffline ? searchedMiles(layers) : Infinity),
  };
}

/** A position, or the middle of a trail that one reading can speak for. */
function placeForAir({ place, layers }: ReportSubject): Place | undefined {
  if (place) return place.point && place;
  const { trail } = viewpointOf(layers);
  if (!trail || trail.miles > SHORT_TRAIL_MILES) return undefined;
  const point = trail.route.pointAt(trail.route.miles / 2);
  return { name: `trail mi ${round(trail.toTrailMile(trail.route.miles / 2), 0)}`, point, box: boxAt(point) };
}

export function searchedMiles(layers: Layer[]): number {
  return layers.findLast(({ type }) => type === 'wildfires')?.radiusMiles ?? Infinity;
}

/** A file of one waypoint is a position. */
function lonePoint([layer, ...others]: Layer[]): Spot | undefined {
  if (!layer || others.length > 0 || layer.features.geometry.coords.length !== 2) return undefined;
  return { name: layer.title, point: layer.features.vertex(0), box: layer.features.box(0) };
}

function placeNeeded(): UserError {
  return new UserError('place-needed', 'There is no place or trail to measure from.', {
    hint: 'Give coordinates, a town, a trail or a trail mile.',
  });
}
