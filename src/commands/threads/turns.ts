// The tasks of `serve`: a whole turn, and a check of watches.
import { toNamedError } from '../../base/errors.ts';
import type { ReaderResult } from '../../engine/turn/assistant.ts';
import { respond } from '../../engine/turn/respond.ts';
import type { Alert } from '../../wildfire/watch/alerts/alert.ts';
import { checkWatches } from '../../wildfire/watch/alerts/round.ts';
import type { TaskContext } from './tasks.ts';

export interface TurnInput {
  sender: string;
  text: string;
  sentAt: number;
  reader?: ReaderResult;
  ourNumber?: string;
  textId: string;
}

export interface TurnResult {
  parts: string[];
  map?: { path: string; url: string };
  /** For the log. */
  summary: Record<string, unknown>;
}

/** The caller answers an alert event with whether it queued the alert. */
export type WatchEvent = { alert: Alert } | { failure: string; session?: string };

export async function takeTurn(
  { app, signal }: TaskContext,
  { sender, text, ...about }: TurnInput,
): Promise<TurnResult> {
  let mapUrl = '';
  const { parts, maps, status, responder, warnings, usage } = await respond(app, sender, text, {
    tools: 'sms',
    ...about,
    signal,
    onEvent(event) {
      if (event.type === 'tool-end') mapUrl = event.outcome.details.map?.mapUrl ?? mapUrl;
    },
  });
  return {
    parts,
    map: maps[0] ? { path: maps[0], url: mapUrl } : undefined,
    summary: { status, responder, warnings: warnings.map(({ code }) => code), ...usage },
  };
}

/** Checks one sender's watches, or everyone's, and emits each alert. */
export async function findAlerts({ app, signal, emit }: TaskContext<WatchEvent>, sender?: string): Promise<void> {
  const onError = (session: string | undefined, error: unknown): void =>
    void emit({ failure: toNamedError(error).code, session });
  const round = checkWatches(app, { sessionId: sender, isWanted: ({ memory }) => !!memory.ourNumber, onError, signal });
  for await (const { alert, confirm } of round) {
    if (await emit({ alert })) await confirm().catch((error) => onError(alert.session, error));
    signal.throwIfAborted();
  }
}
