import type { Tool } from '../../engine/tools/tool.ts';
import type { LayerSource } from '../../toolkit/source.ts';
import { hasLayer, type Source } from '../../toolkit/source.ts';
import { viewMap } from '../../toolkit/view-map.ts';
import { SOURCES } from '../feeds/sources.ts';
import { hazardOfType } from '../hazards/list.ts';
import { resolveSubject } from '../report/subject.ts';
import { fireReport } from './fire-report.ts';
import { generateFireMap } from './generate-map.ts';
import { measureWay } from './measure-way.ts';
import { nearestPlaces } from './nearest-places.ts';
import { queryFireLayer } from './query-layer.ts';
import { retrieveFileLayer } from './retrieve-file.ts';
import { retrieveSatelliteBase } from './retrieve-satellite.ts';
import { retrieveTrailLayer } from './retrieve-trail.ts';
import { startWatchTool, stopWatchTool } from './watch.ts';

export const WILDFIRE_TOOLS: Tool[] = [
  // Each source is a tool, and is defined in hazards/ or conditions/: retrieve_wildfire_layer in hazards/fire/source.ts.
  ...SOURCES.map(toolOf),
  retrieveTrailLayer,
  retrieveSatelliteBase,
  retrieveFileLayer,
  generateFireMap,
  viewMap,
  fireReport,
  queryFireLayer,
  nearestPlaces,
  measureWay,
  startWatchTool,
  stopWatchTool,
];

function toolOf(source: Source): Tool {
  if (hasLayer(source)) return hazardOfType(source.layerType) ? searchingTheWayAhead(source) : source;
  return {
    ...source,
    effect: 'reads',
    run: async (input, context) => source.answer(input, { ...context, feeds: await context.workspace.feeds() }),
  };
}

/** In a conversation a hazard is searched for wherever its report will look, so that one search serves both. */
function searchingTheWayAhead(source: LayerSource): LayerSource {
  return {
    ...source,
    retrieve: (input, context) =>
      source.retrieve(input, context, async ({ place, radiusMiles }) =>
        context.conversation ? (await resolveSubject({ place, radiusMiles }, context)).box : undefined,
      ),
  };
}
