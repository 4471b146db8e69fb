// No mask can know that "alice" is a name. Many patterns that differ in that one word show it.
const FEWEST_WORDS = 4;
const FEWEST_VARIANTS = 8;
const MOST_STUDIED = 5000;

/** Gives, for each pattern, the wider one that it belongs to, or else itself. */
export function widener(patterns: string[]): (pattern: string) => string {
  const variants = new Map<string, number>();
  for (const pattern of patterns.slice(0, MOST_STUDIED))
    for (const wider of widerThan(pattern)) variants.set(wider, (variants.get(wider) ?? 0) + 1);
  const common = new Set([...variants].flatMap(([wider, count]) => (count >= FEWEST_VARIANTS ? wider : [])));
  return (pattern) => (common.size > 0 && widerThan(pattern).find((wider) => common.has(wider))) || pattern;
}

/** With each word but the first left open in turn. A status, or an exception's name, is no variable. */
function widerThan(pattern: string): string[] {
  const words = pattern.split(' ');
  if (words.length < FEWEST_WORDS) return [];
  const isFixed = (word: string, at: number): boolean => at === 0 || /^\d+$|Error|Exception|^E[A-Z]{3,}/.test(word);
  return words.flatMap((word, at) => (isFixed(word, at) ? [] : words.with(at, '<name>').join(' ')));
}
