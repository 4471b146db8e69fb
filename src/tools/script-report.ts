// The report of `ridgetext report`: of named inputs, which leaves the session alone, or else of the queue.
import { distinct, UserError, type Warning } from '../errors.ts';
import { subjectOf } from '../lookup/place.ts';
import { sourceWarnings } from '../maps/contents.ts';
import { type ReportJson, toJson } from '../report/json.ts';
import { recentReader } from '../report/reader.ts';
import { type Viewpoint, viewpointOf } from '../report/viewpoint.ts';
import { reportText } from '../report/wording/lines.ts';
import type { Layer } from '../store/layer.ts';
import { expiredLayers } from '../store/queue.ts';
import type { Store } from '../store/store.ts';
import { retrieveFile } from './file.ts';
import { type Inputs, readInputs, scriptContext } from './inputs.ts';
import { firesAndHeat, layerOfGap, queuedLayers, reportOn } from './report-inputs.ts';
import type { Workspace } from './tool.ts';

export interface ReportRequest extends Inputs {
  perimeters?: string;
}

interface Gathered {
  layers: Layer[];
  viewpoint: Viewpoint;
  owner?: string;
  warnings?: Warning[];
}

export async function scriptReport(
  workspace: Workspace,
  sessionId: string,
  request: ReportRequest,
  signal?: AbortSignal,
): Promise<ReportJson & { warnings: Warning[]; text: string }> {
  const { store } = workspace;
  const { files, trail, near, perimeters, heading } = request;
  const context = { files: { cwd: workspace.files.cwd }, now: store.now };
  const given =
    perimeters === undefined ? [] : [(await retrieveFile(perimeters, { type: 'wildfires' }, context)).layer];
  const isDirect = files.length > 0 || trail !== undefined || near !== undefined;
  const {
    layers,
    viewpoint,
    owner,
    warnings = [],
  } = isDirect
    ? await fromInputs(workspace, request, given, signal)
    : await fromQueue(store, sessionId, request, given);
  const report = await reportOn(layers, viewpoint, { store, owner, heading });
  const sources = [...report.fireSources, ...layers.flatMap((layer) => layer.sources)];
  return {
    ...toJson(report),
    warnings: distinct([...sourceWarnings({ sources }), ...warnings, ...report.warnings]),
    text: reportText(report),
  };
}

async function fromInputs(
  workspace: Workspace,
  request: ReportRequest,
  perimeters: Layer[],
  signal?: AbortSignal,
): Promise<Gathered> {
  const context = await scriptContext(workspace, signal);
  const { given, place, asked } = await readInputs(request, context);
  const stored = { layers: [...given, ...perimeters], gaps: [] };
  const found = place ? await firesAndHeat(place, request.radius, stored, context) : [];
  const others = given.filter(({ type }) => type !== 'wildfires' && type !== 'hotspots');
  const layers = [...found, ...others];
  const viewpoint = viewpointOf(layers, {
    asked: (asked && subjectOf(asked)) ?? lonePoint(others) ?? (others.length > 0 ? place : undefined),
  });
  return { layers, viewpoint: { ...viewpoint, radiusMiles: request.radius ?? viewpoint.radiusMiles } };
}

/** A file of one waypoint is a position. */
function lonePoint(layers: Layer[]): Viewpoint['spot'] {
  const [{ features, title } = { features: undefined, title: '' }] = layers;
  if (layers.length !== 1 || features?.geometry.coords.length !== 2) return undefined;
  return { name: title, point: features.vertex(0), box: features.box(0) };
}

async function fromQueue(
  store: Store,
  sessionId: string,
  { radius }: ReportRequest,
  perimeters: Layer[],
): Promise<Gathered> {
  const session = await store.read(sessionId);
  const now = store.now();
  const queued = await queuedLayers(store, session);
  const gaps = session.gaps.filter(({ type }) => type === 'wildfires' || type === 'hotspots');
  const expired = expiredLayers(session, now).map(({ layerId, type }) => ({
    type,
    status: 'unavailable' as const,
    message: `${layerId} expired after 30 minutes.`,
    at: now,
  }));
  if (queued.length === 0 && perimeters.length === 0) {
    const reasons = [...expired, ...gaps].map(({ message }) => message);
    throw new UserError('empty-queue', ['No fires or trail are queued.', ...reasons].join(' '), {
      hint: 'Give a file, --trail NAME or --near PLACE, or queue a layer first.',
    });
  }
  const missing = [...gaps, ...expired.filter(({ type }) => type === 'wildfires' || type === 'hotspots')];
  const all = [...queued, ...missing.map(layerOfGap)];
  const layers = perimeters.length > 0 ? [...all.filter(({ type }) => type !== 'wildfires'), ...perimeters] : all;
  const viewpoint = viewpointOf([...queued, ...perimeters], { reader: recentReader(session.memory, now) });

  const warnings = expired.map(({ message }) => ({ code: 'layer-expired', message }));
  const fires = layers.filter(({ type }) => type === 'wildfires');
  if (fires.length === 0)
    warnings.push({
      code: 'source-unavailable',
      message: 'No fire layer is queued. Run `ridgetext queue wildfire PLACE`.',
    });
  const searchedMiles = fires.at(-1)?.radiusMiles ?? Infinity;
  if (radius && radius > searchedMiles)
    warnings.push({ code: 'radius-limited', message: `The queued fires reach only ${searchedMiles} miles.` });
  const radiusMiles = Math.min(radius ?? viewpoint.radiusMiles, searchedMiles);
  return { layers, viewpoint: { ...viewpoint, radiusMiles }, owner: sessionId, warnings };
}
