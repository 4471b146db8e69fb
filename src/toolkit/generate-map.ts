import { z } from 'zod';
import { ignoreNamed } from '../base/errors.ts';
import { truncate } from '../base/text.ts';
import { DATA_MISSING, Fact, fixedFact, listed } from '../engine/facts/fact.ts';
import type { Layer } from '../engine/store/layer.ts';
import { isFile } from '../engine/store/layer.ts';
import { findMap, liveLayers } from '../engine/store/queue.ts';
import type { LayerRef } from '../engine/store/session.ts';
import { commitLayer } from '../engine/tools/commit.ts';
import { type ActionContext, action } from '../engine/tools/tool.ts';
import { encloses } from '../geo/box.ts';
import { MAX_ZOOM } from '../geo/view.ts';
import { mapFromQueue } from '../maps/from-queue.ts';
import { findCenter } from '../places/find-center.ts';
import type { Assessment } from '../wildfire/assess/hazard.ts';
import { isLayerOf } from '../wildfire/assess/hazard.ts';
import { FIRE } from '../wildfire/hazards/fire/hazard.ts';
import { HEAT } from '../wildfire/hazards/heat/hazard.ts';
import { hazardOfType } from '../wildfire/hazards/list.ts';
import { gatherReport } from '../wildfire/report/gather.ts';
import { layersToShow } from '../wildfire/report/report.ts';
import { queuedLayers } from '../wildfire/report/searches.ts';
import { location } from './inputs.ts';

export const generateMap = action({
  name: 'generate_map',
  description:
    'Draw the queued layers, in order, as one image, and empty the queue. The image is attached to your reply for you. It frames itself unless told otherwise.',
  input: z.strictObject({
    zoom: z.number().min(0).max(MAX_ZOOM).optional().describe('One more is twice as close'),
    center: location.optional(),
    style: z.enum(['topo', 'satellite', 'atlas']).optional(),
    from: z
      .string()
      .max(40)
      .optional()
      .describe(
        'A mapId to redraw with no fetch, under anything newly queued. Only for follow-ups, never for a new subject',
      ),
    without: z
      .preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(z.string().max(40)).max(20))
      .optional()
      .describe('Layer ids to leave out'),
  }),
  effect: 'adds',
  async run({ center, ...request }, context) {
    const { workspace, sessionId, signal, conversation, memory } = context;
    const centerOn = center
      ? (layers: Layer[]) => findCenter(center, workspace.feeds, { signal, memory, layers })
      : undefined;
    const assessment = conversation && request.from === undefined ? await assessQueue(context) : undefined;
    const map = await mapFromQueue(workspace, sessionId, { ...request, centerOn, assessment, signal });
    const { mapUrl, mapId, status, warnings } = map;
    const faults = map.faults.map(({ message }) => message);
    const { layers, style } = findMap(await workspace.store.read(sessionId), String(mapId));
    const fetchedAt =
      request.from === undefined ? undefined : layers.find(({ type }) => type === 'wildfires')?.fetchedAt;
    const isImagery = style === 'satellite' || layers.some(({ type }) => type === 'satellite');
    const age = fetchedAt && context.now() - fetchedAt;
    const facts = listed(
      warnings.some(({ code }) => code === 'base-fallback') && fixedFact('scope', 'baseFellBack'),
      isImagery && fixedFact('scope', 'imageryIsOld'),
      age !== undefined && new Fact('scope', (words) => words.firesFrom(words.ago(age))),
      faults.length > 0 && DATA_MISSING,
    );
    return {
      result: { mapUrl, mapId, ...(faults.length > 0 && { warning: truncate(faults.join(' '), 300) }), ...facts },
      details: { map, status, warnings },
    };
  },
});

/** A reply's map is drawn from the assessment that its text is, so all that that read is queued, whoever forgot it. */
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
    const [narrower] =
      own.length === 1 && layer.searched && own[0].searched && !encloses(own[0].searched, layer.searched)
        ? refsOf(layer.type)
        : [];
    const isShown = refsOf(layer.type).length > 0 || (isLayerOf(HEAT, layer) && refsOf('heatmap').length > 0);
    if (isShown && !narrower) continue;
    const request = narrower?.request ?? `generate_map ${layer.title}`;
    await commitLayer(
      context,
      { layer: narrower ? { ...layer, subject: own[0].subject, title: own[0].title, isUnasked: undefined } : layer },
      { request, refresh: true },
    );
  }
  return searches.length > 1 ? undefined : report;
}
