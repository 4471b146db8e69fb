// Tells formats apart by content, never by name. Each parser loads only when needed.
import { posix } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { UserError } from '../base/errors.ts';
import { groupBy } from '../base/lists.ts';
import { type Entries, gunzipped, isZip, unzip } from './archive.ts';
import { Collector, type Parsed } from './collector.ts';
import { isBinary, NOT_TEXT, SAVE_AS_UTF8, toUtf8, unwrapped } from './encoding.ts';
import { type FileAccess, readInput } from './input.ts';
import { collectJson } from './json/collect.ts';
import { FORMATS_HINT, refuseOldWorkbook, unreadable } from './refusals.ts';

const IN_A_ZIP = /\.(shp|dbf|prj|cpg|gpkg|kml|gpx|tcx|fit|(geo)?json|csv|tsv)$|^\[Content_Types\]\.xml$/i;
const SHAPEFILE = /\.shp$/i;
/** In a zip that holds a map, such files are often only metadata, so an unreadable one is skipped. */
const MAY_BE_NOTES = /\.(json|[ct]sv)$/i;
/** An export often holds the same map in several formats, so of files that share a name, the first of these is read. */
const BEST_FIRST = [
  SHAPEFILE,
  /\.kml$/i,
  /\.geojson$/i,
  /\.gpx$/i,
  /\.tcx$/i,
  /\.fit$/i,
  /\.gpkg$/i,
  /\.json$/i,
  /\.[ct]sv$/i,
];

/** Reads a user's map file. For a .shp, the .dbf, .prj and .cpg beside it are read too. */
export async function readMapFile(path: string, access: FileAccess): Promise<Parsed & { label: string }> {
  const { bytes, label } = await readInput(path, access);
  const parts = isShapefile(bytes) && (await (await import('./sidecars.ts')).withSidecars(bytes, path, access));
  if (!parts) return { ...(await readFeatures(bytes, label)), label };
  const collector = new Collector(label);
  return { ...collector.finish((await import('./shapefile.ts')).collectShapefiles(parts, collector)), label };
}

export async function readFeatures(bytes: Buffer, label: string): Promise<Parsed> {
  const collector = new Collector(label);
  const plain = gunzipped(bytes, label);
  return collector.finish(await (isZip(plain) ? collectZip(plain, collector) : collectFile(plain, collector)));
}

function isShapefile(bytes: Buffer): boolean {
  return bytes.length > 4 && bytes.readInt32BE() === 9994;
}

/** Like each format's reader, returns the title that the file gives itself, if any. */
async function collectFile(bytes: Buffer, into: Collector): Promise<unknown> {
  const start = bytes.toString('latin1', 0, 16);
  if (start === 'SQLite format 3\0') return (await import('./geopackage.ts')).collectGeoPackage(bytes, into);
  if (bytes[0] < 0x20 && start.startsWith('.FIT', 8)) return (await import('./fit.ts')).collectFit(bytes, into);
  if (isShapefile(bytes))
    throw unreadable(
      into.label,
      'is one part of a Shapefile',
      'Give the path of the .shp, with its .dbf and .prj beside it, or zip them together.',
    );
  refuseOldWorkbook(bytes, into.label);
  return collectText(bytes, into);
}

async function collectText(bytes: Buffer, into: Collector): Promise<unknown> {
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
  if (entries.has('[Content_Types].xml')) return (await import('./sheet-points.ts')).collectSheets(bytes, into);

  const all = BEST_FIRST.flatMap(named);
  const files = groupBy(all, (name) => name.replace(/\.\w+$/, '')).map(([best]) => best);
  if (files.length === 0) throw unreadable(into.label, 'is a zip file with no map in it', FORMATS_HINT);
  into.skip('file', 'of the same name in another format', all.length - files.length);
  const names: unknown[] = SHAPEFILE.test(files[0])
    ? [(await import('./shapefile.ts')).collectShapefiles(entries, into)]
    : [];
  for (const file of files.filter((name) => !SHAPEFILE.test(name))) {
    into.unproject = undefined;
    into.isReadAnyway = (href) => files.includes(linkedEntry(href, file, entries));
    try {
      names.push(await collectFile(entries.get(file) as Buffer, into));
    } catch (error) {
      const isNotes = MAY_BE_NOTES.test(file) && posix.extname(file) !== posix.extname(files[0]);
      if (!isNotes || !(error instanceof UserError) || error.code === 'too-large') throw error;
      into.skip('file', 'that could not be read as a map');
    }
  }
  return names[0];
}

/** The entry that a KML's link names, from its own folder or else the archive's root. */
function linkedEntry(href: string, from: string, entries: Entries): string {
  const path = href.replace(/#.*/, '').replaceAll('\\', '/');
  const spellings = [path, percentDecoded(path)];
  const candidates = spellings.flatMap((each) => [posix.join(posix.dirname(from), each), posix.normalize(each)]);
  return candidates.find((name) => name !== from && entries.has(name)) ?? '';
}
