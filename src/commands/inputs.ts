// Turns a command's --trail, --near and files into the subject of a report, or the layers of a map.

import type { Layer } from '../engine/store/layer.ts';
import type { RetrievalContext, Workspace } from '../engine/tools/tool.ts';
import type { Contents } from '../maps/contents.ts';
import { refOf } from '../places/find-place.ts';
import { findTrail } from '../places/find-trail.ts';
import type { LayerSource } from '../toolkit/source.ts';
import { trailLayer } from '../wildfire/feeds/trail-layer.ts';
import { withMarkerFile } from '../wildfire/files/markers.ts';
import type { SubjectQuestion } from '../wildfire/report/subject.ts';
import { placeOfLayers, resolveSubject } from '../wildfire/report/subject.ts';
import type { Inputs } from './given.ts';

/** For retrievals made without a session, so that scripts running in parallel share no state. */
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

/** A command's inputs as a report's question. Several trails, or one with --markers, become layers, as files do. */
export async function questionOf(
  inputs: Inputs,
  files: Layer[],
  workspace: Workspace,
  signal?: AbortSignal,
): Promise<SubjectQuestion> {
  const { near, trail = [], markers, heading, radius } = inputs;
  const names = [trail].flat();
  const trailName = names.length === 1 && markers === undefined ? names[0] : undefined;
  const given = [...files];
  if (!trailName && names.length > 0) {
    const context = await scriptContext(workspace, signal);
    const trails = await Promise.all(names.map((name) => findTrail(name, context)));
    given.push(...trails.map((each) => ({ ...trailLayer(each, context), hasCompany: true })));
  }
  const marked = await withMarkerFile(given, markers, {
    files: { cwd: workspace.files.cwd },
    now: workspace.store.now,
  });
  return { location: near, trailName, heading, radiusMiles: radius, given: marked };
}

/** A map of the files, the trail and the place, with these sources around them. */
export async function gatherInputs(
  inputs: Inputs,
  files: Layer[],
  sources: LayerSource[],
  workspace: Workspace,
  signal?: AbortSignal,
): Promise<Contents> {
  const context = await scriptContext(workspace, signal);
  const question = await questionOf(inputs, files, workspace, signal);
  const { given = [] } = question;
  const resolved = await resolveSubject(question, context);
  // With only files of fires or heat, the search is around those.
  const { subject, layers: own, place = placeOfLayers(given), box } = resolved;
  const around = place && { place, box, radiusMiles: subject.radiusMiles };
  const fetched = around ? await Promise.all(sources.map((source) => source.layerAround(around, context))) : [];
  const stacked = (drawn: LayerSource['drawn']): Layer[] => fetched.filter((_, at) => sources[at].drawn === drawn);
  const layers = [
    ...stacked('underFires'),
    ...stacked(undefined),
    ...new Set([...given, ...own]),
    ...stacked('overTrail'),
  ];
  const isPlaceNamed = inputs.near !== undefined || !!resolved.trail?.spot;
  return { layers, gaps: [], expired: [], asked: place && isPlaceNamed ? refOf(place) : undefined };
}
