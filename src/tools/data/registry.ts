import { generateMap } from '../generate-map.ts';
import type { Tool } from '../tool.ts';
import { LOG_TOOLS } from './logs.ts';

/** `generate_map` is here to draw what `map_dataset` queues. */
export const DATA_TOOLS: Tool[] = [...LOG_TOOLS, generateMap];
