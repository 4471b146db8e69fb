// The map of `ridgetext render`: of named inputs, which leaves the session alone, or else of the queue.

import { basename, resolve } from 'node:path';
import type { App } from '../app/app.ts';
import { UserError, type Warning } from '../base/errors.ts';
import type { Status } from '../base/status.ts';
import type { Layer } from '../engine/store/layer.ts';
import type { MadeMap } from '../engine/store/map-files.ts';
import type { Workspace } from '../engine/tools/tool.ts';
import { fromGeoJsonBox } from '../geo/box.ts';
import type { Contents } from '../maps/contents.ts';
import type { QueueMapRequest } from '../maps/from-queue.ts';
import { describeMap, type MapJson } from '../maps/json.ts';
import { givenLayers, type Inputs, type ReadFile } from './given.ts';
import type { RenderRequest } from './options/render.ts';

export type RenderedMap = MapJson & { layers: string[]; status: Status; warnings: Warning[] };

/** Without `contents`, it is a map of the queue. */
interface Plan extends Pick<QueueMapRequest, 'centerOn'> {
  contents?: Contents;
  request: QueueMapRequest;
}

/** Any other ending may be a temporary name, and gets a warning. */
const OTHER_FORMAT =
  /\.(avif|heic|tiff?|bmp|svg|pdf|eps|html?|xml|(geo)?json|gpx|km[lz]|csv|txt|md|zip|mp4|docx?|xlsx?)$/i;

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
    warnings: [...map.warnings, ...unheeded(request)],
  };
}

/** What was asked for, and has no effect on this map. */
function unheeded({ output = '', radius, fires, hotspots, with: kinds = [], title, bare }: RenderRequest): Warning[] {
  const messages = [
    /\.(?!(jpe?g|png|gif|webp)$)[a-z]{2,4}$/i.test(output) &&
      `${basename(output)} is a JPEG, whatever its name ends in.`,
    radius !== undefined &&
      !fires &&
      !hotspots &&
      kinds.length === 0 &&
      '--radius does nothing without --fires, --hotspots or --with.',
    title !== undefined && bare && '--bare leaves out the --title.',
  ];
  return messages.flatMap((message) => (message ? { code: 'option-unused', message } : []));
}

/** Checks a request and gathers its layers. `readFile` lets a batch read each file once. */
export async function planMap(
  app: App,
  options: RenderRequest,
  signal?: AbortSignal,
  readFile?: ReadFile,
): Promise<Plan> {
  const { files } = options;
  const isDirect = files.length > 0 || options.trail !== undefined || options.near !== undefined;
  const output = options.output && resolve(app.files.cwd, options.output);
  const refuse = (message: string, hint: string): never => {
    throw new UserError('bad-usage', message, { hint });
  };
  if (options.output !== undefined && /(^|[/\\])$/.test(options.output))
    refuse('-o needs the name of a file.', 'Give -o a file name, such as map.jpg.');
  if (options.output === '-' || OTHER_FORMAT.test(options.output ?? ''))
    refuse('The image is a JPEG or a PNG, written to a file.', 'Give -o a name that ends in .jpg or .png.');
  if (options.growth && files.length === 0)
    refuse(
      "--growth needs a file of one fire's outlines.",
      'Give one, or fetch them with --near "Bear Fire" --with growth.',
    );
  if (files.some((file) => resolve(app.files.cwd, file) === output))
    refuse('The image would overwrite one of its inputs.', 'Give -o another name.');
  // Imagery is a base map, and not a search.
  const isImagery = (kind: string): boolean => kind.toLowerCase() === 'satellite';
  const searches = options.with?.filter((kind) => !isImagery(kind)) ?? [];
  const kinds = [...searches, ...(['fires', 'hotspots'] as const).filter((kind) => options[kind])];
  if (!isDirect && kinds.length > 0)
    refuse('--fires, --hotspots and --with need somewhere to look.', 'Add a file, --trail NAME or --near PLACE.');
  if (isDirect && (options.from || options.without?.length || options.only))
    refuse(
      '--from, --only and --without work on the session, not on files, --trail or --near.',
      'Queue what you want to add, then render --from.',
    );
  if (options.markers !== undefined && !isDirect)
    refuse('--markers needs the trail that they are on.', 'Give its file, or queue it with `queue file --markers`.');
  if (options.closures !== undefined && !isDirect)
    refuse(
      '--closures needs a map to go on.',
      'Add a file, --trail NAME or --near PLACE, or use `queue file --type closures`.',
    );
  if (options.only && options.without?.length)
    refuse('--only and --without both choose the layers.', 'Give only one of them.');
  if (options.bbox && options.center) refuse('--bbox and --center both place the map.', 'Give only one of them.');

  const { center: middle, ...rest } = options;
  const centerOn =
    middle === undefined
      ? undefined
      : async (layers: Layer[]) =>
          (await import('../places/find-center.ts')).findCenter(middle, app.feeds, { signal, layers });
  const style = options.with?.some(isImagery) ? 'satellite' : undefined;
  const request = { ...rest, bbox: rest.bbox && fromGeoJsonBox(rest.bbox), style, output, signal };
  if (!isDirect) return { request, centerOn };
  const contents = await gather(app, options, kinds, signal, readFile);
  contents.layers.unshift(...(await ownClosures(app, options)));
  return { contents, request: { ...request, center: await centerOn?.(contents.layers) } };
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
  inputs: Inputs,
  kinds: string[],
  signal?: AbortSignal,
  readFile?: ReadFile,
): Promise<Contents> {
  const context = { files: { cwd: app.files.cwd }, now: app.store.now };
  const given = await givenLayers(inputs, context, readFile);
  if (inputs.trail === undefined && inputs.near === undefined && kinds.length === 0) {
    const layers =
      inputs.markers === undefined
        ? given
        : await (await import('../wildfire/files/markers.ts')).withMarkerFile(given, inputs.markers, context);
    return { layers, gaps: [], expired: [] };
  }
  const { gatherInputs } = await import('./inputs.ts');
  const sources = (await import('../app/tools.ts')).sourcesOfKinds(kinds, app);
  return gatherInputs(inputs, given, sources, app, signal);
}
