// A tool call that failed, as the model sees it and as the hiker is told of it.

import { type NamedError, SourceError, SystemError, toNamedError } from '../../base/errors.ts';
import { fits, type ToolResult } from '../../base/result.ts';
import type { Status } from '../../base/status.ts';
import { clipped } from '../../base/text.ts';
import { SearchFailed } from '../../toolkit/search.ts';
import { FIRE } from '../../wildfire/hazards/fire/hazard.ts';
import { cautionOf } from '../../wildfire/hazards/fire/status.ts';
import { hazardOfType } from '../../wildfire/hazards/list.ts';
import { inSentence, PLAIN_ENGLISH, type Words } from '../../wildfire/languages/words.ts';
import { DATA_MISSING, Fact, withTexts } from '../facts/fact.ts';
import type { ToolOutput } from './tool.ts';

/** None of these repeats the tool's input, which would let the model's words out unchecked. */
const SENTENCES: Record<string, (words: Words) => string> = {
  'place-not-found': (words) => words.unknownPlace,
  'fire-not-found': (words) => words.unknownFire,
  'trail-not-found': (words) => words.unknownTrail,
  'mile-out-of-range': (words) => words.unknownMile,
  'trail-needed': (words) => words.whichTrail,
  'place-needed': (words) => words.whereAreYou,
  'map-not-found': (words) => words.noMap,
};

export function toErrorResult(thrown: unknown, { isForHiker }: { isForHiker: boolean }): ToolOutput {
  const error = toNamedError(thrown);
  const { code, candidates } = error;
  const { message, hint } = isForHiker ? withoutOperatorHints(error) : error;
  const isSource = error instanceof SourceError;
  const ref = isForHiker ? factOf(error) : undefined;
  const shortened = (length: number): ToolResult => ({
    error: { code, message: clipped(message, length), hint: clipped(hint, length), candidates },
    ref,
  });
  return {
    result: [400, 200, 80].map(shortened).find((each) => fits(withTexts(each, PLAIN_ENGLISH))) ?? {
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

/** A hiker can do nothing about our machine or its settings, and the model would pass the advice on. */
function withoutOperatorHints(error: NamedError): { message: string; hint: string } {
  if (error instanceof SystemError) return { message: 'This service had a fault.', hint: 'Say that it failed.' };
  return { message: error.message, hint: error.hintForAnyone };
}

function factOf(error: NamedError): Fact | undefined {
  if (error instanceof SearchFailed && hazardOfType(error.layerType) === FIRE) {
    const caution = { status: statusOfError(error), sources: error.sources, place: inSentence(error.place), now: 0 };
    return new Fact('danger', (words) => cautionOf(caution, words), { key: `warning at ${caution.place}` });
  }
  if (error instanceof SourceError) return DATA_MISSING;
  const choices = error.candidates?.map((name, at) => `${at + 1}) ${inSentence(name)}`).join(' ');
  const say = choices ? (words: Words) => words.whichOne(choices) : SENTENCES[error.code];
  return say && new Fact('answer', say);
}
