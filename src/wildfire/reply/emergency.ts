// The emergency reply, with a position that the sender can read out to rescuers.

import { numbersIn } from '../../base/text.ts';
import { isWithin, MINUTE } from '../../base/time.ts';
import type { Memory } from '../../engine/store/session.ts';
import type { Heard } from '../../engine/turn/assistant.ts';
import type { FixedReply } from '../../engine/turn/fixed.ts';
import type { LonLat } from '../../geo/box.ts';
import { describePoint, likeliestPairs } from '../../places/coordinates/coordinates.ts';
import { toNumber } from '../../places/trails/names/mile.ts';
import { wordsFor } from '../languages/words.ts';
import type { Message } from '../read/message.ts';
import { toMessage } from '../read/message.ts';
import type { ReaderAnswer } from '../read/reader.ts';
import { emergencyIn } from '../read/reading.ts';

/** A remembered position older than this is not given. */
const POSITION_HOLDS = 15 * MINUTE;
const SAME_PLACE_MILES = 1;

export function emergencyWithPosition(
  { agent, text, session: { memory } }: Heard,
  cue: { language?: string; answer?: ReaderAnswer },
): FixedReply {
  const [message, now] = [toMessage(text), agent.store.now()];
  const { language = cue.language, pair, hasPlace } = emergencyIn(message, cue.answer, memory);
  const { emergency, yourPosition } = wordsFor({ language: language ?? memory.language });
  const given = (pair ?? likeliestPairs(message.pairs)[0])?.point ?? message.fix;
  const position = given ?? (hasPlace ? undefined : lastExactPosition(message, memory, now));
  return {
    kind: 'emergency',
    text: position ? `${emergency} ${yourPosition(describePoint(position))}` : emergency,
    position,
    remember: given && { position: { point: given, at: now, trail: memory.position?.trail } },
  };
}

/**
 * The remembered position, if it is fit for rescuers: never one that is old, in doubt, or only the middle of a named
 * place.
 */
function lastExactPosition({ typed }: Message, { position, fix }: Memory, now: number): LonLat | undefined {
  if (!position || position.maybeNowAt || !isWithin(POSITION_HOLDS, position.at, now)) return undefined;
  const { mile = Number.NaN } = position;
  if (position.name && Number.isNaN(mile)) return fix;
  // An emergency cannot wait for a feed to locate a new mile, but one in the text shows that the last is out of date.
  const hasOtherMile = numbersIn(typed)
    .map(toNumber)
    .some((number) => number >= 100 && number !== 911 && Math.abs(number - mile) > SAME_PLACE_MILES);
  return hasOtherMile ? undefined : position.point;
}
