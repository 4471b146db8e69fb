// Every source, listed once.

import { UserError } from '../errors.ts';
import { layerSource } from '../feeds/layer-source.ts';
import { hasLayer, type LayerSource, type Source } from '../feeds/source.ts';
import { HAZARDS } from '../hazards/list.ts';
import { oneLine } from '../text.ts';
import { AIR } from './air/air.ts';
import { GROWTH } from './growth/growth.ts';
import { HEATMAP } from './heatmap/heatmap.ts';
import { SMOKE } from './smoke.ts';
import { FORECAST } from './weather/forecast.ts';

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
