// A report as the model sees it.

import type { Fact } from '../languages/fact.ts';
import { listed } from '../languages/fact.ts';
import { compassPoint, PLAIN_ENGLISH } from '../languages/words.ts';
import { mostThatFit, type ToolResult } from '../result.ts';
import { describeOrigin, hasAnswered } from '../status.ts';
import { round, truncate } from '../text.ts';
import { describeAge } from '../time.ts';
import { reportCaution } from './facts/caution.ts';
import type { ReportFacts } from './facts/facts.ts';
import type { Told } from './facts/orders.ts';
import type { Change } from './measure/changes.ts';
import type { MeasuredFire } from './measure/fire.ts';
import type { MeasuredHeat } from './measure/heat.ts';
import { isOnTheWay, type Placed } from './measure/orders.ts';
import { isPartlyChecked, type Report } from './report.ts';

const CROSSINGS_TOLD = 6;

/** As many of the most pressing fires as fit in a tool result. */
export function summarise(report: Report, facts: ReportFacts): ToolResult {
  const { status, found, fires, fireSources, hotspots, heatOnTheWay, checked, changes, origin } = report;
  const { spot, trail, area, radiusMiles } = found;
  const ago = (time: string | null | undefined): string | null =>
    time ? describeAge(report.now - Date.parse(time)) : null;
  const describeHeat = (heat: MeasuredHeat, ref?: Fact): ToolResult => ({
    ref,
    distanceMiles: heat.distanceMiles,
    direction: compassPoint(heat.bearing),
    trailMile: heat.trailMile ?? undefined,
    milesAhead: tenths(heat.milesAhead),
    sideTrackMiles: heat.sideTrackMiles ?? undefined,
    seenAgo: ago(heat.detectedAt),
  });
  const told = [...facts.fires].map(([fire, ref]) => ({
    ref,
    ...describeFire(fire, changes?.fires[fires.indexOf(fire)]),
    mappedAgo: ago(fire.mappedAt),
  }));
  const withFires = (count: number): ToolResult => ({
    status,
    warning: reportCaution(report, PLAIN_ENGLISH) || undefined,
    data: origin && describeOrigin(origin),
    from: truncate((spot ?? trail ?? area)?.name ?? '', 50),
    radiusMiles,
    partlyChecked: isPartlyChecked(report) || undefined,
    notMeasured: found.unmeasured[0] && truncate(found.unmeasured.join(', '), 40),
    // A file's zero is not a feed's.
    fromFile: fireSources.find(({ asOf, credit, status }) => !asOf && !credit && status === 'ok')?.name.slice(0, 40),
    trail: trail && {
      name: truncate(trail.name, 40),
      mileage: trail.mileage,
      onlyChecked: checked.trailMiles?.map((mile) => round(mile, 0)),
      checkedMilesAhead: checked.milesAhead && Math.floor(checked.milesAhead),
    },
    fireCount: fireSources.some(hasAnswered) || fires.length > 0 ? fires.length : null,
    fires: told.slice(0, count),
    largestOther: largestOf(fires.filter((fire) => ![...facts.fires.keys()].slice(0, count).includes(fire))),
    hotspots: {
      count: hotspots.count,
      nearest: hotspots.nearest && describeHeat(hotspots.nearest, facts.nearestHeat),
      besideTrail: heatOnTheWay && describeHeat(heatOnTheWay, facts.heatOnTheWay),
    },
    evacuations: ordersFor(facts.orders.zones, facts.orders.scope.evacuations, ({ level }) => level),
    closures: ordersFor(facts.orders.closures, facts.orders.scope.closures, () => 'closure'),
    comparedWithAgo: ago(changes?.since) ?? undefined,
    noLongerListed: changes?.noLongerListed[0] && changes.noLongerListed.slice(0, 3).map((name) => truncate(name, 20)),
    ref: facts.count,
    ...listed({ warning: facts.warning, change: facts.changes[0] }),
  });
  return withFires(Math.max(1, mostThatFit(told.length, withFires)));
}

const ORDERS_TOLD = 2;

/** The first few, or else what was checked. Code sends all that are on the way, cited or not. */
function ordersFor<Order extends Placed>(
  told: Told<Order>[],
  [scope]: Fact[],
  kindOf: (order: Order) => string,
): ToolResult[] {
  if (told.length === 0) return [{ ref: scope }];
  return told.slice(0, ORDERS_TOLD).map(({ order, fact }) => ({
    ref: fact,
    is: `${kindOf(order)} ${order.inside ? 'here' : isOnTheWay(order) ? 'on trail' : 'nearby'}`,
  }));
}

/** The model can ask for it by name. */
function largestOf(fires: MeasuredFire[]): string | undefined {
  const [largest] = fires.toSorted((a, b) => (b.acres ?? 0) - (a.acres ?? 0));
  return largest && truncate(largest.name, 24);
}

function tenths(miles: number | null): number | undefined {
  return miles === null ? undefined : Math.trunc(miles * 10) / 10;
}

/** What is false or does not apply is left out, to leave room for another fire. */
function describeFire(fire: MeasuredFire, change?: Change | null): ToolResult {
  const { crossings } = fire;
  return {
    name: truncate(fire.name, 40),
    distanceMiles: fire.distanceMiles ?? undefined,
    direction: compassPoint(fire.bearing),
    inside: fire.inside || undefined,
    surrounded: fire.surrounded || undefined,
    prescribed: fire.category === 'prescribed' || undefined,
    noOutline: !fire.hasOutline || undefined,
    trailMile: crossings.length > 0 ? undefined : (fire.trailMile ?? undefined),
    trailDistanceMiles: crossings.length > 0 ? undefined : tenths(fire.trailDistanceMiles),
    crossings: crossings.length > 0 ? crossings.slice(0, CROSSINGS_TOLD) : undefined,
    moreCrossings: crossings.length > CROSSINGS_TOLD ? crossings.length - CROSSINGS_TOLD : undefined,
    crossesSideTrack: fire.crossesSideTrack || undefined,
    sideTrackMiles: fire.sideTrackMiles || undefined,
    otherTrail: fire.otherTrails?.[0] && truncate(fire.otherTrails[0].name, 24),
    milesAhead: fire.milesAhead ?? undefined,
    acres: fire.acres,
    containedPercent: fire.containedPercent,
    stageOfControl: fire.stageOfControl,
    newlyListed: change?.newlyListed || undefined,
    sameOutline: change?.sameOutline || undefined,
    acresGrown: change?.acresGrown || undefined,
    milesCloser: change?.milesCloser || undefined,
  };
}
