// What the keyword responder says of a tool call that failed.

import type { NamedError } from '../../../base/errors.ts';
import { Ambiguous } from '../../../base/errors.ts';
import { DATA_MISSING, Fact } from '../../../engine/facts/fact.ts';
import type { Words } from '../../../engine/facts/words.ts';
import type { Outcome } from '../../../engine/tools/dispatch.ts';
import type { Answer } from '../../../engine/turn/assistant.ts';
import { PlacesUnavailable } from '../../../places/find-named.ts';
import type { FireTurn } from '../fire-turn.ts';

export type KeywordAnswer = Pick<Answer, 'pending' | 'otherwise'> & { said: Fact[]; nextStep?: Fact };

export function note(say: (words: Words) => string): Fact {
  return new Fact('answer', say);
}

const ABOUT_A_NAME = ['place-not-found', 'fire-not-found', 'trail-not-found', 'mile-out-of-range'];

/** Explains a failed call. A question that this asks is kept as `pending`, so that "2" can answer it. */
export function explain(
  { result, details: { error, facts } }: Outcome,
  turn: FireTurn,
  otherwise = DATA_MISSING,
): KeywordAnswer {
  const [fact = otherwise] = facts;
  const { text, session } = turn;
  const said = [fact.as('answer')];
  if (error?.code === 'trail-needed') return { said, pending: { text, words: '', candidates: [] } };
  if (error instanceof Ambiguous && error.candidates)
    return { said, pending: { text, words: error.words, candidates: error.candidates } };
  if (!error || !(ABOUT_A_NAME.includes(error.code) || error instanceof PlacesUnavailable)) return { said };
  // The error says more, but only in English. The name that it quotes is the user's own.
  const { message, hint } = result.error as Pick<NamedError, 'message' | 'hint'>;
  if ((session.memory.language ?? 'en') === 'en') return { said: [note(() => message)], nextStep: note(() => hint) };
  return { said, nextStep: note((words) => words.tryAnotherPlace) };
}
