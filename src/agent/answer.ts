import type { NamedError } from '../errors.ts';
import { Ambiguous } from '../lookup/lookup.ts';
import type { Report } from '../report/report.ts';
import { type Line, sentencesOf, vital } from '../sms/parts.ts';
import type { Memory } from '../store/session.ts';
import type { Turn } from './turn.ts';

/** What a responder has to say, before code adds its caveats and shapes it for the device. */
export interface Answer {
  before?: Line[];
  /** Told in its own words, between `before` and `lines`. */
  report?: Report;
  lines: Line[];
  pending?: Memory['pending'];
}

export function say(...texts: string[]): Answer {
  return { lines: texts.map(vital) };
}

/** Settings and commands are for whoever runs the service. */
function forHiker(hint: string): string {
  return sentencesOf(hint)
    .filter((sentence) => !/RIDGETEXT_|`|--\w/.test(sentence))
    .join('');
}

/** A question is remembered, so that "2" can answer it. */
export function explain(error: NamedError, { message, phrases }: Turn): Answer {
  if (error.code === 'trail-needed')
    return { ...say(phrases.whichTrail), pending: { text: message.text, words: '', candidates: [] } };
  if (!(error instanceof Ambiguous) || !error.candidates)
    return say(phrases.notChecked ?? `${error.message} ${forHiker(error.hint)}`);
  const { words, candidates } = error;
  const choices = candidates.map((name, at) => `${at + 1}) ${name}`).join(' ');
  const text = message.text.includes(words) ? message.text : `fires near ${words}`;
  return { ...say(phrases.whichOne(choices)), pending: { text, words, candidates } };
}
