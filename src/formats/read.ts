import { messageOf } from '../errors.ts';
import { oneLine } from '../text.ts';
import { Collector, type Parsed, unreadable } from './collector.ts';
import { collectGeoJson, isGeoJson } from './geojson.ts';

const FORMATS_HINT = 'RidgeText reads GeoJSON and GPX.';

/** Tells formats apart by content, never by name. Parsers load only when needed. */
export async function readFeatures(bytes: Buffer, label: string): Promise<Parsed> {
  const collector = new Collector(label);
  const text = new TextDecoder().decode(bytes);
  const first = /\S/.exec(text)?.[0];
  if (first === '{') return collector.finish(collectJson(text, collector, label));
  if (first === '<') return collector.finish(await collectXml(text, collector, label));
  const { collectDetections, isFirmsTable } = await import('./detections.ts');
  if (isFirmsTable(text)) return collector.finish(collectDetections(text, collector, label));
  throw unreadable(label, first ? 'is in no format that RidgeText knows' : 'is empty', FORMATS_HINT);
}

function collectJson(text: string, into: Collector, label: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw unreadable(label, `is not valid JSON: ${oneLine(messageOf(error))}`);
  }
  if (!isGeoJson(value)) throw unreadable(label, 'is JSON, but not GeoJSON', FORMATS_HINT);
  collectGeoJson(value, into, label);
  return value.name;
}

async function collectXml(text: string, into: Collector, label: string): Promise<string | undefined> {
  const root = (await import('./xml.ts')).parseXml(text, label);
  if (root.localName !== 'gpx') throw unreadable(label, 'is XML, but not GPX', FORMATS_HINT);
  return (await import('./gpx.ts')).collectGpx(root, into);
}
