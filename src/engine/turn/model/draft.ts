// A model's reply: its own words, with {f1} wherever a fact goes.

import { numbersIn } from '../../../base/text.ts';
import type { Fact } from '../../facts/fact.ts';
import { toPlainSms } from '../../sms/plain.ts';

export const SOS_REF = '{sos}';

export interface Draft {
  /** The draft's pieces, in order. A string is the model's own words, as a phone would get them. */
  said: (Fact | string)[];
  /** What code can tell is wrong with it, in words for the model. */
  faults: string[];
}

/** `userTexts` are what the user has typed: a number of theirs is the only kind that the model may write. */
export function parseDraft(text: string, known: ReadonlyMap<string, Fact>, userTexts: string[]): Draft {
  const pieces = text.split(/\{(\w{1,20})\}/);
  const unknown = pieces.filter((ref, at) => at % 2 === 1 && !known.has(ref));
  const said = pieces.flatMap((piece, at): (Fact | string)[] | Fact =>
    at % 2 === 1 ? (known.get(piece) ?? []) : ownWords(piece),
  );
  const own = said.filter((piece) => typeof piece === 'string');
  const allowed = new Set(userTexts.flatMap(numbersIn));
  const numbers = [...new Set(own.flatMap(numbersIn))].filter((number) => !allowed.has(number));
  const faults = [
    unknown.length > 0 && `No fact has the ref ${unknown.slice(0, 5).join(', ')}.`,
    own.some((piece) => /[{}]/.test(piece)) && 'Braces hold exactly one ref, as in {f1}.',
    numbers.length > 0 &&
      `Your own words hold the number ${numbers.slice(0, 5).join(', ')}. Use a ref, or leave it out.`,
  ];
  return { said, faults: faults.filter((fault) => fault !== false) };
}

/** Leftover Markdown is removed before the check. Removed afterwards, it could join two numbers into a new one. */
const MARKUP = /[*_~[\]|]/g;

/** A fact has its own full stop, so punctuation that the model wrote after a ref is dropped. */
function ownWords(piece: string): string[] {
  const plain = toPlainSms(piece)
    .replace(/^[\s.,;:!?*。、-]+/, '')
    .replace(MARKUP, '');
  return /[\p{L}\p{N}]/u.test(plain) ? [plain] : [];
}
