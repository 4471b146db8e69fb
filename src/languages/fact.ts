import type { ToolResult } from '../result.ts';
import { type Line, RANKS } from '../sms/parts.ts';
import type { Words } from './words.ts';

/** One sentence, or several ways to say it with the fullest first. */
type Say = (words: Words) => string | string[];

export type Rank = keyof typeof RANKS;

type Traits = Partial<Pick<Fact, 'isHousekeeping' | 'isOfFinding' | 'key'>>;

let made = 0;

/**
 * Something that code knows, and can say in any language. A tool puts one in its result as `ref`; the model sees
 * a name such as "f1" there, and writes that name instead of the figures.
 */
export class Fact {
  readonly #say: Say;
  readonly rank: number;
  readonly isHousekeeping: boolean;
  /** Facts with one key say the same thing, and a reply holds only one of them. */
  readonly key: string;
  readonly isOfFinding: boolean;

  constructor(rank: Rank, say: Say, { isHousekeeping = false, isOfFinding = false, key }: Traits = {}) {
    this.#say = say;
    this.rank = RANKS[rank];
    this.isHousekeeping = isHousekeeping;
    this.isOfFinding = isOfFinding;
    this.key = key ?? `fact ${made++}`;
  }

  /** Whether it is sent though the model left it out. */
  get isAlwaysTold(): boolean {
    return this.rank <= RANKS.answer;
  }

  /** The same fact, for someone who asked for it. */
  atLeast(rank: Rank): Fact {
    return this.rank <= RANKS[rank]
      ? this
      : new Fact(rank, this.#say, { key: this.key, isOfFinding: this.isOfFinding });
  }

  line(words: Words): Line {
    const { rank, isHousekeeping, isOfFinding, key } = this;
    return { forms: [...new Set([this.#say(words)].flat())], rank, isHousekeeping, isOfFinding, key };
  }

  sentence(words: Words): string {
    return this.line(words).forms[0];
  }

  /** As long as a ref, so that a result can be measured before its facts have theirs. */
  toJSON(): string {
    return 'f00';
  }
}

export function housekeeping(rank: Rank, say: Say, key?: string): Fact {
  return new Fact(rank, say, { isHousekeeping: true, key });
}

type Fixed = { [Name in keyof Words]: Words[Name] extends string | string[] ? Name : never }[keyof Words];

/** A sentence that is the same in every reply. */
export function fixedFact(rank: Rank, name: Fixed, { isHousekeeping = false } = {}): Fact {
  return new Fact(rank, (words) => words[name], { isHousekeeping, key: name });
}

export const DATA_MISSING = fixedFact('mustTell', 'otherDataMissing');

/** For facts that have no object of their own in a result. */
export function listed(facts: Record<string, Fact | false | undefined>): ToolResult {
  const list = Object.entries(facts).flatMap(([about, ref]) => (ref ? { ref, about } : []));
  return list.length > 0 ? { facts: list } : {};
}
