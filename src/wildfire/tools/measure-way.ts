import { z } from 'zod';
import type { ToolResult } from '../../base/result.ts';
import { mostThatFit } from '../../base/result.ts';
import { describeOrigin } from '../../base/status.ts';
import { round, truncate } from '../../base/text.ts';
import { withTexts } from '../../engine/facts/fact.ts';
import { action } from '../../engine/tools/tool.ts';
import { location } from '../../toolkit/inputs.ts';
import { assessmentWarning } from '../hazards/fire/status.ts';
import { PLAIN_ENGLISH } from '../languages/words.ts';
import { heldBy } from '../report/searches.ts';
import { findWay } from '../report/way/way.ts';
import { milesTo, wayFacts } from '../report/way/way-facts.ts';

const HAZARDS_TOLD = 6;

export const measureWay = action({
  name: 'measure_way',
  description:
    'Trail miles to a place, or to the next road crossing or trailhead, with any fire or order on the way or there. Never a way out.',
  input: z
    .strictObject({
      to: location.optional().describe('A place or trail mile'),
      next: z.enum(['road', 'trailhead']).optional(),
      location: location.optional().describe('The start, if not where the user is'),
      heading: z.enum(['north', 'south']).optional(),
    })
    .refine(({ to, next }) => !to !== !next, 'give either to or next'),
  effect: 'reads',
  async run(question, context) {
    const way = await findWay(question, await heldBy(context.workspace.store, context.sessionId), context);
    const { report, warnings, from, start } = way;
    const { all, distances, onTheWay, there } = wayFacts(way);
    const ways = distances.map(({ fact, destination }) => {
      const miles = destination && milesTo(destination, start);
      return {
        ref: fact,
        to: destination ? truncate(destination.spot.name, 50) : null,
        milesByTrail: miles === undefined ? null : round(miles, 1),
        trailMile: destination?.onTrail && start && round(start.chosen.trail.toTrailMile(destination.onTrail.mile), 1),
      };
    });
    // An empty list would read as an all-clear.
    const refsOf = (facts: typeof all, count: number): object[] | undefined =>
      facts.length > 0 ? facts.slice(0, count).map((ref) => ({ ref })) : undefined;
    const telling = (count: number): ToolResult => ({
      status: report.status,
      warning: assessmentWarning(report, PLAIN_ENGLISH) || undefined,
      data: report.origin && describeOrigin(report.origin),
      from: truncate(from.name, 50),
      mileage: start?.chosen.trail.mileage,
      ways,
      onTheWay: refsOf(onTheWay, count),
      atThatPlace: refsOf(there, count),
      note: 'Not a route. Fires and orders can be missing.',
    });
    const count = mostThatFit(HAZARDS_TOLD, (each) => withTexts(telling(each), context.words));
    return {
      result: telling(Math.max(1, count)),
      details: { report, facts: all, status: report.status, warnings },
    };
  },
});
