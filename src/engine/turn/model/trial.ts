// Dummy reader and checker requests, which `doctor` times. They also make the API compile each answer's schema before
// anyone is waiting, as that is slow the first time in a day.

import { sourceFailed } from '../../../base/errors.ts';
import { DAY, MINUTE } from '../../../base/time.ts';
import { newSession } from '../../store/session.ts';
import type { Assistant } from '../assistant.ts';
import { askChecker } from './checker.ts';
import { Claude } from './claude.ts';
import type { Model } from './model.ts';

export const TRIAL_TEXT = 'This is a test of the connection. Reply with one word.';

export async function tryReader(
  { reader }: Assistant,
  model: Model,
  signal: AbortSignal,
  timeoutMs: number,
): Promise<void> {
  const result = await reader?.ask({ text: TRIAL_TEXT, session: newSession(), signal }, model, { timeoutMs });
  if (result?.failure) throw sourceFailed(result.failure);
}

export async function tryChecker(
  { check, wordsFor }: Assistant,
  model: Model,
  signal: AbortSignal,
  timeoutMs: number,
): Promise<void> {
  if (!check) return;
  const question = { prompt: check.prompt, words: wordsFor({}), text: TRIAL_TEXT, said: ['Hello.'], facts: [] };
  await askChecker(new Claude(model, []), question, signal, timeoutMs);
}

/** Sends the dummy requests twice a day, until `signal` aborts. A failure only makes the next real request slower. */
export function keepWarm(assistant: Assistant, model: Model, signal: AbortSignal): void {
  const warm = (): unknown =>
    Promise.allSettled([tryReader, tryChecker].map((send) => send(assistant, model, signal, MINUTE)));
  warm();
  const timer = setInterval(warm, DAY / 2).unref();
  signal.addEventListener('abort', () => clearInterval(timer));
}
