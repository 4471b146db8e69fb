// Where an order lies. Its sentence gives no cause of its own: only the agency's words do.

import type { Finding } from '../../assess/hazard.ts';
import { BESIDE_WAY_MILES, inTrailMiles } from '../../assess/placement.ts';
import type { Subject } from '../../assess/subject.ts';
import {
  aheadOrBehind,
  describeRanges,
  isToldFromWay,
  meetingMile,
  nameAmongTrails,
  originOf,
  whereItLies,
} from '../../assess/wording.ts';
import type { Words } from '../../languages/words.ts';

const MOST_RANGES = 6;

/** The fullest way first. */
export function placings(what: string, { at, shapes }: Finding, subject: Subject, words: Words): string[] {
  const { inside, milesAhead, covers, crossesSideTrack, met } = at;
  const origin = originOf(at, subject);
  if (covers.length === 0) {
    // "29 mi N of you" alone would hide that it lies beside the trail.
    const isBesideWay = !isToldFromWay(at, subject) && !inside && met && met.reach.miles <= BESIDE_WAY_MILES;
    return [
      [
        inside ? words.insideOrder(what, origin) : `${what} ${whereItLies(at, shapes, subject, words)}`,
        ...(isBesideWay ? [words.near(words.distance(met.reach.miles), meetingMile(met, subject, words))] : []),
        ...(crossesSideTrack ? [words.crossesSideTrack] : []),
      ].join(', '),
    ];
  }
  return Array.from({ length: MOST_RANGES }, (_, fewer) => {
    const miles = covers.map(({ trail, stretches }) => {
      const ranges = describeRanges(inTrailMiles(trail, stretches), MOST_RANGES - fewer, subject, words);
      const name = nameAmongTrails(trail, subject);
      const told = name ? words.mileOf(name, ranges) : words.trailMile(ranges);
      return trail === subject.trail ? told + aheadOrBehind(milesAhead, subject, words) : told;
    });
    const covered = words.covers(miles.join(', '));
    return inside ? `${words.insideOrder(what, origin)}, ${words.which} ${covered}` : `${what} ${covered}`;
  });
}
