import { type Box, unionOf } from '../geo/box.ts';
import { boxOf } from '../geo/features.ts';
import type { Contents } from '../maps/contents.ts';
import { alongTrail, findPlace, type Place, subjectOf } from '../places/find-place.ts';
import { besideTrail, findTrail } from '../places/find-trail.ts';
import { DEFAULT_RADIUS_MILES, type Heading, viewpointOf } from '../report/measure/viewpoint.ts';
import { hikerOn } from '../report/measure/walk.ts';
import { hotspotsAround } from '../sources/heat/hotspots.ts';
import { layersOfFiles } from '../sources/user/file-layers.ts';
import { wildfiresAround } from '../sources/wildfires/wildfires.ts';
import type { Layer } from '../store/layer.ts';
import { trailLayer } from '../tools/retrieve-trail.ts';
import type { RetrievalContext, Workspace } from '../tools/tool.ts';

/** What a script names on the command line. */
export interface Inputs {
  files: string[];
  trail?: string;
  near?: string;
  fires?: boolean;
  hotspots?: boolean;
  radius?: number;
  heading?: Heading;
}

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

/** The files, trail and place that were named, and what to search around: the place, or else the trail, or else the files. */
async function readInputs(
  inputs: Inputs,
  context: RetrievalContext,
): Promise<{ given: Layer[]; place?: Place; asked?: Place }> {
  const given = await layersOfFiles(inputs.files, context);
  const named = inputs.trail === undefined ? undefined : await findTrail(inputs.trail, context);
  const asked =
    inputs.near === undefined
      ? named?.spot && alongTrail(named)
      : await findPlace(inputs.near, besideTrail(context, named));
  const chosen = named ?? (given.some(({ type }) => type === 'trail') ? undefined : asked?.onTrail);
  if (chosen) given.push(trailLayer(chosen, context));
  return { given, asked, place: searchArea(given, asked ?? (chosen && alongTrail(chosen)), inputs.heading) };
}

/** A fire on the trail matters wherever the hiker stands, so the search takes in both. */
export function searchArea(given: Layer[], asked: Place | undefined, heading?: Heading): Place | undefined {
  const trails = given.filter(({ type }) => type === 'trail');
  const around = trails.length > 0 || asked ? trails : given;
  const boxes = stretchAhead(trails, asked, heading) ?? around.map(({ features }) => features.bounds());
  const box = unionOf([asked?.box, ...boxes].filter((each) => each !== undefined));
  return box && { name: around[0]?.title, ...asked, box };
}

function stretchAhead(trails: Layer[], asked: Place | undefined, heading?: Heading): Box[] | undefined {
  const viewpoint = asked?.point && viewpointOf(trails, { asked });
  const hiker = viewpoint && hikerOn(viewpoint, heading);
  return hiker && viewpoint.trail?.route.between(...hiker.stretch).map((part) => boxOf(Float64Array.from(part)));
}

export async function gatherInputs(inputs: Inputs, context: RetrievalContext): Promise<Contents> {
  const { given, place, asked } = await readInputs(inputs, context);
  const around = place && { place, radiusMiles: inputs.radius ?? DEFAULT_RADIUS_MILES };
  const [fires, heat] = await Promise.all([
    around && inputs.fires ? wildfiresAround(around, context) : [],
    around && inputs.hotspots ? hotspotsAround(around, context) : [],
  ]);
  return { layers: [fires, given, heat].flat(), gaps: [], expired: [], asked: asked && subjectOf(asked) };
}
