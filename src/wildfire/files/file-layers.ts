// What a user's file holds, as layers.

import { UserError } from '../../base/errors.ts';
import type { Clock } from '../../base/time.ts';
import type { Layer, Look, StyleLayer } from '../../engine/store/layer.ts';
import type { RetrievalContext } from '../../engine/tools/tool.ts';
import { cleanName, type Parsed } from '../../formats/collector.ts';
import { areDetections } from '../../formats/firms-table.ts';
import { readFeatures, readMapFile } from '../../formats/read.ts';
import { filterFeatures } from '../../geo/builder.ts';
import type { Features } from '../../geo/features.ts';
import { mainLine } from '../../geo/main-line.ts';
import { overlayLook, ownLook, withPointNames } from '../../maps/looks.ts';
import { heatmapLook } from '../conditions/heatmap/look.ts';
import { TRAIL_LOOK } from '../feeds/trail-layer.ts';
import { asFires, hasFireFields, isListedFire } from '../hazards/fire/fire.ts';
import { WILDFIRE_LOOK, withOutlineZoom } from '../hazards/fire/look.ts';
import { HOTSPOT_LOOK } from '../hazards/heat/look.ts';

export type FileType = 'trail' | 'wildfires' | 'hotspots' | 'heatmap' | 'overlay';

export interface FileOptions {
  type?: FileType;
  style?: StyleLayer[];
}

export type FileContext = Pick<RetrievalContext, 'files' | 'now'>;

export async function layersOfFiles(paths: string[], context: FileContext): Promise<Layer[]> {
  const layers: Layer[] = [];
  for (const path of paths) layers.push(...(await fileLayers(path, {}, context)));
  return layers;
}

export async function fileLayers(path: string, options: FileOptions, { files, now }: FileContext): Promise<Layer[]> {
  return layersOf(await readMapFile(path, files), options, now);
}

/** For GeoJSON that a program has in hand. */
export async function objectLayers(geojson: object, label: string, { now }: FileContext): Promise<Layer[]> {
  const parsed = await readFeatures(Buffer.from(JSON.stringify(geojson)), label);
  return layersOf({ ...parsed, name: parsed.name ?? 'Features', label: 'GeoJSON' }, {}, now);
}

/** One layer, or two for a file that holds both fires and a hiker's own lines and places. */
function layersOf(parsed: Parsed & { label: string }, { type, style }: FileOptions, now: Clock): Layer[] {
  const { features, warnings, label } = parsed;
  const noneOf = (what: string): UserError =>
    new UserError('no-geometry', [`${label} holds no ${what}.`, ...warnings.map(({ message }) => message)].join(' '), {
      hint: 'Export it again, with its tracks, places or shapes selected.',
    });
  // An empty file is valid only when declared to hold wildfires: it is a feed's download on a day with no fires.
  const isEmptyFeed = type === 'wildfires' && features.count === 0 && !parsed.isIncomplete;
  if (features.count === 0 && !isEmptyFeed) throw noneOf('geometry');

  return splitByType(features, type).map((part, at) => {
    if (part.features.count === 0 && !isEmptyFeed) throw noneOf('fire outlines or points');
    const title = titleOf({ ...parsed, features: part.features }, part.type, label);
    const look = style
      ? { ...ownLook(title, style), type: part.type, hasOwnStyle: true }
      : lookOf(part.type, part.features, title);
    const areFires = part.type === 'wildfires';
    // The feature that could not be read may be the very fire that matters.
    const fault = areFires && parsed.isIncomplete && { status: 'partial' as const, problem: warnings[0].message };
    return {
      ...look,
      title,
      features: areFires ? withOutlineZoom(asFires(part.features)) : part.features,
      sources: [{ name: label, status: 'ok', asOf: null, ...fault }],
      isIncomplete: part.type === 'trail' ? parsed.hasLostLine : part.type === 'hotspots' && parsed.isIncomplete,
      warnings: at === 0 ? warnings : [],
      retrievedAt: now(),
    };
  });
}

function splitByType(features: Features, asked?: FileType): { type: FileType; features: Features }[] {
  if (asked === 'heatmap' || asked === 'hotspots') return [{ type: asked, features }];
  if (!asked && areDetections(features)) return [{ type: 'hotspots', features }];
  const isMarked = (index: number): boolean => hasFireFields(features.properties[index]);
  const hasFires =
    features.indices('Polygon').some(isMarked) ||
    features.indices('Point').some((index) => isListedFire(features.properties[index]));
  const plainType = (plain: Features): FileType => (plain.indices('LineString').length > 0 ? 'trail' : 'overlay');
  if (!hasFires && asked !== 'wildfires') return [{ type: asked ?? plainType(features), features }];

  // In a file of fires, any polygon counts as a fire even with no fire fields, as that is the safer mistake.
  const isFire = (index: number): boolean =>
    features.shape(index) === 'Polygon' ||
    (features.shape(index) === 'Point' &&
      (!hasFires || isMarked(index) || 'IncidentName' in features.properties[index]));
  const rest = filterFeatures(features, (index) => !isFire(index));
  if (asked && asked !== 'wildfires') return [{ type: asked, features: rest.count > 0 ? rest : features }];
  const fires = { type: 'wildfires' as const, features: filterFeatures(features, isFire) };
  return rest.count > 0 ? [fires, { type: plainType(rest), features: rest }] : [fires];
}

export function lookOf(type: FileType, features: Features, title: string): Look {
  if (type === 'heatmap') return heatmapLook(features);
  if (type === 'overlay') return withPointNames(overlayLook(title), features, '#0b5650');
  if (type === 'trail') return withPointNames(TRAIL_LOOK, features, '#4b1d8f');
  return type === 'wildfires' ? WILDFIRE_LOOK : HOTSPOT_LOOK;
}

function titleOf({ features, name }: Parsed, type: FileType, label: string): string {
  if (areDetections(features)) return 'Satellite heat detections';
  const lines = type === 'trail' ? features.indices('LineString') : [];
  const main = lines.length > 1 && !name ? (mainLine(features)?.indices ?? []) : lines;
  const lineName = main.length === 1 ? cleanName(features.properties[main[0]].name) : undefined;
  return lineName ?? name ?? label.replace(/(\.\w{1,8})+$/, '');
}
