// Finds the known trails' passes and trail towns by name, as the gazetteer finds towns.

import type { Landmark } from '../trails/known-trail.ts';
import { LANDMARKS } from '../trails/list.ts';
import { closestSpellings, keyOf, spellingsOf } from './spelling.ts';

function findLandmark(
  words: string,
  pick: (key: string, among: Landmark[]) => Landmark | undefined,
): Landmark | undefined {
  return spellingsOf(words)
    .map(({ key, region }) =>
      pick(
        key,
        LANDMARKS.filter((landmark) => !region || landmark.region === region),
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
