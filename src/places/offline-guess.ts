// What a name means offline, and whether some lake or peak that only a service lists could be meant instead.
import { ignoreNamed } from '../base/errors.ts';
import type { PlaceRef } from '../engine/store/layer.ts';
import { centerOf, type LonLat, overlaps } from '../geo/box.ts';
import { milesBetween } from '../geo/measure.ts';
import { exactMatches, misspeltMatches } from './gazetteer/gazetteer.ts';
import { BESIDE_MILES, findKnown, KNOWN_POPULATION, knownNamesakes, SMALL_TOWN_POPULATION } from './known-places.ts';
import { type Lookup, NEARBY_MILES } from './lookup.ts';
import { splitState } from './states.ts';

export interface Guess {
  place: PlaceRef;
  /** Nothing else could be meant, so no service is asked. */
  isSure: boolean;
  /** The guess is the name's usual meaning, and is kept unless a namesake is nearer. */
  isUsual: boolean;
}

/** Undefined when the words mean nothing offline, or could mean several things. */
export function guessOffline(words: string, lookup: Lookup): Guess | undefined {
  const place = unlessUnclear(() => findKnown(words, lookup));
  if (!place) return undefined;
  const { memory, along, feeds } = lookup;
  const isThis = ({ name }: { name: string }): boolean => name === place.name;
  const isSpelledSo = knownNamesakes(words).some(isThis);
  const entry = (isSpelledSo ? exactMatches(words) : misspeltMatches(words)).find(isThis);
  // Landmarks, parks and peaks are not in the gazetteer, and count as well-known towns do.
  const population = !entry ? KNOWN_POPULATION : entry.kind === 'town' ? entry.population : Infinity;
  const isHamlet = population < KNOWN_POPULATION;
  const hasItsState = isSpelledSo && !!splitState(words).state;
  const middle = centerOf(place.box);
  const isWithin = (miles: number, from?: LonLat): boolean => !from || milesBetween(from, middle) < miles;

  const isSure = (): boolean => {
    // A replay folder is free to search, so a doubtful guess is always checked against it.
    if (feeds.covers && population < Infinity && (isHamlet || !overlaps(feeds.covers, place.box))) return false;
    if (population >= SMALL_TOWN_POPULATION) return true;
    if (!isHamlet) return isWithin(NEARBY_MILES, memory.position?.point);
    if (!isSpelledSo) return false;
    if (memory.position) return isWithin(BESIDE_MILES, memory.position.point);
    return hasItsState || (along ? !!along.locateWithin(middle, BESIDE_MILES) : isWithin(BESIDE_MILES, memory.near));
  };
  return { place, isSure: isSure(), isUsual: !isHamlet || hasItsState };
}

function unlessUnclear(find: () => PlaceRef | undefined): PlaceRef | undefined {
  try {
    return find();
  } catch (error) {
    return ignoreNamed(error);
  }
}
