// The order in which a text and its map take findings: by level, except that what can wait gives way to the rest.

import type { Assessment, Finding } from './hazard.ts';
import { BESIDE_WAY_MILES } from './placement.ts';
import type { Subject } from './subject.ts';

/** What is this near to the person matters whatever they asked, and however long the trail takes to reach it. */
export const CLOSE_MILES = 10;
export const TWO_DAYS_MILES = 40;

export function inTellingOrder({ findings, subject }: Pick<Assessment, 'findings' | 'subject'>): Finding[] {
  const rankOf = (finding: Finding): number =>
    finding.level === 'background' ? 2 : Number(isMinor(finding) || isDaysOff(finding, subject));
  return findings.toSorted((a, b) => rankOf(a) - rankOf(b));
}

/** A fire that is not large, and is neither near the person, nor across their way, nor soon beside it. */
export function isMinor({ threat: { minorBeyond }, level, at }: Finding): boolean {
  if (!minorBeyond || at.isAcrossWay || at.milesFromPerson <= minorBeyond.miles) return false;
  return level !== 'blocking' || (at.met?.walkMiles ?? 0) >= minorBeyond.walkMiles;
}

/** A large fire within the radius is not, unless all that makes it grave is that it lies beside the way further on. */
export function isDaysOff({ threat, level, at }: Finding, { positionAge, radiusMiles }: Subject): boolean {
  const soonMiles = threat.near === Infinity && (level === 'near' || at.isAcrossWay) ? radiusMiles : CLOSE_MILES;
  // An order across the way or beside it may end the walk, however long that is.
  if (threat.kind === 'order' && (at.isAcrossWay || at.milesFromWay <= BESIDE_WAY_MILES)) return false;
  return positionAge === undefined && (at.met?.walkMiles ?? 0) > TWO_DAYS_MILES && at.milesFromPerson > soonMiles;
}
