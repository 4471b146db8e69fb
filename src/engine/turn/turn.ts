import type { Warning } from '../../base/errors.ts';
import { resultBytes } from '../../base/result.ts';
import type { Words } from '../../wildfire/languages/words.ts';
import type { Device } from '../sms/parts.ts';
import type { Session } from '../store/session.ts';
import type { Dispatcher, Outcome, ToolCall } from '../tools/dispatch.ts';
import type { Workspace } from '../tools/tool.ts';
import { msSince, type Step, type ToolStep } from './log/logged-turn.ts';

export type TurnEvent =
  | { type: 'thinking' }
  | { type: 'tool-start'; id: number; call: ToolCall }
  | { type: 'tool-end'; id: number; outcome: Outcome };

/** One text being answered: the tools called for it, by whichever responder. */
export interface Turn {
  workspace: Workspace;
  sessionId: string;
  /** As it came, for the model. */
  text: string;
  /** For a real phone: the id by which the loss of its reply will be reported. */
  textId?: string;
  /** As it stood once the text was read. */
  session: Session;
  device: Device;
  words: Words;
  dispatcher: Dispatcher;
  outcomes: Outcome[];
  /** For the log. */
  steps: Step[];
  /** Of the models. Tools carry their own. */
  warnings: Warning[];
  now: number;
  signal: AbortSignal;
  /** The reply is not recorded until this settles. It may abort the signal. */
  cleared?: Promise<unknown>;
  emit(event: TurnEvent): void;
  /** Does a piece of work once in the turn, however often it is wanted. */
  once<T>(key: string, work: () => Promise<T>): Promise<T>;
  callTools(calls: ToolCall[], signal?: AbortSignal): Promise<Outcome[]>;
}

type Given = Omit<Turn, 'device' | 'outcomes' | 'now' | 'callTools'>;

export function startTurn(given: Given): Turn {
  const { workspace, session, dispatcher, words, steps, emit } = given;
  const outcomes: Outcome[] = [];
  let started = 0;
  async function callTools(calls: ToolCall[], signal = given.signal): Promise<Outcome[]> {
    const batch = await Promise.all(
      calls.map(async (call) => {
        const id = started++;
        emit({ type: 'tool-start', id, call });
        const start = performance.now();
        const outcome = await dispatcher.call(call, signal);
        // The dispatcher answers in call order.
        steps.push(toStep(outcome, words, start));
        emit({ type: 'tool-end', id, outcome });
        return outcome;
      }),
    );
    outcomes.push(...batch);
    signal.throwIfAborted();
    return batch;
  }
  const device = session.memory.device ?? 'phone';
  return { ...given, device, outcomes, now: workspace.store.now(), callTools };
}

function toStep({ name, input, result, refs, details: { keptBytes } }: Outcome, words: Words, start: number): ToolStep {
  const sentences = Object.fromEntries([...refs].map(([ref, fact]) => [ref, fact.sentence(words)]));
  return {
    type: 'tool',
    name,
    input,
    result,
    refs: sentences,
    seenBytes: resultBytes(result),
    keptBytes,
    ms: msSince(start),
  };
}
