import { groupBy } from '../../base/lists.ts';
import type { ToolResult } from '../../base/result.ts';
import type { Stretch } from '../../geo/alongside.ts';
import type { Box, LonLat } from '../../geo/box.ts';
import type { Words } from '../../wildfire/languages/words.ts';
import type { Role } from '../sms/parts.ts';
import { toPlainSms } from '../sms/plain.ts';

type Say = (words: Words) => string;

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

type Traits = Partial<Pick<Fact, 'key' | 'about' | 'isRoutine' | 'standing' | 'series' | 'sequel' | 'needsScope'>>;

export const INSIDE = -1;

let made = 0;

/**
 * Something that code knows, and can say in any language. A tool puts one in its result as `ref`; the model sees
 * a name such as "f1" there and the sentence beside it, and writes that name to send that sentence.
 */
export class Fact {
  readonly role: Role;
  readonly sentence: Say;
  /** Facts with one key say the same thing, and a reply holds only one of them. */
  readonly key: string;
  /** The key of the finding that it tells of, which is the same from any place. */
  readonly about?: string;
  /** Set when, once told, it is not told again unasked for a while. */
  readonly isRoutine?: boolean;
  /** Set when it would read as an all-clear without all that was not checked. */
  readonly needsScope?: boolean;
  /** Set for a finding. */
  readonly standing?: Standing;
  /** What its line has no room for: an agency's whole text, or a link. */
  readonly sequel?: Fact;
  /** Set when it can share a sentence with others, as "closures" and "heat" do in "Not checked: closures, heat." */
  readonly series?: { of: 'notChecked' | 'listsCanMiss'; item: Say };

  constructor(
    role: Role,
    sentence: Say,
    { key = `fact ${made++}`, about, isRoutine, standing, series, sequel, needsScope }: Traits = {},
  ) {
    this.role = role;
    this.sentence = sentence;
    this.key = key;
    this.about = about;
    this.isRoutine = isRoutine;
    this.standing = standing;
    this.series = series;
    this.sequel = sequel;
    this.needsScope = needsScope;
  }

  /** The same fact, with another place in the reply. */
  as(role: Role): Fact {
    return new Fact(role, this.sentence, this);
  }

  /** Whether it is this very fact, in whatever role. */
  is(other: Fact | string): boolean {
    return typeof other !== 'string' && other.sentence === this.sentence;
  }
}

type Fixed = { [Name in keyof Words]: Words[Name] extends string ? Name : never }[keyof Words];

/** A sentence that is the same in every reply. */
export function fixedFact(role: Role, name: Fixed, traits?: Traits): Fact {
  return new Fact(role, (words) => words[name], { key: name, ...traits });
}

export const ROUTINE = { isRoutine: true };

export const DATA_MISSING = fixedFact('also', 'otherDataMissing');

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

/** For facts that have no object of their own in a result. */
export function listed(...facts: (Fact | false | undefined)[]): ToolResult {
  const list = facts.flatMap((ref) => (ref ? { ref } : []));
  return list.length > 0 ? { facts: list } : {};
}

/** A result as it is seen: each fact's name as `ref`, and its sentence as `text`. To measure one, any name will do. */
export function withTexts(result: ToolResult, words: Words, nameOf: (fact: Fact) => string = () => 'f00'): ToolResult {
  const fieldsOf = ([key, value]: [string, unknown]): [string, unknown][] =>
    value instanceof Fact
      ? [
          [key, nameOf(value)],
          ['text', toPlainSms(value.sentence(words))],
        ]
      : [[key, written(value)]];
  function written(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(written);
    return Object(value).constructor === Object && value
      ? Object.fromEntries(Object.entries(value).flatMap(fieldsOf))
      : value;
  }
  return JSON.parse(JSON.stringify(written(result)));
}
