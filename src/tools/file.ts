import { z } from 'zod';
import { UserError } from '../errors.ts';
import { cleanName, type Parsed } from '../formats/collector.ts';
import { areDetections } from '../formats/detections.ts';
import { asFires, hasFireFields } from '../formats/fire-record.ts';
import { readInput } from '../formats/input.ts';
import { readFeatures } from '../formats/read.ts';
import type { Features } from '../geo/features.ts';
import type { Look, StyleLayer } from '../store/layer.ts';
import { truncate } from '../text.ts';
import { heatmapLook } from './heatmap.ts';
import { HOTSPOT_LOOK } from './hotspots.ts';
import { type RetrievalContext, type Retrieved, retriever } from './tool.ts';
import { TRAIL_LOOK } from './trail.ts';
import { WILDFIRE_LOOK, withOutlineZoom } from './wildfire-style.ts';

const OVERLAY_LOOK: Look = {
  type: 'overlay',
  style: [
    { id: 'overlay-fill', type: 'fill', paint: { 'fill-color': '#0f766e', 'fill-opacity': 0.25 } },
    {
      id: 'overlay-line',
      type: 'line',
      layout: { 'line-join': 'round' },
      paint: { 'line-color': '#0b5650', 'line-width': 2 },
    },
    {
      id: 'overlay-point',
      type: 'circle',
      filter: ['==', ['geometry-type'], 'Point'],
      paint: {
        'circle-color': '#0f766e',
        'circle-radius': 5,
        'circle-stroke-color': '#ffffff',
        'circle-stroke-width': 1.5,
      },
    },
  ],
  legend: [],
};

export type FileType = 'trail' | 'wildfires' | 'hotspots' | 'heatmap' | 'overlay';

export const retrieveFileLayer = retriever({
  name: 'retrieve_file_layer',
  description: "Queue a user's GeoJSON or GPX file. Lines become a trail.",
  input: z.strictObject({ path: z.string().min(1).max(1000) }),
  retrieve: ({ path }, context) => retrieveFile(path, {}, context),
});

export async function retrieveFile(
  path: string,
  options: { type?: FileType; style?: StyleLayer[] },
  { files, now }: Pick<RetrievalContext, 'files' | 'now'>,
): Promise<Retrieved> {
  const { bytes, label } = await readInput(path, files);
  const parsed = await readFeatures(bytes, label);
  const type = options.type ?? typeOf(parsed.features);
  if (parsed.features.count === 0) {
    throw new UserError(
      'no-geometry',
      [`${label} holds no geometry.`, ...parsed.warnings.map(({ message }) => message)].join(' '),
      {
        hint: 'Export it again, with its tracks, places or shapes selected.',
      },
    );
  }
  const title = titleOf(parsed, type, label);
  const look = options.style
    ? { type, style: options.style, legend: legendFor(title, options.style) }
    : lookOf(type, parsed.features, title);
  const features = type === 'wildfires' ? withOutlineZoom(asFires(parsed.features)) : parsed.features;
  const sources = [{ name: label, status: 'ok' as const, asOf: null }];
  return {
    layer: { ...look, title, features, sources, warnings: parsed.warnings, retrievedAt: now() },
    facts: { name: truncate(title, 50) },
  };
}

function lookOf(type: FileType, features: Features, title: string): Look {
  if (type === 'heatmap') return heatmapLook(features);
  if (type === 'overlay') return { ...OVERLAY_LOOK, legend: legendFor(title, OVERLAY_LOOK.style) };
  return { trail: TRAIL_LOOK, wildfires: WILDFIRE_LOOK, hotspots: HOTSPOT_LOOK }[type];
}

/** One row, whose swatch comes from the first style layer that draws anything, with the outlines that go with a fill. */
function legendFor(label: string, style: StyleLayer[]): Look['legend'] {
  const lines = style.filter(({ type }) => type === 'line').map(({ id }) => id);
  return style
    .filter(({ type }) => type !== 'symbol')
    .map(({ id, type }) => ({ label, styleIds: type === 'fill' || type === 'line' ? [id, ...lines] : [id] }))
    .reverse();
}

function typeOf(features: Features): FileType {
  if (areDetections(features)) return 'hotspots';
  if (features.indices('Polygon').some((index) => hasFireFields(features.properties[index]))) return 'wildfires';
  return features.indices('LineString').length > 0 ? 'trail' : 'overlay';
}

function titleOf({ features, name }: Parsed, type: FileType, label: string): string {
  if (areDetections(features)) return 'Satellite heat detections';
  const lines = type === 'trail' ? features.indices('LineString') : [];
  const lineName = lines.length === 1 ? cleanName(features.properties[lines[0]].name) : undefined;
  return lineName ?? name ?? label.replace(/(\.\w{1,8})+$/, '');
}
