import type { Properties, Shape } from '../geo/features.ts';
import { type Collector, unreadable } from './collector.ts';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function listAt(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** How each geometry type holds its parts. */
const LAYOUTS = new Map<unknown, { shape: Shape; parts: (coordinates: unknown[]) => unknown[] }>([
  ['Point', { shape: 'Point', parts: (position) => (position.length > 0 ? [[position]] : []) }],
  ['MultiPoint', { shape: 'Point', parts: (points) => [points] }],
  ['LineString', { shape: 'LineString', parts: (line) => [line] }],
  ['MultiLineString', { shape: 'LineString', parts: (lines) => lines }],
  ['Polygon', { shape: 'Polygon', parts: (rings) => rings }],
  ['MultiPolygon', { shape: 'Polygon', parts: (polygons) => polygons.flat() }],
]);

export function isGeoJson(value: unknown): value is JsonObject {
  return (
    isObject(value) &&
    (LAYOUTS.has(value.type) || /^(Feature(Collection)?|GeometryCollection)$/.test(String(value.type)))
  );
}

/** Takes a collection, a feature or a bare geometry. */
export function collectGeoJson(value: JsonObject, into: Collector, label: string): void {
  if (value.type === 'FeatureCollection' && !Array.isArray(value.features)) {
    throw unreadable(label, 'is a FeatureCollection with no list of features');
  }
  for (const feature of value.type === 'FeatureCollection' ? listAt(value.features) : [value]) {
    if (!isObject(feature)) into.skip('feature', 'with no geometry');
    else
      collectGeometry(
        'geometry' in feature ? feature.geometry : feature,
        isObject(feature.properties) ? feature.properties : {},
        into,
      );
  }
}

function collectGeometry(geometry: unknown, properties: Properties, into: Collector): void {
  const { type, coordinates, geometries } = isObject(geometry) ? geometry : ({} as JsonObject);
  const layout = LAYOUTS.get(type);
  if (layout) into.add(layout.shape, layout.parts(listAt(coordinates)).map(flatten), properties);
  else if (listAt(geometries).length === 0) into.skip('feature', 'with no geometry');
  else for (const member of listAt(geometries)) collectGeometry(member, properties, into);
}

/** Drops heights and times. Anything that is not a number becomes NaN, which the collector reports. */
export function flatten(positions: unknown): number[] {
  const flat: number[] = [];
  for (const position of listAt(positions)) {
    const pair = listAt(position);
    flat.push(toNumber(pair[0]), toNumber(pair[1]));
  }
  return flat;
}

function toNumber(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && value.trim() ? Number(value) : Number.NaN;
}
