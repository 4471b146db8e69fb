// A fire or detection, as seen from each trail that does not meet the main one.

import type { Nearby } from '../../assess/nearby.ts';
import { type RouteReach, reachFromRoute } from '../../assess/reach.ts';
import type { Viewpoint } from '../../assess/subject.ts';
import { centerOf } from '../../geo/box.ts';
import { Outline } from '../../geo/proximity.ts';
import { round } from '../../text.ts';
import type { Trail } from '../../trails/trail.ts';

/** In that trail's own miles. */
export interface OnOtherTrail {
  name: string;
  trailMile: number;
  distanceMiles: number;
  bearing: number | null;
  crossings: [fromMile: number, toMile: number][];
}

export function reachFromOther(
  { route }: Pick<Trail, 'route'>,
  { features, index }: Nearby,
  miles: number,
): RouteReach | undefined {
  return reachFromRoute(route, new Outline(features, index, centerOf(route.box)[0]), miles);
}

/** Those within the radius, nearest first. With only one trail, the field is left out. */
export function onOtherTrails(
  nearby: Nearby,
  { otherTrails = [], radiusMiles }: Viewpoint,
): { otherTrails?: OnOtherTrail[] } {
  if (otherTrails.length === 0) return {};
  const found = otherTrails.flatMap((trail): OnOtherTrail[] => {
    const reach = reachFromOther(trail, nearby, radiusMiles);
    if (!reach) return [];
    const toMile = (measured: number): number => round(trail.toTrailMile(measured), 3);
    return [
      {
        name: trail.name,
        trailMile: toMile(reach.mile),
        distanceMiles: round(reach.miles, 3),
        bearing: reach.bearing === null ? null : Math.round(reach.bearing) % 360,
        crossings: reach.stretches.map(([from, to]) => [toMile(from), toMile(to)]),
      },
    ];
  });
  return { otherTrails: found.sort((a, b) => a.distanceMiles - b.distanceMiles) };
}

/** The other trail that it is nearest to, if that is nearer than the main one. */
export function nearerTrail(seen: {
  otherTrails?: OnOtherTrail[];
  trailDistanceMiles: number | null;
}): OnOtherTrail | undefined {
  const nearest = seen.otherTrails?.[0];
  return nearest && nearest.distanceMiles < (seen.trailDistanceMiles ?? Infinity) ? nearest : undefined;
}
