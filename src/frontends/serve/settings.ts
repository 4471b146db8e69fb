import { createHmac } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { basename } from 'node:path';
import type { App } from '../../app/app.ts';
import { type AppSettings, readAmount, readUrl } from '../../app/config.ts';
import { UserError } from '../../base/errors.ts';
import { listOf } from '../../base/text.ts';
import { toIso } from '../../base/time.ts';
import type { Assistant } from '../../engine/turn/assistant.ts';

/** What the webhook and the workers share. */
export interface Service {
  app: App;
  assistant: Assistant;
  /** The settings that `app` was opened with. */
  appOptions: AppSettings;
  accountSid: string;
  authToken: string;
  /** With no slash at the end. */
  publicUrl: string;
  textsPerHour: number;
  turnsAtOnce: number;
  /** The most threads that those turns are shared among. */
  threads: number;
  /** Stands for a phone number in logs and job ids. Keyed, as there are few enough numbers to try them all. */
  aliasOf(sender: string): string;
  /** One line of JSON. Never give it a text, a position, a number, or an error's message, which may hold them. */
  log(event: string, fields?: Record<string, unknown>): void;
}

const REQUIRED = ['TWILIO_ACCOUNT_SID', 'TWILIO_AUTH_TOKEN', 'RIDGETEXT_PUBLIC_URL'];

/** The default cap on threads, however many cores there are: each holds its own gazetteer, trails and fires. */
const USUAL_THREADS = 4;

export async function readService(app: App, appOptions: AppSettings, print: (line: object) => void): Promise<Service> {
  const { env, now } = app.config;
  const missing = REQUIRED.filter((name) => !env[name]);
  if (missing.length > 0) {
    throw new UserError('bad-setting', `${listOf(missing, 'and')} must be set.`, {
      hint: "The first two are on Twilio's console; the URL is where Twilio can reach this server. See docs/serving.md.",
    });
  }
  const [accountSid, authToken] = REQUIRED.map((name) => env[name] as string);
  return {
    app,
    assistant: await app.assistant('sms'),
    appOptions,
    accountSid,
    authToken,
    publicUrl: (readUrl(env, 'RIDGETEXT_PUBLIC_URL') as string).replace(/(\/sms)?\/*$/, ''),
    textsPerHour: readAmount(env, 'RIDGETEXT_RATE_LIMIT', 30),
    turnsAtOnce: Math.ceil(readAmount(env, 'RIDGETEXT_CONCURRENCY', 8)),
    threads: Math.ceil(readAmount(env, 'RIDGETEXT_THREADS', Math.min(availableParallelism(), USUAL_THREADS))),
    aliasOf: (sender) => createHmac('sha256', authToken).update(`alias ${sender}`).digest('base64url').slice(0, 16),
    log: (event, fields) => print({ time: toIso(now()), event, ...fields }),
  };
}

/** A map has a URL of its own only in a bucket. */
export function mediaUrlOf({ publicUrl }: Service, { path, url }: { path: string; url: string }): string {
  return /^https?:/.test(url) ? url : `${publicUrl}/maps/${basename(path)}`;
}
