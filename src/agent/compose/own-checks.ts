// The reports that code gathers itself, whatever the responder did.

import type { Finding } from '../../assess/hazard.ts';
import { nameOfSubject } from '../../assess/wording.ts';
import { ignoreNamed } from '../../errors.ts';
import { SearchFailed } from '../../feeds/search.ts';
import { type Box, expand, type LonLat, overlaps } from '../../geo/box.ts';
import { milesBetween } from '../../geo/measure.ts';
import { FIRE } from '../../hazards/fire/hazard.ts';
import { hazardOfType } from '../../hazards/list.ts';
import { Fact } from '../../languages/fact.ts';
import { DEFAULT_RADIUS_MILES } from '../../limits.ts';
import { groupBy } from '../../lists.ts';
import { hikerLocation, isSameSpot, pointLocation, recentHiker } from '../../places/hiker.ts';
import { IN_DANGER, reportFacts } from '../../report/facts.ts';
import { gatherReport, type ReportQuestion } from '../../report/gather.ts';
import type { Report } from '../../report/report.ts';
import { heldBy } from '../../report/searches.ts';
import { showsFire } from '../../store/layer.ts';
import type { Outcome } from '../../tools/dispatch/dispatch.ts';
import { fireReport } from '../../tools/fire-report.ts';
import type { FireTurn } from '../answer.ts';

export interface CloseFire {
  report: Report;
  leads: Fact[];
  /** What is told with it. */
  beside: Fact[];
}

const CLOSE_MILES = 10;
const SAME_SPOT_MILES = 1;
const NARROWEST_MILES = 5;
const MOST_UNREPORTED = 3;

export function isFireSearch({ details: { layerType = '' } }: Outcome): boolean {
  return showsFire({ type: layerType });
}

/** Only a report says which miles an order covers, and whether the hiker is inside it. */
function needsReport(outcome: Outcome): boolean {
  const hazard = hazardOfType(outcome.details.layerType);
  return isFireSearch(outcome) || (!!hazard && !hazard.source.hasMore);
}

export function hasLookedForFires({ outcomes }: FireTurn): boolean {
  return outcomes.some((outcome) => isFireSearch(outcome) || outcome.name === fireReport.name);
}

export function hasMappedFires({ outcomes }: FireTurn): boolean {
  return outcomes.some(({ details }) => details.map?.layerTypes.some((type) => hazardOfType(type) === FIRE));
}

/** Whether a report covers the place where a search looked. */
export function isReported(search: Outcome, reports: Report[]): boolean {
  const box = boxOf(search);
  return reports.some(({ subject: { spot, trail, area } }) =>
    [spot?.box, trail?.route.box, area?.box].some(
      (each) => box && each && overlaps(expand(each, SAME_SPOT_MILES), box),
    ),
  );
}

function boxOf({ details: { layer, error } }: Outcome): Box | undefined {
  return layer?.subject?.box ?? (error instanceof SearchFailed ? error.box : undefined);
}

/** A model that fetched fires and told nothing of them would leave silence to pass for an all-clear. */
export async function reportsOfSearches(turn: FireTurn, told: Report[]): Promise<Report[]> {
  const reports: Report[] = [];
  const searches = turn.outcomes.filter((outcome) => needsReport(outcome) && boxOf(outcome));
  for (const search of searches.toReversed()) {
    if (isReported(search, [...told, ...reports]) || reports.length === MOST_UNREPORTED) continue;
    // With no place named, the report is of the map's own layers, and so has its trail.
    const isOfMap = searches.every((each) => String(boxOf(each)) === String(boxOf(search))) && !search.details.error;
    const report = await gather(isOfMap ? {} : (search.input as ReportQuestion), turn);
    if (report) reports.push(report);
  }
  // So would one that answered with a map of the fires from an earlier turn.
  const isMapAlone = told.length + reports.length === 0 && turn.reading.asksAboutFires && hasMappedFires(turn);
  const ofMap = isMapAlone && (await gather({}, turn));
  return ofMap ? [ofMap] : reports;
}

/** Someone who says where they are and asks about fires is told of the way ahead, wherever the model looked. */
export async function reportOfHiker(turn: FireTurn, told: Report[]): Promise<Report[]> {
  const { reading, placing, session } = turn;
  const point = reading.hiker && reading.asksAboutFires ? placing.learned.position?.point : undefined;
  if (!point || told.some((report) => coversPoint(report, point))) return [];
  const report = await gather({ location: hikerLocation(session.memory) }, turn);
  return report ? [report] : [];
}

/** A fire, heat or evacuation order close to the hiker, when they have moved or the answer is about fires somewhere else. */
export async function closeToHiker(turn: FireTurn, told: Report[]): Promise<CloseFire | undefined> {
  const { reading, placing, session, now } = turn;
  const { fix, maybeAt, asksAboutFires } = reading;
  if (!placing.isNew && !maybeAt && !asksAboutFires && !hasLookedForFires(turn)) return undefined;
  const position = recentHiker(session.memory, now)?.point;
  // What they typed is what they asked about, but their device knows where they stand.
  const isDeviceElsewhere = fix && !(position && milesBetween(fix, position) < SAME_SPOT_MILES);
  const spots = [
    ...(isDeviceElsewhere ? [{ point: fix, location: pointLocation(fix) }] : []),
    ...(maybeAt && told.length === 0 ? [{ point: undefined, location: maybeAt }] : []),
    ...(position ? [{ point: position, location: hikerLocation(session.memory) }] : []),
  ];
  const nearestTold = Math.min(...told.filter(({ subject }) => subject.spot?.isHiker).map(milesToDanger));
  for (const { point, location } of spots) {
    if (point && told.some((report) => coversPoint(report, point))) continue;
    const report = await gather({ location, radiusMiles: DEFAULT_RADIUS_MILES }, turn);
    if (!report) continue;
    const warning = warningOf(report, { nearestTold, isDevice: isSameSpot(point, fix) });
    if (warning.leads.length > 0) return warning;
  }
  return undefined;
}

/** A search under 5 miles that found nothing is too narrow to count. */
function coversPoint(report: Report, point: LonLat): boolean {
  const { spot, radiusMiles } = report.subject;
  if (!spot || milesBetween(spot.point, point) >= SAME_SPOT_MILES) return false;
  return radiusMiles >= NARROWEST_MILES || milesToDanger(report) <= radiusMiles;
}

/** To the nearest fire or heat. */
export function milesToDanger({ findings }: Report): number {
  const milesTo = ({ at }: Finding): number => (at.surrounded ? 0 : (at.distanceMiles ?? Infinity));
  return Math.min(...findings.filter(({ hazard }) => showsFire(hazard.source.look)).map(milesTo));
}

function warningOf(report: Report, { nearestTold, isDevice }: { nearestTold: number; isDevice: boolean }): CloseFire {
  const { subject } = report;
  const { told, warning } = reportFacts(report);
  const isClose = ({ level, threat, at, hazard }: Finding): boolean =>
    (level === 'danger' || (level !== 'background' && !threat.isLesser && at.milesFromPerson <= CLOSE_MILES)) &&
    !(showsFire(hazard.source.look) && at.milesFromPerson >= nearestTold);
  const close = groupBy(
    told.filter(({ finding }) => isClose(finding)),
    ({ finding }) => finding.hazard,
  ).map(([first]) => first);
  const place = nameOfSubject(subject) ?? '';
  const whence = new Fact('scope', (words) => (isDevice ? words.deviceIsAt(place) : words.youAreAt(place)));
  const isTheirs = isDevice || !!subject.spot?.isHiker;
  const beside = [
    isTheirs && milesToDanger(report) === 0 && IN_DANGER,
    ...close.map(({ sequel }) => sequel),
    isTheirs && whence,
    warning,
  ];
  return { report, leads: close.map(({ fact }) => fact), beside: beside.filter((fact) => !!fact) };
}

/** It queues and remembers nothing. The answer claims nothing of this place, so a check that fails takes nothing from it. */
async function gather(
  question: ReportQuestion,
  { dispatcher, workspace, sessionId, signal }: FireTurn,
): Promise<Report | undefined> {
  try {
    const held = await heldBy(workspace.store, sessionId);
    const context = await dispatcher.context(signal);
    return (await gatherReport({ ...question, held }, context)).report;
  } catch (error) {
    return ignoreNamed(error);
  }
}
