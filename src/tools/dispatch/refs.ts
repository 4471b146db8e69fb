// Gives the facts in a tool's result their names.
import { Fact } from '../../languages/fact.ts';
import { PLAIN_ENGLISH } from '../../languages/words.ts';
import type { ToolResult } from '../../result.ts';

/** The result with "f1", "f2"... in place of its facts, and what each name stands for. */
export function nameFacts(result: ToolResult, nextRef: () => string): { result: ToolResult; refs: Map<string, Fact> } {
  const names = new Map<Fact, string>();
  const text = JSON.stringify(result, function (this: ToolResult, key, value) {
    const fact = this[key];
    if (!(fact instanceof Fact)) return value;
    names.set(fact, names.get(fact) ?? nextRef());
    return names.get(fact);
  });
  return { result: JSON.parse(text), refs: new Map([...names].map(([fact, ref]) => [ref, fact])) };
}

/** For a client with no composer: each fact's sentence beside its ref, and all that must be told. */
export function withSentences(result: ToolResult, refs: Map<string, Fact>, facts: Fact[]): ToolResult {
  const text = JSON.stringify(result, (_, value) =>
    refs.has(value?.ref) ? { ...value, sentence: refs.get(value.ref)?.sentence(PLAIN_ENGLISH) } : value,
  );
  const mustTell = facts.filter(({ isAlwaysTold }) => isAlwaysTold).map((fact) => fact.sentence(PLAIN_ENGLISH));
  return { ...JSON.parse(text), ...(mustTell.length > 0 && { mustTell }) };
}
