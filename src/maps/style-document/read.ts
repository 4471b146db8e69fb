// Reads a MapLibre style document as a map. Only layers with GeoJSON sources are drawn; a warning names the rest.

import { basename, dirname, resolve } from 'node:path';
import type { SourceSpecification, StyleSpecification } from '@maplibre/maplibre-gl-style-spec';
import { decodeHTML } from 'entities';
import { z } from 'zod';
import { NamedError, SourceError, sourceFailed, UserError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { oneLine, quoted, truncate } from '../../base/text.ts';
import type { Layer, StyleLayer } from '../../engine/store/layer.ts';
import { isGivenUrl } from '../../engine/tools/given-url.ts';
import type { Workspace } from '../../engine/tools/tool.ts';
import type { Parsed } from '../../formats/collector.ts';
import { parseJson } from '../../formats/json/parse.ts';
import { readFeatures, readMapFile } from '../../formats/read.ts';
import { MAX_ZOOM } from '../../geo/view.ts';
import { withinSubset } from '../../render/canvas/subset.ts';
import { checkedStyle } from '../checked-style.ts';
import type { Contents } from '../contents.ts';
import type { MapOptions } from '../draw.ts';
import { ownLook } from '../looks.ts';
import type { MapMetadata } from './write.ts';
import { METADATA } from './write.ts';

export interface MapWithOptions {
  contents: Contents;
  /** What the document asks for. The command's own options beat these. */
  options: Partial<MapOptions>;
}

interface DocumentAccess {
  label: string;
  /** The document's data files must lie in this folder, or in one that was allowed. */
  folder: string;
  app: Workspace;
  isFlat: boolean;
  signal?: AbortSignal;
}

const side = z.int().min(LIMITS.smallestImageSide).max(LIMITS.imageSide);
const legendEntry = z.object({
  label: z.string(),
  styleIds: z.array(z.string()),
  mayHaveClasses: z.boolean().optional(),
});

const METADATA_SHAPE = z.object({
  size: z.object({ width: side, height: side }),
  subtitle: z.string(),
  origin: z.object({ label: z.enum(['SAMPLE', 'ARCHIVE']), now: z.number().min(0).max(8e15) }).optional(),
  alerts: z.array(z.string()),
  credits: z.array(z.string()),
  legends: z.record(z.string(), z.array(legendEntry)),
}) satisfies z.ZodType<MapMetadata>;

const ifValid = <T extends z.ZodType>(shape: T) => shape.optional().catch(undefined);

const VIEW_SHAPE = z.object({
  name: ifValid(z.string()),
  center: ifValid(z.tuple([z.number().min(-360).max(360), z.number().min(-85).max(85)])),
  zoom: ifValid(z.number().min(0).max(MAX_ZOOM)),
  pitch: ifValid(z.number().min(0).max(LIMITS.pitch)),
  bearing: ifValid(z.number().min(-360).max(360)),
});

type DocumentLayer = StyleLayer & { source?: string };

export async function readStyleDocument(
  bytes: Buffer,
  path: string,
  app: Workspace,
  signal?: AbortSignal,
): Promise<MapWithOptions> {
  const document = parseJson(bytes.toString()) as StyleSpecification;
  const label = path === '-' ? 'stdin' : oneLine(basename(path));
  const reading = {
    label,
    folder: dirname(resolve(app.files.cwd, path)),
    app,
    isFlat: !!(await app.renderer()).isFlat,
    signal,
  };
  const {
    size,
    subtitle,
    origin,
    alerts = [],
    credits,
    legends,
  }: Partial<MapMetadata> = METADATA_SHAPE.safeParse(Object(document.metadata)[METADATA]).data ?? {};
  const all = (document.layers as DocumentLayer[]).filter((layer) => Object(layer).layout?.visibility !== 'none');
  const sourceOf = (layer: DocumentLayer): SourceSpecification | undefined => document.sources[Object(layer).source];
  const background = all.find((layer) => Object(layer).type === 'background');
  const unusable = all.filter((layer) => layer !== background && sourceOf(layer)?.type !== 'geojson');
  const view = VIEW_SHAPE.parse(document);
  const leftOut = [
    ...VIEW_SHAPE.keyof()
      .options.filter((name) => document[name] !== undefined && view[name] === undefined)
      .map((name) => `its ${name} (not a valid one)`),
    ...unusable.map(
      (layer) =>
        `layer ${quoted(String(Object(layer).id))} (its source is ${sourceOf(layer) ? oneLine(String(sourceOf(layer)?.type)) : 'missing'}, not GeoJSON)`,
    ),
    ...(['terrain', 'sky', 'projection'] as const).filter((name) => document[name]).map((name) => `its ${name}`),
    ...(reading.isFlat && (document.pitch || document.bearing) ? ['its pitch and bearing'] : []),
  ];
  const gaps: Contents['gaps'] = alerts.map((message) => ({
    type: 'overlay',
    status: 'partial',
    message,
    sources: [],
  }));
  const layers: Layer[] = [];
  const loaded = new Map<string, Promise<Parsed>>();
  for (const run of groupBySource(all.filter((layer) => layer !== background && !unusable.includes(layer)))) {
    const id = run[0].source as string;
    const source = document.sources[id] as Extract<SourceSpecification, { type: 'geojson' }>;
    const style = run.flatMap((layer) => drawablePart(layer, reading, leftOut));
    const isFirst = !loaded.has(id);
    if (isFirst) loaded.set(id, loadData(source.data, id, reading));
    if (isFirst && (source.cluster || source.filter))
      leftOut.push(`the ${source.cluster ? 'clustering' : 'filter'} of source ${quoted(id)}`);
    const parsed = await loaded.get(id)?.catch((error) => {
      if (!(error instanceof NamedError)) throw error;
      gaps.push({
        type: 'overlay',
        status: 'unavailable',
        message: `Source ${quoted(id)} is NOT shown. ${error.message} ${error.hint}`,
        sources: [],
      });
    });
    if (!parsed || style.length === 0) continue;
    const credit =
      credits?.join(', ') ??
      (source.attribution && oneLine(decodeHTML(String(source.attribution).replace(/<[^>]*>/g, ''))));
    layers.push({
      type: 'overlay',
      title: oneLine(id),
      features: parsed.features,
      ...ownLook(oneLine(id), style),
      ...(legends && { legend: legends[id] ?? [] }),
      hasOwnStyle: true,
      sources: [{ name: label, status: 'ok', asOf: null, credit: credit || undefined }],
      warnings: parsed.warnings,
      origin,
      retrievedAt: app.store.now(),
    });
  }
  const notDrawn = `Not drawn from ${label}: ${truncate([...new Set(leftOut)].join('; '), 1000)}.`;
  if (layers.length === 0)
    throw new UserError(
      'bad-style',
      [`${label} has nothing that can be drawn.`, leftOut.length > 0 && notDrawn, ...gaps.map(({ message }) => message)]
        .filter(Boolean)
        .join(' '),
      {
        hint: 'Its sources must be GeoJSON: inline, in files beside it, or at a URL that you give with --allow.',
      },
    );
  if (leftOut.length > 0) layers[0].warnings = [...layers[0].warnings, { code: 'style-left-out', message: notDrawn }];
  const { name, center, zoom, pitch, bearing } = view;
  const color = Object(background?.paint)['background-color'];
  return {
    contents: { layers, gaps, expired: [], background: typeof color === 'string' ? color : undefined },
    options: {
      title: name ?? label.replace(/\.json$/i, ''),
      subtitle,
      size,
      center,
      zoom,
      ...(!reading.isFlat && { pitch, bearing }),
    },
  };
}

/** Groups consecutive layers that share a source. */
function groupBySource(layers: DocumentLayer[]): DocumentLayer[][] {
  const starts = layers.flatMap(({ source }, at) => (source === layers[at - 1]?.source ? [] : at));
  return starts.map((start, at) => layers.slice(start, starts[at + 1]));
}

/** Adds to `leftOut` whatever of the layer cannot be drawn. */
function drawablePart(given: DocumentLayer, { label, isFlat }: DocumentAccess, leftOut: string[]): StyleLayer[] {
  const [checked] = checkedStyle([given], `${label}, layer ${quoted(String(given.id))}`);
  const { layer, unsupported } = isFlat ? withinSubset(checked) : { layer: checked, unsupported: [] };
  if (unsupported.length > 0) leftOut.push(`${unsupported.join(', ')} in layer ${quoted(checked.id)}`);
  return layer ? [layer] : [];
}

async function loadData(data: unknown, id: string, { folder, app, signal }: DocumentAccess): Promise<Parsed> {
  if (typeof data !== 'string') return readFeatures(Buffer.from(JSON.stringify(data ?? null)), oneLine(id));
  if (!/^[a-z][\w+.-]+:|^\/\//i.test(data))
    return readMapFile(data, { cwd: folder, allowed: app.files.allowed.map((each) => resolve(app.files.cwd, each)) });
  // The rest of a URL may hold a key.
  const label = URL.canParse(data) ? new URL(data).origin : 'its host';
  if (!isGivenUrl(data, '', app.allowedUrls))
    throw new UserError('url-not-allowed', 'Its URL was not fetched.', { hint: `Allow it with --allow ${label}.` });
  const { body } = await app.services.http.request({ label, url: data, signal }).catch((error) => {
    throw error instanceof SourceError ? sourceFailed(`${label} did not give it.`) : error;
  });
  return readFeatures(body, label);
}
