// Gives facts the names by which a draft cites them.

import type { ToolResult } from '../../base/result.ts';
import type { Words } from '../../wildfire/languages/words.ts';
import { Fact, withTexts } from '../facts/fact.ts';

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
