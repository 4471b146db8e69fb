import { z } from 'zod';
import { retrieveAlertLayer } from './alerts.ts';
import { retrieveFileLayer } from './file.ts';
import { fireReport } from './fire-report.ts';
import { getForecast } from './forecast.ts';
import { generateMap } from './generate-map.ts';
import { retrieveHeatmapLayer } from './heatmap.ts';
import { retrieveHotspotLayer } from './hotspots.ts';
import { nearestPlaces } from './nearest-places.ts';
import { retrieveSatelliteBase } from './satellite.ts';
import { retrieveSmokeLayer } from './smoke.ts';
import type { Tool } from './tool.ts';
import { retrieveTrailLayer } from './trail.ts';
import { viewMap } from './view-map.ts';
import { retrieveWildfireLayer } from './wildfire.ts';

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

export interface ToolDefinition {
  name: string;
  description: string;
  input_schema: { type: 'object'; [keyword: string]: unknown };
}

export function definitionOf({ name, description, input }: Tool): ToolDefinition {
  const { $schema: _, ...schema } = z.toJSONSchema(input, { io: 'input' });
  return { name, description, input_schema: { ...schema, type: 'object' } };
}
