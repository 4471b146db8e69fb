// The inputs of the tools that search around a place. They have a file of their own, as zod is slow to load.

import { z } from 'zod';
import { DEFAULT_RADIUS_MILES, LIMITS } from '../base/limits.ts';

export const location = z
  .string()
  .trim()
  .min(1)
  .max(300)
  .describe('A name, "lat,lon", a trail or section, or a trail mile such as "PCT mile 2410"');
export const radiusMiles = z.number().positive().max(LIMITS.radiusMiles).default(DEFAULT_RADIUS_MILES);
