// A report as the model sees it.

import { LIMITS } from '../../base/limits.ts';
import { leastBy } from '../../base/lists.ts';
import { mostThatFit, type ToolResult } from '../../base/result.ts';
import { describeOrigin, hasAnswered } from '../../base/status.ts';
import { round, truncate } from '../../base/text.ts';
import { describeAge } from '../../base/time.ts';
import type { Fact } from '../../engine/facts/fact.ts';
import { listed, withTexts } from '../../engine/facts/fact.ts';
import type { Words } from '../../engine/facts/words.ts';
import type { Finding, Hazard } from '../assess/hazard.ts';
import { checkOf, findingsOf, nearestFirst } from '../assess/hazard.ts';
import type { Measured } from '../assess/measure.ts';
import { CLOSURE } from '../hazards/closure/hazard.ts';
import { EVACUATION } from '../hazards/evacuation/hazard.ts';
import type { FireChange } from '../hazards/fire/changes.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import type { AssessedFire } from '../hazards/fire/items.ts';
import { NONE_CROSS } from '../hazards/fire/scope.ts';
import { assessmentWarning, isPartlyChecked } from '../hazards/fire/status.ts';
import { HEAT } from '../hazards/heat/hazard.ts';
import { countOfDetections, detectionJson } from '../hazards/heat/json.ts';
import { compassPoint, PLAIN_ENGLISH } from '../languages/words.ts';
import type { FindingFact, ReportFacts } from './facts.ts';
import { findingFact } from './facts.ts';
import type { Report } from './report.ts';

const CROSSINGS_TOLD = 6;

const FIRES_TOLD = 5;
const ORDERS_TOLD = 2;
/** The model is shown an agency's text up to this length, as nothing else says what an order is for. */
const LONGEST_SHOWN = 350;

/** A report as a tool result, with as many of the gravest fires as fit. */
export function summarise(report: Report, facts: ReportFacts, words: Words): ToolResult {
  const { status, subject, changes, origin } = report;
  const { spot, trail, area, radiusMiles, unmeasured } = subject;
  const { sources, extent } = checkOf(FIRE, report);
  const ago = (time: string | null | undefined): string | null =>
    time ? describeAge(report.now - Date.parse(time)) : null;
  const toldOf = (hazard: Hazard): FindingFact[] => facts.told.filter(({ finding }) => finding.hazard === hazard);
  const factOf = (finding: Finding): Fact =>
    facts.told.find((each) => each.finding === finding)?.fact ?? findingFact(finding, report).fact;
  function describeHeat(finding: Finding, shape: Measured): ToolResult {
    const heat = detectionJson(shape, report);
    return {
      ref: factOf(finding),
      distanceMiles: heat.distanceMiles,
      direction: compassPoint(heat.bearing),
      trailMile: heat.trailMile ?? undefined,
      milesAhead: tenths(heat.milesAhead),
      sideTrackMiles: heat.sideTrackMiles ?? undefined,
      seenAgo: ago(heat.detectedAt),
    };
  }
  /** A hazard's first few orders, or else what was checked. Code sends all that must be told, cited or not. */
  function describeOrders(hazard: Hazard): ToolResult[] {
    const told = toldOf(hazard)
      .filter(({ finding }, at) => at === 0 || finding.isMustTell)
      .slice(0, ORDERS_TOLD);
    if (told.length === 0) return [{ ref: facts.scope.get(hazard)?.[0] }];
    return told.map(({ fact, finding: { threat, at } }) => ({
      ref: fact,
      wholeText:
        threat.kind === 'order' && fact.sequel && fact.sequel.sentence(words).length < LONGEST_SHOWN
          ? { ref: fact.sequel }
          : undefined,
      is: `${threat.kind} ${at.inside ? 'here' : at.isAcrossWay ? 'on trail' : 'nearby'}`,
    }));
  }
  const fires = findingsOf(FIRE, report).sort(
    (a, b) => Number(b.isAskedAbout) - Number(a.isAskedAbout) || Number(b.isMustTell) - Number(a.isMustTell),
  );
  const [nearestHeat] = nearestFirst(HEAT, report);
  const besideWay =
    subject.hiker &&
    findingsOf(HEAT, report).find(({ level, isAccountedFor }) => level === 'blocking' && !isAccountedFor);
  const described = fires.slice(0, FIRES_TOLD).map((fire) => ({
    ref: factOf(fire),
    ...describeFire(fire, changes?.byKey.get(fire.key)),
    mappedAgo: ago(fire.facts.mappedAt),
  }));
  const unfielded = facts.told.find(
    ({ finding }) =>
      finding.isMustTell && ![FIRE, HEAT, EVACUATION, CLOSURE].some((hazard) => hazard === finding.hazard),
  );
  const withFires = (count: number): ToolResult => ({
    status,
    warning: assessmentWarning(report, PLAIN_ENGLISH) || undefined,
    data: origin && describeOrigin(origin),
    from: truncate((spot ?? trail ?? area)?.name ?? '', 50),
    radiusMiles,
    partlyChecked: isPartlyChecked(report) || undefined,
    notMeasured: unmeasured[0] && truncate(unmeasured.join(', '), 40),
    // Named, because no fires in a user's file does not mean none in the feeds.
    fromFile: sources.find(({ asOf, credit, status }) => !asOf && !credit && status === 'ok')?.name.slice(0, 40),
    trail: trail && {
      name: truncate(trail.name, 40),
      mileage: trail.mileage,
      ref: facts.mile,
      onlyChecked: extent.trailMiles?.map((mile) => round(mile, 0)),
      checkedMilesAhead: extent.milesAhead && Math.floor(extent.milesAhead),
    },
    fireCount: sources.some(hasAnswered) || fires.length > 0 ? fires.length : null,
    fires: described.slice(0, count),
    largestOther: largestOf(fires.slice(count)),
    hotspots: {
      count: countOfDetections(report),
      ref: facts.scope.get(HEAT)?.[0],
      nearest: nearestHeat ? describeHeat(nearestHeat, nearestHeat.shapes[0]) : null,
      besideTrail:
        besideWay?.at.met && besideWay !== nearestHeat ? describeHeat(besideWay, besideWay.at.met.shape) : undefined,
    },
    evacuations: describeOrders(EVACUATION),
    closures: describeOrders(CLOSURE),
    comparedWithAgo: ago(changes?.since) ?? undefined,
    noLongerListed: changes?.noLongerListed[0] && changes.noLongerListed.slice(0, 3).map((name) => truncate(name, 20)),
    ref: facts.count,
    ...listed(
      facts.warning,
      unfielded?.fact,
      facts.changes[0],
      facts.all.find((fact) => NONE_CROSS.is(fact)),
    ),
  });
  const seen = (count: number): ToolResult => withTexts(withFires(count), words);
  return withFires(Math.max(1, mostThatFit(described.length, seen, LIMITS.answerBytes)));
}

/** The name of the largest of these fires, so that the model can ask about it. */
function largestOf(fires: Finding<AssessedFire>[]): string | undefined {
  const largest = leastBy(fires, ({ facts }) => -(facts.acres ?? 0));
  return largest && truncate(largest.facts.name, 24);
}

function tenths(miles: number | null): number | undefined {
  return miles === null ? undefined : Math.trunc(miles * 10) / 10;
}

/** What is false or does not apply is left out, to leave room for another fire. */
function describeFire({ facts, at, unlistedAt }: Finding<AssessedFire>, change?: FireChange): ToolResult {
  const fire = { ...facts, ...at };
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
    leftList: !!unlistedAt || undefined,
    newlyListed: change?.newlyListed || undefined,
    sameOutline: change?.sameOutline || undefined,
    acresGrown: change?.acresGrown || undefined,
    milesCloser: change?.milesCloser || undefined,
  };
}
