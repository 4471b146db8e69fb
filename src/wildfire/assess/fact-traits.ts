// What the wildfire assistant knows of a fact besides its sentence.
import { groupBy } from '../../base/lists.ts';
import { Fact, type Say } from '../../engine/facts/fact.ts';
import type { Stretch } from '../../geo/alongside.ts';
import type { Box, LonLat } from '../../geo/box.ts';

interface FindingTraits {
  /** The key of the finding that the fact describes. Unlike the fact's own key, it is the same for every subject. */
  about?: string;
  /** For a query's match, which has no `standing`: the trail whose miles it gives. */
  measuredFrom?: string;
  /** Set for a fact that is not repeated for a few hours, unless it is asked for. */
  isRoutine?: boolean;
  /**
   * Set for a fact, such as "No fire listed", that would read as an all-clear without the line on what was not checked.
   */
  needsScope?: boolean;
  /** Set when the fact describes a finding. */
  standing?: Standing;
  /** Set when the fact can share a sentence, as "closures" and "heat" do in "Not checked: closures, heat." */
  series?: { of: 'notChecked' | 'listsCanMiss'; item: Say };
}

declare module '../../engine/facts/fact.ts' {
  interface Traits extends FindingTraits {}
  interface Fact extends Readonly<FindingTraits> {}
}

declare module '../../engine/store/session.ts' {
  interface WaitingLine extends Pick<FindingTraits, 'standing' | 'isRoutine'> {}
}

/** A snapshot of a finding's level and distances. The one that was sent is compared with later ones to detect news. */
export interface Standing {
  hazard: string;
  /** Tells one row of `THREATS` from another, such as a large fire from a contained one. */
  threat: string;
  rank: number;
  /** The agency's own name for its level. */
  wording?: string;
  /** An index into `LEVELS`: 0 is the gravest. */
  level: number;
  isListed: boolean;
  /** The finding's bounds. Unset for a message, as a later one for the same area is not the same finding. */
  box?: Box;
  /** When it has several shapes: the bounds of each zone or current outline. */
  shapeBoxes?: Box[];
  /** The key of the subject that it was measured from. */
  subject: string;
  isOfHiker: boolean;
  /** The subject's position, trail and heading at the time. */
  from?: LonLat;
  trail?: string;
  heading?: string;
  /**
   * Three distances: from the person, their way and their area. Null where one does not apply; the first is `INSIDE`
   * when the finding covers the person.
   */
  miles: (number | null)[];
  /** The trail miles that the finding covered, except those behind a hiker. */
  crossings: Stretch[];
  /** The same along side tracks and other trails, laid end to end. */
  sideCrossings: Stretch[];
  /** The trail miles ahead that it lay close beside, or across. */
  beside: Stretch[];
  /** The size of a fire, kept only at the `danger` level. */
  acres?: number;
  /** Its distance from each of a file's places that it endangered, by the place's name. */
  places: Record<string, number>;
}

export const INSIDE = -1;

export const ROUTINE = { isRoutine: true };

/** Merges the facts of each series into one sentence, at the position of the first. */
export function withSeriesJoined(facts: Fact[]): Fact[] {
  const seriesOf = (fact: Fact): unknown => (fact.role === 'scope' && fact.series?.of) || fact;
  return groupBy(facts, seriesOf).map((group) => {
    const [{ role, series }] = group;
    if (role !== 'scope' || !series) return group[0];
    const say: Say = (words) => words[series.of]([...new Set(group.flatMap((fact) => fact.series?.item(words) ?? []))]);
    return new Fact(role, say, { key: group.map(({ key }) => key).join(), series, ...ROUTINE });
  });
}
