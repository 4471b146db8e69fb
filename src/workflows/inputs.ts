import type { LayerSource, RetrievalContext } from '../feeds/source.ts';
import { DEFAULT_RADIUS_MILES } from '../limits.ts';
import type { Contents } from '../maps/contents.ts';
import { alongTrail, findPlace, type Place, subjectOf } from '../places/find-place.ts';
import { besideTrail, findTrail } from '../places/find-trail.ts';
import { searchArea } from '../report/gather/area.ts';
import { trailLayer } from '../sources/trail-lines/layer.ts';
import { withMarkerFile } from '../sources/user/markers.ts';
import { firesIn, type Layer } from '../store/layer.ts';
import type { Workspace } from '../tools/tool.ts';
import type { Inputs } from './given.ts';

/** For retrievals made without a session, so that parallel scripts never meet. */
export async function scriptContext(workspace: Workspace, signal?: AbortSignal): Promise<RetrievalContext> {
  return {
    feeds: await workspace.feeds(),
    memory: {},
    files: { cwd: workspace.files.cwd },
    now: workspace.store.now,
    services: workspace.services,
    mayFetch: () => false,
    signal,
  };
}

export async function namedTrails(names: string[], context: RetrievalContext): Promise<Layer[]> {
  const trails = await Promise.all(names.map((name) => findTrail(name, context)));
  return trails.map((trail) => ({ ...trailLayer(trail, context), hasCompany: true }));
}

/** The files, trail and place that were named, and what to search around: the place, or else the trail, or else the files. */
async function readInputs(
  inputs: Inputs,
  files: Layer[],
  context: RetrievalContext,
): Promise<{ given: Layer[]; place?: Place; asked?: Place }> {
  const given = [...files];
  const names = [inputs.trail ?? []].flat();
  const named = names.length > 0 ? await findTrail(names[0], context) : undefined;
  const asked =
    inputs.near === undefined
      ? named?.spot && alongTrail(named)
      : await findPlace(inputs.near, besideTrail({ ...context, givenFires: firesIn(given) }, named));
  const chosen = named ?? (given.some(({ type }) => type === 'trail') ? undefined : asked?.onTrail);
  if (names.length > 1) given.push(...(await namedTrails(names, context)));
  else if (chosen) given.push(trailLayer(chosen, context));
  const marked = await withMarkerFile(given, inputs.markers, context);
  return { given: marked, asked, place: searchArea(marked, asked ?? (chosen && alongTrail(chosen)), inputs.heading) };
}

export async function gatherInputs(
  inputs: Inputs,
  files: Layer[],
  sources: LayerSource[],
  context: RetrievalContext,
): Promise<Contents> {
  const { given, place, asked } = await readInputs(inputs, files, context);
  const around = place && { place, radiusMiles: inputs.radius ?? DEFAULT_RADIUS_MILES };
  const fetched = around ? await Promise.all(sources.map((source) => source.layerAround(around, context))) : [];
  const stacked = (drawn: LayerSource['drawn']): Layer[] => fetched.filter((_, at) => sources[at].drawn === drawn);
  const layers = [...stacked('underFires'), ...stacked(undefined), ...given, ...stacked('overTrail')];
  return { layers, gaps: [], expired: [], asked: asked && subjectOf(asked) };
}
