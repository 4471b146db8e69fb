// The small requests that a turn makes, about nothing. `doctor` times them. They also have the service compile each
// schema, which is slow the first time in a day, before a hiker has to wait for that.

import { sourceFailed } from '../../../base/errors.ts';
import { DAY, MINUTE } from '../../../base/time.ts';
import { toMessage } from '../../../wildfire/read/message.ts';
import { askReader } from '../../../wildfire/read/reader.ts';
import { askChecker } from './checker.ts';
import { Claude } from './claude.ts';
import type { Model } from './model.ts';

export const TRIAL_TEXT = 'This is a test of the connection. Reply with one word.';

export async function tryReader(model: Model, signal: AbortSignal, timeoutMs: number): Promise<void> {
  const { failure } = await askReader(model, toMessage(TRIAL_TEXT), { memory: {} }, signal, timeoutMs);
  if (failure) throw sourceFailed(failure);
}

export async function tryChecker(model: Model, signal: AbortSignal, timeoutMs: number): Promise<void> {
  await askChecker(new Claude(model, []), { text: TRIAL_TEXT, said: ['Hello.'], facts: [] }, signal, timeoutMs);
}

/** Until the signal. A failure costs only the warmth. */
export function keepWarm(model: Model, signal: AbortSignal): void {
  const warm = (): unknown => Promise.allSettled([tryReader, tryChecker].map((send) => send(model, signal, MINUTE)));
  warm();
  const timer = setInterval(warm, DAY / 2).unref();
  signal.addEventListener('abort', () => clearInterval(timer));
}
