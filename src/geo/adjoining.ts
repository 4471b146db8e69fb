import Flatbush from 'flatbush';
import { type Box, expand } from './box.ts';

/** Groups things whose boxes come within some miles of each other, directly or through others. Order is kept. */
export function adjoining<T>(
  things: T[],
  boxOf: (thing: T) => Box,
  gapMiles: number,
  areAlike: (one: T, other: T) => boolean = () => true,
): T[][] {
  if (things.length < 2) return things.map((thing) => [thing]);
  const tree = new Flatbush(things.length);
  for (const thing of things) tree.add(...boxOf(thing));
  tree.finish();
  const left = new Set(things.keys());
  const groups: T[][] = [];
  for (const first of left) {
    const members = [first];
    left.delete(first);
    for (const member of members) {
      for (const other of tree.search(...expand(boxOf(things[member]), gapMiles)))
        if (left.has(other) && areAlike(things[first], things[other]) && left.delete(other)) members.push(other);
    }
    groups.push(members.sort((a, b) => a - b).map((at) => things[at]));
  }
  return groups;
}
