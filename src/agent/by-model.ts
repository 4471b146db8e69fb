import { SourceError, type Warning } from '../errors.ts';
import { placeOf } from '../report/wording/closing.ts';
import type { Answer } from './answer.ts';
import { missesReader } from './at-the-reader.ts';
import { namesPlace } from './evidence.ts';
import type { Brief, ModelSettings } from './loop.ts';
import { knownPlaceIn } from './request.ts';
import type { Turn } from './turn.ts';

/** With no answer, the keyword responder takes over, and the warning says why. */
export async function answerByModel(
  model: ModelSettings,
  brief: Brief,
  turn: Turn,
  timeoutMs: number,
): Promise<{ answer?: Answer; warning?: Warning }> {
  const deadline = AbortSignal.timeout(timeoutMs);
  const { runLoop } = await import('./loop.ts');
  try {
    const { draft, faults } = await runLoop(model, brief, turn, AbortSignal.any([turn.signal, deadline]));
    if (faults.length === 0) return { answer: { lines: [{ text: draft, rank: 1 }] } };
    const warning = { code: 'draft-rejected', message: `The model's reply was not sent. ${faults.join(' ')}` };
    return { answer: await reportInstead(turn), warning };
  } catch (error) {
    turn.signal.throwIfAborted();
    if (!deadline.aborted && !(error instanceof SourceError)) throw error;
    const message = error instanceof SourceError ? error.message : 'The model took too long.';
    return { warning: { code: 'model-unavailable', message } };
  }
}

/** The report of what the model looked at, in its own words, unless that was not what the text asked about. */
async function reportInstead(turn: Turn): Promise<Answer | undefined> {
  const search = turn.outcomes.findLast(({ name }) => name === 'retrieve_wildfire_layer');
  if (turn.reports.length === 0 && search) {
    // A search that failed left no layer to say what it was about.
    const input = search.details.error ? search.input : {};
    await turn.callTools([{ name: 'fire_report', input }]);
  }
  const report = turn.reports.at(-1);
  if (!report) return undefined;
  const place = knownPlaceIn(turn.message);
  const isElsewhere = place ? !namesPlace(place, placeOf(report) ?? '') : missesReader(turn, report);
  return isElsewhere ? undefined : { report, lines: [] };
}
