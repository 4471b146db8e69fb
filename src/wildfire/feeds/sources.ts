// Every source, listed once.

import { UserError } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import { hasLayer, type LayerSource, type Source } from '../../toolkit/source.ts';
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

export interface OwnSources {
  /** Those that the user added with `defineSource`. */
  ownSources: LayerSource[];
}

export function sourcesOf({ ownSources }: OwnSources): Source[] {
  return [...SOURCES, ...ownSources];
}

/** The sources that these words name, in the order of the list. */
export function sourcesOfKinds(kinds: string[], own: OwnSources): LayerSource[] {
  const all = sourcesOf(own).filter(hasLayer);
  const isCalled = (source: LayerSource, kind: string): boolean =>
    source.kinds.some((each) => each.toLowerCase() === kind.toLowerCase());
  const unknown = kinds.find((kind) => !all.some((source) => isCalled(source, kind)));
  if (unknown === undefined) return all.filter((source) => kinds.some((kind) => isCalled(source, kind)));
  throw new UserError('bad-usage', `There is no source called "${oneLine(unknown)}".`, {
    hint: `Choose from ${all.map((source) => source.kinds[0]).join(', ')} or satellite.`,
  });
}
