import type { Tool } from '../../engine/tools/tool.ts';
import { generateMap } from '../../toolkit/generate-map.ts';
import { retrieveEvStations } from './ev-stations.ts';
import { exportDataset } from './export.ts';
import { joinDatasets } from './join.ts';
import { countLogLevels, retrieveLogs, topLogIssues } from './logs.ts';
import { mapDataset } from './map.ts';
import { queryDataset } from './query.ts';
import { retrieveDataset } from './retrieve-dataset.ts';

/** `generate_map` is here to draw what `map_dataset` queues. */
export const DATA_TOOLS: Tool[] = [
  retrieveDataset,
  retrieveEvStations,
  retrieveLogs,
  joinDatasets,
  queryDataset,
  countLogLevels,
  topLogIssues,
  exportDataset,
  mapDataset,
  generateMap,
];
