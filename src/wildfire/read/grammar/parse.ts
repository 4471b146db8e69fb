// The closed grammar. It never guesses who is where: only a text that it knows every word of can move the hiker.

import { LIMITS } from '../../../base/limits.ts';
import type { Memory } from '../../../engine/store/session.ts';
import { namesFire } from '../../../places/find-fire.ts';
import { isSameSpot } from '../../../places/hiker.ts';
import { toNumber } from '../../../places/trails/names/mile.ts';
import { USUAL_HOURS } from '../../../toolkit/source.ts';
import type { PhraseMeaning } from '../../languages/en/phrases.ts';
import type { Message } from '../message.ts';
import { isAfterIAm, type PlacesInText, placesInText } from './places.ts';
import { is, type Term, toTerms } from './terms.ts';
import { tokenize } from './tokens.ts';

export interface ParsedText extends PlacesInText {
  /** Whether every word is in the grammar, so long as `names` all resolve. */
  isWhole: boolean;
  isQuestion: boolean;
  /** The names of fires, trails and landforms, which only a feed can confirm. */
  names: string[];
  language?: string;
  terms: Term[];
  says(...meanings: PhraseMeaning[]): boolean;
  radiusMiles?: number;
  /** Set when heat detections were asked for. */
  heatHours?: number;
  settings: Pick<Memory, 'heading' | 'units' | 'device'>;
}

export const ABOUT_FIRES: PhraseMeaning[] = [
  'fires',
  'fireAfterName',
  'fireBeforeName',
  'smoke',
  'heat',
  'heatmap',
  'sighting',
  'crossings',
  'evacuations',
  'closures',
  'safety',
  'danger',
  'watch',
  'growth',
];
/** Questions that are about the last place unless they name another. */
export const ABOUT_A_PLACE: PhraseMeaning[] = ['update', 'changes', 'towns', 'weather', 'air'];
const TOPICS: PhraseMeaning[] = [...ABOUT_FIRES, ...ABOUT_A_PLACE, 'howFar', 'nextRoad', 'nextTrailhead'];

/** A bare number can be a mile only within this distance of the hiker's last one. */
const WALKABLE_MILES = 200;

export function parse(message: Message, memory: Memory): ParsedText {
  const { tokens, language } = tokenize(message, memory.language);
  const typed = withBareMile(toTerms(tokens), memory.position?.mile ?? Number.NaN).map(resolveWatchWord);
  const terms = withThatResolved(typed, memory);
  const first = (...kinds: Term['kind'][]): Term | undefined => terms.find((term) => is(term, ...kinds));
  const hasTopic = !!first(...TOPICS, 'fire');
  const isWhole = terms.every((_, at) => isInGrammar(terms, at, hasTopic));
  const radius = first('radius');
  return {
    ...placesInText(terms, { message, memory, isWhole, hasTopic }),
    isWhole,
    isQuestion: message.typed.includes('?'),
    names: terms.filter((term) => is(term, 'fire', 'otherTrail', 'landform')).map(({ text }) => text),
    language,
    terms,
    says: (...meanings) => !!first(...meanings),
    radiusMiles: radius && Math.min(Number(radius.numbers), LIMITS.radiusMiles),
    heatHours: first('heat') && Math.min(LIMITS.hoursBack, Number(first('lastHours')?.numbers) || USUAL_HOURS),
    settings: {
      heading: isWhole ? (first('north', 'south')?.kind as Memory['heading']) : undefined,
      units: radius?.isMetric ? 'km' : unitsAskedFor(terms),
      device: first('noPictures') ? 'sat' : first('pictures') && 'phone',
    },
  };
}

/** "I am" is in the grammar only before a position: before anything else it may be a call for help. */
function isInGrammar(terms: Term[], at: number, hasTopic: boolean): boolean {
  const term = terms[at];
  if (is(term, 'hamlet')) return hasTopic && !isAfterIAm(term, terms);
  if (!is(term, 'iAm')) return !is(term, 'unknown', 'number', 'guess');
  const next = terms.slice(at + 1).find((each) => !is(each, 'at', 'near', 'the', 'filler'));
  return is(next, 'pair', 'trailMiles', 'place', 'landform', 'knownTrail', 'trailPart', 'north', 'south');
}

/**
 * Reads a bare number near the hiker's last mile as a mile, as in "fires 2433" or "at 2433". Among unknown words it may
 * be a time or a height.
 */
function withBareMile(terms: Term[], lastMile: number): Term[] {
  const isAlone = !terms.some((term) => is(term, 'unknown', 'hamlet', 'landform', 'guess'));
  return terms.map((term, at) => {
    const mile = is(term, 'number') && !is(terms[at + 1], 'miles', 'mile', 'km') ? toNumber(term.text) : Number.NaN;
    const isLed = terms[at - 1]?.plain === 'at' || is(terms[at - 1], 'iAm', 'near');
    const isMile = mile >= 100 && Math.abs(mile - lastMile) < WALKABLE_MILES && (isAlone || isLed);
    return isMile ? { ...term, kind: 'trailMiles', numbers: [mile] } : term;
  });
}

/** Resolves "that" in "how far is that from me": the last place asked about, or else the fires around the hiker. */
function withThatResolved(terms: Term[], { lastRequest, near, position }: Memory): Term[] {
  const [asked, ...others] = terms.filter((term) => !is(term, 'filler', 'asks', 'the', 'to'));
  if (!is(asked, 'howFar') || others.length > 0) return terms;
  const text = position && !isSameSpot(near, position.point) && lastRequest?.location;
  if (!text) return [{ ...asked, kind: 'fires' }];
  // A fire's own report says how far it is.
  return namesFire(text) ? [{ ...asked, kind: 'fire', text }] : [asked, { ...asked, kind: 'place', text }];
}

/**
 * "Watch" is a command only as the first word, or last after a place: anywhere else it may be a wristwatch. "Stop
 * watching" counts only if every other word is known, as an unknown one may be "don't".
 */
function resolveWatchWord(term: Term, at: number, terms: Term[]): Term {
  if (is(term, 'stopWatching'))
    return terms.some((each) => is(each, 'unknown', 'hamlet', 'guess')) ? { ...term, kind: 'unknown' } : term;
  if (!is(term, 'watchCommand')) return term;
  const isAfterPlace = at === terms.length - 1 && !is(terms[at - 1], 'unknown', 'filler', 'the');
  return { ...term, kind: at === 0 || isAfterPlace ? 'watch' : 'unknown' };
}

/** "km" switches to kilometres, and "in miles" switches back. "20 km" is only a distance. */
function unitsAskedFor(terms: Term[]): Memory['units'] {
  const at = terms.findLastIndex((term, index) =>
    is(term, 'km') ? !is(terms[index - 1], 'number') : is(term, 'miles') && (index === 0 || is(terms[index - 1], 'at')),
  );
  return at < 0 ? undefined : is(terms[at], 'km') ? 'km' : 'mi';
}
