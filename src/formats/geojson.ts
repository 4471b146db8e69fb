import type { Properties, Shape } from '../geo/features.ts';
import type { Collector } from './collector.ts';
import { unprojectionFor } from './projection/systems.ts';
import { unreadable } from './refusals.ts';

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

/** The lists of positions that `scanJson` lifted out of the text, leaving `{"lifted": n}` in place of each. */
export type Lifted = Float64Array[][];

export function liftedParts(value: unknown, lifted: Lifted): Float64Array[] | undefined {
  return isObject(value) && typeof value.lifted === 'number' ? lifted[value.lifted] : undefined;
}

/** Takes a collection, a feature or a bare geometry. */
export function collectGeoJson(value: JsonObject, into: Collector, lifted: Lifted = []): void {
  if (value.type === 'FeatureCollection' && !Array.isArray(value.features)) {
    throw unreadable(into.label, 'is a FeatureCollection with no list of features');
  }
  noteTransferLimit(value, into);
  for (const feature of value.type === 'FeatureCollection' ? listAt(value.features) : [value]) {
    const { geometry = feature, properties } = isObject(feature) ? feature : ({} as JsonObject);
    into.unproject = unprojectionFor(systemOf(geometry) ?? systemOf(feature) ?? systemOf(value), into);
    collectGeometry(geometry, isObject(properties) ? properties : {}, into, lifted);
  }
}

/** GeoJSON of before 2016 could name a coordinate system, on any object. GDAL and PostGIS still do. */
function systemOf(object: unknown): unknown {
  const crs = isObject(object) ? object.crs : undefined;
  if (!isObject(crs)) return crs;
  const { name, code, href } = isObject(crs.properties) ? crs.properties : ({} as JsonObject);
  return name ?? code ?? href;
}

/** ArcGIS flags a reply that is only the first page, and people save those. */
export function noteTransferLimit(document: JsonObject, into: Collector): void {
  if (hasMorePages(document)) into.markCutShort();
}

export function hasMorePages({ exceededTransferLimit, properties }: JsonObject): boolean {
  return Boolean(exceededTransferLimit || (isObject(properties) && properties.exceededTransferLimit));
}

export function collectGeometry(geometry: unknown, properties: Properties, into: Collector, lifted: Lifted = []): void {
  const { type, coordinates, geometries } = isObject(geometry) ? geometry : ({} as JsonObject);
  const layout = LAYOUTS.get(type);
  if (layout)
    into.add(
      layout.shape,
      liftedParts(coordinates, lifted) ?? layout.parts(listAt(coordinates)).map(flatten),
      properties,
    );
  else if (listAt(geometries).length === 0) into.skip('feature', 'with no geometry');
  else for (const member of listAt(geometries)) collectGeometry(member, properties, into, lifted);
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
