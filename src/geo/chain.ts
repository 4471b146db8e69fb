import Flatbush from 'flatbush';
import { boxAt, expand, type LonLat } from './box.ts';
import { vertexOf } from './features.ts';
import { METERS_PER_MILE, milesBetween } from './measure.ts';
import { reversed } from './rings.ts';

/** Lines in walking order, perhaps with gaps between them. */
export type Leg = Float64Array[];

/** Ends this close are taken to meet: people draw legs by hand, and GPS drifts at a stop. */
export const MEETING_MILES = 60 / METERS_PER_MILE;

export const startOf = (leg: Leg): LonLat => vertexOf(leg[0], 0);
export const endOf = (leg: Leg): LonLat => vertexOf(leg[leg.length - 1], -1);

export function backwards(leg: Leg): Leg {
  return leg.map(reversed).reverse();
}

/**
 * Joins legs whose ends meet, turning them round where needed. Each chain grows from its earliest leg,
 * which keeps its direction. At a junction the next leg in the list wins, then one that need not turn,
 * unless chains are to stop there.
 */
export function chainLegs(legs: Leg[], meetingMiles = MEETING_MILES, { stopsAtJunctions = false } = {}): Leg[] {
  if (legs.length < 2) return legs;
  // Leg n has its start at 2n and its end at 2n + 1.
  const ends = legs.flatMap((leg) => [startOf(leg), endOf(leg)]);
  const tree = new Flatbush(ends.length);
  for (const end of ends) tree.add(...boxAt(end));
  tree.finish();
  const unused = new Set(legs.keys());

  function grow(seed: number, step: 1 | -1): Leg[] {
    const entrance = step === 1 ? 0 : 1;
    const added: Leg[] = [];
    for (let tip = seed * 2 + 1 - entrance; ; ) {
      const penalty = (end: number): number =>
        (end >> 1 === (tip >> 1) + step ? 0 : 2) + (end % 2 === entrance ? 0 : 1);
      const meeting = tree
        .search(...expand(boxAt(ends[tip]), meetingMiles), (end) => stopsAtJunctions || unused.has(end >> 1))
        .filter((end) => end !== tip && milesBetween(ends[tip], ends[end]) <= meetingMiles);
      const [next] = meeting.filter((end) => unused.has(end >> 1)).sort((a, b) => penalty(a) - penalty(b) || a - b);
      if (next === undefined || (stopsAtJunctions && meeting.length > 1)) return added;
      unused.delete(next >> 1);
      added.push(next % 2 === entrance ? legs[next >> 1] : backwards(legs[next >> 1]));
      tip = next ^ 1;
    }
  }

  const chains: Leg[] = [];
  for (const seed of unused) {
    unused.delete(seed);
    const ahead = grow(seed, 1);
    chains.push([...grow(seed, -1).reverse(), legs[seed], ...ahead].flat());
  }
  return chains;
}
