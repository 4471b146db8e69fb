// The words that need no model, feed or gazetteer, because they are the whole text.

import { simplify } from '../../../base/text.ts';
import type { Memory } from '../../../engine/store/session.ts';
import { signatureIn, withoutDeviceText } from '../../../places/coordinates/coordinates.ts';
import type { Message } from '../message.ts';
import { is, type Term, toTerms } from './terms.ts';
import { tokenize } from './tokens.ts';
import { languageSaying } from './vocabulary.ts';

export interface Command {
  kind: 'emergency' | 'help' | 'stop' | 'start' | 'more';
  language?: string;
}

/** The words that carriers reserve. */
const STOP = /^(stop ?(all)?|unsubscribe|cancel|end|quit|revoke|opt ?out)$/;
const START = /^(start|unstop)$/;

const WITH_A_CALL: Term['kind'][] = ['sos', 'iAm', 'at', 'near', 'the', 'filler', 'pair', 'knownTrail', 'trailMiles'];

export function commandIn(message: Message, memory: Memory): Command | undefined {
  const words = simplify(message.typed);
  const helpIn = languageSaying(words, 'help', memory.language);
  if (helpIn) return { kind: 'help', language: helpIn };
  const call = callForHelpIn(message, memory);
  if (call?.isCertain) return { kind: 'emergency', language: call.language };
  if (START.test(words) || (words === 'yes' && memory.optedOut)) return { kind: 'start' };
  if (STOP.test(words) || (!call && isSignedStop(message))) return { kind: 'stop' };
  // An emoji beside it may be all that calls for help.
  return languageSaying(words, 'more') && !/\p{So}/u.test(message.typed) ? { kind: 'more' } : undefined;
}

/** STOP must work even for an owner whose name does not look like one. */
function isSignedStop({ text }: Message): boolean {
  const signature = signatureIn(text);
  return !!signature?.isSpacedByDevice && STOP.test(simplify(withoutDeviceText(signature.unsigned)));
}

export interface Call {
  language?: string;
  /** As in "we're trapped by the fire". */
  opensText: boolean;
  /** The text opens with SOS itself, or says nothing else but where. */
  isCertain: boolean;
}

/** A word that calls for help, anywhere in a text. */
export function callForHelpIn(message: Message, memory: Memory): Call | undefined {
  return callInSignature(message, memory) ?? callIn(message, memory);
}

/** "Need Help" after a pasted link looks like a name, so no model will see it. */
function callInSignature(message: Message, memory: Memory): Call | undefined {
  const signature = signatureIn(message.text);
  const call = signature?.isCertain ? callIn({ ...message, typed: signature.name }, memory) : undefined;
  // Socorro is a first name as well, so in other languages the call must be all that is said.
  const isEnglish = (call?.language ?? memory.language ?? 'en') === 'en';
  return call && (call.isCertain || (call.opensText && isEnglish)) ? { ...call, isCertain: true } : undefined;
}

function callIn(message: Message, memory: Memory): Call | undefined {
  const { tokens, language } = tokenize(message, memory.language, { findsNames: false });
  const terms = toTerms(tokens);
  if (!terms.some((term) => is(term, 'sos'))) return undefined;
  const opensText = is(terms[Number(is(terms[0], 'iAm'))], 'sos');
  return {
    language,
    opensText,
    isCertain: terms[0].plain === 'sos' || terms.every((term) => is(term, ...WITH_A_CALL)),
  };
}
