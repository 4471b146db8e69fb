// The evacuations and closures of a report, as a watch knows them.
import { Fact } from '../languages/fact.ts';
import { joinZones } from '../report/facts/join-zones.ts';
import { zoneSentences } from '../report/facts/order-sentence.ts';
import { countFact, ORDER_NEAR_MILES, orderFacts, type Told } from '../report/facts/orders.ts';
import { isOnTheWay, type MeasuredZone, type Placed } from '../report/measure/orders.ts';
import type { Report } from '../report/report.ts';
import type { Known } from '../store/watch.ts';
import { least, nearnessOf } from './known.ts';
import type { Sighting } from './sightings.ts';

const SIDES = ['north', 'east', 'south', 'west'];

/** Zones are redrawn and renamed as an order grows, so all those of one level are known as one. */
export function orderSightings(report: Report): Sighting[] {
  const { zones, closures } = orderFacts(report);
  return [
    ...zones
      .filter(({ order }) => order.level !== 'other' && isOnTheWay(order))
      .map((told) => zoneSighting(told, report)),
    ...nearestOnEachSide(report),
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

function zoneSighting({ order, fact, more }: Told<MeasuredZone>, report: Report): Sighting {
  const { level, zone, wording } = order;
  return {
    key: `zone ${level}`,
    what: level === 'order' ? 'order' : 'warning',
    name: zone ?? wording ?? level,
    now: knownOf(order, report),
    fact,
    more,
  };
}

/** Of the orders that are near but not on the way. One on another side can cut off another way out. */
function nearestOnEachSide(report: Report): Sighting[] {
  const milesTo = ({ now }: Sighting): number => least(now.miles, now.wayMiles) ?? Infinity;
  const factOf = (order: MeasuredZone): Fact => new Fact('answer', (words) => zoneSentences(order, report, words));
  const orders = joinZones(report.evacuations.found).filter((zone) => zone.level === 'order' && !isOnTheWay(zone));
  return SIDES.flatMap((side, quarter) =>
    orders
      .filter(({ bearing }) => Math.round((bearing ?? 0) / 90) % 4 === quarter)
      .map((order) => zoneSighting({ order, fact: factOf(order) }, report))
      .sort((a, b) => milesTo(a) - milesTo(b))
      .slice(0, 1)
      .filter((nearest) => milesTo(nearest) <= ORDER_NEAR_MILES)
      .map((nearest) => ({ ...nearest, now: { ...nearest.now, reaches: [side] } })),
  ).sort((a, b) => milesTo(a) - milesTo(b));
}

function knownOf(order: Placed, { found }: Report): Known {
  const { reaches = [], ...now } = nearnessOf(order, isOnTheWay(order), !!found.spot);
  const otherTrails = order.covers.filter(({ trail }) => trail !== found.trail).map(({ trail }) => trail.name);
  return { ...now, reaches: [...reaches, ...otherTrails] };
}

/** A state or park has no one point to measure from, so its orders are counted, and told apart by name or else by place. */
function inArea(report: Report, topic: 'evacuations' | 'closures'): Sighting[] {
  const { found } = report[topic];
  if (found.length === 0 || found[0].distanceMiles !== null) return [];
  const reaches = found.map((order) => {
    const [kind, name] = 'level' in order ? [order.level, order.zone] : [topic, order.name];
    return `${kind} ${name ?? order.nearestPoint.map((degrees) => degrees.toFixed(2))}`;
  });
  const now = { ...knownOf(found[0], report), reaches };
  const what = topic === 'closures' ? 'closure' : 'order';
  return [{ key: `area ${topic}`, what, name: topic, now, fact: countFact(report[topic], report) }];
}
