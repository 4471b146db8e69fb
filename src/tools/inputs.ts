import { unionOf } from '../geo/box.ts';
import { alongTrail, findPlace, type Place } from '../lookup/place.ts';
import { findTrail } from '../lookup/trail.ts';
import type { Contents } from '../maps/contents.ts';
import type { Layer } from '../store/layer.ts';
import { retrieveFile } from './file.ts';
import { DEFAULT_RADIUS_MILES } from './search.ts';
import type { Workspace } from './tool.ts';
import { trailLayer } from './trail.ts';
import { wildfiresAround } from './wildfire.ts';

/** What a script names on the command line. */
export interface Inputs {
  files: string[];
  trail?: string;
  near?: string;
  fires?: boolean;
  radius?: number;
}

/** Runs the tools' retrievals without a session, so that parallel scripts never meet. */
export async function gatherInputs(workspace: Workspace, inputs: Inputs, signal?: AbortSignal): Promise<Contents> {
  const context = {
    feeds: await workspace.feeds(),
    memory: {},
    files: { cwd: workspace.files.cwd },
    now: workspace.store.now,
    signal,
  };
  const given: Layer[] = [];
  for (const path of inputs.files) given.push((await retrieveFile(path, {}, context)).layer);
  const chosen = inputs.trail === undefined ? undefined : await findTrail(inputs.trail, context);
  if (chosen) given.push(trailLayer(chosen, context));
  const box = unionOf(given.map(({ features }) => features.bounds()).filter((bounds) => bounds !== undefined));
  const place: Place | undefined =
    inputs.near === undefined
      ? chosen
        ? alongTrail(chosen)
        : box && { name: given[0].title, box }
      : await findPlace(inputs.near, context);
  const fetched =
    place && inputs.fires
      ? [await wildfiresAround({ place, radiusMiles: inputs.radius ?? DEFAULT_RADIUS_MILES }, context)]
      : [];
  return { layers: [...fetched, ...given], gaps: [], expired: [] };
}
