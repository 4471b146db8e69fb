import type { Tool } from '../tool.ts';

export const LOG_TOOLS: Tool[] = [];
