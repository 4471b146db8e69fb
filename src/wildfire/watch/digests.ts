// Digests of what lies in a watch's reach. While they are unchanged, it need not be measured again.

import { crc32 } from 'node:zlib';
import type { Layer } from '../../engine/store/layer.ts';
import { expand, overlaps } from '../../geo/box.ts';
import { hazardOf } from '../hazards/list.ts';
import type { Watch } from './stored.ts';

/** About 50 m. An outline whose every vertex stays in its cell has only wobbled. */
const GRID_DEGREES = 0.0005;

const shapeDigests = new WeakMap<Layer, number[]>();

/** One digest for each hazard, of its sources' statuses and its features in reach. */
export function digestsOf(
  layers: Layer[],
  { box, radiusMiles }: Pick<Watch, 'box' | 'radiusMiles'>,
): Record<string, string> {
  const reach = expand(box, radiusMiles);
  const digestOf = (layer: Layer): string => {
    const { features, sources, unplaced } = layer;
    const known = shapeDigests.get(layer) ?? [];
    shapeDigests.set(layer, known);
    let sum = crc32(JSON.stringify([sources.map(({ status }) => status), unplaced]));
    for (let index = 0; index < features.count; index++) {
      if (!overlaps(reach, features.box(index))) continue;
      known[index] ??= features.parts(index).reduce(
        (all, part) =>
          crc32(
            Int32Array.from(part, (degrees) => degrees / GRID_DEGREES),
            all,
          ),
        crc32(JSON.stringify(features.properties[index])),
      );
      sum += known[index];
    }
    return String(sum);
  };
  return Object.fromEntries(layers.map((layer) => [hazardOf(layer)?.name, digestOf(layer)]));
}
