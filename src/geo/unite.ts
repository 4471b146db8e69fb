// Unites a polygon's overlapping parts. Read even-odd, ground that two parts of a fire both cover would be unburned.
import { requireUnbundled } from '../base/package.ts';
import { FeaturesBuilder } from './builder.ts';
import { boxOf, type Features, vertexOf } from './features.ts';
import { overlappingRings } from './overlaps.ts';
import { nestRings, signedArea } from './rings.ts';

/** A larger shape is not united: clipping is exact, and takes some seconds for this many vertices. */
const MOST_VERTICES = 50_000;

type Rings = Float64Array[];

/** `united` holds the original indices of the features that were changed. */
export function uniteOverlaps(features: Features): { features: Features; united: number[] } {
  const changed = new Map<number, Rings[]>();
  const { featureStarts } = features.geometry;
  for (let index = 0; index < features.count; index++) {
    const hasParts = featureStarts[index + 1] - featureStarts[index] > 1 && features.shape(index) === 'Polygon';
    const shapes = hasParts && unitedShapes(features, index);
    if (shapes) changed.set(index, shapes);
  }
  if (changed.size === 0) return { features, united: [] };
  const builder = new FeaturesBuilder();
  for (const index of features.indices()) {
    const shapes = changed.get(index);
    if (!shapes) builder.copy(features, index);
    for (const rings of shapes ?? []) builder.add('Polygon', rings, features.properties[index]);
  }
  return { features: builder.build(), united: [...changed.keys()] };
}

/**
 * The united shape, or undefined if no parts overlap. Parts that cannot be united become a shape each, so no ground is
 * lost.
 */
function unitedShapes(features: Features, index: number): Rings[] | undefined {
  const rings = features.parts(index);
  const pairs = overlappingRings(features.geometry.coords, features.spans(index));
  if (!pairs) return rings.map((ring) => [ring]);
  if (pairs.length === 0) return undefined;

  const crossed = new Map(rings.map((ring) => [ring, new Set<Float64Array>()]));
  for (const [a, b] of pairs) {
    crossed.get(rings[a])?.add(rings[b]);
    crossed.get(rings[b])?.add(rings[a]);
  }
  const keys = new Map(rings.map((ring) => [ring, ringKey(ring)]));
  const distinct = [...new Map(rings.map((ring) => [keys.get(ring), ring])).values()];
  const copies = new Map<string | undefined, number>();
  for (const key of keys.values()) copies.set(key, (copies.get(key) ?? 0) + 1);
  const copiesOf = (ring: Float64Array): number | undefined => copies.get(ringKey(ring));

  const nested = nestRings(distinct, (inner, outer) => !crossed.get(inner)?.has(outer));
  // A hole is filled by a copy of its shell that lacks it, and by an island of its own shape.
  const polygons = nested.map((polygon) => polygon.filter((ring) => copiesOf(ring) === copiesOf(polygon[0])));
  const areOnlyCopies = pairs.every(([a, b]) => keys.get(rings[a]) === keys.get(rings[b]));
  if (areOnlyCopies && polygons.flat().length === distinct.length) return [polygons.flat()];
  const whole = unionOf(polygons);
  return whole?.length ? [whole] : polygons;
}

/** A key that is the same wherever a ring starts, and whichever way it runs. */
function ringKey(ring: Float64Array): string {
  return `${ring.length} ${boxOf(ring)} ${Math.abs(signedArea(ring)).toPrecision(7)}`;
}

function unionOf(polygons: Rings[]): Rings | undefined {
  if (polygons.flat().reduce((sum, ring) => sum + ring.length / 2, 0) > MOST_VERTICES) return undefined;
  const { union } = requireUnbundled('polyclip-ts') as typeof import('polyclip-ts');
  const positions = (ring: Float64Array): [number, number][] =>
    Array.from({ length: ring.length / 2 }, (_, at) => vertexOf(ring, at));
  try {
    return union(polygons.map((rings) => rings.map(positions)))
      .flat()
      .map((ring) => Float64Array.from(ring.flat()));
  } catch {
    return undefined;
  }
}
