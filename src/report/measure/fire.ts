import { type Hiker, milesAhead } from '../../assess/hiker.ts';
import type { Nearby } from '../../assess/nearby.ts';
import type { Viewpoint } from '../../assess/subject.ts';
import { acresWithin } from '../../geo/area.ts';
import type { Fire } from '../../hazards/fire/fire.ts';
import { round } from '../../text.ts';
import { type OnOtherTrail, onOtherTrails } from './other-trails.ts';

/** One fire, as a report gives it. Miles along a trail are official where it has markers. */
export interface MeasuredFire extends Omit<Fire, 'irwinId' | 'reportedAt'> {
  hasOutline: boolean;
  mappedAcres: number | null;
  /** To its edge, from the position or else the trail. Null when only an area was named. */
  distanceMiles: number | null;
  bearing: number | null;
  /** For a file of waypoints or shapes: the one that the distance and `inside` are of. */
  from: string | null;
  /** When `from` is a shape: the nearest waypoint in range. */
  waypoint: { name: string; miles: number } | null;
  inside: boolean;
  surrounded: boolean;
  /** Where the trail first enters it, or comes nearest. */
  trailMile: number | null;
  trailDistanceMiles: number | null;
  crossings: [fromMile: number, toMile: number][];
  milesInside: number;
  crossesSideTrack: boolean;
  /** Null unless a side track comes nearer than the main line. */
  sideTrackMiles: number | null;
  /** Along the trail, for the hiker's heading. Negative is behind. */
  milesAhead: number | null;
  /** Set when files do not meet. */
  otherTrails?: OnOtherTrail[];
}

export function measureFire(nearby: Nearby, viewpoint: Viewpoint, hiker?: Hiker): MeasuredFire {
  const { spot, trail } = viewpoint;
  const {
    features,
    index,
    reach,
    inside,
    surrounded,
    fromTrail,
    fromPlace,
    waypoint,
    crossesSideTrack,
    sideTrackMiles,
  } = nearby;
  const { name, id, acres, containedPercent, stageOfControl, mappedAt, category, discoveredAt, state } = fireOf(nearby);
  const hasOutline = features.shape(index) === 'Polygon';
  const along = trail && fromTrail && { trail, ...fromTrail };
  const toMile = (measured: number): number => round(trail?.toTrailMile(measured) ?? measured, 3);
  const crossings = (along?.stretches ?? []).map(([from, to]): [number, number] => [toMile(from), toMile(to)]);
  const ahead =
    along && hiker
      ? milesAhead(along.trail, hiker, crossings.length > 0 ? along.stretches : [[along.mile, along.mile]])
      : null;
  let mappedAcres: number | null = null;
  return {
    name,
    id,
    acres,
    // Slow, and a text needs it of only a few of a season's fires.
    get mappedAcres() {
      mappedAcres ??= hasOutline ? round(acresWithin(features.parts(index)), 3) : null;
      return mappedAcres;
    },
    containedPercent,
    ...(stageOfControl && { stageOfControl }),
    mappedAt,
    distanceMiles: spot || trail || fromPlace ? round(reach.miles, 3) : null,
    bearing: reach.bearing === null ? null : Math.round(reach.bearing) % 360,
    from: fromPlace ?? null,
    waypoint: waypoint ? { ...waypoint, miles: round(waypoint.miles, 3) } : null,
    inside,
    trailMile: along ? toMile(along.mile) : null,
    crossings,
    milesInside: round(
      crossings.reduce((miles, [from, to]) => miles + to - from, 0),
      3,
    ),
    trailDistanceMiles: along ? round(along.miles, 3) : null,
    milesAhead: ahead === null ? null : round(ahead, 3),
    crossesSideTrack,
    sideTrackMiles: sideTrackMiles === undefined ? null : round(sideTrackMiles, 3),
    ...onOtherTrails(nearby, viewpoint),
    surrounded,
    hasOutline,
    category,
    discoveredAt,
    state,
  };
}

export function fireOf({ features, index }: Nearby): Fire {
  return features.properties[index] as Fire;
}
