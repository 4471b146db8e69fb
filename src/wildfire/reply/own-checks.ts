// The reports that code gathers itself, whatever the responder does.

import { ignoreNamed } from '../../base/errors.ts';
import { DEFAULT_RADIUS_MILES } from '../../base/limits.ts';
import { DAY, isWithin } from '../../base/time.ts';
import type { Fact } from '../../engine/facts/fact.ts';
import { milesBetween } from '../../geo/measure.ts';
import { hikerLocation, pointLocation } from '../../places/hiker.ts';
import type { ReportFacts } from '../report/facts.ts';
import { reportFacts } from '../report/facts.ts';
import type { ReportQuestion } from '../report/gather.ts';
import { gatherReport } from '../report/gather.ts';
import type { Report } from '../report/report.ts';
import { heldBy } from '../report/searches.ts';
import type { FireTurn } from './fire-turn.ts';

/** A report with its facts, which keep their identity for the whole turn. */
export interface Checked extends Omit<ReportFacts, 'all'> {
  report: Report;
  facts: Fact[];
}

const SAME_SPOT_MILES = 1;

/**
 * A report for each place where the sender may be, the likeliest first. A position over a day old is checked only when
 * they ask.
 */
export function checksOfHiker(turn: FireTurn): Promise<Checked[]> {
  return turn.once('checks of the hiker', async () => {
    const { reading, session, now } = turn;
    const { fix, maybeAt, asksAboutFires } = reading;
    const { position } = session.memory;
    const isWanted = position && (asksAboutFires || isWithin(DAY, position.at, now));
    // What they typed is what they asked about, but their device knows where they stand.
    const isDeviceElsewhere = fix && !(position && milesBetween(fix, position.point) < SAME_SPOT_MILES);
    const locations = [isWanted && hikerLocation(session.memory), isDeviceElsewhere && pointLocation(fix), maybeAt];
    const checks = locations.flatMap((location) =>
      location ? tryReport({ location, radiusMiles: DEFAULT_RADIUS_MILES }, turn) : [],
    );
    return (await Promise.all(checks)).filter((each) => !!each);
  });
}

/**
 * Gathers a report without queueing or remembering anything. Undefined on failure, which is safe, as the reply claims
 * nothing about this place.
 */
export async function tryReport(
  question: ReportQuestion,
  { dispatcher, workspace, sessionId, signal }: FireTurn,
): Promise<Checked | undefined> {
  try {
    const held = await heldBy(workspace.store, sessionId);
    const { report } = await gatherReport({ ...question, held }, await dispatcher.context(signal));
    const { all, ...rest } = reportFacts(report);
    return { ...rest, report, facts: all };
  } catch (error) {
    return ignoreNamed(error);
  }
}
