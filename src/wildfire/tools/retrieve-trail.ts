import { z } from 'zod';
import { round, truncate } from '../../base/text.ts';
import { Fact } from '../../engine/facts/fact.ts';
import { inSentence } from '../../engine/facts/words.ts';
import { retriever } from '../../engine/tools/tool.ts';
import { alongTrail } from '../../places/find-place.ts';
import { findTrail } from '../../places/find-trail.ts';
import { memoryOf } from '../feeds/search.ts';
import { TRAIL_LOOK, trailLayer } from '../feeds/trail-layer.ts';

export const trailName = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .describe('Such as "PCT", "PCT Washington Section J", "PCT miles 2400-2450" or "PCT Etna Summit to Seiad Valley"');

export const retrieveTrailLayer = retriever({
  name: 'retrieve_trail_layer',
  description: 'Queue a hiking trail, one section of it, a range of its miles, or its stretch between two places.',
  input: z.strictObject({ trailName }),
  layerType: TRAIL_LOOK.type,
  ignoresCase: true,
  async retrieve({ trailName }, context) {
    const chosen = await findTrail(trailName, context);
    const { name, miles } = chosen.trail;
    const ref = new Fact('more', (words) => words.trailLength(inSentence(name), words.length(miles)));
    return {
      layer: trailLayer(chosen, context),
      summary: { trail: truncate(name, 50), miles: round(miles, 1), ref },
      remember: memoryOf(alongTrail(chosen)),
    };
  },
});
