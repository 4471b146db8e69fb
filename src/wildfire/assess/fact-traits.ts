// What the wildfire assistant knows of a fact besides its sentence.
import { groupBy } from '../../base/lists.ts';
import { Fact, type Say } from '../../engine/facts/fact.ts';
import type { Stretch } from '../../geo/alongside.ts';
import type { Box, LonLat } from '../../geo/box.ts';

interface FindingTraits {
  /** The key of the finding that it tells of, which is the same from any place. */
  about?: string;
  /** Set when, once told, it is not told again unasked for a while. */
  isRoutine?: boolean;
  /** Set when it would read as an all-clear without all that was not checked. */
  needsScope?: boolean;
  /** Set for a finding. */
  standing?: Standing;
  /** Set when it can share a sentence with others, as "closures" and "heat" do in "Not checked: closures, heat." */
  series?: { of: 'notChecked' | 'listsCanMiss'; item: Say };
}

declare module '../../engine/facts/fact.ts' {
  interface Traits extends FindingTraits {}
  interface Fact extends Readonly<FindingTraits> {}
}

declare module '../../engine/store/session.ts' {
  interface WaitingLine extends Pick<FindingTraits, 'standing' | 'isRoutine'> {}
}

/** How a finding stood when it was told, by which to judge whether it is news later. */
export interface Standing {
  hazard: string;
  /** What sort of threat it was, as an active fire of some size, or a contained one. */
  threat: string;
  rank: number;
  /** Its level, from 0 for the gravest. */
  level: number;
  isListed: boolean;
  /** The ground that it covered. Unset for a message, which no other can stand for. */
  box?: Box;
  /** Who or what it was measured from. */
  subject: string;
  isOfHiker: boolean;
  /** Where they stood, on which trail, and bound which way. */
  from?: LonLat;
  trail?: string;
  heading?: string;
  /** From the person, their way and their area. Null where there is none, and `INSIDE` when it covers them. */
  miles: (number | null)[];
  /** The trail miles that it covered, but for those behind a hiker. */
  crossings: Stretch[];
  /** The same along side tracks and other trails, laid end to end. */
  sideCrossings: Stretch[];
  /** The trail miles ahead that it lay close beside, or across. */
  beside: Stretch[];
  /** Set for a fire that was upon them. */
  acres?: number;
  /** By name, how far it was from each of a file's places that it endangered. */
  places: Record<string, number>;
}

export const INSIDE = -1;

export const ROUTINE = { isRoutine: true };

/** The facts of each series become one, where the first of them stood. */
export function withSeriesJoined(facts: Fact[]): Fact[] {
  const seriesOf = (fact: Fact): unknown => (fact.role === 'scope' && fact.series?.of) || fact;
  return groupBy(facts, seriesOf).map((group) => {
    const [{ role, series }] = group;
    if (role !== 'scope' || !series) return group[0];
    const say: Say = (words) => words[series.of]([...new Set(group.flatMap((fact) => fact.series?.item(words) ?? []))]);
    return new Fact(role, say, { key: group.map(({ key }) => key).join(), series, ...ROUTINE });
  });
}
