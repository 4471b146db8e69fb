import { type RespondOptions, respond } from '../agent/respond.ts';
import type { TurnEvent } from '../agent/turn.ts';
import type { App } from '../app.ts';
import { toNamedError } from '../errors.ts';
import type { Device } from '../sms/parts.ts';
import type { Entry } from './entries.tsx';
import { graphicsOf, previewOf } from './preview.ts';
import { runSlashCommand } from './slash-commands.ts';

export interface ChatSettings {
  app: App;
  sessionId: string;
  options?: RespondOptions;
}

export interface ChatState {
  /** Finished, and printed once. */
  entries: Entry[];
  /** The tool calls of the turn under way. */
  live: Entry[];
  isBusy: boolean;
  /** What the last reply was shaped for. */
  device?: Device;
}

const DEVICE_NOTES: Record<Device, string> = {
  sat: 'Satellite messenger: 160-character parts and no map. "send pics" switches.',
  phone: 'Phone: one text and a map. "no pics" switches.',
};

/** What the screen shows, apart from how. Texts sent during a turn wait for it, as they would on a phone. */
export class Conversation {
  readonly sent: string[] = [];
  readonly #settings: ChatSettings;
  readonly #listeners = new Set<() => void>();
  #state: ChatState;
  #turns: Promise<void> = Promise.resolve();
  #cancel = new AbortController();

  constructor(settings: ChatSettings, greeting: Entry[]) {
    this.#settings = settings;
    this.#state = { entries: greeting, live: [], isBusy: false };
  }

  readonly getState = (): ChatState => this.#state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  send(text: string): void {
    this.sent.push(text);
    const { signal } = this.#cancel;
    this.#turns = this.#turns.then(() => (signal.aborted ? undefined : this.#take(text, signal)));
  }

  /** Cancels the turn under way, and any that wait. */
  cancel(): Promise<void> {
    this.#cancel.abort();
    this.#cancel = new AbortController();
    return this.#turns;
  }

  async #take(text: string, signal: AbortSignal): Promise<void> {
    const { app, sessionId } = this.#settings;
    const isCommand = /^\/[a-z]+( |$)/i.test(text);
    this.#set({
      entries: [...this.#state.entries, isCommand ? { kind: 'note', text: `> ${text}` } : { kind: 'sent', text }],
      isBusy: true,
    });
    let added: Entry[];
    try {
      added = isCommand
        ? [{ kind: 'note', text: await runSlashCommand(text.toLowerCase(), app, sessionId) }]
        : await this.#answer(text, signal);
    } catch (thrown) {
      const { message, hint } = toNamedError(thrown);
      added = [signal.aborted ? { kind: 'note', text: 'Cancelled.' } : { kind: 'warning', text: `${message} ${hint}` }];
    }
    this.#set({ entries: [...this.#state.entries, ...this.#state.live, ...added], live: [], isBusy: false });
  }

  async #answer(text: string, signal: AbortSignal): Promise<Entry[]> {
    const { app, sessionId, options } = this.#settings;
    // The device is remembered, and a later text may change it.
    const device = this.#state.device ? undefined : options?.device;
    const reply = await respond(app, sessionId, text, {
      ...options,
      device,
      signal,
      onEvent: (event) => this.#show(event),
    });
    const switched: Entry[] =
      reply.device === (this.#state.device ?? 'phone') ? [] : [{ kind: 'note', text: DEVICE_NOTES[reply.device] }];
    this.#set({ device: reply.device });
    // Two pixels to a row: this leaves room for a short reply beneath it.
    const columns = Math.max(16, Math.min(64, process.stdout.columns || 80, ((process.stdout.rows || 40) - 12) * 2));
    const preview = (path: string): Promise<string> => previewOf(path, columns, graphicsOf());
    return [
      ...switched,
      // The picture goes first, or it would push the key fact off the screen.
      ...(await Promise.all(
        reply.maps.map(async (path): Promise<Entry> => ({ kind: 'map', path, preview: await preview(path) })),
      )),
      ...(reply.parts.length === 0
        ? [{ kind: 'note' as const, text: 'No reply: that was a reaction, or this number sent STOP. START resumes.' }]
        : []),
      ...reply.warnings.map(({ message }): Entry => ({ kind: 'warning', text: message })),
      ...reply.parts.map((part): Entry => ({ kind: 'received', text: part })),
    ];
  }

  #show(event: TurnEvent): void {
    const { live } = this.#state;
    if (event.type === 'tool-start') this.#set({ live: [...live, { kind: 'tool', call: event.call }] });
    if (event.type === 'tool-end')
      this.#set({ live: live.with(event.id, { kind: 'tool', call: event.outcome, outcome: event.outcome }) });
  }

  #set(change: Partial<ChatState>): void {
    this.#state = { ...this.#state, ...change };
    for (const listener of this.#listeners) listener();
  }
}
