/** In the order in which each key is first met. Node 20 has no `Map.groupBy`. */
export function groupBy<T>(things: Iterable<T>, keyOf: (thing: T) => unknown): T[][] {
  const groups = new Map<unknown, T[]>();
  for (const thing of things) {
    const key = keyOf(thing);
    if (!groups.get(key)?.push(thing)) groups.set(key, [thing]);
  }
  return [...groups.values()];
}

/** The item with the lowest score. A tie goes to the first. */
export function leastBy<T>(things: T[], scoreOf: (thing: T) => number): T | undefined {
  return things.length > 0 ? things.reduce((best, each) => (scoreOf(each) < scoreOf(best) ? each : best)) : undefined;
}
