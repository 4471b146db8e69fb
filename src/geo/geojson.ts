import type { FeatureCollection, Geometry, Position } from 'geojson';
import { wrapLongitude } from './box.ts';
import type { Features } from './features.ts';
import { nestRings } from './rings.ts';

/** With `wrap` off, lines keep running past 180, which is what GL renderers expect. */
export function toGeoJson(features: Features, { wrap = true } = {}): FeatureCollection {
  const positions = (part: Float64Array): Position[] =>
    Array.from({ length: part.length / 2 }, (_, at) => [
      wrap ? wrapLongitude(part[at * 2]) : part[at * 2],
      part[at * 2 + 1],
    ]);

  function geometryOf(index: number): Geometry {
    const shape = features.shape(index);
    const parts = features.parts(index);
    const pieces = {
      Point: () => parts.flatMap(positions),
      LineString: () => parts.map(positions),
      Polygon: () => nestRings(parts).map((rings) => rings.map(positions)),
    }[shape]();
    return (
      pieces.length === 1 ? { type: shape, coordinates: pieces[0] } : { type: `Multi${shape}`, coordinates: pieces }
    ) as Geometry;
  }

  return {
    type: 'FeatureCollection',
    features: features.properties.map((properties, index) => ({
      type: 'Feature',
      properties,
      geometry: geometryOf(index),
    })),
  };
}
