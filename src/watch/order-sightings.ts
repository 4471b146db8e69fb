// The evacuations and closures of a report, as a watch knows them.
import { countFact, orderFacts } from '../report/facts/orders.ts';
import { isOnTheWay, type Placed } from '../report/measure/orders.ts';
import type { Report } from '../report/report.ts';
import type { Known } from '../store/watch.ts';
import { least, nearnessOf } from './known.ts';
import type { Sighting } from './sightings.ts';

/** An evacuation order this near is told though it is not on the way. */
const ORDER_NEAR_MILES = 5;
const SIDES = ['north', 'east', 'south', 'west'];

/** Zones are redrawn and renamed as an order grows, so all those of one level are known as one. */
export function orderSightings(report: Report): Sighting[] {
  const { zones, closures } = orderFacts(report);
  return [
    ...zones.flatMap(({ order, fact, more }): Sighting[] => {
      const { level, zone, wording, bearing } = order;
      const now = knownOf(order, report);
      const isNear = level === 'order' && (least(now.miles, now.wayMiles) ?? Infinity) <= ORDER_NEAR_MILES;
      if (level === 'other' || !(isNear || isOnTheWay(order))) return [];
      // One on another side can cut off another way out.
      const side = bearing === null || isOnTheWay(order) ? [] : [SIDES[Math.round(bearing / 90) % 4]];
      const reaches = [...(now.reaches ?? []), ...side];
      const name = zone ?? wording ?? level;
      return [{ key: `zone ${level}`, what: level, name, now: { ...now, reaches }, fact, more }];
    }),
    ...closures
      .filter(({ order }) => isOnTheWay(order))
      .map(({ order, fact, more }): Sighting => {
        const name = order.name ?? 'Closure';
        return { key: `closure ${name}`, what: 'closure', name, now: knownOf(order, report), fact, more };
      }),
    ...inArea(report, 'evacuations'),
    ...inArea(report, 'closures'),
  ];
}

function knownOf(order: Placed, { found }: Report): Known {
  const { reaches = [], ...now } = nearnessOf(order, isOnTheWay(order), !!found.spot);
  const otherTrails = order.covers.filter(({ trail }) => trail !== found.trail).map(({ trail }) => trail.name);
  return { ...now, reaches: [...reaches, ...otherTrails] };
}

/** A state or park has no one point to measure from, so its orders are counted, and told apart by where they lie. */
function inArea(report: Report, topic: 'evacuations' | 'closures'): Sighting[] {
  const { found } = report[topic];
  if (found.length === 0 || found[0].distanceMiles !== null) return [];
  const reaches = found.map(
    (order) => `${'level' in order ? order.level : topic} ${order.nearestPoint.map((degrees) => degrees.toFixed(2))}`,
  );
  const now = { ...knownOf(found[0], report), reaches };
  const what = topic === 'closures' ? 'closure' : 'order';
  return [{ key: `area ${topic}`, what, name: topic, now, fact: countFact(report[topic], report) }];
}
