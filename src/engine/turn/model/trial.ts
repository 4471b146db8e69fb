// The small requests that a turn makes, about nothing. `doctor` times them. They also have the service compile each
// schema, which is slow the first time in a day, before anyone has to wait for that.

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

/** Until the signal. A failure costs only the warmth. */
export function keepWarm(assistant: Assistant, model: Model, signal: AbortSignal): void {
  const warm = (): unknown =>
    Promise.allSettled([tryReader, tryChecker].map((send) => send(assistant, model, signal, MINUTE)));
  warm();
  const timer = setInterval(warm, DAY / 2).unref();
  signal.addEventListener('abort', () => clearInterval(timer));
}
