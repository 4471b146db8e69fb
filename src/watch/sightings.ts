// The fires and orders of a report, as a watch knows them. An outline that is not a fire's own is left out here.
import { joinStretches } from '../geo/alongside.ts';
import { radiusOfAcres } from '../geo/area.ts';
import { type Box, shareWithin, unionOf } from '../geo/box.ts';
import { milesBetween } from '../geo/measure.ts';
import { Fact } from '../languages/fact.ts';
import { fireSentences } from '../report/facts/fire-sentence.ts';
import { orderFacts } from '../report/facts/orders.ts';
import { fireOf, type MeasuredFire } from '../report/measure/fire.ts';
import { isOnTheWay as isOrderOnTheWay, type Placed } from '../report/measure/orders.ts';
import { isOnTheWay } from '../report/priority.ts';
import type { Report } from '../report/report.ts';
import { UNNAMED_FIRE } from '../sources/wildfires/fire.ts';
import type { Known } from '../store/watch.ts';
import { HOUR } from '../time.ts';

export interface Sighting {
  /** Its key among what is known. */
  key: string;
  what: 'fire' | 'burn' | 'order' | 'warning' | 'closure';
  name: string;
  now: Known;
  fact: Fact;
  /** An order's own text or link. */
  more?: Fact;
  fire?: MeasuredFire;
}

/** A fire only grows, so its next outline covers at least this much of the box of its last. */
const LEAST_KEPT = 0.5;
/** Of an outline this narrow, nothing can be told about where the fire will be mapped next. */
const SPECK_MILES = 0.25;
/** An outline somewhere else is a neighbour's, unless it stays there for this long. */
export const DOUBT_LASTS = 12 * HOUR;
const BOXES_KEPT = 3;

/** `doubted` are the keys of fires whose outline has moved, and is not yet believed. */
export function sightingsIn(
  report: Report,
  known: Record<string, Known>,
  now: number,
): { sightings: Sighting[]; doubted: string[] } {
  const sightings = orderSightings(report);
  const doubted: string[] = [];
  for (const { fire, ids, box, nearness } of firesOf(report)) {
    const key = keyOf(ids, box, known);
    const { boxes = [], ids: earlier = [], oddSince = now } = known[key] ?? {};
    const followed = boxes.find((last) => spanOf(last) < SPECK_MILES || shareWithin(last, box) >= LEAST_KEPT);
    if (boxes.length > 0 && !followed) {
      // Specks and shrunken outlines lie where the fire is known to be, and never become news.
      if (spanOf(box) < SPECK_MILES || boxes.some((last) => shareWithin(box, last) > 0.9)) continue;
      // Whoever's outline it is, a hiker inside it cannot wait.
      if (now - oddSince < DOUBT_LASTS && !(nearness.inside && report.found.spot?.isHiker)) {
        doubted.push(key);
        continue;
      }
    }
    const kept = [box, ...boxes.filter((last) => last !== followed)].slice(0, BOXES_KEPT);
    sightings.push({
      key,
      what: fire.category === 'prescribed' ? 'burn' : 'fire',
      name: fire.name,
      now: { ...nearness, ids: [...new Set([...earlier, ...ids])], boxes: kept },
      fact: new Fact('answer', (words) => fireSentences(withMappedSize(fire), report, words)),
      fire,
    });
  }
  return { sightings, doubted };
}

/** The stated size lags a day behind an outline that has just made a run. */
function withMappedSize(fire: MeasuredFire): MeasuredFire {
  const { acres, mappedAcres } = fire;
  return acres !== null && Number(mappedAcres) > acres * 1.5 ? { ...fire, acres: mappedAcres } : fire;
}

/** A fire in several pieces is one, told by its nearest. */
function firesOf({ fires, found }: Report): { fire: MeasuredFire; ids: string[]; box: Box; nearness: Known }[] {
  const groups = new Map<string, { ids: string[]; pieces: number[] }>();
  for (const [at, nearby] of found.fires.entries()) {
    const { irwinId, id, name } = fireOf(nearby);
    const given = [irwinId, id].filter((each) => each !== null);
    const ids = given.length > 0 || name === UNNAMED_FIRE ? given : [name];
    const key = ids[0] ?? `piece ${at}`;
    groups.set(key, { ids, pieces: [...(groups.get(key)?.pieces ?? []), at] });
  }
  return [...groups.values()].map(({ ids, pieces }) => ({
    fire: pieces.map((at) => fires[at]).find((fire) => fire.inside || isOnTheWay(fire)) ?? fires[pieces[0]],
    ids,
    box: unionOf(pieces.map((at) => found.fires[at].features.box(found.fires[at].index))) as Box,
    nearness: pieces.map((at) => nearnessOf(fires[at], isOnTheWay(fires[at]), !!found.spot)).reduce(worseOf),
  }));
}

/** By its id or, as ids and names do change, by lying where a known fire does. */
function keyOf(ids: string[], box: Box, known: Record<string, Known>): string {
  const keys = Object.keys(known);
  const isSamePlace = (last: Box): boolean => Math.min(shareWithin(last, box), shareWithin(box, last)) >= LEAST_KEPT;
  const isUnnamedThere = (key: string): boolean =>
    ids.length === 0 && known[key].ids?.length === 0 && !!known[key].boxes?.some((last) => shareWithin(last, box) > 0);
  return (
    keys.find((key) => known[key].ids?.some((id) => ids.includes(id))) ??
    keys.find((key) => known[key].boxes?.some(isSamePlace) || isUnnamedThere(key)) ??
    `fire ${ids[0] ?? box.map((edge) => edge.toFixed(3))}`
  );
}

function spanOf([west, south, east, north]: Box): number {
  return milesBetween([west, south], [east, north]);
}

/** Zones are redrawn and renamed as an order grows, so all those of one level are known as one. */
function orderSightings(report: Report): Sighting[] {
  const { zones, closures } = orderFacts(report);
  const nowOf = (order: Placed): Known => nearnessOf(order, isOrderOnTheWay(order), !!report.found.spot);
  return [
    ...zones.flatMap(({ order, fact, more }): Sighting[] => {
      const { level, zone, wording } = order;
      const name = zone ?? wording ?? level;
      return level === 'other' ? [] : [{ key: `zone ${level}`, what: level, name, now: nowOf(order), fact, more }];
    }),
    ...closures.map(({ order, fact, more }): Sighting => {
      const name = order.name ?? 'Closure';
      return { key: `closure ${name}`, what: 'closure', name, now: nowOf(order), fact, more };
    }),
  ];
}

function nearnessOf(seen: MeasuredFire | Placed, isOnWay: boolean, hasSpot: boolean): Known {
  const { distanceMiles, trailDistanceMiles, milesAhead, crossings, crossesSideTrack, inside } = seen;
  const fire = 'surrounded' in seen ? seen : undefined;
  return {
    miles: hasSpot ? distanceMiles : least(distanceMiles, fire?.sideTrackMiles ?? null),
    wayMiles: hasSpot && (milesAhead ?? 0) >= 0 ? trailDistanceMiles : null,
    circleMiles: fire && circleMilesOf(fire),
    crossings: isOnWay ? crossings : [],
    crossesSideTrack,
    inside: inside || !!fire?.surrounded,
  };
}

function circleMilesOf({ hasOutline, distanceMiles, acres }: MeasuredFire): number | null {
  return hasOutline || distanceMiles === null ? null : Math.max(0, distanceMiles - radiusOfAcres(acres ?? 0));
}

function least(a: number | null, b: number | null): number | null {
  return a === null || b === null ? (a ?? b) : Math.min(a, b);
}

/** The worst of both, with the rest of the later. So an outline that shrinks and grows back is no news. */
export function worseOf(earlier: Known, later: Known): Known {
  return {
    ...later,
    miles: least(earlier.miles, later.miles),
    wayMiles: least(earlier.wayMiles, later.wayMiles),
    circleMiles: least(earlier.circleMiles ?? null, later.circleMiles ?? null),
    crossings: joinStretches([...earlier.crossings, ...later.crossings], 0),
    crossesSideTrack: earlier.crossesSideTrack || later.crossesSideTrack,
    inside: earlier.inside || later.inside,
  };
}
