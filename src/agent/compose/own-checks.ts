// The reports that code gathers itself, whatever the responder did.

import { ignoreNamed } from '../../errors.ts';
import { SearchFailed } from '../../feeds/search.ts';
import { type Box, expand, type LonLat, overlaps } from '../../geo/box.ts';
import { milesBetween } from '../../geo/measure.ts';
import { Fact } from '../../languages/fact.ts';
import { DEFAULT_RADIUS_MILES } from '../../limits.ts';
import { isSameSpot } from '../../places/find-place.ts';
import { hikerLocation, pointLocation, recentHiker } from '../../places/hiker.ts';
import { IN_DANGER, reportFacts } from '../../report/facts/facts.ts';
import { placeOf } from '../../report/facts/names.ts';
import { gatherReport, type ReportQuestion } from '../../report/gather/gather.ts';
import { heldBy } from '../../report/gather/searches.ts';
import { heatLeads } from '../../report/priority.ts';
import type { Report } from '../../report/report.ts';
import type { Outcome } from '../../tools/dispatch/dispatch.ts';
import type { FireTurn } from '../answer.ts';

export interface CloseFire {
  report: Report;
  /** The fire, or the heat if that is nearer, and any evacuation order. */
  leads: Fact[];
  /** What is told with it. */
  beside: Fact[];
}

const CLOSE_MILES = 10;
const SAME_SPOT_MILES = 1;
const NARROWEST_MILES = 5;
const MOST_UNREPORTED = 3;

export function isFireSearch({ name }: Outcome): boolean {
  return /^retrieve_(wildfire|hotspot|heatmap)_layer$/.test(name);
}

/** Only a report says which miles an order covers, and whether the hiker is inside it. */
function needsReport(outcome: Outcome): boolean {
  return isFireSearch(outcome) || /^retrieve_(evacuation|closure)_layer$/.test(outcome.name);
}

export function hasLookedForFires({ outcomes }: FireTurn): boolean {
  return outcomes.some((outcome) => isFireSearch(outcome) || outcome.name === 'fire_report');
}

export function hasMappedFires({ outcomes }: FireTurn): boolean {
  return outcomes.some(({ details }) => details.map?.layerIds.some((id) => id.startsWith('wildfires')));
}

/** Whether a report covers the place where a search looked. */
export function isReported(search: Outcome, reports: Report[]): boolean {
  const box = boxOf(search);
  return reports.some(({ found: { spot, trail, area } }) =>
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
  const nearestTold = Math.min(...told.filter(({ found }) => found.spot?.isHiker).map(milesToDanger));
  for (const { point, location } of spots) {
    if (point && told.some((report) => coversPoint(report, point))) continue;
    const report = await gather({ location, radiusMiles: DEFAULT_RADIUS_MILES }, turn);
    if (!report) continue;
    const isFireClose = milesToDanger(report) <= CLOSE_MILES && milesToDanger(report) < nearestTold;
    const warning = warningOf(report, { isFireClose, isDevice: isSameSpot(point, fix) });
    if (warning.leads.length > 0) return warning;
  }
  return undefined;
}

/** A search under 5 miles that found nothing is too narrow to count. */
function coversPoint({ found: { spot, radiusMiles }, fires }: Report, point: LonLat): boolean {
  if (!spot || milesBetween(spot.point, point) >= SAME_SPOT_MILES) return false;
  return radiusMiles >= NARROWEST_MILES || (fires[0]?.distanceMiles ?? Infinity) <= radiusMiles;
}

export function milesToDanger(report: Report): number {
  if (report.fires.some(({ inside, surrounded }) => inside || surrounded)) return 0;
  return (heatLeads(report) ? report.hotspots.nearest : report.fires[0])?.distanceMiles ?? Infinity;
}

function warningOf(report: Report, { isFireClose, isDevice }: { isFireClose: boolean; isDevice: boolean }): CloseFire {
  const { all, fires, nearestHeat, warning, orders } = reportFacts(report);
  const zone = orders.zones.find(({ order: { level, inside, distanceMiles } }) =>
    level === 'order' ? (distanceMiles ?? Infinity) <= CLOSE_MILES : level === 'warning' && inside,
  );
  const nearest = heatLeads(report) && milesToDanger(report) > 0 ? nearestHeat : fires.get(report.fires[0]);
  const place = placeOf(report) ?? '';
  const whence = new Fact('scope', (words) => (isDevice ? words.deviceIsAt(place) : words.youAreAt(place)));
  const isTheirs = isDevice || !!report.found.spot?.isHiker;
  const beside = [isTheirs && milesToDanger(report) === 0 && IN_DANGER, isTheirs && whence, warning];
  const leads = all.filter((fact) => fact === zone?.fact || (isFireClose && fact === nearest));
  return { report, leads, beside: beside.filter((fact) => !!fact) };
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
