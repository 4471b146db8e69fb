import { z } from 'zod';
import { truncate } from '../base/text.ts';
import { DATA_MISSING, type Fact, fixedFact, listed } from '../engine/facts/fact.ts';
import type { Layer } from '../engine/store/layer.ts';
import { findMap } from '../engine/store/queue.ts';
import type { SavedMap } from '../engine/store/session.ts';
import type { Action, ActionContext } from '../engine/tools/tool.ts';
import { MAX_ZOOM } from '../geo/view.ts';
import type { QueueMapRequest } from '../maps/from-queue.ts';
import { mapFromQueue } from '../maps/from-queue.ts';
import { findCenter } from '../places/find-center.ts';
import { location } from './inputs.ts';

const input = z.strictObject({
  zoom: z.number().min(0).max(MAX_ZOOM).optional().describe('One more is twice as close'),
  center: location.describe('A name or "lat,lon"').optional(),
  style: z.enum(['topo', 'satellite', 'atlas']).optional(),
  title: z.string().trim().max(80).optional(),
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
});

type MapInput = z.infer<typeof input>;

/** What an assistant adds to the tool. */
interface MapSteps {
  /** Runs first. It may queue more layers, and what it gives overrides the request. */
  prepare?(request: MapInput, context: ActionContext): Promise<Partial<QueueMapRequest>>;
  factsOfRedraw?(map: SavedMap, now: number): Fact[];
}

export function mapTool({ prepare, factsOfRedraw }: MapSteps): Action<MapInput> {
  return {
    name: 'generate_map',
    description:
      'Draw the queued layers, in order, as one image, and empty the queue. The image is attached to your reply for you. It frames itself unless told otherwise.',
    input,
    effect: 'adds',
    async run(request, context) {
      const { workspace, sessionId, signal, memory } = context;
      const { center, ...rest } = request;
      const centerOn = center
        ? (layers: Layer[]) => findCenter(center, workspace.feeds, { signal, memory, layers })
        : undefined;
      const map = await mapFromQueue(workspace, sessionId, {
        ...rest,
        ...(await prepare?.(request, context)),
        centerOn,
        signal,
      });
      const { mapUrl, mapId, status, warnings } = map;
      const faults = map.faults.map(({ message }) => message);
      const saved = findMap(await workspace.store.read(sessionId), String(mapId));
      const isImagery = saved.style === 'satellite' || saved.layers.some(({ type }) => type === 'satellite');
      const facts = listed(
        warnings.some(({ code }) => code === 'base-fallback') && fixedFact('scope', 'baseFellBack'),
        isImagery && fixedFact('scope', 'imageryIsOld'),
        ...((request.from !== undefined && factsOfRedraw?.(saved, context.now())) || []),
        faults.length > 0 && DATA_MISSING,
      );
      return {
        result: { mapUrl, mapId, ...(faults.length > 0 && { warning: truncate(faults.join(' '), 300) }), ...facts },
        details: { map, status, warnings },
      };
    },
  };
}

export const generateMap: Action<MapInput> = { ...mapTool({}), shownInput: 'title' };
