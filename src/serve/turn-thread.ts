// A thread of the pool in turn-pool.ts. It runs whole turns, several at once, on an app of its own.
import { basename } from 'node:path';
import { format } from 'node:util';
import { BroadcastChannel } from 'node:worker_threads';
import type { ReaderResult } from '../agent/read/reader.ts';
import { respond } from '../agent/respond.ts';
import { type App, openApp } from '../app.ts';
import type { AppOptions } from '../config.ts';
import { toNamedError } from '../errors.ts';
import { printable } from '../text.ts';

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
}

/** A failure is only its code, as a message may quote the text. */
export type TurnResult =
  | {
      parts: string[];
      /** It has a URL of its own only in a bucket. */
      map?: { name: string; url?: string };
      /** For the log. */
      summary: Record<string, unknown>;
    }
  | { failure: string };

const stopping = new AbortController();
const running = new Set<Promise<TurnResult>>();
let opening: Promise<App> | undefined;
let stops: BroadcastChannel | undefined;

console.warn = (...parts: unknown[]) => console.error(printable(format(...parts)));

export function run({ options, stopChannel }: TurnSetup, task: TurnTask): Promise<TurnResult> {
  stops ??= new BroadcastChannel(stopChannel);
  stops.onmessage = stop;
  opening ??= openApp(options).catch((error) => {
    opening = undefined;
    throw error;
  });
  const turn: Promise<TurnResult> = opening
    .then((app) => takeTurn(app, task))
    .catch((error) => ({ failure: toNamedError(error).code }))
    .finally(() => running.delete(turn));
  running.add(turn);
  return turn;
}

async function takeTurn(app: App, { sender, text, sentAt, reader }: TurnTask): Promise<TurnResult> {
  let mapUrl = '';
  const { parts, maps, status, responder, warnings, usage } = await respond(app, sender, text, {
    tools: 'sms',
    sentAt,
    reader,
    signal: stopping.signal,
    onEvent(event) {
      if (event.type === 'tool-end') mapUrl = event.outcome.details.map?.mapUrl ?? mapUrl;
    },
  });
  return {
    parts,
    map: maps[0] ? { name: basename(maps[0]), url: /^https?:/.test(mapUrl) ? mapUrl : undefined } : undefined,
    summary: { status, responder, warnings: warnings.map(({ code }) => code), ...usage },
  };
}

/** Being terminated would leave the gl renderer's browser to nobody. */
async function stop(): Promise<void> {
  stopping.abort();
  await Promise.all(running);
  await opening?.then((app) => app.close()).catch(() => undefined);
  // This ends only the thread, once the last results have been posted.
  setImmediate(() => process.exit());
}
