import type { Warning } from '../../base/errors.ts';
import { problemsOf } from '../../base/status.ts';
import type { Feeds } from '../../engine/feeds/feeds.ts';
import { type Layer, statusOf } from '../../engine/store/layer.ts';
import type { RetrievalContext } from '../../engine/tools/tool.ts';
import type { Box } from '../../geo/box.ts';
import { searchLayer } from '../feeds/layer-source.ts';
import { FIRE_SOURCE } from '../hazards/fire/source.ts';

/** The fires of a replay folder, to compare today's with. Only a whole, earlier list will do: a gap would read as a change. */
export async function firesThen(
  feeds: Feeds,
  { fires, box = fires[0]?.features.bounds(), radiusMiles }: { fires: Layer[]; box?: Box; radiusMiles: number },
  context: Omit<RetrievalContext, 'feeds'>,
): Promise<{ layer?: Layer; warnings: Warning[] }> {
  const refuse = (why: string): { warnings: Warning[] } => ({
    warnings: [{ code: 'not-checked', message: `Changes were NOT checked. ${why}` }],
  });
  if (!box) return refuse('There is no place to compare.');
  // Twice the radius, or a fire that has spread into range would pass for a new one.
  const around = { place: { name: 'there', box }, radiusMiles: radiusMiles * 2 };
  const { layer } = await searchLayer(FIRE_SOURCE, around, { ...context, feeds, conversation: undefined });
  if (statusOf(layer) !== 'ok' || !layer.sources.some(({ asOf }) => asOf))
    return refuse(problemsOf(layer.sources) || 'The earlier folder has no fires.');
  const today = fires.find(({ origin }) => origin)?.origin?.now ?? context.now();
  return (feeds.origin?.now ?? 0) > today ? refuse('That folder is later than these data.') : { layer, warnings: [] };
}
