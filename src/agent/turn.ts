import type { Report } from '../report/report.ts';
import type { Phrases } from '../report/wording/english.ts';
import { type Language, PHRASES } from '../report/wording/lines.ts';
import type { Device } from '../sms/parts.ts';
import type { Session } from '../store/session.ts';
import type { Dispatcher, Outcome, ToolCall } from '../tools/dispatch.ts';
import type { Workspace } from '../tools/tool.ts';
import type { Message } from './message.ts';
import { AGENT_PHRASES, type AgentPhrases } from './phrases.ts';

export type TurnEvent =
  | { type: 'thinking' }
  | { type: 'tool-start'; id: number; call: ToolCall }
  | { type: 'tool-end'; id: number; outcome: Outcome };

export interface TurnSettings {
  workspace: Workspace;
  sessionId: string;
  message: Message;
  /** As it stood once the message was read. */
  session: Session;
  dispatcher: Dispatcher;
  now: number;
  emit: (event: TurnEvent) => void;
  signal: AbortSignal;
}

/** One text being answered: the tools called for it, by whichever responder, and what they cost. */
export class Turn {
  readonly workspace: Workspace;
  readonly sessionId: string;
  readonly message: Message;
  readonly session: Session;
  readonly dispatcher: Dispatcher;
  readonly now: number;
  readonly emit: (event: TurnEvent) => void;
  readonly signal: AbortSignal;
  readonly outcomes: Outcome[] = [];
  readonly tokens = { inputTokens: 0, outputTokens: 0 };
  #calls = 0;

  constructor({ workspace, sessionId, message, session, dispatcher, now, emit, signal }: TurnSettings) {
    this.workspace = workspace;
    this.sessionId = sessionId;
    this.message = message;
    this.session = session;
    this.dispatcher = dispatcher;
    this.now = now;
    this.emit = emit;
    this.signal = signal;
  }

  get device(): Device {
    return this.session.memory.device ?? 'phone';
  }

  get language(): Language {
    return this.session.memory.language ?? 'en';
  }

  get phrases(): AgentPhrases {
    return AGENT_PHRASES[this.language];
  }

  /** The phrases of a report. */
  get words(): Phrases {
    return PHRASES[this.language];
  }

  get reports(): Report[] {
    return this.outcomes.flatMap(({ details }) => details.report ?? []);
  }

  async callTools(calls: ToolCall[], signal = this.signal): Promise<Outcome[]> {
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
