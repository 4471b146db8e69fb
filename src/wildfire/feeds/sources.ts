// Every source, listed once.

import type { Source } from '../../toolkit/source.ts';
import { AIR } from '../conditions/air/air.ts';
import { GROWTH } from '../conditions/growth/growth.ts';
import { HEATMAP } from '../conditions/heatmap/heatmap.ts';
import { SMOKE } from '../conditions/smoke.ts';
import { FORECAST } from '../conditions/weather/forecast.ts';
import { HAZARDS } from '../hazards/list.ts';
import { layerSource } from './layer-source.ts';

export const SOURCES: Source[] = [
  ...HAZARDS.map(({ source }) => layerSource(source)),
  HEATMAP,
  SMOKE,
  FORECAST,
  AIR,
  GROWTH,
];
