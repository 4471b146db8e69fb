import { type Box, centerOf, expand, intersection, union, unionOf } from '../geo/box.ts';
import { milesBetween } from '../geo/measure.ts';
import type { Contents } from './contents.ts';

const NEAREST_FEATURES = 6;

/** The trail or place that was asked about, and the nearest of what was found around it. */
export function frame({ layers, gaps }: Contents): Box | undefined {
  const searches = layers.filter((layer) => layer.searched);
  const given = layers
    .filter((layer) => !layer.searched)
    .flatMap((layer) => [layer.features.bounds() ?? []].filter((box): box is Box => box.length > 0));
  const asked =
    unionOf(given) ??
    unionOf(
      [...searches.map(({ subject }) => subject?.box), ...gaps.map(({ box }) => box)].filter(
        (box) => box !== undefined,
      ),
    );
  if (!asked) return undefined;
  const subject = searches.reduce((box, { searched }) => (searched && intersection(box, searched)) ?? box, asked);
  const distance = (box: Box): number => milesBetween(centerOf(box), centerOf(subject));
  const found = searches.flatMap(({ features }) => features.indices().map((index) => features.box(index)));
  const nearest = found
    .map((box) => ({ box, miles: distance(box) }))
    .sort((a, b) => a.miles - b.miles)
    .slice(0, NEAREST_FEATURES);
  return nearest.reduce((framed, { box }) => union(framed, box), searches.length > 0 ? expand(subject, 3) : subject);
}
