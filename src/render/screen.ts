// Where things fall on the image, however the view is turned or tilted.
import type { LonLat } from '../geo/box.ts';
import { FeaturesBuilder } from '../geo/builder.ts';
import { coverOf, type HeightAt, lensOf } from '../geo/camera.ts';
import type { Features } from '../geo/features.ts';
import { ringsContain } from '../geo/rings.ts';
import { type Pixel, Projection, type View } from '../geo/view.ts';
import { Projected } from './canvas/projected.ts';
import { collide, crosses, holds } from './labels/rects.ts';
import type { Rect, SceneLayer } from './scene.ts';

/**
 * Labels are laid out by code that knows only flat, north-up views. So for any other view, features are first moved
 * to the ground that a flat view shows at the same pixel.
 */
export class Screen {
  /** The flat view of the same size and middle. */
  readonly projection: Projection;
  readonly pixelOf: (point: LonLat) => Pixel;
  readonly #ground?: Projection;
  readonly #projected = new WeakMap<Features, Projected>();

  constructor(view: View, heightAt?: HeightAt) {
    const { pitch, bearing, ...flat } = view;
    const projection = new Projection(flat);
    this.projection = projection;
    this.#ground = pitch || bearing || heightAt ? new Projection(coverOf(view)) : undefined;
    this.pixelOf = this.#ground ? lensOf(view, heightAt) : (point) => projection.project(point);
  }

  /** The features keep their indices. */
  project({ features, isOnScreen }: Pick<SceneLayer, 'features' | 'isOnScreen'>): Projected {
    let projected = this.#projected.get(features);
    if (projected) return projected;
    const ground = isOnScreen ? undefined : this.#ground;
    projected = new Projected(ground ? this.#flatten(features, ground) : features, this.projection);
    this.#projected.set(features, projected);
    return projected;
  }

  #flatten(features: Features, ground: Projection): Features {
    const covered = new Projected(features, ground);
    const visible = new Set(covered.visible);
    const { projection } = this;
    const outOfSight = projection.unproject([0, -projection.view.height]);
    const builder = new FeaturesBuilder();
    for (const index of features.indices()) {
      const shape = features.shape(index);
      const parts: number[][] = [];
      const lineTo = (x: number, y: number): unknown =>
        parts[parts.length - 1].push(...projection.unproject(this.pixelOf(ground.unproject([x, y]))));
      const moveTo = (x: number, y: number): unknown => parts.push([]) && lineTo(x, y);
      if (visible.has(index)) {
        if (shape !== 'Point') covered.trace(index, { moveTo, lineTo });
        // A point, or an outline too small to trace.
        if (parts.length === 0) covered.eachVertex(index, moveTo);
      }
      builder.add(shape, parts.length > 0 ? parts : [outOfSight], features.properties[index]);
    }
    return builder.build();
  }
}

const SEEN_TOLERANCE_PIXELS = 2;

/** Whether any of a feature itself, and not just its box, lies in a part of the image. */
export function isSeen(projected: Projected, index: number, within: Rect): boolean {
  const { features, projection } = projected;
  const box = projected.rectOf(index);
  if (!collide(box, within)) return false;
  if (holds(within, [box.left, box.top]) && holds(within, [box.right, box.bottom])) return true;
  const { coords, partStarts, featureStarts } = features.geometry;
  const [first, end] = [featureStarts[index], featureStarts[index + 1]].map((part) => partStarts[part]);
  // A few vertices nearly always settle it, and spare tracing them all.
  for (let vertex = first; vertex < end; vertex += Math.ceil((end - first) / 64))
    if (holds(within, projected.toPixel(index, [coords[vertex * 2], coords[vertex * 2 + 1]]))) return true;
  let [isFound, last]: [boolean, Pixel] = [false, [0, 0]];
  const moveTo = (x: number, y: number): void => {
    last = [x, y];
    isFound ||= holds(within, last);
  };
  const lineTo = (x: number, y: number): void => {
    isFound ||= crosses(within, last, [x, y]);
    last = [x, y];
  };
  if (features.shape(index) === 'Point') projected.eachVertex(index, moveTo);
  else projected.trace(index, { moveTo, lineTo }, SEEN_TOLERANCE_PIXELS);
  const inside = projection.unproject([within.left, within.top]);
  return isFound || (features.shape(index) === 'Polygon' && ringsContain(features.parts(index), inside));
}
