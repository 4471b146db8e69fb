// The small model judges a draft's own words. Without its verdict, none of them is sent.

import { z } from 'zod';
import { truncate } from '../../../base/text.ts';
import { SECOND } from '../../../base/time.ts';
import type { Fact } from '../../facts/fact.ts';
import type { Words } from '../../facts/words.ts';
import { withoutDeviceText } from '../../sms/device-text.ts';
import type { Exchange } from '../../store/session.ts';
import type { Claude } from './claude.ts';

const TIMEOUT = 5 * SECOND;

const ANSWER = z.object({
  fault: z.enum(['none', 'reassures', 'directs', 'invents']),
  sentence: z.string().nullable().default(null),
});

export type Judgement = z.infer<typeof ANSWER>;

interface CheckerQuestion {
  prompt: string;
  /** English, whatever the reply is in. */
  words: Words;
  before?: Exchange;
  text: string;
  said: (Fact | string)[];
  facts: Fact[];
}

/** Throws a SourceError when there is no verdict. */
export async function askChecker(
  claude: Claude,
  { prompt, words, before, text, said, facts }: CheckerQuestion,
  signal: AbortSignal,
  timeoutMs = TIMEOUT,
): Promise<Judgement> {
  const input = {
    before: before ? { text: truncate(withoutDeviceText(before.text), 400), reply: truncate(before.reply, 800) } : null,
    text,
    reply: said.map((piece) => (typeof piece === 'string' ? { own: piece } : { fact: piece.sentence(words) })),
    facts: [...new Set(facts.map((fact) => fact.sentence(words)))],
  };
  return claude.askSmall({ role: 'checker', system: prompt, input, answer: ANSWER, timeoutMs }, signal);
}
