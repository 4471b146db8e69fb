import { type Box, type LonLat, turnsToward } from './box.ts';
import { stepMiles } from './measure.ts';

export const SHAPES = ['Point', 'LineString', 'Polygon'] as const;
export type Shape = (typeof SHAPES)[number];
export type Properties = Record<string, unknown>;

/** A run of vertices: `start` is the first, `end` is one past the last. */
export interface Span {
  start: number;
  end: number;
}

export interface Geometry {
  /** lon, lat, lon, lat... Lines run on past 180 at the date line. Rings are closed. */
  coords: Float64Array;
  /** west, south, east, north for each feature. */
  boxes: Float64Array;
  /** The first vertex of each part (a line, a ring, a set of points), then the total. */
  partStarts: Uint32Array;
  /** The first part of each feature, then the total. */
  featureStarts: Uint32Array;
  /** For each feature, an index into SHAPES. */
  shapes: Uint8Array;
}

/**
 * Features as flat arrays, parsed once and then read in place by everything that draws or measures.
 * A polygon is just its rings, read even-odd: feeds often get shells and holes wrong.
 */
export class Features {
  readonly geometry: Geometry;
  #properties: Properties[] | (() => Properties[]);

  /** Properties may be given lazily: most maps of many features never read them. */
  constructor(geometry: Geometry, properties: Properties[] | (() => Properties[])) {
    this.geometry = geometry;
    this.#properties = properties;
  }

  get count(): number {
    return this.geometry.shapes.length;
  }

  get properties(): Properties[] {
    if (typeof this.#properties === 'function') this.#properties = this.#properties();
    return this.#properties;
  }

  indices(shape?: Shape): number[] {
    const found: number[] = [];
    for (let index = 0; index < this.count; index++) {
      if (!shape || this.shape(index) === shape) found.push(index);
    }
    return found;
  }

  shape(index: number): Shape {
    return SHAPES[this.geometry.shapes[index]];
  }

  box(index: number): Box {
    const { boxes } = this.geometry;
    return [boxes[index * 4], boxes[index * 4 + 1], boxes[index * 4 + 2], boxes[index * 4 + 3]];
  }

  spans(index: number): Span[] {
    const { featureStarts, partStarts } = this.geometry;
    const spans: Span[] = [];
    for (let part = featureStarts[index]; part < featureStarts[index + 1]; part++) {
      spans.push({ start: partStarts[part], end: partStarts[part + 1] });
    }
    return spans;
  }

  /** A feature's parts, as views of the shared coordinates. */
  parts(index: number): Float64Array[] {
    return this.spans(index).map(({ start, end }) => this.geometry.coords.subarray(start * 2, end * 2));
  }

  /** All of a feature's vertices, as one view of the shared coordinates. */
  coordsOf(index: number): Float64Array {
    const { coords, featureStarts, partStarts } = this.geometry;
    return coords.subarray(partStarts[featureStarts[index]] * 2, partStarts[featureStarts[index + 1]] * 2);
  }

  vertex(vertex: number): LonLat {
    return vertexOf(this.geometry.coords, vertex);
  }

  firstVertex(index: number): LonLat {
    return this.vertex(this.geometry.partStarts[this.geometry.featureStarts[index]]);
  }

  /** The narrower of the two boxes around everything: across Greenwich, or across the date line. */
  bounds(): Box | undefined {
    if (this.count === 0) return undefined;
    const [atlantic, pacific] = [this.#boundsAround(0), this.#boundsAround(180)];
    return pacific[2] - pacific[0] < atlantic[2] - atlantic[0] - 1e-6 ? pacific : atlantic;
  }

  /** The total length of all lines, without the gaps between them. */
  lengthMiles(): number {
    return this.indices('LineString')
      .flatMap((index) => this.parts(index))
      .reduce((miles, part) => miles + lengthOf(part), 0);
  }

  withProperties(change: (properties: Properties, index: number) => Properties): Features {
    return new Features(this.geometry, this.properties.map(change));
  }

  /** The same properties on an equal geometry. */
  on(geometry: Geometry): Features {
    return new Features(geometry, this.#properties);
  }

  #boundsAround(meridian: number): Box {
    const { boxes } = this.geometry;
    const bounds: Box = [Infinity, Infinity, -Infinity, -Infinity];
    for (let at = 0; at < boxes.length; at += 4) {
      const shift = turnsToward((boxes[at] + boxes[at + 2]) / 2, meridian);
      bounds[0] = Math.min(bounds[0], boxes[at] + shift);
      bounds[1] = Math.min(bounds[1], boxes[at + 1]);
      bounds[2] = Math.max(bounds[2], boxes[at + 2] + shift);
      bounds[3] = Math.max(bounds[3], boxes[at + 3]);
    }
    return bounds;
  }
}

/** A negative index counts from the end. */
export function vertexOf(coords: Float64Array, vertex: number): LonLat {
  const at = vertex < 0 ? coords.length + vertex * 2 : vertex * 2;
  return [coords[at], coords[at + 1]];
}

export function lengthOf(line: Float64Array): number {
  let miles = 0;
  for (let at = 2; at < line.length; at += 2) miles += stepMiles(line[at - 2], line[at - 1], line[at], line[at + 1]);
  return miles;
}

export function boxOf(coords: Float64Array, from = 0, to = coords.length): Box {
  let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let at = from; at < to; at += 2) {
    const lon = coords[at];
    const lat = coords[at + 1];
    if (lon < west) west = lon;
    if (lon > east) east = lon;
    if (lat < south) south = lat;
    if (lat > north) north = lat;
  }
  return [west, south, east, north];
}

/** Caches a function of one feature's shape, for as long as its geometry is in memory. */
export function perShape<T>(work: (features: Features, index: number) => T): (features: Features, index: number) => T {
  const known = new WeakMap<Geometry, T[]>();
  return (features, index) => {
    const values = known.get(features.geometry) ?? [];
    known.set(features.geometry, values);
    values[index] ??= work(features, index);
    return values[index];
  };
}
