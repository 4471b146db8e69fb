import { oneLine, truncate } from '../../base/text.ts';
import type { Collector } from '../collector.ts';
import { collectGeoJson, isGeoJson, isObject, type JsonObject } from '../geojson.ts';
import { FORMATS_HINT, IsStyleDocument, unreadable } from '../refusals.ts';
import { collectEsriJson, isEsriJson } from './esri.ts';
import { scanJson } from './scan.ts';

/** GeoJSON or Esri JSON: one document, one on each line, or a list of them. */
export function collectJson(bytes: Buffer, into: Collector): unknown {
  const { documents, lifted } = scanJson(bytes, into.label);
  const values = documents.flat();
  const [first] = values;
  if (isObject(first) && Array.isArray(first.layers) && isObject(first.sources))
    throw new IsStyleDocument(bytes, into.label);
  if (!values.some((value) => isEsriJson(value) || isGeoJson(value))) throw notAMap(first, into.label);
  // Two more numbers for each part leave room to close a ring.
  into.expect(lifted.flat().reduce((numbers, part) => numbers + part.length + 2, 0));
  for (const value of values) {
    if (isEsriJson(value)) collectEsriJson(value, into, lifted);
    else if (isGeoJson(value)) collectGeoJson(value, into, lifted);
    else into.skip('feature', 'with no geometry');
  }
  return values.length === 1 ? (values[0] as JsonObject).name : undefined;
}

function notAMap(value: unknown, label: string): Error {
  const { error, type } = isObject(value) ? value : ({} as JsonObject);
  if (isObject(error)) {
    const words = truncate(oneLine(String(error.message || error.code)), 80);
    return unreadable(label, `holds a service's error ("${words}"), not its data`, 'Download it again.');
  }
  if (type === 'Topology')
    return unreadable(label, 'is TopoJSON', 'Convert it to GeoJSON, as mapshaper or ogr2ogr can.');
  return unreadable(label, 'is JSON, but not GeoJSON or Esri JSON', FORMATS_HINT);
}
