import type { FireFacts } from './fire-facts.ts';
import type { HeatFacts } from './heat-facts.ts';
import type { Report } from './report.ts';

/** What gives way last when a text is too long. */
export const RANKS = { urgent: 1, scope: 2, change: 3, caveat: 4, fire: 5, heat: 6, detail: 7 };

const FIRES_TOLD = 5;

/** Heat this much nearer than any mapped fire is the news. */
const HEAT_LEADS_BY_MILES = 0.5;

/** The one that was asked about, the nearest, the nearest that is wild, and those on the trail; then by distance. */
export function mostPressing(report: Report): FireFacts[] {
  const { fires, found } = report;
  const named = fires.filter(({ name }) => found.area?.fire === name).slice(0, 1);
  const onTheWay = fires.filter(isOnTheWay).sort((a, b) => (a.milesAhead ?? 0) - (b.milesAhead ?? 0));
  const first = [
    ...fires.filter(({ inside, surrounded }) => inside || surrounded),
    ...named,
    fires[0],
    nearestWildfire(report),
  ];
  return [...new Set([...first, ...onTheWay, ...fires])].filter((fire) => fire !== undefined).slice(0, FIRES_TOLD);
}

export function nearestWildfire({ fires }: Report): FireFacts | undefined {
  return fires.find(({ category }) => category !== 'prescribed');
}

export function isOnTheWay({ crossings, crossesSideTrack, milesAhead }: FireFacts): boolean {
  return (crossings.length > 0 || crossesSideTrack) && (milesAhead ?? 0) >= 0;
}

export function isInDanger({ found, fires }: Report): boolean {
  return !!found.spot?.isReader && fires.some(({ inside, surrounded }) => inside || surrounded);
}

export function heatLeads(report: Report): boolean {
  const { fires, hotspots, found } = report;
  if (!hotspots.nearest || isInDanger(report)) return false;
  const milesTo = ({ distanceMiles, sideTrackMiles }: FireFacts | HeatFacts): number | null =>
    (found.spot ? null : sideTrackMiles) ?? distanceMiles;
  return fires.length === 0 || (milesTo(hotspots.nearest) ?? Infinity) < (milesTo(fires[0]) ?? 0) - HEAT_LEADS_BY_MILES;
}
