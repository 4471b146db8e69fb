// Has the assistant's reader look at a text before anything else does, because it may be an emergency.

import { waitAtMost } from '../../base/deadline.ts';
import { SECOND } from '../../base/time.ts';
import type { Exchange } from '../store/session.ts';
import type { Heard, ReaderResult } from './assistant.ts';
import type { FixedReply } from './fixed.ts';
import { emergencyReply } from './fixed.ts';
import { tookTooLong } from './model/model.ts';

/** After `usual`, the turn starts without the reader's answer. Until `longest`, that can still make it an emergency. */
const WAIT = { usual: 3 * SECOND, longest: 30 * SECOND };

export const NO_READER: ReaderResult = { steps: [] };

export interface Readings {
  reader: ReaderResult;
  /** The answer still to come, when `reader` is a failure only because the model is slow. */
  late?: Promise<ReaderResult>;
}

/** Pass `last`, the exchange before this text, when it is not yet in the history. */
export async function askReader(
  heard: Heard,
  last: Partial<Exchange> | undefined = heard.session.history.at(-1),
): Promise<Readings> {
  const {
    agent: { model },
    assistant,
  } = heard;
  if (!model?.small || !assistant.reader) return { reader: NO_READER };
  const reading = assistant.reader.ask(heard, model, { last, timeoutMs: WAIT.longest });
  const reader = await waitAtMost(WAIT.usual, reading);
  return reader ? { reader } : { reader: { failure: tookTooLong('reader'), steps: [] }, late: reading };
}

export function emergencyOf(heard: Heard, { answer }: ReaderResult): FixedReply | undefined {
  return heard.assistant.reader?.isEmergency(heard, answer) ? emergencyReply(heard, { answer }) : undefined;
}
