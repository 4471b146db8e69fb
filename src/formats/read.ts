// Tells formats apart by content, never by name. Each parser loads only when needed.
import { gunzipped, isZip, unzip } from './archive.ts';
import { Collector, type Parsed } from './collector.ts';
import { isBinary, NOT_TEXT, SAVE_AS_UTF8, toUtf8, unwrapped } from './encoding.ts';
import { collectJson } from './json/collect.ts';
import { FORMATS_HINT, unreadable } from './refusals.ts';

const IN_A_ZIP = /\.(shp|dbf|prj|cpg|kml|gpx|tcx|(geo)?json|csv|tsv)$|^\[Content_Types\]\.xml$/i;

export async function readFeatures(bytes: Buffer, label: string): Promise<Parsed> {
  const collector = new Collector(label);
  const plain = gunzipped(bytes, label);
  return collector.finish(await (isZip(plain) ? collectZip(plain, collector) : collectText(plain, collector)));
}

/** Like each reader, it gives back the file's own name for itself, if it has one. */
async function collectText(bytes: Buffer, into: Collector): Promise<unknown> {
  if (bytes.length > 4 && bytes.readInt32BE() === 9994)
    throw unreadable(
      into.label,
      'is one part of a Shapefile',
      'Zip the .shp, .dbf and .prj files together, and give the zip.',
    );
  const utf8 = unwrapped(toUtf8(bytes));
  if (isBinary(utf8)) throw unreadable(into.label, NOT_TEXT, `${SAVE_AS_UTF8} ${FORMATS_HINT}`);
  const first = utf8.find((byte) => byte > 0x20);
  if (first === undefined) throw unreadable(into.label, 'is empty', FORMATS_HINT);
  const mark = String.fromCharCode(first);
  if (mark === '{' || mark === '[') return collectJson(utf8, into);
  if (mark === '<') return (await import('./xml/collect.ts')).collectXml(utf8, into);
  return (await import('./points.ts')).collectPoints(utf8, into);
}

async function collectZip(bytes: Buffer, into: Collector): Promise<unknown> {
  const entries = await unzip(bytes, IN_A_ZIP, into.label);
  const named = (pattern: RegExp): string[] => [...entries.keys()].filter((name) => pattern.test(name));
  if (entries.has('[Content_Types].xml'))
    throw unreadable(into.label, 'is a spreadsheet or a document', 'Save it as CSV.');
  if (named(/\.shp$/i).length > 0) return (await import('./shapefile.ts')).collectShapefiles(entries, into);

  // An export often holds the same map in several formats, so only the best one is read.
  const files = [/\.kml$/i, /\.geojson$/i, /\.gpx$/i, /\.tcx$/i, /\.json$/i, /\.[ct]sv$/i]
    .map(named)
    .find((names) => names[0]);
  if (!files) throw unreadable(into.label, 'is a zip file with no map in it', FORMATS_HINT);
  into.skip('file', 'of another format', entries.size - files.length);
  const names = [];
  for (const file of files) names.push(await collectText(entries.get(file) as Buffer, into));
  return names[0];
}
