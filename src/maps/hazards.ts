// The fires and heat that a map speaks of, most pressing first, and what it says of each.

import { hikerOn } from '../assess/hiker.ts';
import type { Nearby } from '../assess/nearby.ts';
import type { Detection } from '../formats/firms-table.ts';
import { joinStretches } from '../geo/alongside.ts';
import type { Features } from '../geo/features.ts';
import { type Fire, isNewFire } from '../hazards/fire/fire.ts';
import { PLAIN_ENGLISH } from '../languages/words.ts';
import { beforeAMile } from '../report/facts/names.ts';
import { mileRanges } from '../report/facts/ranges.ts';
import { fireOf, measureFire } from '../report/measure/fire.ts';
import { heatOnTheWay, leadingHeat } from '../report/measure/heat.ts';
import { nearerTrail } from '../report/measure/other-trails.ts';
import type { Survey } from '../report/measure/survey.ts';
import { firesIn, type Layer } from '../store/layer.ts';
import { round, truncate } from '../text.ts';
import { describeAge } from '../time.ts';

export interface Hazard {
  kind: 'fire' | 'heat';
  features: Features;
  index: number;
  name: string;
  /** Unset for a fire beyond the radius. */
  nearby?: Nearby;
  /** The text tells of it, so the map must: by a pointer, if it is out of view. */
  isLeading?: boolean;
}

const LEAST_GAP_MILES = 2;

/** Leading heat, the fires within the radius from the nearest out, and then all the rest. */
export function hazardsOf(layers: Layer[], found: Survey, now: number): Hazard[] {
  const isMeasured = !!(found.spot || found.trail || found.places);
  const wild = found.fires.find((nearby) => fireOf(nearby).category !== 'prescribed');
  const asHazard = (features: Features, index: number): Hazard => {
    const fire = features.properties[index] as Fire;
    return { kind: 'fire', features, index, name: isNewFire(fire, now) ? `${fire.name} (new)` : fire.name };
  };
  const near = found.fires.map((nearby, rank) => ({
    ...asHazard(nearby.features, nearby.index),
    nearby,
    isLeading: isMeasured && (rank === 0 || nearby === wild),
  }));
  const all = firesIn(layers).flatMap((features) => features.indices().map((index) => asHazard(features, index)));
  // Two searches that overlap both hold what lies between them.
  const distinct = new Map<string | number, Hazard>();
  const hasSeveralLayers = firesIn(layers).length > 1;
  for (const fire of [...near, ...all]) {
    const key = hasSeveralLayers ? `${fire.name} ${fire.features.box(fire.index)}` : fire.index;
    if (!distinct.has(key)) distinct.set(key, fire);
  }
  return [...(isMeasured ? heatToTell(found, now) : []), ...distinct.values()];
}

function heatToTell(found: Survey, now: number): Hazard[] {
  const hiker = hikerOn(found);
  const [leading, beside] = [leadingHeat(found), hiker && heatOnTheWay(found, hiker)];
  const isSame = leading?.features === beside?.features && leading?.index === beside?.index;
  return [leading, isSame ? undefined : beside]
    .filter((nearby) => nearby !== undefined)
    .map((nearby) => {
      const { features, index } = nearby;
      const { time } = features.properties[index] as Partial<Detection>;
      const age = time && now >= time ? `, ${describeAge(now - time)} ago` : '';
      return { kind: 'heat', features, index, name: `Unconfirmed heat${age}`, nearby, isLeading: nearby === leading };
    });
}

export function crossesTrail({ kind, nearby }: Hazard): boolean {
  return kind === 'fire' && (!!nearby?.fromTrail?.stretches.length || !!nearby?.crossesSideTrack);
}

/** How far it is and from what, or which miles it covers. */
export function whereIs({ nearby }: Hazard, found: Survey): string | undefined {
  if (!nearby) return undefined;
  const { spot } = found;
  const measured = measureFire(nearby, found);
  const { distanceMiles, bearing, inside, from, trailMile, sideTrackMiles } = measured;
  const away = (miles: number, direction: number | null, of: string): string =>
    `${PLAIN_ENGLISH.reach(miles, direction)} ${direction === null ? 'from' : 'of'} ${truncate(of, 28)}`;
  const nameOfMain = found.otherTrails?.length ? beforeAMile(found.trail?.name ?? '') : undefined;
  const others = measured.otherTrails ?? [];
  const crossed = [
    crossingNote(measured.crossings, nameOfMain),
    ...others.map(({ name, crossings }) => crossingNote(crossings, beforeAMile(name))),
    measured.crossesSideTrack && others.every(({ distanceMiles }) => distanceMiles > 0) && 'crosses a side track',
  ]
    .filter(Boolean)
    .join('\n');
  if (distanceMiles === null) return undefined;
  // Heat beside the way is measured from the trail, wherever the hiker is.
  if (spot && nearby.reach !== nearby.fromTrail) {
    const who = spot.isHiker ? 'you' : spot.name;
    const here = inside
      ? `covers ${spot.isHiker ? 'your position' : truncate(who, 28)}`
      : away(distanceMiles, bearing, who);
    return [here, crossed].filter(Boolean).join('\n');
  }
  if (from) return inside || distanceMiles === 0 ? `reaches ${truncate(from, 28)}` : away(distanceMiles, bearing, from);
  if (crossed) return crossed;
  const other = nearerTrail(measured);
  if (other) return away(other.distanceMiles, other.bearing, mileOn(beforeAMile(other.name), other.trailMile));
  if (sideTrackMiles !== null) return away(sideTrackMiles, null, 'a side track');
  return away(distanceMiles, bearing, mileOn(nameOfMain ?? 'trail', trailMile ?? 0));
}

function mileOn(trailName: string, mile: number): string {
  return `${truncate(trailName, 18)} mi ${round(mile, 1)}`;
}

/** Short gaps count as crossed, to keep it short. */
function crossingNote(crossings: [number, number][], trailName?: string): string | undefined {
  const miles = trailName ? `${truncate(trailName, 20)} mi` : 'mi';
  const ranges = mileRanges(joinStretches(crossings, LEAST_GAP_MILES));
  if (ranges.length <= 2) return ranges.length > 0 ? `crosses ${miles} ${ranges.join(', ')}` : undefined;
  return `crosses parts of ${miles} ${ranges[0].split('-')[0]}-${ranges[ranges.length - 1].split('-')[1]}`;
}
