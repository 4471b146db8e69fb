// The map of `ridgetext render`: of named inputs, which leaves the session alone, or else of the queue.

import type { App } from '../app/app.ts';
import type { Warning } from '../base/errors.ts';
import type { Status } from '../base/status.ts';
import type { Layer } from '../engine/store/layer.ts';
import type { MadeMap } from '../engine/store/map-files.ts';
import type { Workspace } from '../engine/tools/tool.ts';
import { IsStyleDocument } from '../formats/refusals.ts';
import { fromGeoJsonBox } from '../geo/box.ts';
import type { Contents } from '../maps/contents.ts';
import type { QueueMapRequest } from '../maps/from-queue.ts';
import { describeMap, type MapJson } from '../maps/json.ts';
import type { MapWithOptions } from '../maps/style-document/read.ts';
import { givenLayers, type Inputs, type ReadFile } from './given.ts';
import type { RenderRequest } from './options/render.ts';
import { checkedOutput, checkInputs, isDirect, isImageryKind, kindsIn, unusedOptionWarnings } from './render-checks.ts';

export type RenderedMap = MapJson & {
  layers: string[];
  status: Status;
  warnings: Warning[];
  /** Set by `worldFile`: the paths of the files that place the image. */
  worldFiles?: string[];
  /** @internal For stdout. */
  image?: Uint8Array;
};

/** Without `contents`, it is a map of the queue. */
interface Plan extends Pick<QueueMapRequest, 'centerOn'> {
  contents?: Contents;
  request: QueueMapRequest;
}

export async function scriptRender(
  app: App,
  sessionId: string,
  request: RenderRequest,
  signal?: AbortSignal,
): Promise<RenderedMap> {
  const { contents, request: map, centerOn } = await planMap(app, request, signal);
  if (!contents)
    return describeRendered(
      await (await import('../maps/from-queue.ts')).mapFromQueue(app, sessionId, { ...map, centerOn }),
      request,
    );
  const { mapFromContents } = await import('../maps/from-contents.ts');
  return describeRendered(await mapFromContents(app, contents, map, request.save ? sessionId : undefined), request);
}

export function describeRendered(map: MadeMap, request: RenderRequest): RenderedMap {
  return {
    ...describeMap(map),
    layers: map.layerIds,
    status: map.status,
    worldFiles: map.worldFiles,
    image: map.image,
    warnings: [...map.warnings, ...unusedOptionWarnings(request)],
  };
}

/** Checks a request and gathers its layers. `readFile` lets a batch read each file once. */
export async function planMap(
  app: App,
  options: RenderRequest,
  signal?: AbortSignal,
  readFile?: ReadFile,
): Promise<Plan> {
  const destination = checkedOutput(options, app.files.cwd);
  checkInputs(options);
  const { files: _, style: __, center: middle, bbox, ...rest } = options;
  const centerOn =
    middle === undefined
      ? undefined
      : async (layers: Layer[]) =>
          (await import('../places/find-center.ts')).findCenter(middle, app.feeds, { signal, layers });
  const style = options.with?.some(isImageryKind) ? 'satellite' : undefined;
  const request = { ...rest, ...destination, bbox: bbox && fromGeoJsonBox(bbox), style, signal };
  if (!isDirect(options)) return { request, centerOn };

  const { contents, options: asked } = await gather(app, options, signal, readFile).catch((error) =>
    styleDocumentIn(error, app, options, signal),
  );
  contents.layers.unshift(...(await ownClosures(app, options)));
  // A view given on the command line replaces the style document's whole view.
  const { center, zoom, ...usual } = asked;
  const view = bbox ? {} : { center: (await centerOn?.(contents.layers)) ?? center, zoom: rest.zoom ?? zoom };
  return {
    contents,
    request: { ...usual, ...(rest.worldFile && { pitch: undefined, bearing: undefined }), ...request, ...view },
  };
}

/** A style document is a whole map, so it is drawn only when it is all that was given. */
async function styleDocumentIn(
  error: unknown,
  app: App,
  options: RenderRequest,
  signal?: AbortSignal,
): Promise<MapWithOptions> {
  const { files, trail, near, style, colorBy, label } = options;
  const isAlone =
    files.length === 1 && kindsIn(options).length === 0 && (trail ?? near ?? style ?? colorBy ?? label) === undefined;
  if (!(error instanceof IsStyleDocument && isAlone)) throw error;
  const { readStyleDocument } = await import('../maps/style-document/read.ts');
  return readStyleDocument(error.bytes, typeof files[0] === 'string' ? files[0] : 'style', app, signal);
}

async function ownClosures({ files: { cwd }, store }: Workspace, { closures }: Inputs): Promise<Layer[]> {
  if (closures === undefined) return [];
  return (await import('../wildfire/files/closure-files.ts')).closureFiles(closures, {
    files: { cwd },
    now: store.now,
  });
}

/** Files alone need no feeds and no gazetteer, which are slow to load. */
async function gather(
  app: App,
  inputs: RenderRequest,
  signal?: AbortSignal,
  readFile?: ReadFile,
): Promise<MapWithOptions> {
  const context = { files: { cwd: app.files.cwd }, now: app.store.now };
  const read = await givenLayers(inputs, context, readFile);
  const isStyled = (inputs.style ?? inputs.colorBy ?? inputs.label) !== undefined;
  const given = isStyled ? await (await import('./styling.ts')).styledLayers(read, inputs, app) : read;
  const kinds = kindsIn(inputs);
  if (inputs.trail === undefined && inputs.near === undefined && kinds.length === 0) {
    const layers =
      inputs.markers === undefined
        ? given
        : await (await import('../wildfire/files/markers.ts')).withMarkerFile(given, inputs.markers, context);
    return { contents: { layers, gaps: [], expired: [] }, options: {} };
  }
  const { gatherInputs } = await import('./inputs.ts');
  const sources = (await import('../app/tools.ts')).sourcesOfKinds(kinds, app);
  return { contents: await gatherInputs(inputs, given, sources, app, signal), options: {} };
}
