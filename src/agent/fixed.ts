// Replies that code gives at once, with no tool, feed or map in the way.
import type { LonLat } from '../geo/box.ts';
import { LANGUAGES, wordsFor } from '../languages/words.ts';
import { describePoint, likeliestPairs } from '../places/coordinates.ts';
import { mileOf } from '../report/reader.ts';
import type { Memory, Session } from '../store/session.ts';
import { simplify } from '../text.ts';
import { MINUTE } from '../time.ts';
import { languageSaying } from './grammar/vocabulary.ts';
import { commandIn } from './grammar/whole-text.ts';
import type { Message } from './message.ts';

export interface FixedReply {
  kind: 'emergency' | 'help' | 'stop' | 'start' | 'opted-out' | 'reaction';
  /** Empty when nothing is to be sent. */
  text: string;
  position?: LonLat;
  remember?: Memory;
}

export interface Emergency {
  language?: string;
  /** Where this text puts them. */
  point?: LonLat;
  /** Set when it gives a mile or a place instead, which no feed may be asked about. */
  mile?: number;
  hasPlace?: boolean;
}

export const OPTED_OUT: FixedReply = { kind: 'opted-out', text: '' };

/** Rescuers may be read this position, so an older one is left out. */
const POSITION_HOLDS = 15 * MINUTE;
const SAME_PLACE_MILES = 1;

/** For the texts that are understood from their whole wording. */
export function fixedReply(message: Message, session: Session, now: number): FixedReply | undefined {
  if (isReaction(message, session)) return { kind: 'reaction', text: '' };
  const { memory } = session;
  const { kind, language = memory.language, mile } = commandIn(message, memory) ?? {};
  const words = wordsFor({ language });
  // Even someone who opted out is answered.
  if (kind === 'emergency') return emergencyReply({ language, point: likeliestPoint(message), mile }, memory, now);
  if (kind === 'help') return { kind, text: words.help };
  if (kind === 'start') return { kind, text: words.started, remember: { optedOut: undefined } };
  if (kind && memory.optedOut) return OPTED_OUT;
  return kind === 'stop' ? { kind, text: words.stopped, remember: { optedOut: true } } : undefined;
}

export function likeliestPoint({ pairs, fix }: Message): LonLat | undefined {
  return likeliestPairs(pairs)[0]?.point ?? fix;
}

export function emergencyReply(
  { language, point, mile, hasPlace }: Emergency,
  memory: Memory,
  now: number,
): FixedReply {
  const { emergency, yourPosition } = wordsFor({ language: language ?? memory.language });
  const last = memory.position;
  const hasMoved = hasPlace || Math.abs(Number(mile) - mileOf(last?.name)) > SAME_PLACE_MILES;
  const position = point ?? (last && now - last.at < POSITION_HOLDS && !hasMoved ? last.point : undefined);
  return {
    kind: 'emergency',
    text: position ? `${emergency} ${yourPosition(describePoint(position))}` : emergency,
    position,
    remember: point && { position: { point, at: now } },
  };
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
  const fixed = [...LANGUAGES.values()].flatMap(({ emergency, help, started, stopped }) => [
    emergency,
    help,
    started,
    stopped,
  ]);
  const isOfReply = history.some(({ reply }) => simplify(reply).includes(quoted));
  const isOfFixed = fixed.some((text) => simplify(text).startsWith(quoted.slice(0, QUOTE_COMPARED)));
  // A hiker may react to their own "SOS" too.
  return quoted.length > 'use sos or 911'.length && (isOfReply || isOfFixed);
}
