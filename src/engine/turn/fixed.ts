// Replies that code gives at once, with no tool, feed or map in the way.

import { simplify } from '../../base/text.ts';
import { isWithin, MINUTE } from '../../base/time.ts';
import type { LonLat } from '../../geo/box.ts';
import { type Coordinates, describePoint, likeliestPairs } from '../../places/coordinates/coordinates.ts';
import { toNumber } from '../../places/trails/names/mile.ts';
import { LANGUAGES, wordsFor } from '../../wildfire/languages/words.ts';
import { languageSaying } from '../../wildfire/read/grammar/vocabulary.ts';
import { commandIn } from '../../wildfire/read/grammar/whole-text.ts';
import { type Message, numbersIn } from '../../wildfire/read/message.ts';
import type { Memory, Session } from '../store/session.ts';

export interface FixedReply {
  kind: 'emergency' | 'help' | 'stop' | 'start' | 'opted-out' | 'reaction';
  /** Empty when nothing is to be sent. */
  text: string;
  position?: LonLat;
  remember?: Memory;
}

/** What the small model or the grammar made of a call for help. */
export interface Emergency {
  language?: string;
  /** The pair that the small model took for theirs. */
  pair?: Coordinates;
  hasPlace?: boolean;
}

export const OPTED_OUT: FixedReply = { kind: 'opted-out', text: '' };

const POSITION_HOLDS = 15 * MINUTE;
const SAME_PLACE_MILES = 1;

/** For the texts that are understood from their whole wording. */
export function fixedReply(message: Message, session: Session, now: number): FixedReply | undefined {
  if (isReaction(message, session)) return { kind: 'reaction', text: '' };
  const { memory } = session;
  const { kind, language = memory.language } = commandIn(message, memory) ?? {};
  const words = wordsFor({ language });
  // Even someone who opted out is answered.
  if (kind === 'emergency') return emergencyReply(message, { language }, memory, now);
  if (kind === 'help') return { kind, text: words.help };
  if (kind === 'start') {
    // STOP ended their watches, which they may take to be back.
    const text = memory.optedOut ? words.resumed : words.started;
    return { kind, text, remember: { optedOut: undefined } };
  }
  if (kind && memory.optedOut) return OPTED_OUT;
  return kind === 'stop' ? { kind, text: words.stopped, remember: { optedOut: true } } : undefined;
}

export function emergencyReply(
  message: Message,
  { language, pair, hasPlace }: Emergency,
  memory: Memory,
  now: number,
): FixedReply {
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

/** Rescuers may be read it, so it is never old, in doubt, or only the middle of a named place. */
function lastExactPosition({ typed }: Message, { position, fix }: Memory, now: number): LonLat | undefined {
  if (!position || position.maybeNowAt || !isWithin(POSITION_HOLDS, position.at, now)) return undefined;
  const { mile = Number.NaN } = position;
  if (position.name && Number.isNaN(mile)) return fix;
  // No feed may be asked where a new mile is, but it shows that the last one is out of date.
  const hasOtherMile = numbersIn(typed)
    .map(toNumber)
    .some((number) => number >= 100 && number !== 911 && Math.abs(number - mile) > SAME_PLACE_MILES);
  return hasOtherMile ? undefined : position.point;
}

const QUOTE_MARKS = '"“”„«»';
/** A phone cuts a long quotation short, and ours may have gone out with a position after it. */
const QUOTE_COMPARED = 40;

/** A phone sends a thumbs-up as `Liked “...”`. With any other word around the quotation, someone is writing to us. */
function isReaction({ typed }: Message, { history }: Session): boolean {
  const marks = typed.split('').flatMap((character, at) => (QUOTE_MARKS.includes(character) ? at : []));
  if (marks.length < 2) return false;
  const [start, end] = [marks[0], marks[marks.length - 1]];
  if (!languageSaying(simplify(`${typed.slice(0, start)} ${typed.slice(end)}`), 'reaction')) return false;
  const quoted = simplify(typed.slice(start, end));
  const fixed = [...LANGUAGES.values()].flatMap(({ emergency, help, started, resumed, stopped }) => [
    emergency,
    help,
    started,
    resumed,
    stopped,
  ]);
  const isOfReply = history.some(({ reply }) => simplify(reply).includes(quoted));
  const isOfFixed = fixed.some((text) => simplify(text).startsWith(quoted.slice(0, QUOTE_COMPARED)));
  // A hiker may react to their own "SOS" too.
  return quoted.length > 'use sos or 911'.length && (isOfReply || isOfFixed);
}
