// Finds the PCT's passes and trail towns by name, as the gazetteer finds towns.

import { LANDMARKS, type Landmark } from '../../trails/pct.ts';
import { closestSpellings, keyOf, spellingsOf } from './spelling.ts';

/** Sections do not end at state lines, but along the trail latitude tells the states apart. */
function regionOf({ point: [, lat] }: Landmark): string {
  if (lat > 49) return 'BC';
  if (lat > 45.7) return 'WA';
  return lat > 42 ? 'OR' : 'CA';
}

function findLandmark(
  words: string,
  pick: (key: string, among: Landmark[]) => Landmark | undefined,
): Landmark | undefined {
  return spellingsOf(words)
    .map(({ key, region }) =>
      pick(
        key,
        LANDMARKS.filter((landmark) => !region || regionOf(landmark) === region),
      ),
    )
    .find(Boolean);
}

export function landmarkNamed(words: string): Landmark | undefined {
  return findLandmark(words, (key, among) => among.find(({ name }) => keyOf(name) === key));
}

export function landmarkMisspelt(words: string): Landmark | undefined {
  return findLandmark(words, (key, among) => closestSpellings(key, among, ({ name }) => keyOf(name))[0]);
}

/** "Stevens" for Stevens Pass, as hikers say it. */
export function landmarkShortened(words: string): Landmark | undefined {
  const shortKey = ({ name }: Landmark): string =>
    keyOf(name.replace(/ (Pass|Summit|Meadows|Falls|Junction|Park|Valley)$/, ''));
  return findLandmark(words, (key, among) => among.find((landmark) => shortKey(landmark) === key));
}
