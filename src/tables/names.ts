// What a column's name says of its cells.
import { simplify } from '../base/text.ts';

const wordsOf = (name: string): string => simplify(name.replace(/(?<=[a-z])(?=[A-Z])/g, ' '));

/**
 * Tests a column name's last word, unless "per", "by" or "in" precedes it: "Phone sales" and "EVs per ZIP" are amounts.
 */
function endsWith(words: string): (name: string) => boolean {
  const pattern = new RegExp(`(?<!\\b(?:per|by|in) )\\b(?:${words})(?: ?(?:code|number|no|\\d))?(?: right)?$`);
  return (name) => pattern.test(wordsOf(name));
}

export const namesZip = endsWith('zip|zcta|post ?code|postal|plz');

/** Whether a column's name says that its cells are digits but never amounts, as with phone numbers. */
export const namesDigits = endsWith('zip|zcta|post ?code|postal|plz|plus ?4|fips|geoid|(?:tele)?phone|tel|fax|ip');

export const namesId = endsWith('id|uid|uuid|key|code|sku|isbn|version|serial');

/** Adds `_2`, `_3`... until the name is not among those taken, whatever its case. */
export function freeName(name: string, taken: Set<string>): string {
  let free = name;
  for (let copy = 2; taken.has(free.toLowerCase()); copy++) free = `${name}_${copy}`;
  taken.add(free.toLowerCase());
  return free;
}
