import type { Dispatcher, Outcome, ToolCall } from '../tools/dispatch.ts';

export type TurnEvent =
  | { type: 'thinking' }
  | { type: 'tool-start'; id: number; call: ToolCall }
  | { type: 'tool-end'; id: number; outcome: Outcome };

/** One text being answered: the tools called for it, by whichever responder, and what they cost. */
export class Turn {
  readonly dispatcher: Dispatcher;
  readonly emit: (event: TurnEvent) => void;
  readonly outcomes: Outcome[] = [];
  readonly tokens = { inputTokens: 0, outputTokens: 0 };
  #calls = 0;

  constructor(dispatcher: Dispatcher, emit: (event: TurnEvent) => void) {
    this.dispatcher = dispatcher;
    this.emit = emit;
  }

  async callTools(calls: ToolCall[], signal: AbortSignal): Promise<Outcome[]> {
    const outcomes = await Promise.all(
      calls.map(async (call) => {
        const id = this.#calls++;
        this.emit({ type: 'tool-start', id, call });
        const outcome = await this.dispatcher.call(call, signal);
        this.emit({ type: 'tool-end', id, outcome });
        return outcome;
      }),
    );
    this.outcomes.push(...outcomes);
    signal.throwIfAborted();
    return outcomes;
  }
}
