import type { ToolResult } from '../result.ts';
import { type Line, RANKS } from '../sms/parts.ts';
import type { Words } from './words.ts';

/** One sentence, or several ways to say it with the fullest first. */
type Say = (words: Words) => string | string[];

/**
 * Something that code knows, and can say in any language. A tool puts one in its result as `ref`; the model sees
 * a name such as "f1" there, and writes that name instead of the figures.
 */
export class Fact {
  readonly #say: Say;
  readonly rank: number;
  readonly isHousekeeping: boolean;

  constructor(rank: keyof typeof RANKS, say: Say, { isHousekeeping = false } = {}) {
    this.#say = say;
    this.rank = RANKS[rank];
    this.isHousekeeping = isHousekeeping;
  }

  /** Whether it is sent though the model left it out. */
  get isAlwaysTold(): boolean {
    return this.rank <= RANKS.answer;
  }

  /** The same fact, for someone who asked for it. */
  atLeast(rank: keyof typeof RANKS): Fact {
    return this.rank <= RANKS[rank] ? this : new Fact(rank, this.#say);
  }

  line(words: Words): Line {
    return { forms: [...new Set([this.#say(words)].flat())], rank: this.rank, isHousekeeping: this.isHousekeeping };
  }

  sentence(words: Words): string {
    return this.line(words).forms[0];
  }

  /** As long as a ref, so that a result can be measured before its facts have theirs. */
  toJSON(): string {
    return 'f00';
  }
}

export function housekeeping(rank: keyof typeof RANKS, say: Say): Fact {
  return new Fact(rank, say, { isHousekeeping: true });
}

export const DATA_MISSING = new Fact('mustTell', (words) => words.otherDataMissing);

/** For facts that have no object of their own in a result. */
export function listed(facts: Record<string, Fact | false | undefined>): ToolResult {
  const list = Object.entries(facts).flatMap(([about, ref]) => (ref ? { ref, about } : []));
  return list.length > 0 ? { facts: list } : {};
}
