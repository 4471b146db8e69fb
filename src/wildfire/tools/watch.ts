import { z } from 'zod';
import { LIMITS } from '../../base/limits.ts';
import { wasAsked } from '../../base/status.ts';
import { listOf, truncate } from '../../base/text.ts';
import { toIso } from '../../base/time.ts';
import { Fact } from '../../engine/facts/fact.ts';
import { inSentence } from '../../engine/facts/words.ts';
import { action } from '../../engine/tools/tool.ts';
import { location, radiusMiles } from '../../toolkit/inputs.ts';
import { checkOf } from '../assess/hazard.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { HAZARDS } from '../hazards/list.ts';
import { reportFacts } from '../report/facts.ts';
import { startWatch, stopWatches, USUAL_DAYS } from '../watch/start.ts';
import { isFollowing } from '../watch/watched.ts';

export const startWatchTool = action({
  name: 'start_watch',
  description:
    'Text the user later if a fire, heat, an order or a closure comes closer or crosses their way. With no place it follows their position. Only when asked.',
  input: z.strictObject({
    location: location.optional().describe('A fixed place'),
    trailName: z.string().trim().min(1).max(200).optional(),
    radiusMiles: radiusMiles.unwrap().optional(),
    days: z.number().positive().max(LIMITS.watchDays).optional(),
  }),
  effect: 'adds',
  async run(request, context) {
    const { watch, gathered } = await startWatch(context.sessionId, request, context);
    const { watchId, name, expiresAt } = watch;
    const { report, warnings } = gathered;
    // The confirmation names only the hazards that some list covers at that place.
    const checked = HAZARDS.filter((hazard) => hazard === FIRE || checkOf(hazard, report).sources.some(wasAsked));
    const ref = new Fact('answer', (words) => {
      const place = inSentence(name, 40);
      const heading = isFollowing(watch) ? report.subject.hiker?.heading : undefined;
      const topics = checked.flatMap(({ topic, isMessage }) => (isMessage ? [] : words.topics[topic]));
      return words.watching(
        heading ? words.onFrom(place, words.bound[heading]) : words.around(words.radius(watch.radiusMiles), place),
        Math.ceil(request.days ?? USUAL_DAYS),
        listOf(topics, words.and),
      );
    });
    return {
      result: { status: 'watching', watchId, place: truncate(name, 60), expiresAt: toIso(expiresAt), ref },
      // Today's state is what later alerts are measured from.
      details: { report, facts: [ref, ...reportFacts(report).all], status: report.status, warnings },
    };
  },
});

export const stopWatchTool = action({
  name: 'stop_watch',
  description: "End all of the user's watches.",
  input: z.strictObject({}),
  effect: 'overwrites',
  isLocal: true,
  async run(_, { workspace, sessionId }) {
    const ended = await stopWatches(workspace.store, sessionId);
    const ref = new Fact('answer', (words) => (ended.length > 0 ? words.watchStopped : words.noWatch));
    return { result: { stopped: ended.map(({ watchId }) => watchId), ref } };
  },
});
