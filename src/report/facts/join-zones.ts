// One evacuation order takes in many zones. Told by itself, a zone would hide the miles of the rest.
import { joinStretches } from '../../geo/alongside.ts';
import { DAY } from '../../time.ts';
import { isOnTheWay, joinCovers, type MeasuredZone, type Placed } from '../measure/orders.ts';

/** Zones are added to an order as a fire grows. */
const ONE_ORDER_SPANS = 7 * DAY;

/** Those of one order that are on the trail or over the hiker, ahead or behind, become the first that is met. */
export function joinZones(zones: MeasuredZone[]): MeasuredZone[] {
  const onTheWay = zones.filter(isOnTheWay).sort((a, b) => metAt(a) - metAt(b));
  const behind = zones.filter((zone) => !isOnTheWay(zone) && zone.covers.length > 0);
  const joined = new Map<MeasuredZone, MeasuredZone>();
  const absorbed = new Set<MeasuredZone>();
  for (const zone of [...onTheWay, ...behind]) {
    const first = [...joined.keys()].find((each) => areOneOrder(each, zone)) ?? zone;
    const sofar = joined.get(first);
    if (sofar) absorbed.add(zone);
    joined.set(first, sofar ? withMilesOf(sofar, zone) : zone);
  }
  return zones.filter((zone) => !absorbed.has(zone)).map((zone) => joined.get(zone) ?? zone);
}

/** For sorting: lower is met sooner. */
export function metAt({ inside, milesAhead, distanceMiles, trailMile }: Placed): number {
  return inside ? -1 : (milesAhead ?? (distanceMiles || trailMile) ?? 0);
}

/** A neighbour with another text or date is another order: an old flood's must not lend a fire's its own. */
function areOneOrder(one: MeasuredZone, other: MeasuredZone): boolean {
  const apart = Math.abs(Date.parse(one.datedAt ?? '') - Date.parse(other.datedAt ?? ''));
  return (
    // Each names the waypoint that it covers.
    one.from === other.from &&
    one.wording === other.wording &&
    one.notes === other.notes &&
    (one.datedAt === other.datedAt || apart <= ONE_ORDER_SPANS)
  );
}

function withMilesOf(zone: MeasuredZone, { covers, crossings }: MeasuredZone): MeasuredZone {
  return {
    ...zone,
    covers: joinCovers([...zone.covers, ...covers]),
    crossings: joinStretches([...zone.crossings, ...crossings], 0),
  };
}
