// A thread of the pool in turn-pool.ts. It runs whole turns, several at once, and checks of watches, on an app of its own.

import { once } from 'node:events';
import { format } from 'node:util';
import { BroadcastChannel, type MessagePort } from 'node:worker_threads';
import { type App, openApp } from '../../app/app.ts';
import type { AppOptions } from '../../app/config.ts';
import { toNamedError } from '../../base/errors.ts';
import { printable } from '../../base/text.ts';
import type { ReaderResult } from '../../engine/turn/assistant.ts';
import { respond } from '../../engine/turn/respond.ts';
import type { Alert } from '../../wildfire/watch/alerts/alert.ts';
import { checkWatches } from '../../wildfire/watch/alerts/round.ts';

export interface TurnSetup {
  options: AppOptions;
  /** Any message on this channel stops the thread. */
  stopChannel: string;
}

export interface TurnTask {
  sender: string;
  text: string;
  sentAt: number;
  reader?: ReaderResult;
  ourNumber?: string;
  textId: string;
}

/** Each event goes down the port as it happens. An alert is answered with whether it has been queued. */
export interface WatchTask {
  port: MessagePort;
  sender?: string;
}

export type WatchEvent = { alert: Alert } | { failure: string; session?: string };

export type WatchResult = { failure?: string };

/** A failure is only its code, as a message may quote the text. */
export type TurnResult =
  | {
      parts: string[];
      map?: { path: string; url: string };
      /** For the log. */
      summary: Record<string, unknown>;
    }
  | { failure: string };

const stopping = new AbortController();
const running = new Set<Promise<TurnResult | WatchResult>>();
let opening: Promise<App> | undefined;
let stops: BroadcastChannel | undefined;

console.warn = (...parts: unknown[]) => console.error(printable(format(...parts)));

export function run(
  { options, stopChannel }: TurnSetup,
  task: TurnTask | WatchTask,
): Promise<TurnResult | WatchResult> {
  stops ??= new BroadcastChannel(stopChannel);
  stops.onmessage = stop;
  opening ??= openApp(options).catch((error) => {
    opening = undefined;
    throw error;
  });
  const turn: Promise<TurnResult | WatchResult> = opening
    .then<TurnResult | WatchResult>((app) => ('port' in task ? findAlerts(app, task) : takeTurn(app, task)))
    .catch((error) => ({ failure: toNamedError(error).code }))
    .finally(() => running.delete(turn));
  running.add(turn);
  return turn;
}

async function takeTurn(app: App, { sender, text, sentAt, reader, ourNumber, textId }: TurnTask): Promise<TurnResult> {
  let mapUrl = '';
  const { parts, maps, status, responder, warnings, usage } = await respond(app, sender, text, {
    tools: 'sms',
    sentAt,
    reader,
    ourNumber,
    textId,
    signal: stopping.signal,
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

async function findAlerts(app: App, { port, sender }: WatchTask): Promise<WatchResult> {
  const { signal } = stopping;
  const post = (event: WatchEvent): void => port.postMessage(event);
  const round = checkWatches(app, {
    sessionId: sender,
    isWanted: ({ memory }) => !!memory.ourNumber,
    onError: (session, { code }) => post({ failure: code, session }),
    signal,
  });
  for await (const { alert, confirm } of round) {
    post({ alert });
    const [isQueued] = await once(port, 'message', { signal });
    if (isQueued) await confirm().catch((error) => post({ failure: toNamedError(error).code, session: alert.session }));
  }
  return {};
}

/** Being terminated would leave the gl renderer's browser to nobody. */
async function stop(): Promise<void> {
  stopping.abort();
  await Promise.all(running);
  await opening?.then((app) => app.close()).catch(() => undefined);
  // This ends only the thread, once the last results have been posted.
  setImmediate(() => process.exit());
}
