// The words that need no model, feed or gazetteer, because they are the whole text.

import { simplify } from '../../../base/text.ts';
import { signatureIn } from '../../../engine/sms/device-text.ts';
import type { Memory, Session } from '../../../engine/store/session.ts';
import type { WholeTextCommand } from '../../../engine/turn/fixed.ts';
import { usualCommandIn } from '../../../engine/turn/fixed.ts';
import { LANGUAGES } from '../../languages/list.ts';
import type { Message } from '../message.ts';
import { toMessage } from '../message.ts';
import { is, type Term, toTerms } from './terms.ts';
import { tokenize } from './tokens.ts';
import { languageSaying } from './vocabulary.ts';

const WITH_A_CALL: Term['kind'][] = ['sos', 'iAm', 'at', 'near', 'the', 'filler', 'pair', 'knownTrail', 'trailMiles'];

export function commandIn(text: string, session: Session): WholeTextCommand | undefined {
  const [message, { memory }] = [toMessage(text), session];
  if (isReaction(message, session)) return { kind: 'reaction' };
  const words = simplify(message.typed);
  const helpIn = languageSaying(words, 'help', memory.language);
  if (helpIn) return { kind: 'help', language: helpIn };
  const call = callForHelpIn(message, memory);
  if (call?.isCertain) return { kind: 'emergency', language: call.language };
  const usual = usualCommandIn(text, session);
  // What looks like a signed STOP may be a call for help.
  if (usual?.kind === 'start' || (usual?.kind === 'stop' && !call)) return usual;
  // An emoji beside it may be all that calls for help.
  return languageSaying(words, 'more') && !/\p{So}/u.test(message.typed) ? { kind: 'more' } : undefined;
}

const QUOTE_MARKS = '"“”„«»';
/**
 * Only this many characters of a quoted fixed text are compared: a phone cuts a long quotation short, and ours may have
 * had a position after it.
 */
const QUOTE_COMPARED = 40;

/** A phone sends a thumbs-up as `Liked “...”`. With any other word around the quotation, someone is writing to us. */
function isReaction({ typed }: Message, { history }: Session): boolean {
  const marks = typed.split('').flatMap((character, at) => (QUOTE_MARKS.includes(character) ? at : []));
  if (marks.length < 2) return false;
  const [start, end] = [marks[0], marks[marks.length - 1]];
  if (!languageSaying(simplify(`${typed.slice(0, start)} ${typed.slice(end)}`), 'reaction')) return false;
  const quoted = simplify(typed.slice(start, end));
  const fixed = [...LANGUAGES.values()].flatMap(({ sentences: { emergency, help, started, resumed, stopped } }) => [
    emergency,
    help,
    started,
    resumed,
    stopped,
  ]);
  const isOfReply = history.some(({ reply }) => simplify(reply).includes(quoted));
  const isOfFixed = fixed.some((text) => simplify(text).startsWith(quoted.slice(0, QUOTE_COMPARED)));
  // A very short quotation is not taken for ours: a hiker may react to their own "SOS".
  return quoted.length > 'use sos or 911'.length && (isOfReply || isOfFixed);
}

export interface Call {
  language?: string;
  /** Set when the call for help starts the text, as in "we're trapped by the fire". */
  opensText: boolean;
  /** Set when the text opens with SOS itself, or holds only the call and a position. */
  isCertain: boolean;
}

/** A word that calls for help, anywhere in a text. */
export function callForHelpIn(message: Message, memory: Memory): Call | undefined {
  return callInSignature(message, memory) ?? callIn(message, memory);
}

/**
 * Finds a call for help in what was taken for a signature. "Need Help" after a pasted link looks like a name, so no
 * model will see it.
 */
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
