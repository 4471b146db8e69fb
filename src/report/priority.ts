import type { FireFacts } from './fire-facts.ts';
import type { Report } from './report.ts';

const FIRES_TOLD = 5;

/** The one that was asked about, the nearest, the nearest that is wild, and those on the trail; then by distance. */
export function mostPressing(report: Report): FireFacts[] {
  const { fires, found } = report;
  const named = fires.filter(({ name }) => found.area?.fire === name).slice(0, 1);
  const onTheWay = fires.filter(isOnTheWay).sort((a, b) => (a.milesAhead ?? 0) - (b.milesAhead ?? 0));
  const first = [...fires.filter(({ inside }) => inside), ...named, fires[0], nearestWildfire(report)];
  return [...new Set([...first, ...onTheWay, ...fires])].filter((fire) => fire !== undefined).slice(0, FIRES_TOLD);
}

export function nearestWildfire({ fires }: Report): FireFacts | undefined {
  return fires.find(({ category }) => category !== 'prescribed');
}

export function isOnTheWay({ crossings, milesAhead }: FireFacts): boolean {
  return crossings.length > 0 && (milesAhead ?? 0) >= 0;
}
