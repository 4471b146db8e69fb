import { z } from 'zod';
import { UserError } from '../errors.ts';
import { cleanName, type Parsed } from '../formats/collector.ts';
import { asFires, hasFireFields } from '../formats/fire-record.ts';
import { readInput } from '../formats/input.ts';
import { readFeatures } from '../formats/read.ts';
import type { Features } from '../geo/features.ts';
import type { Layer } from '../store/layer.ts';
import { truncate } from '../text.ts';
import { type RetrievalContext, type Retrieved, retriever } from './tool.ts';
import { TRAIL_LOOK } from './trail.ts';
import { WILDFIRE_LOOK } from './wildfire.ts';

const OVERLAY_LOOK: Pick<Layer, 'type' | 'style' | 'legend'> = {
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

export const FILE_TYPES = ['trail', 'wildfires', 'overlay'] as const;
export type FileType = (typeof FILE_TYPES)[number];

export const retrieveFileLayer = retriever({
  name: 'retrieve_file_layer',
  description: "Queue a user's GeoJSON or GPX file. Lines become a trail.",
  input: z.strictObject({ path: z.string().min(1).max(1000) }),
  retrieve: ({ path }, context) => retrieveFile(path, {}, context),
});

export async function retrieveFile(
  path: string,
  options: { type?: FileType },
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
  const look = { trail: TRAIL_LOOK, wildfires: WILDFIRE_LOOK, overlay: OVERLAY_LOOK }[type];
  const features = type === 'wildfires' ? asFires(parsed.features) : parsed.features;
  const sources = [{ name: label, status: 'ok' as const, asOf: null }];
  return {
    layer: { ...look, title, features, sources, warnings: parsed.warnings, retrievedAt: now() },
    facts: { name: truncate(title, 50) },
  };
}

function typeOf(features: Features): FileType {
  if (features.indices('Polygon').some((index) => hasFireFields(features.properties[index]))) return 'wildfires';
  return features.indices('LineString').length > 0 ? 'trail' : 'overlay';
}

function titleOf({ features, name }: Parsed, type: FileType, label: string): string {
  const lines = type === 'trail' ? features.indices('LineString') : [];
  const lineName = lines.length === 1 ? cleanName(features.properties[lines[0]].name) : undefined;
  return lineName ?? name ?? label.replace(/(\.\w{1,8})+$/, '');
}
