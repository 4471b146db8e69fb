import { z } from 'zod';
import { ignoreNamed } from '../errors.ts';
import { location } from '../feeds/search.ts';
import { MAX_ZOOM } from '../geo/view.ts';
import { DATA_MISSING, Fact, listed } from '../languages/fact.ts';
import { mapFromQueue } from '../maps/from-queue.ts';
import { findCenter } from '../places/find-center.ts';
import { gatherReport } from '../report/gather/gather.ts';
import { queuedLayers } from '../report/gather/searches.ts';
import { heatLeads } from '../report/priority.ts';
import type { Layer } from '../store/layer.ts';
import { findMap, liveLayers } from '../store/queue.ts';
import { truncate } from '../text.ts';
import { commitLayer } from './dispatch/commit.ts';
import { type ActionContext, action } from './tool.ts';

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
    if (conversation && request.from === undefined) await queueLayersTheReplyMentions(context);
    const map = await mapFromQueue(workspace, sessionId, { ...request, centerOn, signal });
    const { mapUrl, mapId, status, warnings } = map;
    const faults = warnings.filter(({ code }) => /^(source|layer)-/.test(code)).map(({ message }) => message);
    const { layers, style } = findMap(await workspace.store.read(sessionId), String(mapId));
    const fetchedAt =
      request.from === undefined ? undefined : layers.find(({ type }) => type === 'wildfires')?.fetchedAt;
    const isImagery = style === 'satellite' || layers.some(({ type }) => type === 'satellite');
    const age = fetchedAt && context.now() - fetchedAt;
    const facts = listed({
      'base fell back':
        warnings.some(({ code }) => code === 'base-fallback') && new Fact('answer', (words) => words.baseFellBack),
      imagery: isImagery && new Fact('answer', (words) => words.imageryIsOld),
      age: age !== undefined && new Fact('mustTell', (words) => words.firesFrom(words.ago(age))),
      warning: faults.length > 0 && DATA_MISSING,
    });
    return {
      result: { mapUrl, mapId, ...(faults.length > 0 && { warning: truncate(faults.join(' '), 300) }), ...facts },
      details: { map, status, warnings },
    };
  },
});

/** A reply's map shows the trail that its text gives miles on, the heat that leads it and any orders, whoever forgot them. */
async function queueLayersTheReplyMentions(context: ActionContext): Promise<void> {
  const { store } = context.workspace;
  const session = await store.read(context.sessionId);
  const queued = liveLayers(session, store.now());
  const has = (...types: string[]): boolean => queued.some(({ type }) => types.includes(type));
  if (!has('wildfires')) return;
  const held = { layers: await queuedLayers(store, session), gaps: session.gaps };
  const gathered = await gatherReport({ held }, context).catch(ignoreNamed);
  if (!gathered) return;
  const { report, layers, orders } = gathered;
  const isHeatTold = heatLeads(report) || !!report.heatOnTheWay;
  const missing = ['trail', ...(isHeatTold && !has('heatmap') ? ['hotspots'] : [])].filter((type) => !has(type));
  const inForce = orders.filter(({ type, features }) => !has(type) && features.count > 0);
  const added = [
    ...missing.flatMap((type) => layers.find((each) => each.type === type) ?? []),
    ...inForce.map((layer) => ({ ...layer, isUnasked: true })),
  ];
  for (const layer of added)
    await commitLayer(context, { layer }, { request: `generate_map ${layer.title}`, refresh: true });
}
