import { type Hiker, milesAhead } from '../../assess/hiker.ts';
import type { Nearby } from '../../assess/nearby.ts';
import type { Viewpoint } from '../../assess/subject.ts';
import type { Detection } from '../../formats/firms-table.ts';
import { round } from '../../text.ts';
import { type OnOtherTrail, onOtherTrails } from './other-trails.ts';
import type { Survey } from './survey.ts';

/** One satellite detection, as a report gives it. */
export interface MeasuredHeat {
  distanceMiles: number | null;
  bearing: number | null;
  /** The given waypoint or shape that the distance is from. */
  from: string | null;
  trailMile: number | null;
  trailDistanceMiles: number | null;
  /** Along the trail, for the hiker's heading. Negative is behind. */
  milesAhead: number | null;
  sideTrackMiles: number | null;
  /** Set when files do not meet. */
  otherTrails?: OnOtherTrail[];
  detectedAt: string | null;
  confidence: Detection['confidence'];
}

/** A detection can be this far from the fire that made it. */
const BESIDE_MILES = 1;
const LEADS_BY_MILES = 0.5;

export function measureHeat(nearby: Nearby, viewpoint: Viewpoint, hiker?: Hiker): MeasuredHeat {
  const { spot, trail } = viewpoint;
  const { features, index, reach, fromTrail, fromPlace, sideTrackMiles } = nearby;
  const { detectedAt = null, confidence = null } = features.properties[index] as Partial<Detection>;
  const ahead = trail && hiker && fromTrail ? milesAhead(trail, hiker, [[fromTrail.mile, fromTrail.mile]]) : null;
  return {
    distanceMiles: spot || trail || fromPlace ? round(reach.miles, 3) : null,
    bearing: reach.bearing === null ? null : Math.round(reach.bearing) % 360,
    from: fromPlace ?? null,
    trailMile: trail && fromTrail ? round(trail.toTrailMile(fromTrail.mile), 3) : null,
    trailDistanceMiles: fromTrail ? round(fromTrail.miles, 3) : null,
    milesAhead: ahead === null ? null : round(ahead, 3),
    sideTrackMiles: sideTrackMiles === undefined ? null : round(sideTrackMiles, 3),
    ...onOtherTrails(nearby, viewpoint),
    detectedAt,
    confidence,
  };
}

/** The nearest detection, if it is news: well nearer than any mapped fire. */
export function leadingHeat({ spot, fires, heat: [nearest] }: Survey): Nearby | undefined {
  const milesTo = ({ reach, sideTrackMiles }: Nearby): number => (spot ? undefined : sideTrackMiles) ?? reach.miles;
  return nearest && (fires.length === 0 || milesTo(nearest) < milesTo(fires[0]) - LEADS_BY_MILES) ? nearest : undefined;
}

/** Its reach is from the trail. It may be a fire that nobody has mapped yet, and need not be the heat nearest the hiker. */
export function heatOnTheWay(found: Survey, hiker: Hiker): Nearby | undefined {
  const crossings = found.fires.flatMap(({ fromTrail }) => fromTrail?.stretches ?? []);
  const isUnmapped = (mile: number): boolean =>
    crossings.every(([from, to]) => mile < from - 2 * BESIDE_MILES || mile > to + 2 * BESIDE_MILES);
  const heat = found.heat.find(
    ({ fromTrail }) =>
      fromTrail &&
      fromTrail.miles <= BESIDE_MILES &&
      (fromTrail.mile - hiker.mile) * (hiker.direction ?? 0) >= 0 &&
      isUnmapped(fromTrail.mile),
  );
  return heat?.fromTrail && { ...heat, reach: heat.fromTrail };
}
