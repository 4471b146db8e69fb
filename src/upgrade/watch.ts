// Release 1.1 kept what a watch had reported in the watch itself. It is carried over, so that no alert is sent twice.

import type { Stretch } from '../geo/alongside.ts';
import { type Box, unionOf } from '../geo/box.ts';
import type { Standing } from '../wildfire/assess/fact-traits.ts';
import { INSIDE } from '../wildfire/assess/fact-traits.ts';
import type { Watch } from '../wildfire/watch/stored.ts';

interface Known {
  miles: number | null;
  wayMiles: number | null;
  circleMiles?: number | null;
  crossings: Stretch[];
  crossesSideTrack: boolean;
  inside: boolean;
  reaches?: string[];
  boxes?: Box[];
}

interface OldWatch extends Watch {
  told?: { known?: Record<string, Known> };
  failingSince?: Record<string, number>;
  digest?: string;
}

/**
 * The hazard and rank for each prefix of an old key. "area" has two, as a state's orders and closures shared a count.
 */
const KINDS: [start: string, hazard: string, rank: number][] = [
  ['fire ', 'wildfire', 3],
  ['burn ', 'wildfire', 0],
  ['zone order', 'evacuation', 1],
  ['zone ', 'evacuation', 0],
  ['closure ', 'closure', 0],
  ['area', 'evacuation', 1],
  ['area', 'closure', 0],
];

export function upgradedWatch({ told, failingSince = {}, digest: _, ...watch }: OldWatch): Watch {
  if (!told) return watch;
  const inherited = Object.entries(told.known ?? {}).flatMap(([key, known]) =>
    KINDS.filter(([start]) => key.startsWith(start)).map(([, hazard, rank]) => standingOf(known, hazard, rank, watch)),
  );
  const outages = Object.entries(failingSince).map(([key, since]) => ({
    topic: key.startsWith('fires') ? ('fires' as const) : ('evacuations' as const),
    since,
  }));
  return { ...watch, inherited, outages, dueAt: undefined };
}

function standingOf(known: Known, hazard: string, rank: number, { place, heading }: Watch): Standing {
  const { circleMiles, crossings, crossesSideTrack, inside, reaches = [], boxes = [] } = known;
  const miles = circleMiles ?? known.miles;
  const wayMiles = place?.point ? known.wayMiles : miles;
  const [danger, blocking] = hazard === 'wildfire' && rank > 0 ? [2, 1] : [0, 0];
  const isInTheWay = crossings.length > 0 || crossesSideTrack || (wayMiles ?? Infinity) <= blocking;
  return {
    hazard,
    threat: '',
    rank,
    level: inside || (miles ?? Infinity) <= danger ? 0 : isInTheWay ? 1 : 2,
    isListed: true,
    box: unionOf(boxes),
    subject: '',
    isOfHiker: false,
    from: place?.point,
    heading,
    miles: [inside ? INSIDE : miles, wayMiles, 0],
    crossings,
    sideCrossings: crossesSideTrack ? [[0, Number.MAX_SAFE_INTEGER]] : [],
    beside: [],
    places: Object.fromEntries(reaches.map((name) => [name, 0])),
  };
}
