// Which evacuations and closures a report tells of, and how urgently.

import { checkedFact, gapFacts } from '../../hazards/agencies/coverage.ts';
import { LEVELS } from '../../hazards/evacuation/lists.ts';
import { Fact } from '../../languages/fact.ts';
import type { RANKS } from '../../sms/parts.ts';
import { isOnTheWay, type MeasuredClosure, type MeasuredZone, type Placed } from '../measure/orders.ts';
import type { Orders, Report } from '../report.ts';
import { joinZones, metAt } from './join-zones.ts';
import { placeOf } from './names.ts';
import { closureSentences, hasLongNote, linkSentence, noteSentence, zoneSentences } from './order-sentence.ts';

type Rank = keyof typeof RANKS;

/** An order's sentence, and its agency's text or its link. */
export interface Told<Order> {
  order: Order;
  fact: Fact;
  more?: Fact;
}

export interface OrderFacts {
  /** Those on the way come first, in the order in which they are met. */
  zones: Told<MeasuredZone>[];
  closures: Told<MeasuredClosure>[];
  /** What was and was not checked. */
  scope: Record<'evacuations' | 'closures', Fact[]>;
}

/** Of those off the way. The rest are counted. */
const NEAREST_TOLD = 2;
/** An evacuation order this near is told though it is not on the way. */
export const ORDER_NEAR_MILES = 5;

export function orderFacts(report: Report): OrderFacts {
  const { evacuations, closures } = report;
  const zones = chosen(joinZones(evacuations.found));
  const closed = chosen(closures.found);
  // Inside a fire, a closure must not take the room of a warning.
  const isInFire = report.fires.some(({ inside, surrounded }) => inside || surrounded);
  return {
    zones: zones
      .sort(
        (a, b) => Number(isOnTheWay(b)) - Number(isOnTheWay(a)) || LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level),
      )
      .map((order, at) => {
        const rank = rankOfZone(order, zones.findIndex(({ level }) => level === order.level) === at);
        const isQuoted = hasLongNote(order) && isOnTheWay(order);
        return {
          order,
          fact: new Fact(rank, (words) => zoneSentences(order, report, words)),
          more: isQuoted
            ? new Fact(at > 0 ? 'onRequest' : order.level === 'order' ? 'answer' : 'urgent', (words) =>
                noteSentence(order, words),
              )
            : undefined,
        };
      }),
    closures: closed.map((order, at) => {
      const rank = isOnTheWay(order) ? (at === 0 && !isInFire ? 'mustTell' : 'answer') : rankOffTheWay(order, 0.25);
      const linkRank = isOnTheWay(order) ? 'urgent' : 'onRequest';
      return {
        order,
        fact: new Fact(rank, (words) => closureSentences(order, report, words)),
        more: order.url
          ? new Fact(linkRank, (words) => linkSentence(closed.length > 1 ? order : { url: order.url }, words))
          : undefined,
      };
    }),
    scope: { evacuations: scopeOf(evacuations, zones, report), closures: scopeOf(closures, closed, report) },
  };
}

/** All that are on the way, and the nearest few of the rest. An area has no one point to measure those from. */
function chosen<Order extends Placed>(all: Order[]): Order[] {
  const others = all.filter((order) => !isOnTheWay(order) && order.distanceMiles !== null);
  const besideTheWay = others.filter(
    ({ trailDistanceMiles, milesAhead }) => (trailDistanceMiles ?? 1) < 0.25 && (milesAhead ?? 0) >= 0,
  );
  return [
    ...all.filter(isOnTheWay).sort((a, b) => metAt(a) - metAt(b)),
    ...new Set([...others.slice(0, NEAREST_TOLD), ...besideTheWay.slice(0, NEAREST_TOLD)]),
  ];
}

function rankOfZone(zone: MeasuredZone, isFirstOfLevel: boolean): Rank {
  if (!isOnTheWay(zone)) {
    if (zone.level !== 'order' || !isFirstOfLevel) return 'onRequest';
    return (zone.distanceMiles ?? Infinity) <= ORDER_NEAR_MILES ? 'mustTell' : rankOffTheWay(zone, ORDER_NEAR_MILES);
  }
  if (zone.level === 'order') return isFirstOfLevel ? 'danger' : 'mustTell';
  return zone.inside ? 'mustTell' : 'answer';
}

function rankOffTheWay({ distanceMiles, trailDistanceMiles, milesAhead }: Placed, closeMiles: number): Rank {
  const toTheWay = (milesAhead ?? 0) >= 0 ? (trailDistanceMiles ?? Infinity) : Infinity;
  return Math.min(distanceMiles ?? Infinity, toTheWay) <= closeMiles ? 'urgent' : 'furtherHeat';
}

export function countFact({ found, coverage }: Orders<Placed>, report: Report): Fact {
  return new Fact('answer', (words) =>
    words.ordersNear(
      words.topics[coverage.topic],
      found.length,
      words.within(words.radius(report.found.radiusMiles), placeOf(report) ?? ''),
    ),
  );
}

function scopeOf(orders: Orders<Placed>, told: Placed[], report: Report): Fact[] {
  const { found, coverage } = orders;
  const { topic } = coverage;
  return [
    found.length > 0 && told.length === 0 && countFact(orders, report),
    ...gapFacts(coverage, report.now),
    checkedFact(coverage, topic === 'closures' ? 'mustTell' : 'caveat'),
  ].filter((fact) => !!fact);
}
