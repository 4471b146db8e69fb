// The words for where an order lies. We never state an order's cause: only the agency's quoted text does.

import { simplify } from '../../../base/text.ts';
import type { Words } from '../../../engine/facts/words.ts';
import { sentencesOf } from '../../../engine/sms/parts.ts';
import { withGsmLetters } from '../../../engine/sms/plain.ts';
import type { Stretch } from '../../../geo/alongside.ts';
import type { Trail } from '../../../places/trails/trail.ts';
import type { Finding, Sequel } from '../../assess/hazard.ts';
import { BESIDE_WAY_MILES, inTrailMiles } from '../../assess/placement.ts';
import type { Subject } from '../../assess/subject.ts';
import {
  aheadOrBehind,
  clauses,
  describeRanges,
  isToldFromWay,
  measuredFromName,
  meetingMile,
  nameAmongTrails,
  walkTo,
  whereItLies,
} from '../../assess/wording.ts';

const LONGEST_INSTRUCTION = 100;
/** A run of words in capitals that ends its sentence. One in the middle is as likely a name or a number spelled out. */
const STRESSED = /\b\p{Lu}{2,}(?: \p{Lu}{2,})+(?=\W*$)/gu;

export function describeOrderAt(what: string, finding: Finding, subject: Subject, words: Words): string {
  const { at, shapes } = finding;
  const { inside, covers, crossesSideTrack, met } = at;
  const opening = inside ? words.insideOrder(what, measuredFromName(at, subject)) : what;
  if (covers.length === 0) {
    // "29 mi N of you" alone would hide that it lies beside the trail.
    const isBesideWay =
      !isToldFromWay(at, subject) &&
      !inside &&
      met &&
      met.reach.miles <= Math.max(BESIDE_WAY_MILES, at.milesFromPerson / 2);
    return clauses(
      inside ? opening : `${what} ${whereItLies(at, shapes, subject, words)}`,
      isBesideWay && words.near(words.distance(met.reach.miles), meetingMile(met, subject, words)),
      crossesSideTrack && words.crossesSideTrack,
    );
  }
  return `${opening} ${describeCoveredMiles(finding, subject, words)}`;
}

export function describeCoveredMiles(
  { at: { covers, inside, milesAhead, met } }: Finding,
  subject: Subject,
  words: Words,
): string {
  const { hiker } = subject;
  // A brief text to someone inside an order gives only the stretch that they are on.
  const underfoot = (all: Stretch[], trail: Trail): Stretch[] => {
    const here = all.filter(([from, to]) => trail === subject.trail && hiker && from <= hiker.mile && hiker.mile <= to);
    return words.isBrief && inside && here.length > 0 ? here : all;
  };
  const miles = covers.map(({ trail, stretches }) =>
    clauses(
      words.covers(
        describeRanges(inTrailMiles(trail, underfoot(stretches, trail)), subject, words),
        nameAmongTrails(trail, subject),
      ),
      trail === subject.trail && !inside && (aheadOrBehind(milesAhead, subject, words) ?? walkTo(met, subject, words)),
    ),
  );
  return miles.join(', ');
}

/**
 * The part of an agency's text to quote in the order's own line: all of a short one, or else the sentences that stress
 * something in capitals other than the order's `name`. Sentences stay whole, as part of one could say the opposite.
 */
export function instructionIn(text: string, name: string): string | undefined {
  const isStressed = (sentence: string): boolean =>
    !!sentence.match(STRESSED)?.some((run) => !simplify(name).includes(simplify(run)));
  const chosen = text.length <= LONGEST_INSTRUCTION ? [text] : sentencesOf(text).filter(isStressed);
  const quoted = withGsmLetters(chosen.join('... ').trim()).replace(/\.$/, '');
  // A text that is all in capitals stresses nothing.
  const isSound = quoted.length <= LONGEST_INSTRUCTION && (chosen[0] === text || /\p{Ll}/u.test(text));
  return (isSound && quoted) || undefined;
}

/** The whole of a text that is too long for the order's own line. */
export function wholeText(
  text: string | null | undefined,
  name: string,
  what: (words: Words) => string,
): Sequel | undefined {
  if (!text || text.length <= LONGEST_INSTRUCTION) return undefined;
  return {
    quoted: text,
    isNeeded: !instructionIn(text, name),
    say: (words) => words.orderSays(what(words), withGsmLetters(text).replace(/\.$/, '')),
  };
}
