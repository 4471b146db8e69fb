import { SourceError, type Warning } from '../errors.ts';
import { readerLocation } from '../report/reader.ts';
import type { Answer } from './answer.ts';
import { faultsIn } from './guard.ts';
import type { ModelSettings } from './loop.ts';
import { MAPS_PROMPT, openingMessages } from './prompt.ts';
import type { Turn } from './turn.ts';

/** With no answer, the keyword responder takes over, and the warning says why. */
export async function answerByModel(
  model: ModelSettings,
  turn: Turn,
  timeoutMs: number,
): Promise<{ answer?: Answer; warning?: Warning }> {
  const deadline = AbortSignal.timeout(timeoutMs);
  const { runLoop } = await import('./loop.ts');
  const check = (draft: string): string[] =>
    faultsIn(draft, {
      outcomes: turn.outcomes,
      said: saidBefore(turn),
      asked: turn.message.typed,
      reader: turn.session.memory.position?.point,
      now: turn.now,
    });
  try {
    const brief = { system: MAPS_PROMPT, messages: openingMessages(turn), check };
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

/** The reader's own mile is theirs to give. Any other figure of theirs is only a question. */
function saidBefore({ session: { history, memory }, message, now }: Turn): { text: string; at: number }[] {
  return [
    ...history.map(({ reply, at }) => ({ text: reply, at })),
    ...[message.mileWords, readerLocation(memory)].map((text = '') => ({ text, at: now })),
  ];
}

/** The report of what the model looked at, in its own words. */
async function reportInstead(turn: Turn): Promise<Answer | undefined> {
  const search = turn.outcomes.findLast(({ name }) => name === 'retrieve_wildfire_layer');
  if (turn.reports.length === 0 && search) {
    // A search that failed left no layer to say what it was about.
    const input = search.details.error ? search.input : {};
    await turn.callTools([{ name: 'fire_report', input }]);
  }
  const report = turn.reports.at(-1);
  return report && { report, lines: [] };
}
