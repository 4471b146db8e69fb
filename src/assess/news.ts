// Whether a finding is news to someone, given how it stood when they were told of it.

import type { Standing } from '../languages/fact.ts';
import { INSIDE } from '../languages/fact.ts';
import { round } from '../text.ts';
import type { Finding } from './hazard.ts';
import { LEVELS } from './levels.ts';
import type { Subject } from './subject.ts';

/** To be closer, it must have come this share of the way, and at least this far. */
const CLOSER = { share: 0.25, miles: 0.25 };
/** How far past the miles that were told it must reach. */
const FURTHER_MILES = 0.5;

export function standingOf(
  { hazard, level, threat, at, lastListedAt }: Finding,
  { spot, isLastPosition }: Subject,
): Standing {
  return {
    hazard: hazard.name,
    threat: `${threat.kind} ${threat.near}`,
    isOfHiker: !!spot?.isHiker || !!isLastPosition,
    level: LEVELS.indexOf(level),
    miles: [at.inside ? INSIDE : at.milesFromPerson, at.milesFromWay].map((miles) =>
      miles < Infinity ? round(miles, 2) : null,
    ),
    crossings: at.crossings,
    isListed: !lastListedAt,
  };
}

export function hasChanged(now: Standing, told: Standing): boolean {
  const isCloser = now.miles.some((miles, at) => {
    const before = told.miles[at] ?? Infinity;
    return miles !== null && miles <= Math.min(before * (1 - CLOSER.share), before - CLOSER.miles);
  });
  const takesMore = now.crossings.some(
    ([from, to]) =>
      !told.crossings.some(([first, last]) => first - FURTHER_MILES <= from && to <= last + FURTHER_MILES),
  );
  return (
    now.level < told.level || isCloser || takesMore || now.threat !== told.threat || now.isListed !== told.isListed
  );
}
