import type { ToolResult } from '../../base/result.ts';
import type { Origin } from '../../base/status.ts';
import { describeOrigin } from '../../base/status.ts';
import type { Role } from '../sms/parts.ts';
import { toPlainSms } from '../sms/plain.ts';
import type { Words } from './words.ts';

export type Say = (words: Words) => string;

/** A fact's optional fields. An assistant may declare more, here and on `Fact`. */
export interface Traits {
  key?: string;
  sequel?: Fact;
}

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
  /** A follow-up for what the sentence has no room for: an agency's whole text, or a link. */
  readonly sequel?: Fact;

  constructor(role: Role, sentence: Say, traits: Traits = {}) {
    Object.assign(this, traits);
    this.role = role;
    this.sentence = sentence;
    this.key = traits.key ?? `fact ${made++}`;
  }

  /** The same fact, with another role in the reply. */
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

export const DATA_MISSING = fixedFact('also', 'otherDataMissing');

export const ORIGIN_STAMP = 'origin';

/** The label that opens a reply whose data is not live, such as "SAMPLE 2026-08-14." */
export function stampOf(origin?: Origin): Fact[] {
  return origin ? [new Fact('stamp', () => `${describeOrigin(origin)}.`, { key: ORIGIN_STAMP })] : [];
}

/** A result's `facts` list, for facts that belong to no other field of the result. */
export function listed(...facts: (Fact | false | undefined)[]): ToolResult {
  const list = facts.flatMap((ref) => (ref ? { ref } : []));
  return list.length > 0 ? { facts: list } : {};
}

/**
 * A result as the model sees it: each fact's name as `ref`, and its sentence as `text`. The default name is a
 * placeholder, for measuring the result's size.
 */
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

/** The result with a name and a text for each of its facts, and what each name stands for. */
export function nameFacts(
  result: ToolResult,
  words: Words,
  nextRef: () => string,
): { result: ToolResult; refs: Map<string, Fact> } {
  const names = new Map<Fact, string>();
  const named = withTexts(result, words, (fact) => {
    const ref = names.get(fact) ?? nextRef();
    names.set(fact, ref);
    return ref;
  });
  return { result: named, refs: new Map([...names].map(([fact, ref]) => [ref, fact])) };
}

export function factsIn(result: ToolResult): Fact[] {
  const within = (value: unknown): Fact[] => {
    if (value instanceof Fact) return value.sequel ? [value, value.sequel] : [value];
    return typeof value === 'object' && value ? Object.values(value).flatMap(within) : [];
  };
  return [...new Set(within(result))];
}
