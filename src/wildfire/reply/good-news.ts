// Whoever is sent a reply takes it for the whole picture. So the ledger is cut down to what the reply's report still
// shows, and a threat that had gone or receded by then is news if it returns.

import { type Box, boxAt, centerOf, encloses, overlaps } from '../../geo/box.ts';
import { milesBetween } from '../../geo/measure.ts';
import type { Standing } from '../assess/fact-traits.ts';
import {
  hasReceded,
  isAsSevere,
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

/** About 100 m. Bounds that differ by less are those of one shape. */
const WOBBLE_DEGREES = 0.001;

export function afterReading(ledger: Ledger, { subject, findings, checks }: Report): Ledger {
  const subjectKey = keyOfSubject(subject);
  const toldHazards = new Set(Object.values(ledger).map(({ standing }) => standing?.hazard));
  const shown = new Map(
    findings
      .filter(({ hazard }) => toldHazards.has(hazard.name))
      .map((finding) => [keyOfFinding(finding.key, subjectKey), standingOf(finding, subject)]),
  );
  const standings = [...shown.values()];

  function cutDown(key: string, entry: LedgerEntry): LedgerEntry | undefined {
    const told = entry.standing;
    if (!told || !checks.some(({ hazard }) => hazard.name === told.hazard)) return entry;
    if (told.subject !== subjectKey) return seenFromElsewhere(entry, told, standings, subject);
    const now = shown.get(key) ?? standings.find((each) => isAsSevere(each, told) && takesOver(each, told));
    if (!now) return wasInRange(told, subject) ? undefined : entry;
    // A change of kind stays news until a reply has had room for it.
    const held = hasReceded(told, now) ? { ...whatStillHolds(told, now), threat: told.threat } : told;
    return { ...entry, standing: { ...held, isListed: told.isListed && now.isListed }, easedAt: undefined };
  }
  const entries = Object.entries(ledger).map(([key, entry]) => [key, cutDown(key, entry)]);
  return Object.fromEntries(entries.filter(([, entry]) => entry));
}

/**
 * Distances from two places cannot be compared, but shapes can. If the reply searched where one lay and did not find it
 * as it was, the entry goes, and its watch tells how things now stand.
 */
function seenFromElsewhere(
  entry: LedgerEntry,
  told: Standing,
  shown: Standing[],
  subject: Subject,
): LedgerEntry | undefined {
  // Heat only ages, which its watch sees for itself.
  const searched = told.hazard === HEAT.name ? [] : boundsOf(told).filter((box) => reaches(subject, box));
  if (searched.length === 0) return entry;
  const asBad = shown
    .filter((now) => now.threat === told.threat && isAsSevere(now, told) && (now.isListed || !told.isListed))
    .flatMap(boundsOf);
  const isStillThere = (box: Box): boolean =>
    asBad.some((other) => other.every((edge, side) => Math.abs(edge - box[side]) < WOBBLE_DEGREES));
  return searched.every(isStillThere) ? { ...entry, easedAt: 0 } : undefined;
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
  const miles = told.trail === (trail?.wholeName ?? trail?.name) ? leastMiles(told) : (told.miles[0] ?? Infinity);
  return miles <= radiusMiles;
}
