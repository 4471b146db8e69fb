// Replies that code gives at once, with no model, feed or map in the way.
import type { LonLat } from '../geo/box.ts';
import { describePoint, findCoordinates, withoutDeviceText } from '../places/coordinates.ts';
import type { Memory } from '../store/session.ts';
import { simplify } from '../text.ts';
import { MINUTE } from '../time.ts';
import { findEmergency } from './emergency.ts';
import { mileOf, ownMileIn } from './own-position.ts';
import { AGENT_PHRASES } from './phrases.ts';

export interface FixedReply {
  kind: 'emergency' | 'help' | 'stop' | 'start' | 'opted-out';
  /** Empty when nothing may be sent. */
  text: string;
  position?: LonLat;
  remember?: Memory;
}

/** The words that carriers reserve, as the whole message. */
const STOP = /^(stop ?(all)?|unsubscribe|cancel|end|quit|revoke|opt ?out)$/;
const START = /^(start|unstop)$/;

/** Rescuers may be read this position, so an older one is left out. */
const POSITION_HOLDS = 15 * MINUTE;
const SAME_PLACE_MILES = 1;

export function fixedReply(text: string, memory: Memory, now: number): FixedReply | undefined {
  const typed = withoutDeviceText(text);
  const words = simplify(typed);
  // Nobody adds their coordinates to ask for the manual.
  const coordinates = findCoordinates(typed)?.text;
  const isHelpHere = !!coordinates && /^(help|ayuda)$/.test(simplify(typed.replace(coordinates, '')));
  const emergency = findEmergency(typed) ?? (isHelpHere ? (words.includes('ayuda') ? 'es' : 'en') : undefined);
  // Even someone who opted out is answered.
  if (emergency)
    return emergencyReply(text, /^(s ?o ?s|911)$/.test(words) ? (memory.language ?? 'en') : emergency, memory, now);

  const phrases = AGENT_PHRASES[memory.language ?? 'en'];
  if (/^(help|info)$/.test(words)) return { kind: 'help', text: AGENT_PHRASES.en.help };
  if (words === 'ayuda') return { kind: 'help', text: AGENT_PHRASES.es.help };
  if (START.test(words) || (words === 'yes' && memory.optedOut))
    return { kind: 'start', text: phrases.started, remember: { optedOut: undefined } };
  if (memory.optedOut) return { kind: 'opted-out', text: '' };
  return STOP.test(words) ? { kind: 'stop', text: phrases.stopped, remember: { optedOut: true } } : undefined;
}

function emergencyReply(text: string, language: 'en' | 'es', { position: last }: Memory, now: number): FixedReply {
  const { emergency, yourPosition } = AGENT_PHRASES[language];
  const given = findCoordinates(text)?.point;
  const holds = last && now - last.at < POSITION_HOLDS && !hasLeftMile(withoutDeviceText(text), last.name);
  const position = given ?? (holds ? last.point : undefined);
  return {
    kind: 'emergency',
    text: position ? `${emergency} ${yourPosition(describePoint(position))}` : emergency,
    position,
    remember: given && { position: { point: given, at: now } },
  };
}

/** A new mile cannot be placed without a feed, but it shows that the last one is out of date. */
function hasLeftMile(typed: string, lastName?: string): boolean {
  return Math.abs(Number(ownMileIn(typed)?.miles[0]) - mileOf(lastName)) > SAME_PLACE_MILES;
}
