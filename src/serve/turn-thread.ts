// A thread of the pool in turn-pool.ts. It runs whole turns, several at once, and checks of watches, on an app of its own.
import { format } from 'node:util';
import { BroadcastChannel } from 'node:worker_threads';
import type { ReaderResult } from '../agent/read/reader.ts';
import { respond } from '../agent/respond.ts';
import { type App, openApp } from '../app.ts';
import type { AppOptions } from '../config.ts';
import { toNamedError } from '../errors.ts';
import type { Session } from '../store/session.ts';
import { printable } from '../text.ts';
import { SECOND } from '../time.ts';
import type { Alert } from '../watch/alert.ts';
import { checkWatches } from '../watch/check.ts';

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
}

export type WatchResult = { alerts: Alert[]; isDone: boolean } | { failure: string };

/** After this long, a check hands over the alerts that it has, so that they need not wait for the rest. */
const CHECK_SLICE = 10 * SECOND;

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
  task: TurnTask | 'watches',
): Promise<TurnResult | WatchResult> {
  stops ??= new BroadcastChannel(stopChannel);
  stops.onmessage = stop;
  opening ??= openApp(options).catch((error) => {
    opening = undefined;
    throw error;
  });
  const turn: Promise<TurnResult | WatchResult> = opening
    .then<TurnResult | WatchResult>((app) => (task === 'watches' ? findAlerts(app) : takeTurn(app, task)))
    .catch((error) => ({ failure: toNamedError(error).code }))
    .finally(() => running.delete(turn));
  running.add(turn);
  return turn;
}

async function takeTurn(app: App, { sender, text, sentAt, reader, ourNumber }: TurnTask): Promise<TurnResult> {
  let mapUrl = '';
  const { parts, maps, status, responder, warnings, usage } = await respond(app, sender, text, {
    tools: 'sms',
    sentAt,
    reader,
    ourNumber,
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

async function findAlerts(app: App): Promise<WatchResult> {
  const alerts: Alert[] = [];
  const end = performance.now() + CHECK_SLICE;
  const options = { isWanted: ({ memory }: Session) => !!memory.ourNumber, signal: stopping.signal };
  for await (const some of checkWatches(app, options)) {
    alerts.push(...some);
    if (performance.now() > end) return { alerts, isDone: false };
  }
  return { alerts, isDone: true };
}

/** Being terminated would leave the gl renderer's browser to nobody. */
async function stop(): Promise<void> {
  stopping.abort();
  await Promise.all(running);
  await opening?.then((app) => app.close()).catch(() => undefined);
  // This ends only the thread, once the last results have been posted.
  setImmediate(() => process.exit());
}
