import { boxAt, centerOf, type LonLat, unionOf } from '../geo/box.ts';
import type { Features } from '../geo/features.ts';
import { gapMiles } from '../geo/gap.ts';
import { course } from '../geo/measure.ts';
import { Outline } from '../geo/proximity.ts';
import { townsNear } from './gazetteer/gazetteer.ts';

export interface NearTown {
  name: string;
  population: number;
  miles: number;
  /** From the feature to the town. Null for a town inside it. */
  bearing: number | null;
  /** The point of the feature that is nearest, and which feature that is. */
  from: LonLat;
  index: number;
}

/** Towns by their straight-line distance from the nearest of some features. */
export function nearestTowns(features: Features, count: number, indices = features.indices()): NearTown[] {
  const bounds = unionOf(indices.map((index) => features.box(index)));
  if (!bounds) return [];
  const outlines = indices.map((index) => ({ index, outline: new Outline(features, index, centerOf(bounds)[0]) }));
  // Towns near a box's empty corner crowd out those near its contents, so more are tried than wanted.
  const candidates = townsNear(bounds, count * 10).map((town) => ({
    town,
    gap: outlines.reduce((least, { outline }) => Math.min(least, gapMiles(boxAt(town.point), outline.box)), Infinity),
  }));

  let nearest: NearTown[] = [];
  const bound = (): number => nearest[count - 1]?.miles ?? Infinity;
  for (const { town, gap } of candidates.sort((a, b) => a.gap - b.gap)) {
    if (gap > bound()) break;
    const reaches = outlines.flatMap(({ index, outline }) => {
      const from = nearestWithin(outline, town.point, bound());
      if (!from) return [];
      const { miles, bearing } = course(from, town.point);
      return { name: town.name, population: town.population, miles, bearing: miles > 0 ? bearing : null, from, index };
    });
    nearest = [...nearest, ...reaches.sort(byMiles).slice(0, 1)].sort(byMiles).slice(0, count);
  }
  return nearest;
}

function byMiles(a: NearTown, b: NearTown): number {
  return a.miles - b.miles;
}

function nearestWithin(outline: Outline, point: LonLat, miles: number): LonLat | undefined {
  if (gapMiles(boxAt(point), outline.box) > miles) return undefined;
  return outline.contains(point) ? point : outline.nearestWithin(point, miles);
}
