import { z } from 'zod';
import { DATA_TOOLS } from '../data/tools/registry.ts';
import { retrieveHeatmapLayer } from '../sources/heat/heatmap.ts';
import { retrieveHotspotLayer } from '../sources/heat/hotspots.ts';
import { retrieveSmokeLayer } from '../sources/smoke.ts';
import { retrieveAlertLayer } from '../sources/weather/alerts.ts';
import { getForecast } from '../sources/weather/forecast.ts';
import { retrieveWildfireLayer } from '../sources/wildfires/wildfires.ts';
import { fireReport } from './fire-report.ts';
import { generateMap } from './generate-map.ts';
import { nearestPlaces } from './nearest-places.ts';
import { retrieveFileLayer } from './retrieve-file.ts';
import { retrieveSatelliteBase } from './retrieve-satellite.ts';
import { retrieveTrailLayer } from './retrieve-trail.ts';
import type { Tool, Workspace } from './tool.ts';
import { viewMap } from './view-map.ts';

export const MAP_TOOLS: Tool[] = [
  retrieveWildfireLayer,
  retrieveHotspotLayer,
  retrieveHeatmapLayer,
  retrieveTrailLayer,
  retrieveSatelliteBase,
  retrieveSmokeLayer,
  retrieveAlertLayer,
  retrieveFileLayer,
  generateMap,
  viewMap,
  fireReport,
  nearestPlaces,
  getForecast,
];

const TOOL_SETS = {
  maps: MAP_TOOLS,
  data: DATA_TOOLS,
  /** A stranger's text must reach no file of ours. */
  sms: MAP_TOOLS.filter((tool) => tool !== retrieveFileLayer),
  all: [...new Set([...MAP_TOOLS, ...DATA_TOOLS])],
};

export type ToolSet = keyof typeof TOOL_SETS;

export function toolsOf({ extraTools }: Pick<Workspace, 'extraTools'>, set: ToolSet = 'maps'): Tool[] {
  return [...TOOL_SETS[set], ...extraTools];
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
