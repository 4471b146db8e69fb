// Replies that code gives at once, with no tool, feed or map in the way.

import { simplify } from '../../base/text.ts';
import type { LonLat } from '../../geo/box.ts';
import { signatureIn, withoutDeviceText } from '../sms/device-text.ts';
import type { Memory, Session } from '../store/session.ts';
import type { Heard } from './assistant.ts';

export interface WholeTextCommand {
  kind: 'emergency' | 'help' | 'stop' | 'start' | 'more' | 'reaction';
  language?: string;
}

export interface FixedReply {
  kind: 'emergency' | 'help' | 'stop' | 'start' | 'opted-out' | 'reaction';
  /** Empty when nothing is to be sent. */
  text: string;
  position?: LonLat;
  remember?: Memory;
}

export const OPTED_OUT: FixedReply = { kind: 'opted-out', text: '' };

/** The first three are the words that carriers reserve. */
const WORDS = {
  stop: /^(stop ?(all)?|unsubscribe|cancel|end|quit|revoke|opt ?out)$/,
  start: /^(start|unstop)$/,
  help: /^(help|info)$/,
  more: /^more$/,
  emergency: /^(s ?o ?s|mayday)\b|^(911|emergency)$/,
};

export function usualCommandIn(text: string, { memory }: Session): WholeTextCommand | undefined {
  const typed = simplify(withoutDeviceText(text));
  const kinds = Object.keys(WORDS) as (keyof typeof WORDS)[];
  const kind = typed === 'yes' && memory.optedOut ? 'start' : kinds.find((each) => WORDS[each].test(typed));
  // STOP must work even for an owner whose name does not look like one.
  const signature = signatureIn(text);
  const isSignedStop = signature?.isSpacedByDevice && WORDS.stop.test(simplify(withoutDeviceText(signature.unsigned)));
  return kind ? { kind } : isSignedStop ? { kind: 'stop' } : undefined;
}

function commandOf({ assistant, text, session }: Heard): WholeTextCommand | undefined {
  return (assistant.commandIn ?? usualCommandIn)(text, session);
}

export function asksForMore(heard: Heard): boolean {
  return commandOf(heard)?.kind === 'more';
}

/** The reply to a text that is wholly a command, such as SOS, HELP or STOP. */
export function fixedReply(heard: Heard): FixedReply | undefined {
  const { memory } = heard.session;
  const { kind, language = memory.language } = commandOf(heard) ?? {};
  const words = heard.assistant.wordsFor({ language });
  if (kind === 'reaction') return { kind, text: '' };
  // Even someone who opted out is answered.
  if (kind === 'emergency') return emergencyReply(heard, { language });
  if (kind === 'help') return { kind, text: words.help };
  if (kind === 'start')
    return { kind, text: memory.optedOut ? words.resumed : words.started, remember: { optedOut: undefined } };
  if (kind && memory.optedOut) return OPTED_OUT;
  return kind === 'stop' ? { kind, text: words.stopped, remember: { optedOut: true } } : undefined;
}

export function emergencyReply(heard: Heard, cue: { language?: string; answer?: unknown }): FixedReply {
  const { assistant, session } = heard;
  return (
    assistant.emergencyReply?.(heard, cue) ?? { kind: 'emergency', text: assistant.wordsFor(session.memory).emergency }
  );
}
