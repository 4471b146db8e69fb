// The report of `ridgetext report`: of named inputs, which leaves the session alone, or else of the queue.

import { distinct, UserError, type Warning } from '../errors.ts';
import { type Box, expand, overlaps } from '../geo/box.ts';
import { subjectOf } from '../lookup/place.ts';
import { sourceWarnings } from '../maps/contents.ts';
import { type ReportJson, toJson } from '../report/json.ts';
import { placesIn } from '../report/reach.ts';
import { recentReader } from '../report/reader.ts';
import { type Viewpoint, viewpointOf } from '../report/viewpoint.ts';
import { reportText } from '../report/wording/lines.ts';
import type { Layer } from '../store/layer.ts';
import { expiredLayers } from '../store/queue.ts';
import type { Store } from '../store/store.ts';
import { retrieveFile } from './file.ts';
import { type Inputs, readInputs, scriptContext } from './inputs.ts';
import { firesAndHeat, givenInstead, layerOfGap, queuedLayers, reportOn } from './report-inputs.ts';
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
  const sources = [...report.fireSources, ...report.inputFaults, ...layers.flatMap((layer) => layer.sources)];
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
  const found =
    givenInstead(stored.layers) ?? (place ? await firesAndHeat(place, request.radius, stored, context) : []);
  const others = given.filter(({ type }) => type !== 'wildfires' && type !== 'hotspots');
  const layers = [...found, ...others];
  const viewpoint = viewpointOf(layers, {
    asked: (asked && subjectOf(asked)) ?? lonePoint(others) ?? (others.length > 0 ? place : undefined),
  });
  const places =
    asked || viewpoint.spot || viewpoint.trail ? undefined : others.flatMap(({ features }) => placesIn(features));
  return {
    layers,
    viewpoint: { ...viewpoint, places, radiusMiles: request.radius ?? viewpoint.radiusMiles },
    warnings: asked?.warning && [asked.warning],
  };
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
  const viewpoint = viewpointOf([...queued, ...perimeters], { reader: recentReader(session.memory, now) });
  const elsewhere = gaps.filter(({ box }) => box && !concerns(viewpoint, box));
  const missing = [
    ...gaps.filter((gap) => !elsewhere.includes(gap)),
    ...expired.filter(({ type }) => type === 'wildfires' || type === 'hotspots'),
  ];
  const all = [...queued, ...missing.map(layerOfGap)];
  const layers = perimeters.length > 0 ? [...all.filter(({ type }) => type !== 'wildfires'), ...perimeters] : all;

  const warnings = [
    ...expired.map(({ message }) => ({ code: 'layer-expired', message })),
    ...elsewhere.map(({ message }) => ({ code: 'not-checked', message })),
  ];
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

/** A search that failed in another state says nothing against this one. */
function concerns({ spot, trail, area, radiusMiles }: Viewpoint, box: Box): boolean {
  const asked = [spot?.box, trail?.route.box, area?.box].filter((each) => each !== undefined);
  return asked.length === 0 || asked.some((each) => overlaps(expand(each, radiusMiles), box));
}
