import type { Collector } from '../collector.ts';
import { flatten, isObject, type JsonObject, type Lifted, liftedParts, listAt, noteTransferLimit } from '../geojson.ts';
import { unprojectionFor } from '../projection/systems.ts';

export function isEsriJson(value: unknown): value is JsonObject {
  if (!isObject(value) || 'type' in value) return false;
  return Array.isArray(value.features) || 'attributes' in value || 'rings' in value || 'paths' in value;
}

/** Rings keep no roles: they are read even-odd, which is right however they are wound. */
export function collectEsriJson(value: JsonObject, into: Collector, lifted: Lifted): void {
  noteTransferLimit(value, into);
  for (const record of Array.isArray(value.features) ? value.features : [value]) {
    const { attributes, geometry = record } = isObject(record) ? record : ({} as JsonObject);
    const {
      x,
      y,
      points,
      paths,
      rings,
      spatialReference = value.spatialReference,
    } = isObject(geometry) ? geometry : ({} as JsonObject);
    const { latestWkid, wkid, wkt } = isObject(spatialReference) ? spatialReference : ({} as JsonObject);
    into.unproject = unprojectionFor(latestWkid ?? wkid ?? wkt, into);
    const properties = isObject(attributes) ? attributes : {};
    const lines = rings ?? paths;
    if (lines)
      into.add(rings ? 'Polygon' : 'LineString', liftedParts(lines, lifted) ?? listAt(lines).map(flatten), properties);
    else into.add('Point', [flatten(points ?? (x === undefined || x === null ? [] : [[x, y]]))], properties);
  }
}
