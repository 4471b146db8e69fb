// Where an order lies. Its sentence gives no cause of its own: only the agency's words do.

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
  meetingMile,
  nameAmongTrails,
  originOf,
  walkTo,
  whereItLies,
} from '../../assess/wording.ts';

const LONGEST_INSTRUCTION = 100;
/** A run of words in capitals that ends its sentence. One in the middle is as likely a name or a number spelled out. */
const STRESSED = /\b\p{Lu}{2,}(?: \p{Lu}{2,})+(?=\W*$)/gu;

export function placing(what: string, finding: Finding, subject: Subject, words: Words): string {
  const { at, shapes } = finding;
  const { inside, covers, crossesSideTrack, met } = at;
  const opening = inside ? words.insideOrder(what, originOf(at, subject)) : what;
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
  return `${opening} ${coveredMiles(finding, subject, words)}`;
}

export function coveredMiles(
  { at: { covers, inside, milesAhead, met } }: Finding,
  subject: Subject,
  words: Words,
): string {
  const { hiker } = subject;
  // Briefly, of an order that they are in, only the miles around them.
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
 * What of an agency's text goes in the order's own line: all of a short one, or else the sentences that it stresses in
 * capitals, beyond the order's `name`. They stay whole, as part of a sentence could say the opposite.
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
