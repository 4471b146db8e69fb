import { UserError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { groupDigits } from '../base/text.ts';
import { type Box, type LonLat, turnsToward } from './box.ts';
import { boxOf, Features, type Properties, SHAPES, type Shape } from './features.ts';

/** Collects features into flat arrays. Each part is given as lon, lat, lon, lat... */
export class FeaturesBuilder {
  #coords = new Float64Array(256);
  #length = 0;
  readonly #boxes: number[] = [];
  readonly #partStarts = [0];
  readonly #featureStarts = [0];
  readonly #shapes: number[] = [];
  readonly #properties: Properties[] = [];

  add(shape: Shape, parts: ArrayLike<number>[], properties: Properties = {}): this {
    const first = this.#length;
    for (const part of parts) {
      this.#addPart(shape, part, first);
      this.#partStarts.push(this.#length / 2);
    }
    return this.#finish(shape, boxOf(this.#coords, first, this.#length), properties);
  }

  /** Makes room for this many more numbers at once, which spares copying them as the arrays grow. */
  expect(numbers: number): this {
    this.#reserve(Math.min(numbers, LIMITS.vertices * 2 - this.#length));
    return this;
  }

  addPoint(point: LonLat, properties?: Properties): this {
    return this.add('Point', [point], properties);
  }

  copy(from: Features, index: number, properties = from.properties[index]): this {
    // The source's rings are already closed and its longitudes continuous, so its vertices are copied in one piece.
    const { coords, partStarts, featureStarts } = from.geometry;
    const first = partStarts[featureStarts[index]];
    const end = partStarts[featureStarts[index + 1]];
    const shift = this.#length / 2 - first;
    this.#reserve((end - first) * 2).set(coords.subarray(first * 2, end * 2), this.#length);
    this.#length += (end - first) * 2;
    for (let part = featureStarts[index]; part < featureStarts[index + 1]; part++)
      this.#partStarts.push(partStarts[part + 1] + shift);
    return this.#finish(from.shape(index), from.box(index), properties);
  }

  build(): Features {
    const geometry = {
      coords: this.#coords.subarray(0, this.#length),
      boxes: new Float64Array(this.#boxes),
      partStarts: new Uint32Array(this.#partStarts),
      featureStarts: new Uint32Array(this.#featureStarts),
      shapes: new Uint8Array(this.#shapes),
    };
    return new Features(geometry, this.#properties);
  }

  #finish(shape: Shape, box: Box, properties: Properties): this {
    this.#boxes.push(box[0], box[1], box[2], box[3]);
    this.#featureStarts.push(this.#partStarts.length - 1);
    this.#shapes.push(SHAPES.indexOf(shape));
    this.#properties.push(properties);
    return this;
  }

  #addPart(shape: Shape, part: ArrayLike<number>, featureStart: number): void {
    const coords = this.#reserve(part.length + 2);
    const start = this.#length;
    let at = start;
    let previous = start > featureStart ? coords[featureStart] : part[0];
    for (let from = 0; from < part.length; from += 2) {
      let lon = part[from];
      // Take the short way round, except along an edge that spans the whole world.
      if (Math.abs(lon - previous) > 180 && !(shape === 'Polygon' && Math.abs(lon - part[from - 2]) === 360))
        lon += turnsToward(lon, previous);
      coords[at++] = previous = lon;
      coords[at++] = part[from + 1];
    }
    if (shape === 'Polygon' && (coords[start] !== coords[at - 2] || coords[start + 1] !== coords[at - 1])) {
      coords[at++] = coords[start];
      coords[at++] = coords[start + 1];
    }
    this.#length = at;
  }

  #reserve(numbers: number): Float64Array {
    const needed = this.#length + numbers;
    if (needed > LIMITS.vertices * 2 + 2) {
      throw new UserError('too-large', `A layer may hold at most ${groupDigits(LIMITS.vertices)} vertices.`, {
        hint: 'Simplify the geometry, or split it into several files.',
      });
    }
    if (needed > this.#coords.length) {
      const grown = new Float64Array(Math.max(needed, this.#coords.length * 2));
      grown.set(this.#coords);
      this.#coords = grown;
    }
    return this.#coords;
  }
}

export function noFeatures(): Features {
  return new FeaturesBuilder().build();
}

export function filterFeatures(features: Features, keep: (index: number) => boolean): Features {
  const kept = features.indices().filter(keep);
  if (kept.length === features.count) return features;
  const builder = new FeaturesBuilder();
  for (const index of kept) builder.copy(features, index);
  return builder.build();
}

export function concatFeatures(sets: Features[]): Features {
  const filled = sets.filter((features) => features.count > 0);
  if (filled.length === 1) return filled[0];
  const builder = new FeaturesBuilder().expect(filled.reduce((sum, { geometry }) => sum + geometry.coords.length, 0));
  for (const features of filled) {
    for (let index = 0; index < features.count; index++) builder.copy(features, index);
  }
  return builder.build();
}
