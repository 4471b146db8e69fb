import type { Figures, OnOtherTrail, Placement } from '../../assess/placement.ts';

/** Where an order lies, as `report --json` gives it. */
export interface OrderJson
  extends Pick<Figures, 'inside' | 'distanceMiles' | 'bearing' | 'trailMile' | 'crossings' | 'milesAhead'> {
  agency: string | null;
  otherTrails?: Pick<OnOtherTrail, 'name' | 'crossings'>[];
  unlistedAt: string | null;
}

export function orderJson(at: Placement, agency: string | null, unlistedAt: string | null): OrderJson {
  const { inside, distanceMiles, bearing, trailMile, crossings, milesAhead } = at;
  const otherTrails = (at.otherTrails ?? [])
    .filter((other) => other.crossings.length > 0)
    .map((other) => ({ name: other.name, crossings: other.crossings }));
  const figures = { inside, distanceMiles, bearing, trailMile, crossings, milesAhead };
  return { ...figures, agency, ...(otherTrails.length > 0 && { otherTrails }), unlistedAt };
}
