import type { RetrievalContext } from '../../engine/tools/tool.ts';
import { assess } from '../assess/assess.ts';
import type { Assessment } from '../assess/hazard.ts';
import { searchLayer } from '../feeds/layer-source.ts';
import type { Gathered } from '../report/gather.ts';

/** Assesses the same subject on the day of the replay folder in `context`. Undefined if that day is later. */
export async function assessEarlier(
  { report: { subject, checks, now }, place, box }: Gathered,
  context: RetrievalContext,
): Promise<Assessment | undefined> {
  if (!place || (context.feeds.origin?.now ?? 0) > now) return undefined;
  const hazards = checks.map(({ hazard }) => hazard);
  const around = { place, box, radiusMiles: subject.radiusMiles, onlyUrgent: true };
  const searches = await Promise.all(hazards.map(({ source }) => searchLayer(source, around, context)));
  const layers = searches.map(({ layer }) => layer);
  return assess(subject, layers, hazards, now);
}
