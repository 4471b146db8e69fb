// Whoever is sent a reply takes it for the whole picture. So the ledger is cut down to what the reply's report still
// shows, and a threat that had gone or receded by then is news if it returns.

import type { Memory, Session } from '../../engine/store/session.ts';
import { LAYER_LIFETIME } from '../../engine/store/store.ts';
import { type Box, boxAt, centerOf, encloses, overlaps } from '../../geo/box.ts';
import { milesBetween } from '../../geo/measure.ts';
import { Outline } from '../../geo/proximity.ts';
import { INSIDE, type Standing } from '../assess/fact-traits.ts';
import type { Finding } from '../assess/hazard.ts';
import {
  hasReceded,
  isAsSevere,
  isCloser,
  keyOfFinding,
  keyOfSubject,
  leastMiles,
  standingOf,
  whatStillHolds,
} from '../assess/news.ts';
import type { Subject } from '../assess/subject.ts';
import { HEAT } from '../hazards/heat/hazard.ts';
import { type Ledger, type LedgerEntry, takesOver } from '../report/ledger.ts';
import type { Report } from '../report/report.ts';
import { noteAnswered } from '../watch/notices.ts';
import { makeWatchesDue } from '../watch/watched.ts';

export interface ReportRead extends Report {
  /** Set when a query stood in for it, which may name anything in the searched box, beyond the radius too. */
  isQueried?: boolean;
}

interface Reported {
  finding: Finding;
  now: Standing;
}

/** About 100 m. Bounds that differ by less are those of one shape. */
const WOBBLE_DEGREES = 0.001;

/** Call it before the ledger takes what the text itself told. */
export function noteReportsRead(session: Session, reports: ReportRead[], now: number): void {
  session.told = reports.reduce(afterReading, session.told ?? {});
  for (const report of reports) noteAnswered(session, report, now);
  // A line that waits for MORE may be good news that these reports overturn.
  if (reports.length > 0) session.memory.unsent = outdated(session.memory.unsent, now);
  makeWatchesDue(session, now);
}

/** Marks the waiting lines as too old to send, so that MORE searches afresh. */
export function outdated(unsent: Memory['unsent'], now: number): Memory['unsent'] {
  return unsent && { ...unsent, at: now - 2 * LAYER_LIFETIME };
}

function afterReading(ledger: Ledger, { subject, findings, checks, isQueried }: ReportRead): Ledger {
  const subjectKey = keyOfSubject(subject);
  const toldHazards = new Set(Object.values(ledger).map(({ standing }) => standing?.hazard));
  const shown = findings
    .filter(({ hazard }) => toldHazards.has(hazard.name))
    .map((finding): Reported => ({ finding, now: standingOf(finding, subject) }));
  const queried = isQueried ? checks.flatMap(({ layers }) => layers) : [];
  const isCovered = (box: Box): boolean =>
    reaches(subject, box) || queried.some(({ searched }) => searched && overlaps(searched, box));

  function cutDown(key: string, entry: LedgerEntry): LedgerEntry | undefined {
    const told = entry.standing;
    if (!told || !checks.some(({ hazard }) => hazard.name === told.hazard)) return entry;
    const same = shown.find(({ finding }) => keyOfFinding(finding.key, told.subject) === key);
    const ofHazard = shown.filter(({ now }) => now.hazard === told.hazard);
    const searched = boundsOf(told).filter((box) => isCovered(box) || isAmong(box, ofHazard));
    if (told.subject !== subjectKey) {
      // Heat only ages, which its watch sees for itself.
      if (told.hazard === HEAT.name || (!same && searched.length === 0)) return entry;
      // Distances from two places cannot be compared, so the watch must tell afresh of what has lessened.
      const asBad = ofHazard.filter(({ now }) => isAsBad(now, told));
      const isLess =
        !!entry.easedAt ||
        searched.some((box) => !isAmong(box, asBad)) ||
        (!!same && (!asBad.includes(same) || (searched.length > 0 && hasDrawnBack(told, same.finding))));
      return isLess ? undefined : { ...entry, easedAt: 0 };
    }
    const { now } = same ?? shown.find((each) => isAsSevere(each.now, told) && takesOver(each.now, told)) ?? {};
    if (!now) return searched.length > 0 || wasInRange(told, subject) ? undefined : entry;
    // A change of kind stays news until a reply has had room for it.
    const held = hasReceded(told, now) ? { ...whatStillHolds(told, now), threat: told.threat } : told;
    return { ...entry, standing: { ...held, isListed: told.isListed && now.isListed }, easedAt: undefined };
  }
  const entries = Object.entries(ledger).map(([key, entry]) => [key, cutDown(key, entry)]);
  return Object.fromEntries(entries.filter(([, entry]) => entry));
}

function isAsBad(now: Standing, told: Standing): boolean {
  return now.threat === told.threat && isAsSevere(now, told) && (now.isListed || !told.isListed);
}

/** Whether a finding's one outline is further from the point where it was told. */
function hasDrawnBack({ from, shapeBoxes, miles }: Standing, { shapes, spreadMiles = 0 }: Finding): boolean {
  if (!from || shapeBoxes) return false;
  const milesTo = (outline: Outline): number =>
    outline.surrounds(from) ? INSIDE : Math.max(0, milesBetween(from, outline.nearestTo(from)) - spreadMiles);
  return shapes.every(({ features, index }) => isCloser(miles[0], milesTo(new Outline(features, index, from[0]))));
}

/** Whether one of the findings has a shape with these bounds. */
function isAmong(box: Box, findings: Reported[]): boolean {
  const isSame = (other: Box): boolean => other.every((edge, side) => Math.abs(edge - box[side]) < WOBBLE_DEGREES);
  return findings.some(({ now }) => boundsOf(now).some(isSame));
}

function boundsOf({ box, shapeBoxes }: Standing): Box[] {
  return shapeBoxes ?? (box ? [box] : []);
}

/** Whether a report on the subject would hold a shape with these bounds. */
function reaches({ spot, trail, area, radiusMiles }: Subject, box: Box): boolean {
  if (spot) return encloses(box, boxAt(spot.point)) || milesBetween(spot.point, centerOf(box)) <= radiusMiles;
  return trail ? !!trail.route.locateWithin(centerOf(box), radiusMiles) : !!area && overlaps(area.box, box);
}

/** Whether a report would hold a finding that still stood as it was told of the same subject. */
function wasInRange(told: Standing, { trail, radiusMiles }: Subject): boolean {
  const miles = told.trail === trail?.uncutName ? leastMiles(told) : (told.miles[0] ?? Infinity);
  return miles <= radiusMiles;
}
