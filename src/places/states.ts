// States in place names: reading one off a name, and adding a state or an area to tell namesakes apart.

import { simplify } from '../base/text.ts';
import { type Box, boxAt, centerOf, overlaps } from '../geo/box.ts';
import { milesBetween } from '../geo/measure.ts';
import { townsNear } from './gazetteer/gazetteer.ts';
import { keyOf, spellingsOf } from './gazetteer/spelling.ts';
import { entryAt, regionAt, statesAndRanges } from './gazetteer/table.ts';

/** A state or a province. */
export interface State {
  code: string;
  name: string;
  box: Box;
}

const LONGEST_STATE_WORDS = 3;
const AREA = /\s*\([^()]*(?:\([^()]*\))? area\)/i;

function allStates(): State[] {
  return statesAndRanges().flatMap(({ name, offset }) =>
    regionAt(offset) ? { code: regionAt(offset), name, box: entryAt(offset).box } : [],
  );
}

export function stateNamed(name: string): State | undefined {
  return allStates().find((state) => keyOf(state.name) === keyOf(name));
}

/** By their bounding boxes, so a neighbour may be among them. */
export function statesAround(box: Box): State[] {
  return allStates().filter((state) => overlaps(state.box, box));
}

/** "Mirror Lake (Hyak area), WA" is Mirror Lake, in Washington. */
export function splitState(words: string): { name: string; state?: State } {
  const plain = words.replace(AREA, '').replace(/(?<=\S)[\s,]+(usa?|united states|canada)\W*$/i, '');
  const parts = plain.trim().split(/[\s,]+/);
  for (let cut = Math.max(1, parts.length - LONGEST_STATE_WORDS); cut < parts.length; cut++) {
    const code = spellingsOf(`x ${parts.slice(cut).join(' ')}`).find(
      ({ key, region }) => region && key === 'x',
    )?.region;
    if (code) return { name: parts.slice(0, cut).join(' '), state: allStates().find((state) => state.code === code) };
  }
  return { name: plain.trim() };
}

/** Whether any town in or beside the box is in the state. */
export function reachesState(box: Box, { code }: State): boolean {
  return townsNear(box, 3).some(({ name }) => name.endsWith(`, ${code}`));
}

/** "Ridge Trail (Leavenworth area), WA". The state is the nearest town's unless it is given. */
export function withArea(name: string, box: Box, state?: Pick<State, 'name'>): string {
  const middle = centerOf(box);
  const [town] = townsNear(boxAt(middle), 1).sort(
    (a, b) => milesBetween(middle, a.point) - milesBetween(middle, b.point),
  );
  const [, townName, code] = /^(.*?)(?: \(.*\))?, (\w+)$/.exec(town.name) ?? [];
  return `${name} (${townName} area), ${state?.name ?? code}`;
}

export function namesArea(words: string): boolean {
  return AREA.test(words);
}

/** The namesakes in the area that the words name, as in "(Hyak area)". All of them if none matches. */
export function inNamedArea<T extends { name: string }>(words: string, namesakes: T[]): T[] {
  const areaOf = (text: string): string => simplify(AREA.exec(text)?.[0] ?? '');
  const meant = namesakes.filter(({ name }) => areaOf(words) && areaOf(name) === areaOf(words));
  return meant.length > 0 ? meant : namesakes;
}
