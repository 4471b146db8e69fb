import { z } from 'zod';
import { LIMITS } from '../../base/limits.ts';
import type { Memory } from '../../engine/store/session.ts';
import { action } from '../../engine/tools/tool.ts';
import { hikerLocation } from '../../places/hiker.ts';
import { location, radiusMiles } from '../../toolkit/inputs.ts';
import { memoryOf } from '../feeds/search.ts';
import type { FireQuestion } from '../remembered.ts';
import { reportFacts } from '../report/facts.ts';
import { summarise } from '../report/for-model.ts';
import { gatherReport } from '../report/gather.ts';
import { heldBy } from '../report/searches.ts';
import { trailName } from './retrieve-trail.ts';

const input = z.strictObject({
  location: location.optional().describe('Where the user is, or the place or fire asked about'),
  trailName: trailName.optional(),
  heading: z.enum(['north', 'south']).optional(),
  radiusMiles: radiusMiles.unwrap().optional(),
});

export const fireReport = action({
  name: 'fire_report',
  description:
    'Fires, heat, evacuations and closures that bear on a place, trail or fire, gravest first. With no input, of the queued layers or last map. It fetches what is missing.',
  input,
  effect: 'reads',
  resultBytes: LIMITS.answerBytes,
  async run(asked, context) {
    const { workspace, sessionId, memory } = context;
    const held = await heldBy(workspace.store, sessionId);
    const isOfHeld = !asked.location && !asked.trailName;
    const request = isOfHeld && held.layers.length === 0 ? { ...lastQuestion(memory), ...asked } : asked;
    const { report, warnings, place } = await gatherReport({ ...request, held, owner: sessionId }, context);
    const { trailKey, radiusMiles } = report.subject;
    if (place && (request.location || request.trailName)) {
      const lastRequest = {
        location: request.location,
        trailName: request.trailName,
        radiusMiles,
      };
      const learned = { ...memoryOf(place), ...(trailKey && { trail: trailKey }), lastRequest };
      await workspace.store.update(sessionId, (session) => Object.assign(session.memory, learned));
    }
    const facts = reportFacts(report);
    return {
      result: summarise(report, facts, context.words),
      details: { report, facts: facts.all, status: report.status, warnings },
    };
  },
});

function lastQuestion(memory: Memory): FireQuestion {
  return memory.lastRequest ?? { location: hikerLocation(memory) };
}
