import { round } from '../../../base/text.ts';
import type { Assessment } from '../../assess/hazard.ts';
import { nearestFirst } from '../../assess/hazard.ts';
import type { Figures } from '../../assess/placement.ts';
import { jsonFigures } from '../../assess/placement.ts';
import type { Changes, FireChange } from './changes.ts';
import type { Fire } from './fire.ts';
import { FIRE } from './hazard.ts';

/** One fire, as `report --json` gives it. */
export interface FireJson extends Omit<Fire, 'irwinId' | 'reportedAt'>, Figures {
  /** The key of its finding. */
  key: string;
  hasOutline: boolean;
  /** As measured from its outline. */
  mappedAcres: number | null;
  milesInside: number;
  change: FireChange | null;
  unlistedAt: string | null;
}

export function firesJson(assessment: Assessment, changes?: Changes): FireJson[] {
  return nearestFirst(FIRE, assessment).map(({ key, facts, at, unlistedAt }) => {
    const { name, id, acres, containedPercent, stageOfControl, mappedAt, hasOutline, category, discoveredAt, state } =
      facts;
    const milesInside = at.crossings.reduce((miles, [from, to]) => miles + to - from, 0);
    return {
      name,
      id,
      key,
      acres,
      mappedAcres: facts.mappedAcres(),
      containedPercent,
      ...(stageOfControl && { stageOfControl }),
      mappedAt,
      ...jsonFigures(at),
      milesInside: round(milesInside, 3),
      hasOutline,
      category,
      discoveredAt,
      state,
      change: changes?.byKey.get(key) ?? null,
      unlistedAt,
    };
  });
}
