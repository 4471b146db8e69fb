import { isNewFire } from '../hazards/fire/fire.ts';
import type { MeasuredFire } from './measure/fire.ts';
import { leadingHeat } from './measure/heat.ts';
import type { Report } from './report.ts';

const FIRES_TOLD = 5;

/** The one that was asked about, the nearest, the nearest that is wild, those on the trail, the nearest to it and a new one; then by distance. */
export function mostPressing(report: Report): MeasuredFire[] {
  const { fires, found } = report;
  const named = fires.filter(({ name }) => found.area?.fire === name).slice(0, 1);
  const onTheWay = fires.filter(isOnTheWay).sort((a, b) => (a.milesAhead ?? 0) - (b.milesAhead ?? 0));
  const newest = report.hiker && fires.find((fire) => isNewFire(fire, report.now));
  const first = [
    ...fires.filter(({ inside, surrounded }) => inside || surrounded),
    ...named,
    fires[0],
    nearestWildfire(report),
  ];
  return [...new Set([...first, ...onTheWay, nearestTheWayAhead(report), newest, ...fires])]
    .filter((fire) => fire !== undefined)
    .slice(0, FIRES_TOLD);
}

export function nearestWildfire({ fires }: Report): MeasuredFire | undefined {
  return fires.find(({ category }) => category !== 'prescribed');
}

/** Of the fires that do not cross a hiker's way, the one that comes nearest to it. */
export function nearestTheWayAhead({ fires, hiker }: Report): MeasuredFire | undefined {
  const beside = fires.filter(
    ({ trailDistanceMiles, milesAhead }) => hiker?.direction && trailDistanceMiles && (milesAhead ?? 0) >= 0,
  );
  return beside.sort((a, b) => Number(a.trailDistanceMiles) - Number(b.trailDistanceMiles))[0];
}

export function isOnTheWay({ crossings, crossesSideTrack, milesAhead }: MeasuredFire): boolean {
  return (crossings.length > 0 || crossesSideTrack) && (milesAhead ?? 0) >= 0;
}

export function isInDanger({ found, fires }: Report): boolean {
  return !!found.spot?.isHiker && fires.some(({ inside, surrounded }) => inside || surrounded);
}

export function heatLeads(report: Report): boolean {
  const { fires, hotspots, found } = report;
  // With only an area named, nothing has a distance to compare.
  const isComparable = fires.length === 0 || hotspots.nearest?.distanceMiles !== null;
  return isComparable && !isInDanger(report) && !!leadingHeat(found);
}
