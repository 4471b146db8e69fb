import { z } from 'zod';
import { UserError } from '../../base/errors.ts';
import { DATA_TOOLS } from '../../data/tools/registry.ts';
import type { Tool } from '../../engine/tools/tool.ts';
import { generateMap } from '../../toolkit/generate-map.ts';
import { queryLayer } from '../../toolkit/query-layer.ts';
import type { LayerSource } from '../../toolkit/source.ts';
import { hasLayer, type Source } from '../../toolkit/source.ts';
import { viewMap } from '../../toolkit/view-map.ts';
import { type OwnSources, SOURCES } from '../feeds/sources.ts';
import { hazardOfType } from '../hazards/list.ts';
import { resolveSubject } from '../report/subject.ts';
import { fireReport } from './fire-report.ts';
import { measureWay } from './measure-way.ts';
import { nearestPlaces } from './nearest-places.ts';
import { retrieveFileLayer } from './retrieve-file.ts';
import { retrieveSatelliteBase } from './retrieve-satellite.ts';
import { retrieveTrailLayer } from './retrieve-trail.ts';
import { startWatchTool, stopWatchTool } from './watch.ts';

export const MAP_TOOLS: Tool[] = [
  // Each source is a tool, and is defined in hazards/ or sources/: retrieve_wildfire_layer in hazards/fire/source.ts.
  ...SOURCES.map(toolOf),
  retrieveTrailLayer,
  retrieveSatelliteBase,
  retrieveFileLayer,
  generateMap,
  viewMap,
  fireReport,
  queryLayer,
  nearestPlaces,
  measureWay,
  startWatchTool,
  stopWatchTool,
];

const TOOL_SETS = {
  maps: MAP_TOOLS,
  data: DATA_TOOLS,
  /** A stranger's text must reach no file of ours. */
  sms: MAP_TOOLS.filter((tool) => tool !== retrieveFileLayer),
  all: [...new Set([...MAP_TOOLS, ...DATA_TOOLS])],
};

export type ToolSet = keyof typeof TOOL_SETS;

/** The first release let a user's own source have these names, so ours gives way to it. */
const GIVE_WAY = [
  'retrieve_evacuation_layer',
  'retrieve_closure_layer',
  'get_air_quality',
  'measure_way',
  'retrieve_growth_layer',
  'start_watch',
  'stop_watch',
];

export function toolsOf({ ownSources }: OwnSources, set: ToolSet = 'maps'): Tool[] {
  const isReplaced = ({ name }: Tool): boolean =>
    GIVE_WAY.includes(name) && ownSources.some((own) => own.name === name);
  return [...TOOL_SETS[set].filter((tool) => !isReplaced(tool)), ...ownSources];
}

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

export function checkToolNames(own: OwnSources): void {
  const all = toolsOf(own, 'all');
  const clash = all.find((tool, at) => all.findIndex(({ name }) => name === tool.name) < at);
  if (clash)
    throw new UserError('bad-usage', `There are two tools called ${clash.name}.`, { hint: 'Give yours another name.' });
}

export interface ToolDefinition {
  name: string;
  description: string;
  input_schema: { type: 'object'; [keyword: string]: unknown };
}

export function definitionOf({ name, description, input }: Tool): ToolDefinition {
  const { $schema: _, ...schema } = z.toJSONSchema(input, { io: 'input' });
  return { name, description, input_schema: { ...schema, type: 'object' } };
}
