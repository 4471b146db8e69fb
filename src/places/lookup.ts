import { UserError } from '../errors.ts';
import { type Box, centerOf, type LonLat, overlaps } from '../geo/box.ts';
import { milesBetween } from '../geo/measure.ts';
import type { Route } from '../geo/route.ts';
import type { Feeds } from '../sources/feeds/feeds.ts';
import type { Memory } from '../store/session.ts';
import { listOf, oneLine, truncate } from '../text.ts';

/** What turning a name into a place may draw on. */
export interface Lookup {
  feeds: Feeds;
  memory: Memory;
  /** A trail named in the same breath. Of two namesakes, the one beside it is meant. */
  along?: Route;
  /** Set while a text is being answered. */
  conversation?: {
    /** The only point that is called "you". */
    you?: LonLat;
    /** Only the hiker may narrow a report: finding nothing in a small circle would read as an all-clear. */
    leastRadiusMiles: number;
  };
  signal?: AbortSignal;
}

/** A namesake is meant when it is this close to the last place spoken of, and no other is. */
export const NEARBY_MILES = 150;

const TRAILSIDE_MILES = 25;

export class Ambiguous extends UserError {
  /** The words that could mean several things. */
  readonly words: string;

  constructor(words: string, candidates: string[]) {
    super('ambiguous-place', `${quoted(words)} could be ${listOf(candidates, 'or')}.`, {
      hint: 'Which one do you mean?',
      candidates,
    });
    this.words = words;
  }
}

export function quoted(words: string): string {
  return `"${truncate(oneLine(words), 60)}"`;
}

/** Picks among namesakes when the data or the conversation settles it, and otherwise asks. */
export function chooseNamesake<T extends { name: string; box: Box }>(
  words: string,
  candidates: T[],
  { feeds: { covers }, memory: { near }, along }: Lookup,
): T {
  const covered = candidates.filter(({ box }) => covers && overlaps(covers, box));
  const nearby = candidates.filter(({ box }) => near && milesBetween(near, centerOf(box)) < NEARBY_MILES);
  const trailside = candidates.filter(({ box }) => along?.locateWithin(centerOf(box), TRAILSIDE_MILES));
  const settled = [candidates, trailside, covered, nearby].find((choice) => choice.length === 1);
  if (settled) return settled[0];
  throw new Ambiguous(
    words,
    (nearby.length > 0 ? nearby : candidates).slice(0, 3).map(({ name }) => name),
  );
}
