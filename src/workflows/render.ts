// The map of `ridgetext render`: of named inputs, which leaves the session alone, or else of the queue.
import { basename, resolve } from 'node:path';
import { UserError, type Warning } from '../errors.ts';
import type { Box } from '../geo/box.ts';
import type { Size } from '../geo/view.ts';
import type { Contents } from '../maps/contents.ts';
import { describeMap, type MapJson } from '../maps/json.ts';
import type { MadeMap } from '../maps/picture.ts';
import type { Status } from '../status.ts';
import type { Layer } from '../store/layer.ts';
import type { Workspace } from '../tools/tool.ts';
import type { Inputs } from './inputs.ts';

export interface RenderRequest extends Inputs {
  fires?: boolean;
  hotspots?: boolean;
  /** Kinds of source to fetch, as `queue` names them. */
  with?: string[];
  output?: string;
  from?: string;
  without?: string[];
  only?: string[];
  size?: Size;
  center?: string;
  zoom?: number;
  bbox?: Box;
  pitch?: number;
  bearing?: number;
  terrain?: string;
  title?: string;
  bare?: boolean;
  keep?: boolean;
  save?: boolean;
}

/** Any other ending may be a temporary name, and gets a warning. */
const OTHER_FORMAT =
  /\.(webp|gif|avif|heic|tiff?|bmp|svg|pdf|eps|html?|xml|(geo)?json|gpx|km[lz]|csv|txt|md|zip|mp4|docx?|xlsx?)$/i;

export async function scriptRender(
  app: Workspace,
  sessionId: string,
  request: RenderRequest,
  signal?: AbortSignal,
): Promise<MapJson & { layers: string[]; status: Status; warnings: Warning[] }> {
  const map = await makeMap(app, sessionId, request, signal);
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
    /\.(?!(jpe?g|png)$)[a-z]{2,4}$/i.test(output) && `${basename(output)} is a JPEG, whatever its name ends in.`,
    radius !== undefined &&
      !fires &&
      !hotspots &&
      kinds.length === 0 &&
      '--radius does nothing without --fires, --hotspots or --with.',
    title !== undefined && bare && '--bare leaves out the --title.',
  ];
  return messages.flatMap((message) => (message ? { code: 'option-unused', message } : []));
}

async function makeMap(
  app: Workspace,
  sessionId: string,
  options: RenderRequest,
  signal?: AbortSignal,
): Promise<MadeMap> {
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
  if (files.some((file) => resolve(app.files.cwd, file) === output))
    refuse('The image would overwrite one of its inputs.', 'Give -o another name.');
  // Imagery is a base map, and not a search.
  const isImagery = (kind: string): boolean => kind.toLowerCase() === 'satellite';
  const searches = options.with?.filter((kind) => !isImagery(kind)) ?? [];
  const kinds = [...searches, ...(['fires', 'hotspots'] as const).filter((kind) => options[kind])];
  if (!isDirect && kinds.length > 0)
    refuse('--fires, --hotspots and --with need somewhere to look.', 'Add a file, --trail NAME or --near PLACE.');
  if (isDirect && (options.from || options.without || options.only))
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
  if (options.only && options.without) refuse('--only and --without both choose the layers.', 'Give only one of them.');
  if (options.bbox && options.center) refuse('--bbox and --center both place the map.', 'Give only one of them.');

  const { center: middle, ...rest } = options;
  const centerOn =
    middle === undefined
      ? undefined
      : async (layers: Layer[]) =>
          (await import('../places/find-center.ts')).findCenter(middle, app.feeds, { signal, layers });
  const style = options.with?.some(isImagery) ? 'satellite' : undefined;
  const request = { ...rest, style, output, signal };
  if (!isDirect) return (await import('../maps/from-queue.ts')).mapFromQueue(app, sessionId, { ...request, centerOn });
  const contents = await gather(app, options, kinds, signal);
  contents.layers.unshift(...(await ownClosures(app, options)));
  const center = await centerOn?.(contents.layers);
  const { mapFromContents } = await import('../maps/from-contents.ts');
  return mapFromContents(app, contents, { ...request, center }, options.save ? sessionId : undefined);
}

async function ownClosures({ files: { cwd }, store }: Workspace, { closures }: Inputs): Promise<Layer[]> {
  if (closures === undefined) return [];
  return (await import('../sources/orders/own-closures.ts')).closureFiles(closures, { files: { cwd }, now: store.now });
}

/** Files alone need no feeds and no gazetteer, which are slow to load. */
async function gather(app: Workspace, inputs: Inputs, kinds: string[], signal?: AbortSignal): Promise<Contents> {
  if (inputs.trail === undefined && inputs.near === undefined && kinds.length === 0) {
    const [{ layersOfFiles }, { withMarkerFile }] = await Promise.all([
      import('../sources/user/file-layers.ts'),
      import('../sources/user/markers.ts'),
    ]);
    const context = { files: { cwd: app.files.cwd }, now: app.store.now };
    return {
      layers: await withMarkerFile(await layersOfFiles(inputs.files, context), inputs.markers, context),
      gaps: [],
      expired: [],
    };
  }
  const { gatherInputs, scriptContext } = await import('./inputs.ts');
  const sources = (await import('../sources/list.ts')).sourcesOfKinds(kinds, app);
  return gatherInputs(inputs, sources, await scriptContext(app, signal));
}
