// The order in which a text and its map take findings: by level, but with minor and distant ones after the rest.

import type { Assessment, Finding } from './hazard.ts';
import { BESIDE_WAY_MILES } from './placement.ts';
import type { Subject } from './subject.ts';

/** A finding this near to the person matters whatever they asked, and however long the trail takes to reach it. */
export const CLOSE_MILES = 10;
/** A finding further along the trail than this can wait behind nearer ones. */
export const TWO_DAYS_MILES = 40;

export function inTellingOrder({ findings, subject }: Pick<Assessment, 'findings' | 'subject'>): Finding[] {
  const rankOf = (finding: Finding): number =>
    finding.level === 'background' ? 2 : Number(isMinor(finding) || isDaysAway(finding, subject));
  return findings.toSorted((a, b) => rankOf(a) - rankOf(b));
}

/** Whether it is a small or medium fire that is not near the person, across their way, or soon beside it. */
export function isMinor({ threat: { minorBeyond }, level, at }: Finding): boolean {
  if (!minorBeyond || at.isAcrossWay || at.milesFromPerson <= minorBeyond.miles) return false;
  return level !== 'blocking' || (at.met?.walkMiles ?? 0) >= minorBeyond.walkMiles;
}

/**
 * Whether a finding is over two days' walk away, and not close in a straight line. For a large fire, anywhere in the
 * radius is close, unless its level comes only from lying beside the way further on.
 */
export function isDaysAway({ threat, level, at }: Finding, { positionAge, radiusMiles }: Subject): boolean {
  const soonMiles = threat.isLarge && (level === 'near' || at.isAcrossWay) ? radiusMiles : CLOSE_MILES;
  // An order across the way or beside it may end the walk, however long that is.
  if (threat.kind === 'order' && (at.isAcrossWay || at.milesFromWay <= BESIDE_WAY_MILES)) return false;
  return positionAge === undefined && (at.met?.walkMiles ?? 0) > TWO_DAYS_MILES && at.milesFromPerson > soonMiles;
}
