import type { App } from '../../app/app.ts';
import { toNamedError } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import { deliverEach } from '../../commands/watch.ts';
import type { Device } from '../../engine/sms/parts.ts';
import { newSession, type Session } from '../../engine/store/session.ts';
import { type RespondOptions, respond } from '../../engine/turn/respond.ts';
import type { TurnEvent } from '../../engine/turn/turn.ts';
import type { Display, ScreenEntry } from './display.ts';
import { alertRows, exchangeEntries } from './exchange.ts';
import { openingRows } from './opening.ts';
import { noteRows, sentRows, warningRows } from './rows.ts';
import { isCommand, runSlashCommand } from './slash-commands.ts';
import { type ToolUse, toolRows, traceRows } from './tool-rows.ts';

export interface ChatSettings {
  app: App;
  sessionId: string;
  /** Asked anew each time, as a window can be resized. */
  display(): Display;
  options?: RespondOptions;
  /** Shows each tool call's whole input and result. */
  trace?: boolean;
}

export interface ChatState {
  entries: ScreenEntry[];
  /** The tool calls of the turn under way. */
  tools: ToolUse[];
  isAnswering: boolean;
  /** How many texts and commands are running or waiting. */
  unanswered: number;
  /** The session as last read, so that Tab can offer its ids. */
  session: Session;
}

const DEVICE_NOTES: Record<Device, string> = {
  sat: 'Satellite messenger: 160-character parts and no map. "send pics" switches.',
  phone: 'Phone: one text and a map. "no pics" switches.',
};
const NO_REPLY = 'No reply: that was a reaction, or this number sent STOP. START resumes.';

/** What the screen shows. Texts sent during a turn wait for it, as they would on a phone. */
export class ChatSession {
  readonly sent: string[];
  readonly display: () => Display;
  readonly #settings: ChatSettings;
  readonly #listeners = new Set<() => void>();
  #state: ChatState;
  /** The device that the last reply was written for. */
  #device?: Device;
  #turns: Promise<void> = Promise.resolve();
  #cancel = new AbortController();

  static async open(settings: ChatSettings): Promise<ChatSession> {
    const { app, sessionId, display } = settings;
    const session = await readSession(settings);
    return new ChatSession(settings, session, await openingRows(app, sessionId, session.history, display().columns));
  }

  private constructor(settings: ChatSettings, session: Session, opening: string[]) {
    this.sent = session.history.map(({ text }) => oneLine(text)).filter(Boolean);
    this.display = settings.display;
    this.#settings = settings;
    this.#state = { entries: [{ rows: opening }], tools: [], isAnswering: false, unanswered: 0, session };
  }

  readonly getState = (): ChatState => this.#state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  send(text: string): void {
    this.sent.push(text);
    // Counted at once, so that a Ctrl-C in the same read of stdin cancels the text and does not quit.
    this.#set({ unanswered: this.#state.unanswered + 1 });
    const { signal } = this.#cancel;
    this.#turns = this.#turns.then(() => this.#take(text, signal));
  }

  /** Shows any alert as an incoming text, between turns. A failed check is only a warning, as the timer repeats it. */
  checkWatches(): Promise<void> {
    const { app, sessionId } = this.#settings;
    const { signal } = this.#cancel;
    const show = (rows: string[]): void => this.#set({ entries: [...this.#state.entries, { rows }] });
    const onError = (_: unknown, error: unknown): void =>
      show(warningRows(`Watches were NOT checked. ${toNamedError(error).message}`, this.display().columns));
    this.#turns = this.#turns
      .then(() =>
        deliverEach(app, { sessionId, onError, signal }, (alert) => show(alertRows(alert, this.display().columns))),
      )
      .catch((error) => (signal.aborted ? undefined : onError(sessionId, error)));
    return this.#turns;
  }

  /** Cancels the turn under way, and any that wait. */
  cancel(): Promise<void> {
    this.#cancel.abort();
    this.#cancel = new AbortController();
    return this.#turns;
  }

  async #take(text: string, signal: AbortSignal): Promise<void> {
    const { app, sessionId } = this.#settings;
    const display = this.display();
    const echo = isCommand(text) ? noteRows(`> ${text}`, display.columns) : sentRows(text, display.columns);
    this.#set({ entries: [...this.#state.entries, { rows: ['', ...echo] }], isAnswering: !isCommand(text) });
    let added: ScreenEntry[];
    try {
      signal.throwIfAborted();
      added = isCommand(text)
        ? [await runSlashCommand(text, { app, sessionId, display })]
        : await this.#answer(text, signal);
    } catch (thrown) {
      added = [this.#failure(thrown, signal)];
    }
    const session = await readSession(this.#settings);
    const { entries, unanswered } = this.#state;
    this.#set({ entries: [...entries, ...added], tools: [], isAnswering: false, unanswered: unanswered - 1, session });
  }

  async #answer(question: string, signal: AbortSignal): Promise<ScreenEntry[]> {
    const { app, sessionId, options, trace } = this.#settings;
    // --device applies only to the first text: the session remembers it, and a later text may change it.
    const device = this.#device ? undefined : options?.device;
    const reply = await respond(app, sessionId, question, {
      ...options,
      device,
      signal,
      onEvent: (event) => {
        options?.onEvent?.(event);
        this.#show(event);
      },
    });
    const notes = [
      ...(reply.device === (this.#device ?? 'phone') ? [] : [DEVICE_NOTES[reply.device]]),
      ...(reply.parts.length === 0 ? [NO_REPLY] : []),
    ];
    this.#device = reply.device;
    return exchangeEntries({ question, tools: this.#state.tools, reply, notes, trace }, this.display());
  }

  #failure(thrown: unknown, signal: AbortSignal): ScreenEntry {
    const { columns } = this.display();
    const { message, hint } = toNamedError(thrown);
    const calls = (this.#settings.trace ? traceRows : toolRows)(this.#state.tools, columns);
    const why = signal.aborted ? noteRows('Cancelled.', columns) : warningRows(`${message} ${hint}`, columns);
    return { rows: [...calls, ...why] };
  }

  #show(event: TurnEvent): void {
    const { tools } = this.#state;
    if (event.type === 'tool-start') this.#set({ tools: [...tools, { call: event.call }] });
    if (event.type === 'tool-end')
      this.#set({ tools: tools.with(event.id, { call: event.outcome, outcome: event.outcome }) });
  }

  #set(change: Partial<ChatState>): void {
    this.#state = { ...this.#state, ...change };
    for (const listener of this.#listeners) listener();
  }
}

/** A damaged session must still open: SOS is answered in it, and /reset mends it. */
function readSession({ app, sessionId }: ChatSettings): Promise<Session> {
  return app.store.read(sessionId).catch(newSession);
}
