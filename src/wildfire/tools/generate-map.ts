// generate_map, drawn from the same assessment as the reply that it goes with.

import { ignoreNamed } from '../../base/errors.ts';
import { Fact } from '../../engine/facts/fact.ts';
import type { Layer } from '../../engine/store/layer.ts';
import { isFile } from '../../engine/store/layer.ts';
import { liveLayers } from '../../engine/store/queue.ts';
import type { LayerRef } from '../../engine/store/session.ts';
import { commitLayer } from '../../engine/tools/commit.ts';
import type { ActionContext } from '../../engine/tools/tool.ts';
import { encloses } from '../../geo/box.ts';
import { mapTool } from '../../toolkit/generate-map.ts';
import type { Assessment } from '../assess/hazard.ts';
import { isLayerOf } from '../assess/hazard.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { HEAT } from '../hazards/heat/hazard.ts';
import { hazardOfType } from '../hazards/list.ts';
import { gatherReport } from '../report/gather.ts';
import { layersToShow } from '../report/report.ts';
import { queuedLayers } from '../report/searches.ts';

export const generateFireMap = mapTool({
  async prepare(request, context) {
    if (!context.conversation) return { about: { isAnswer: true } };
    const assessment = request.from === undefined ? await assessQueue(context) : undefined;
    // Nothing checks a title, so the model's could be a false all-clear.
    return {
      title: undefined,
      about: { isAnswer: true, assessment: request.without?.length ? undefined : assessment },
    };
  },
  factsOfRedraw({ layers }, now) {
    const fetchedAt = layers.find(({ type }) => type === 'wildfires')?.fetchedAt;
    return fetchedAt ? [new Fact('scope', (words) => words.firesFrom(words.ago(now - fetchedAt)))] : [];
  },
});

/**
 * Assesses the queue, and queues any layer that the assessment used but the model left out, so that a reply's map shows
 * what its text tells.
 */
async function assessQueue(context: ActionContext): Promise<Assessment | undefined> {
  const { store } = context.workspace;
  const session = await store.read(context.sessionId);
  const queued = liveLayers(session, store.now());
  const refsOf = (type: string): LayerRef[] => queued.filter((ref) => ref.type === type);
  if (!queued.some(({ type }) => hazardOfType(type) === FIRE)) return undefined;
  const held = { layers: await queuedLayers(store, session), gaps: session.gaps };
  // Searches of several places make a map of them all, and not of one subject.
  const searches = held.layers.filter((layer) => isLayerOf(FIRE, layer) && !isFile(layer));
  const gathered = await gatherReport({ held, isForMap: true }, context).catch(ignoreNamed);
  if (!gathered) return undefined;
  const { report } = gathered;
  for (const layer of [...gathered.layers, ...layersToShow(report)]) {
    const own = held.layers.filter(({ type }) => type === layer.type);
    const [outdone] = own.length === 1 && isOutdoneBy(own[0], layer) ? refsOf(layer.type) : [];
    const isShown = refsOf(layer.type).length > 0 || (isLayerOf(HEAT, layer) && refsOf('heatmap').length > 0);
    if (isShown && !outdone) continue;
    const request = outdone?.request ?? `generate_map ${layer.title}`;
    await commitLayer(
      context,
      { layer: outdone ? { ...layer, subject: own[0].subject, title: own[0].title, isUnasked: undefined } : layer },
      { request, refresh: true },
    );
  }
  return searches.length > 1 ? undefined : report;
}

/** Whether a queued search is narrower or older than the one that was assessed. */
function isOutdoneBy({ searched, retrievedAt }: Layer, used: Layer): boolean {
  return !!searched && !!used.searched && (!encloses(searched, used.searched) || retrievedAt < used.retrievedAt);
}
