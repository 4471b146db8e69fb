// A tool call that failed, as the model sees it and as the sender is told of it.

import { type NamedError, SourceError, SystemError, toNamedError } from '../../base/errors.ts';
import { fits, type ToolResult } from '../../base/result.ts';
import type { Status } from '../../base/status.ts';
import { clipped } from '../../base/text.ts';
import { DATA_MISSING, Fact, withTexts } from '../facts/fact.ts';
import type { Words } from '../facts/words.ts';
import { inSentence } from '../facts/words.ts';
import type { ToolOutput } from './tool.ts';

/** What someone who texts is told of a failure. It never repeats the tool's input, which would let the model's words out unchecked. */
export type FactOfError = (error: NamedError) => Fact | undefined;

/** With `factOf` the result is for someone who texts, and otherwise for whoever runs the app. */
export function toErrorResult(thrown: unknown, words: Words, factOf?: FactOfError): ToolOutput {
  const error = toNamedError(thrown);
  const { code, candidates } = error;
  const { message, hint } = factOf ? withoutOperatorHints(error) : error;
  const isSource = error instanceof SourceError;
  const ref = factOf?.(error);
  const shortened = (length: number): ToolResult => ({
    error: { code, message: clipped(message, length), hint: clipped(hint, length), candidates },
    ref,
  });
  return {
    result: [400, 200, 80].map(shortened).find((each) => fits(withTexts(each, words))) ?? {
      error: { code },
      ref,
    },
    details: {
      error,
      status: isSource ? statusOfError(error) : 'ok',
      warnings: isSource ? [{ code, message: error.message }] : [],
    },
  };
}

export function statusOfError({ code }: SourceError): Status {
  return code === 'no-coverage' ? 'no-coverage' : 'unavailable';
}

/** Someone who texts can do nothing about our machine or its settings, and the model would pass the advice on. */
function withoutOperatorHints(error: NamedError): { message: string; hint: string } {
  if (error instanceof SystemError) return { message: 'This service had a fault.', hint: 'Say that it failed.' };
  return { message: error.message, hint: error.hintForAnyone };
}

export const usualFactOf: FactOfError = (error) => {
  if (error instanceof SourceError) return DATA_MISSING;
  const choices = error.candidates?.map((name, at) => `${at + 1}) ${inSentence(name)}`).join(' ');
  if (choices) return new Fact('answer', (words) => words.whichOne(choices));
  if (error.code === 'place-not-found') return new Fact('answer', (words) => words.unknownPlace);
  return error.code === 'map-not-found' ? new Fact('answer', (words) => words.noMap) : undefined;
};
