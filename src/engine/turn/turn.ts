import type { Warning } from '../../base/errors.ts';
import { resultBytes } from '../../base/result.ts';
import type { Words } from '../facts/words.ts';
import type { Device } from '../sms/parts.ts';
import type { Session } from '../store/session.ts';
import { Dispatcher, type Outcome, type ToolCall } from '../tools/dispatch.ts';
import type { Conversation, Workspace } from '../tools/tool.ts';
import type { Arrival } from './arrival.ts';
import type { ReaderResult } from './assistant.ts';
import { msSince, type Step, type ToolStep } from './log/logged-turn.ts';

export type TurnEvent =
  | { type: 'thinking' }
  | { type: 'tool-start'; id: number; call: ToolCall }
  | { type: 'tool-end'; id: number; outcome: Outcome };

/** One text being answered: the tools called for it, by whichever responder. */
export interface Turn {
  workspace: Workspace;
  sessionId: string;
  /** The text as it arrived, for the model. */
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
  /** Warnings about the models. Each tool's outcome carries its own. */
  warnings: Warning[];
  now: number;
  signal: AbortSignal;
  /** See `Arrival.cleared`. */
  cleared?: Promise<unknown>;
  emit(event: TurnEvent): void;
  /** Does a piece of work once in the turn, however often it is wanted. */
  once<T>(key: string, work: () => Promise<T>): Promise<T>;
  callTools(calls: ToolCall[], signal?: AbortSignal): Promise<Outcome[]>;
}

export interface TurnOptions<Meaning = unknown> {
  /** Remembered for later turns. The text itself may change it. */
  device?: Device;
  /** When the text was sent, if it has waited in a queue. Any position in it is that old too. */
  sentAt?: number;
  /** The number of ours that a real phone texted. */
  ourNumber?: string;
  /** The id by which the loss of the reply will be reported. */
  textId?: string;
  /** The reader's result, if the text was already read when it arrived. */
  reader?: ReaderResult<Meaning>;
  /** Set when the text asks for more of a reply that is now out of date. */
  replacesMore?: boolean;
  onEvent?: (event: TurnEvent) => void;
}

/** What an assistant has made of the text. */
interface Opening {
  learn?(session: Session): void;
  conversation?: Omit<Conversation, 'once'>;
}

export async function openTurn(arrival: Arrival, options: TurnOptions, opening: Opening = {}): Promise<Turn> {
  const { agent: workspace, assistant, sessionId, text, signal: turnSignal, steps, cleared } = arrival;
  const { device, ourNumber, textId, reader, onEvent: emit = () => undefined } = options;
  const session = await workspace.store.update(sessionId, (latest) => {
    Object.assign(latest.memory, device && { device }, ourNumber && { ourNumber });
    opening.learn?.(latest);
    return latest;
  });
  const [words, once] = [assistant.wordsFor(session.memory), onceEach()];
  const { tools, factOfError } = assistant;
  const dispatcher = new Dispatcher(workspace, {
    sessionId,
    tools,
    userText: [...session.history.map((exchange) => exchange.text), text].join('\n'),
    words,
    factOfError,
    conversation: factOfError && { ...opening.conversation, once },
  });
  const outcomes: Outcome[] = [];
  let started = 0;
  async function callTools(calls: ToolCall[], signal = turnSignal): Promise<Outcome[]> {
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
  return {
    workspace,
    sessionId,
    text,
    textId,
    session,
    device: session.memory.device ?? 'phone',
    words,
    dispatcher,
    outcomes,
    steps,
    warnings: reader?.failure ? [{ code: 'model-unavailable', message: reader.failure }] : [],
    now: workspace.store.now(),
    signal: turnSignal,
    cleared,
    emit,
    once,
    callTools,
  };
}

function onceEach(): Conversation['once'] {
  const done = new Map<string, Promise<unknown>>();
  return <T>(key: string, work: () => Promise<T>) => {
    if (!done.has(key)) done.set(key, work());
    return done.get(key) as Promise<T>;
  };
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
