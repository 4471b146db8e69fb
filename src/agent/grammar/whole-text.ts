// The words that need no model, feed or gazetteer, because they are the whole text.
import type { Memory } from '../../store/session.ts';
import { simplify } from '../../text.ts';
import type { Message } from '../message.ts';
import { is, type Term, toTerms } from './terms.ts';
import { tokenize } from './tokens.ts';
import { languageSaying } from './vocabulary.ts';

export interface Command {
  kind: 'emergency' | 'help' | 'stop' | 'start' | 'more';
  language?: string;
  /** A mile that came with a call for help. */
  mile?: number;
}

/** The words that carriers reserve. */
const STOP = /^(stop ?(all)?|unsubscribe|cancel|end|quit|revoke|opt ?out)$/;
const START = /^(start|unstop)$/;

const WITH_A_CALL: Term['kind'][] = ['sos', 'iAm', 'at', 'near', 'the', 'filler', 'pair', 'knownTrail', 'trailMiles'];

export function commandIn(message: Message, memory: Memory): Command | undefined {
  const call = callForHelpIn(message, memory);
  if (call?.isAll) return call;
  const typedPairs = message.pairs.filter(({ isAppended }) => !isAppended);
  const words = simplify(typedPairs.reduce((left, pair) => left.replace(pair.text, ' '), message.typed));
  const helpIn = languageSaying(words, 'help', memory.language);
  // Nobody adds their coordinates to ask for the manual.
  if (helpIn) return { kind: typedPairs.length > 0 ? 'emergency' : 'help', language: helpIn };
  if (typedPairs.length > 0) return undefined;
  if (START.test(words) || (words === 'yes' && memory.optedOut)) return { kind: 'start' };
  if (STOP.test(words)) return { kind: 'stop' };
  return languageSaying(words, 'more') ? { kind: 'more' } : undefined;
}

/** A text that opens with a call for help, such as "sos" or "we're trapped". `isAll` if it says nothing else but where. */
export function callForHelpIn(message: Message, memory: Memory): (Command & { isAll: boolean }) | undefined {
  const { tokens, language } = tokenize(message, memory.language, { findsNames: false });
  const terms = toTerms(tokens);
  if (!is(terms[Number(is(terms[0], 'iAm'))], 'sos')) return undefined;
  const mile = terms.find((term) => is(term, 'trailMiles'))?.numbers?.[0];
  return { kind: 'emergency', language, mile, isAll: terms.every((term) => is(term, ...WITH_A_CALL)) };
}
