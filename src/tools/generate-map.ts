import { z } from 'zod';
import { MAX_ZOOM } from '../geo/view.ts';
import { findCenter } from '../lookup/center.ts';
import { mapFromQueue } from '../maps/from-queue.ts';
import { truncate } from '../text.ts';
import { location } from './search.ts';
import { action } from './tool.ts';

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
  async run({ center, ...request }, context) {
    const point = center
      ? await findCenter(center, context.workspace.feeds, context.signal, context.memory)
      : undefined;
    const map = await mapFromQueue(context.workspace, context.sessionId, {
      ...request,
      center: point,
      signal: context.signal,
    });
    const { mapUrl, mapId, status, warnings } = map;
    const faults = warnings.filter(({ code }) => /^(source|layer)-/.test(code)).map(({ message }) => message);
    return {
      result: { mapUrl, mapId, ...(faults.length > 0 && { warning: truncate(faults.join(' '), 300) }) },
      details: { map, status, warnings },
    };
  },
});
