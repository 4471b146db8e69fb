import type { Box } from '../../geo/box.ts';
import type { Features } from '../../geo/features.ts';
import type { Pixel, Projection } from '../../geo/view.ts';
import { type Context, type Path, skia } from '../native.ts';
import type { Rect } from '../scene.ts';
import { traceSimplified } from './simplify.ts';

/** Strokes and symbols of features this far outside the image can still reach into it. */
const BORDER_PIXELS = 64;

/** Vertices closer together than this add nothing that can be seen. */
const TOLERANCE_PIXELS = 0.5;

/** A polygon smaller than this is drawn as a rectangle. */
const SPECK_PIXELS = 2;

/** Simplifying uses this share of the tolerance, as a shifted line is easier to see than a dropped close vertex. */
const BEND_SHARE = 0.6;

export interface Pen {
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  closePath?(): void;
}

/** A layer's features as pixels of one view. Paths are traced once, however many style layers draw them. */
export class Projected {
  readonly features: Features;
  readonly projection: Projection;
  /** The features that are in view, in order. */
  readonly visible: number[] = [];
  readonly #bounds: Box;
  readonly #sizes: Float32Array;
  #pixels = new Float64Array(0);
  readonly #paths = new Map<number, Path>();

  constructor(features: Features, projection: Projection) {
    this.features = features;
    this.projection = projection;
    this.#sizes = new Float32Array(features.count);
    this.#bounds = projection.bounds(BORDER_PIXELS);
    const { boxes } = features.geometry;
    const [, south, , north] = this.#bounds;
    for (let index = 0; index < features.count; index++) {
      const isInBand = boxes[index * 4 + 1] <= north && boxes[index * 4 + 3] >= south;
      if (isInBand && this.#firstShift(index) <= this.#lastShift(index)) this.visible.push(index);
    }
  }

  /** The longer side of a feature's box. */
  sizeOf(index: number): number {
    const { boxes } = this.features.geometry;
    const { projection } = this;
    this.#sizes[index] ||= Math.max(
      projection.x(boxes[index * 4 + 2]) - projection.x(boxes[index * 4]),
      projection.y(boxes[index * 4 + 1]) - projection.y(boxes[index * 4 + 3]),
    );
    return this.#sizes[index];
  }

  /** A feature's box. */
  rectOf(index: number): Rect {
    const [west, south, east, north] = this.features.box(index);
    const [[left, top], [right, bottom]] = [this.toPixel(index, [west, north]), this.toPixel(index, [east, south])];
    return { left, top, right, bottom };
  }

  /** A polygon too small to have a shape, as the rectangle that looks the same and needs no path. */
  speck(index: number): [left: number, top: number, width: number, height: number] | undefined {
    if (this.features.shape(index) !== 'Polygon' || this.sizeOf(index) >= SPECK_PIXELS) return undefined;
    const { left, top, right, bottom } = this.rectOf(index);
    return [left, top, right - left, bottom - top];
  }

  stroke(index: number, context: Context): void {
    const speck = this.speck(index);
    if (speck) context.strokeRect(...speck);
    else context.stroke(this.path(index));
  }

  /** Where a feature's own longitude and latitude are drawn. */
  toPixel(index: number, [lon, lat]: readonly number[]): Pixel {
    return this.projection.project([lon + this.#firstShift(index), lat]);
  }

  eachVertex(index: number, visit: (x: number, y: number) => void): void {
    const { coords, partStarts, featureStarts } = this.features.geometry;
    const end = partStarts[featureStarts[index + 1]] * 2;
    for (let shift = this.#firstShift(index); shift <= this.#lastShift(index); shift += 360) {
      for (let at = partStarts[featureStarts[index]] * 2; at < end; at += 2) {
        visit(this.projection.x(coords[at] + shift), this.projection.y(coords[at + 1]));
      }
    }
  }

  path(index: number): Path {
    let path = this.#paths.get(index);
    if (path) return path;
    path = new (skia().Path2D)();
    this.trace(index, path);
    this.#paths.set(index, path);
    return path;
  }

  trace(index: number, pen: Pen, tolerance = TOLERANCE_PIXELS): void {
    const isRing = this.features.shape(index) === 'Polygon';
    for (let shift = this.#firstShift(index); shift <= this.#lastShift(index); shift += 360) {
      for (const part of this.features.parts(index)) {
        const pixels = this.#project(part, shift, tolerance);
        // A ring that has shrunk to its first vertex draws nothing, and a ragged outline has hundreds.
        if (isRing && pixels.length <= 4) continue;
        pen.moveTo(pixels[0], pixels[1]);
        traceSimplified(pen, pixels, tolerance * BEND_SHARE);
        if (isRing) pen.closePath?.();
      }
    }
  }

  /** Skips vertices that are too close to see, and those in the middle of a run past one edge of the image. */
  #project(part: Float64Array, shift: number, tolerance: number): Float64Array {
    const { projection } = this;
    const [west, south, east, north] = this.#bounds;
    const sidesPast = (at: number): number => {
      const lon = part[at] + shift;
      const lat = part[at + 1];
      return (lon < west ? 1 : lon > east ? 2 : 0) | (lat < south ? 4 : lat > north ? 8 : 0);
    };
    // Comparing in degrees spares projecting the vertices that are dropped.
    const lonStep = (tolerance * 360) / projection.worldSize;
    const latStep = lonStep * Math.cos((Math.min(85, Math.abs(part[1])) * Math.PI) / 180);
    if (this.#pixels.length < part.length) this.#pixels = new Float64Array(part.length);
    const pixels = this.#pixels;
    const last = part.length - 2;
    let length = 0;
    let kept = 0;
    let keptSides = 0;
    for (let at = 0; at <= last; at += 2) {
      if (at > 0 && at < last) {
        if (Math.abs(part[at] - part[kept]) < lonStep && Math.abs(part[at + 1] - part[kept + 1]) < latStep) continue;
        if (keptSides && keptSides & sidesPast(at) & sidesPast(at + 2)) continue;
      }
      pixels[length++] = projection.x(part[at] + shift);
      pixels[length++] = projection.y(part[at + 1]);
      kept = at;
      keptSides = sidesPast(at);
    }
    return pixels.subarray(0, length);
  }

  /** The world repeats every 360 degrees. These are the first and last copies of a feature in view. */
  #firstShift(index: number): number {
    return 360 * Math.ceil((this.#bounds[0] - this.features.geometry.boxes[index * 4 + 2]) / 360);
  }

  #lastShift(index: number): number {
    return 360 * Math.floor((this.#bounds[2] - this.features.geometry.boxes[index * 4]) / 360);
  }
}
