import { readerLocation } from '../report/reader.ts';
import { withCaveats } from './caveats.ts';
import { faultsIn } from './guard.ts';
import { answerByKeywords } from './keywords.ts';
import { MAPS_PROMPT, mapsNote, openingMessages } from './prompt.ts';
import { knownPlaceIn } from './request.ts';
import type { Topic } from './topic.ts';
import type { Turn } from './turn.ts';

export const FIRE_TOPIC: Topic = {
  brief: (turn) => ({
    system: MAPS_PROMPT,
    messages: openingMessages(turn, mapsNote(turn)),
    check: (draft) =>
      faultsIn(draft, {
        outcomes: turn.outcomes,
        said: saidBefore(turn),
        asked: turn.message.typed,
        place: knownPlaceIn(turn.message),
        reader: turn.session.memory.position?.point,
        now: turn.now,
      }),
  }),
  byKeywords: answerByKeywords,
  finish: withCaveats,
};

/** The reader's own mile is theirs to give. Any other figure of theirs is only a question. */
function saidBefore({ session: { history, memory }, message, now }: Turn): { text: string; at: number }[] {
  return [
    // Their distances were from where they stood then.
    ...(message.hasMoved ? [] : history).map(({ reply, at }) => ({ text: reply, at })),
    ...[message.mileWords, readerLocation(memory)].map((text = '') => ({ text, at: now })),
  ];
}
