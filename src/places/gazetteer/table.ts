// Reads assets/gazetteer.tsv.gz. It stays one string, and only the rows asked for become objects.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { packagePath } from '../../base/package.ts';
import { type Box, boxAt, type LonLat } from '../../geo/box.ts';

export interface GazetteerEntry {
  /** "Leavenworth, WA", "Oregon" or "Sierra Nevada". */
  name: string;
  kind: 'town' | 'state' | 'range';
  point: LonLat;
  box: Box;
  /** 0 when unknown, as it is for hamlets, states and ranges. */
  population: number;
}

export interface GazetteerRow {
  /** Without its state. The lesser of two namesakes in one state is "Paradise (Mono Co.)". */
  name: string;
  /** Where the row starts in the table. */
  offset: number;
}

let text: string | undefined;
let areaRows: GazetteerRow[] | undefined;
let points: { offsets: number[]; lons: number[]; lats: number[] } | undefined;

function table(): string {
  text ??= gunzipSync(readFileSync(packagePath('assets/gazetteer.tsv.gz')), { chunkSize: 1 << 21 }).toString();
  return text;
}

/** States and ranges come before the towns. */
function townsStart(): number {
  return table().lastIndexOf('\n', table().indexOf('\ttown\t'));
}

function rowsMatching(namePattern: string, region: string, from: number, to?: number): GazetteerRow[] {
  const matches = table()
    .slice(from, to)
    .matchAll(new RegExp(`\n(${namePattern})\t${region}`, 'gi'));
  return Array.from(matches, (match) => ({ name: match[1], offset: from + match.index + 1 }));
}

function fieldsAt(offset: number): string[] {
  return table().slice(offset, table().indexOf('\n', offset)).split('\t');
}

export function statesAndRanges(): GazetteerRow[] {
  areaRows ??= rowsMatching('[^\t]+', '', 0, townsStart());
  return areaRows;
}

/** The towns with this initial, and the few whose initial is hidden by an accent or an article. */
export function townsFiledUnder(initial: string, region = ''): GazetteerRow[] {
  return /^[a-z0-9]$/.test(initial) ? rowsMatching(`(?:${initial}|the |[^a-z0-9])[^\t]*`, region, townsStart()) : [];
}

export function townPoints(): NonNullable<typeof points> {
  if (points) return points;
  points = { offsets: [], lons: [], lats: [] };
  for (const match of table().matchAll(/\n[^\t]+\t\w+\ttown\t([^\t]+)\t([^\t]+)/g)) {
    points.offsets.push(match.index + 1);
    points.lats.push(Number(match[1]));
    points.lons.push(Number(match[2]));
  }
  return points;
}

/** The postal code of the row's state or province. A range has none. */
export function regionAt(offset: number): string {
  return fieldsAt(offset)[1];
}

export function entryAt(offset: number): GazetteerEntry {
  const [name, region, kind, lat, lon, population, ...edges] = fieldsAt(offset);
  const point: LonLat = [Number(lon), Number(lat)];
  return {
    name: kind === 'town' ? `${name}, ${region}` : name,
    kind: kind as GazetteerEntry['kind'],
    point,
    box: kind === 'town' ? boxAt(point) : (edges.map(Number) as Box),
    population: Number(population),
  };
}
